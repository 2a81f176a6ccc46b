"""Steps in English, from their public facts and the clues alone. People count from 1."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.words import counted, join_with_and
from cluegrid.nonogram._model.clue import EMPTY, Clue
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.step import Step, Tactic
from cluegrid.nonogram._solve.lines.bits import stretches
from cluegrid.topology import Line

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_MOST_RUNS = 3  # of more, a sentence names only the first and the last
_MOST_LINES = 6  # beyond these, a correction counts the marks instead of listing them
_BY_SEARCH = (
    "No line decides anything more, and no supposition about one cell breaks a line. "
    "That leaves trying every possibility, which takes a computer or much patience."
)


def worded(step: Step[C], puzzle: Puzzle[C], clue: Clue) -> Step[C]:
    """Return the step with its `reason` and its `explanation`. Its runs are those of `clue`."""
    if step.tactic is Tactic.CORRECTION:
        reason, ending = "No solution fits these marks.", f"Take back {_marks(step, puzzle)}."
    elif step.line:
        words = _Words(step, puzzle, step.line, clue)
        reason = f"In {words.name}, {words.after_anchors(words.reason())}."
        ending = f"So {words.conclusion()}."
    else:
        (cell,) = {*step.forced, *step.ruled_out}
        words = _Words(step, puzzle, _line_through(cell, puzzle))
        reason, ending = _BY_SEARCH, f"So in {words.name}, {words.conclusion()}."
        if step.breaks:
            broken = _Words(step, puzzle, step.breaks, clue)
            steps = counted(len(step.chain), "step")
            reason = (
                f"Suppose that in {words.name}, {words.state([cell], step.supposed[cell])}. "
                f"After {steps}, {broken.name} breaks: {broken.after_anchors(broken.fault())}."
            )
    return attrs.evolve(step, reason=reason, explanation=f"{reason} {ending}")


class _Words(Generic[C]):
    """The words for a step's cells, runs and colours, along one line."""

    def __init__(self, step: Step[C], puzzle: Puzzle[C], line: Line[C], clue: Clue = ()) -> None:
        self.name = f"{line.axis} {line.index + 1}"
        self._step, self._clue = step, clue
        self._number = dict(zip(line.cells, count(1), strict=False))
        self._in_color = len(puzzle.palette) > 2

    def reason(self) -> str:  # noqa: C901 - a case for each tactic
        step, runs = self._step, self._step.runs
        room = self.cells(step.room) if step.room else ""
        match step.tactic:
            case Tactic.EMPTY_LINE:
                return "the clue has no runs"
            case Tactic.FULL_LINE:
                needs = "the runs need" if len(runs) > 1 else f"{self._runs(runs)} needs"
                is_whole = len(step.room) == len(self._number)
                return f"{needs} {'the whole line' if is_whole else 'all the room that is left'}"
            case Tactic.FINISHED_LINE if not runs:
                return "only the colours of the clue can appear"
            case Tactic.FINISHED_LINE:
                return f"every {self._any_run(len(runs) < len(self._clue))} is there"
            case Tactic.CAP:
                alone = ", and no other can touch it" * (self._in_color and not self._eliminates)
                return f"the block on {room} is a whole run, as none longer can lie there{alone}"
            case Tactic.OVERLAP | Tactic.GLUE if len(runs) == 1:
                is_tight = len(step.room) == self._clue[runs[0]].length
                lies = "has room only on" if is_tight else "can slide only within"
                return f"{self._runs(runs)} {lies} {room}"
            case Tactic.GLUE:
                least = min(self._clue[run].length for run in runs)
                return f"that run is at least {least} long, and can lie only within {room}"
            case Tactic.SMALL_GAP:
                any_run = self._any_run(self._eliminates)
                return f"the gap at {room} is too small for any {any_run} that could get there"
            case Tactic.JOIN:
                return self._owned([step.room[0], step.room[-1]], runs)
            case Tactic.SPLIT:
                return f"a block on {room} would be {len(step.room)} long, too long for a run there"
            case Tactic.OUT_OF_REACH:
                return self._out_of_reach()
        return "all the ways to lay the clue over the marks agree on some cells"

    def _out_of_reach(self) -> str:
        runs, room = self._step.runs, self._step.room
        first, last = self._number[room[0]], self._number[room[-1]]
        ends = f"{self._runs(runs[:1])} cannot end after cell {first - 1}"
        starts = f"{self._runs(runs[-1:])} cannot start before cell {last + 1}"
        if len(runs) > 1:
            return f"{ends}, and {starts}"
        limit, side = (starts, "before") if first == 1 else (ends, "after")
        if len(self._clue) == 1:
            return limit
        return f"{limit}, and no {self._any_run(self._eliminates)} comes {side} it"

    def fault(self) -> str:
        """Say why a line breaks."""
        if self._step.runs:
            return f"there is no room for {self._runs(self._step.runs)}"
        if self._step.room:
            return f"no run can cover {self.cells(self._step.room)}"
        return "no way to lay its clue agrees with the marks"

    def after_anchors(self, reason: str) -> str:
        return ". Then ".join([*(self._owned(*anchor) for anchor in self._step.anchors), reason])

    def conclusion(self) -> str:
        step = self._step
        colors = sorted(set(step.forced.values()), key=lambda color: (color == EMPTY, color))
        parts = [
            self.state([at for at, own in step.forced.items() if own == color], color)
            for color in colors
        ]
        losers: defaultdict[frozenset[int], list[C]] = defaultdict(list)
        for cell, lost in step.ruled_out.items():
            losers[lost].append(cell)
        parts += [f"{self.cells(at)} cannot be {self._colors(lost)}" for lost, at in losers.items()]
        return ", and ".join(parts)

    def state(self, cells: Sequence[C], color: int) -> str:
        is_last_left = color in self._step.forced.values() and self._step.evidence.issuperset(cells)
        verb = "can now only be" if is_last_left else "are" if len(cells) > 1 else "is"
        return f"{self.cells(cells)} {verb} {self._colors([color])}"

    def cells(self, cells: Sequence[C]) -> str:
        """Write cells as in `cells 1, 2 and 5 to 9`."""
        parts, numbers = list[str](), sum([1 << self._number[cell] for cell in cells])
        for start, stop in stretches(numbers):
            parts += (
                map(str, range(start, stop)) if stop - start < 3 else [f"{start} to {stop - 1}"]
            )
        return f"{'cells' if len(cells) > 1 else 'cell'} {join_with_and(parts)}"

    @property
    def _eliminates(self) -> bool:
        """Whether the step only rules a colour out, though that may leave a cell just one."""
        return bool(self._step.ruled_out) or not self._step.evidence.isdisjoint(self._step.forced)

    def _owned(self, cells: Sequence[C], runs: Sequence[int]) -> str:
        return f"{self.cells(cells)} can belong only to {self._runs(runs)}"

    def _colors(self, colors: Iterable[int]) -> str:
        ink = "colour {}" if self._in_color else "filled"
        return " or ".join(ink.format(color) if color else "empty" for color in sorted(colors))

    def _any_run(self, is_by_color: bool) -> str:
        colors = {self._clue[run].color for run in self._step.runs}
        return f"run of {self._colors(colors)}" if is_by_color and colors else "run"

    def _runs(self, places: Sequence[int]) -> str:
        if len(places) > _MOST_RUNS:
            return f"a run from {self._run(places[0])} to {self._run(places[-1])}"
        return " or ".join(map(self._run, places))

    def _run(self, place: int) -> str:
        """Name a run as a player would: `the 5`, or among equals, `the second 3`."""
        clue, run = self._clue, self._clue[place]
        name = f"{run.length} of colour {run.color}" if self._in_color else str(run.length)
        before = clue[:place].count(run)
        if clue.count(run) == 1:
            return f"the {name}"
        if run not in clue[place + 1 :]:
            return f"the {'second' if before == 1 else 'last'} {name}"
        if before < len(_ORDINALS):
            return f"the {_ORDINALS[before]} {name}"
        return f"run {place + 1} (a {name})"


def _line_through(cell: C, puzzle: Puzzle[C]) -> Line[C]:
    board = puzzle._board
    return board.line(board.lines_through(board.index(cell))[0])


def _marks(step: Step[C], puzzle: Puzzle[C]) -> str:
    board, by_line = puzzle._board, defaultdict[int, list[C]](list)
    for cell in step.ruled_out:
        by_line[board.lines_through(board.index(cell))[0]].append(cell)
    places = []
    for place in sorted(by_line)[:_MOST_LINES]:
        words = _Words(step, puzzle, board.line(place))
        places.append(f"{words.cells(by_line.pop(place))} of {words.name}")
    return join_with_and(places + [f"{sum(map(len, by_line.values()))} more"] * bool(by_line))
