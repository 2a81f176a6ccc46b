"""Steps in English, from their public facts and the clues alone.

A step's *reason* goes from what the player must see first to the tactic's own argument. Its
*conclusion* says what happens to the cells, and its *explanation* is the two together.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.words import counted
from cluegrid.nonogram._explain.names import Names, empty_last, join_with_or
from cluegrid.nonogram._explain.tactics.one_line import has_other_color_beside
from cluegrid.nonogram._explain.tactics.rivals import Rival, grounds_against
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.step import Step, Tactic
from cluegrid.topology import Line

_MOST_LINES = 6  # in further lines, a correction counts the marks instead of listing them
_MOST_ABSENT_COLORS = 3  # if a clue lacks more colours, they are "any other colour"
_BY_SEARCH = (
    "No line decides anything more, and no supposition about one cell breaks a line. "
    "That leaves trying every possibility, which takes a computer or much patience."
)


class Wording(Generic[C]):
    """Puts the steps of one puzzle into words."""

    def __init__(self, puzzle: Puzzle[C], color_names: Mapping[int, str]) -> None:
        self._board = puzzle._board
        self._clues = puzzle.clues
        self._color_names = color_names

    def worded(self, step: Step[C]) -> Step[C]:
        """Return the step with its `reason` and its `explanation`."""
        if step.line is None:
            reason, ending = self._beyond_lines(step)
        elif step.tactic is Tactic.CORRECTION:
            reason, ending = self._correction(step, step.line)
        else:
            reason, ending = _in_one_line(step, self._names(step.line))
        return attrs.evolve(step, reason=reason, explanation=f"{reason} {ending}")

    def _beyond_lines(self, step: Step[C]) -> tuple[str, str]:
        """Return the texts of the reason and the conclusion, for a contradiction or a search."""
        (cell,) = {*step.forced, *step.ruled_out}
        names = self._names(self._board.line(self._first_line_through(cell)))
        ending = f"So in {names.line}, {_conclusion(step, names)}."
        if step.breaks is None:
            return _BY_SEARCH, ending
        supposition = f"{names.cells([cell])} is {names.colors([step.supposed[cell]])}"
        broken = self._names(step.breaks)
        fault = ". Then ".join([*_anchors(step, broken), _fault(step, broken)])
        reason = (
            f"Suppose that in {names.line}, {supposition}. "
            f"After {counted(len(step.chain), 'step')}, {broken.line} breaks: {fault}."
        )
        return reason, ending

    def _correction(self, step: Step[C], line: Line[C]) -> tuple[str, str]:
        """Return a sentence on why marks in `line` are wrong, and one on which to take back.

        The second names the wrong marks of every line, those of `line` first. Past a few lines, it
        only counts them.
        """
        names = self._names(line)
        if step.evidence:
            reason = f"In {names.line}, the marks do not fit the clue."
        else:
            reason = f"In {names.line}, the marks fit the clue, but not the rest of the puzzle."

        own_cells = [cell for cell in line.cells if cell in step.ruled_out]
        cells_by_line: defaultdict[int, list[C]] = defaultdict(list)
        for cell in step.ruled_out.keys() - own_cells:
            cells_by_line[self._first_line_through(cell)].append(cell)
        places = [f"{names.cells(own_cells)} of {names.line}"]
        unlisted_count = 0
        for place, cells in sorted(cells_by_line.items()):
            if len(places) < _MOST_LINES:
                other = self._names(self._board.line(place))
                places.append(f"{other.cells(cells)} of {other.line}")
            else:
                unlisted_count += len(cells)
        if unlisted_count:
            places.append(counted(unlisted_count, "more mark"))
        return reason, f"Take back {_join_clauses(places)}."

    def _names(self, line: Line[C]) -> Names[C]:
        return Names(line, self._clues[self._board.place_of(line)], self._color_names)

    def _first_line_through(self, cell: C) -> int:
        return self._board.lines_through(self._board.index(cell))[0]


def _in_one_line(step: Step[C], names: Names[C]) -> tuple[str, str]:
    """Return the texts of the reason and the conclusion, for a step that looks at one line."""
    argument = ". Then ".join([*_anchors(step, names), _ARGUMENTS[step.tactic](step, names)])
    unmarked = _unmarked_facts(step, names)
    if unmarked:
        argument = f"{_join_clauses(unmarked)}. {argument[0].upper()}{argument[1:]}"
    return f"In {names.line}, {argument}.", f"So {_conclusion(step, names)}."


def _join_clauses(clauses: Sequence[str]) -> str:
    """Join clauses that may hold lists of their own, as in "a, and b" or "a; b; and c"."""
    *others, last = clauses
    if len(others) > 1:
        return f"{'; '.join(others)}; and {last}"
    return ", and ".join(clauses)


# What the player must see first


def _unmarked_facts(step: Step[C], names: Names[C]) -> list[str]:
    """Return phrases on what a hint's earlier, unmarked steps show of the cells it relies on.

    They say which cells must be empty, and which colours other cells cannot have.
    """
    # That a cell cannot have a colour which the clue lacks goes without saying.
    relevant_colors = {EMPTY, *(run.color for run in names.clue)}
    empty_cells = set()
    lost_colors: defaultdict[C, frozenset[int]] = defaultdict(frozenset)
    for premise in step.premises:
        empty_cells |= premise.forced.keys() & step.evidence
        for cell in premise.ruled_out.keys() & step.evidence:
            lost_colors[cell] |= premise.ruled_out[cell] & relevant_colors
    clauses = [f"{names.cells(empty_cells)} must be empty"] if empty_cells else []
    still_open = sorted(lost_colors.keys() - empty_cells, key=names.position)
    losses = {cell: lost_colors[cell] for cell in still_open if lost_colors[cell]}
    return clauses + _losses(losses, names)


def _anchors(step: Step[C], names: Names[C]) -> list[str]:
    """Return a phrase such as "cell 3 can belong only to the 5" for each block in `step.anchors`.

    A glue step's last block is left out, since the tactic's own text names it.
    """
    anchors = step.anchors[:-1] if step.tactic is Tactic.GLUE else step.anchors
    return [_belongs_to(cells, runs, names) for cells, runs in anchors]


def _belongs_to(cells: Collection[C], runs: Sequence[int], names: Names[C]) -> str:
    return f"{names.cells(cells)} can belong only to {names.runs(runs)}"


# The argument of each tactic


def _empty_line(step: Step[C], names: Names[C]) -> str:
    return "the clue has no runs"


def _full_line(step: Step[C], names: Names[C]) -> str:
    need = "the runs need" if len(step.runs) > 1 else f"{names.runs(step.runs)} needs"
    room = "the whole line" if len(step.room) == names.length else "all the room that is left"
    return f"{need} {room}"


def _finished_line(step: Step[C], names: Names[C]) -> str:
    if not step.runs:
        return "only the colours of the clue can appear"
    return f"every {names.any_run(step.runs)} is there"


def _cap(step: Step[C], names: Names[C]) -> str:
    is_complete = f"the block on {names.cells(step.room)} is complete"
    if step.rivals:
        argument = f"{is_complete}, as a longer run cannot lie there: {_rivals(step, names)}"
    else:
        argument = f"{is_complete}, as no {names.any_run(step.runs)} is longer"
    return argument + _no_color_touches(step, names)


def _no_color_touches(step: Step[C], names: Names[C]) -> str:
    """Return ". " and a sentence on why no other colour can lie beside a complete block.

    The result is "" unless the clue has several colours, and the step makes cells empty only on
    sides where the clue puts no other colour next to the block.
    """
    if len({run.color for run in names.clue}) == 1 or not step.forced:
        return ""
    block_start = names.position(step.room[0])
    sides = []
    for cell, color in step.forced.items():
        is_before = names.position(cell) < block_start
        side = -1 if is_before else 1
        if color != EMPTY or has_other_color_beside(names.clue, step.runs, side):
            return ""
        sides.append("before" if is_before else "after")
    return (
        f". The block is {names.runs(step.runs)}, "
        f"which has no other colour right {join_with_or(sides)} it in the clue"
    )


def _overlap(step: Step[C], names: Names[C]) -> str:
    return f"{names.runs(step.runs)} {_lies_in_room(step, names)}"


def _lies_in_room(step: Step[C], names: Names[C]) -> str:
    """Say where a step's one run can lie, without naming the run."""
    (run,) = step.runs
    is_tight = len(step.room) == names.clue[run].length
    lies = "has room only on" if is_tight else "can slide only within"
    return f"{lies} {names.cells(step.room)}"


def _small_gap(step: Step[C], names: Names[C]) -> str:
    gap = f"the gap at {names.cells(step.room)}"
    run = names.any_run([*step.runs, *(run for run, _, _ in step.rivals)])
    if not step.rivals:
        return f"{gap} is too small for any {run}"
    return (
        f"{gap} is only {len(step.room)} long, and no {run} that short can get there: "
        f"{_rivals(step, names)}"
    )


def _join(step: Step[C], names: Names[C]) -> str:
    return _belongs_to([step.room[0], step.room[-1]], step.runs, names)


def _split(step: Step[C], names: Names[C]) -> str:
    (cell,) = {*step.forced, *step.ruled_out}
    joining = (
        f"joining the blocks beside {names.cells([cell])} would make a block of {len(step.room)}"
    )
    if step.rivals:
        return f"{joining}, but a run that long cannot lie there: {_rivals(step, names)}"
    run = "run of their colour" if names.in_color else "run"
    return f"{joining}, but no {run} is that long"


def _glue(step: Step[C], names: Names[C]) -> str:
    block, runs = step.anchors[-1]
    belongs = _belongs_to(block, runs, names)
    if len(runs) == 1:
        return f"{belongs}, which {_lies_in_room(step, names)}"
    shortest = min(names.clue[run].length for run in runs)
    room = names.cells(step.room)
    return f"{belongs}. That run is at least {shortest} long, and can lie only within {room}"


def _out_of_reach(step: Step[C], names: Names[C]) -> str:
    start = names.position(step.room[0])
    stop = start + len(step.room)
    first_run, last_run = step.runs[0], step.runs[-1]
    if start == 0:
        limits = [_cannot_start_before(last_run, stop, names)]
        others = range(last_run)
        where = "before it"
    elif stop == names.length:
        limits = [_cannot_reach_past(first_run, start, names)]
        others = range(first_run + 1, len(names.clue))
        where = "after it"
    else:
        limits = [
            _cannot_reach_past(first_run, start, names),
            _cannot_start_before(last_run, stop, names),
        ]
        others = range(first_run + 1, last_run)
        where = "between them"
    if others:  # runs of other colours may get there
        limits.append(f"no {names.any_run(step.runs)} comes {where}")
    elif len(step.runs) == 1 and len(names.clue) > 1:
        limits.append(f"no run comes {where}")
    return _join_clauses(limits)


def _placements(step: Step[C], names: Names[C]) -> str:
    return "all the ways to lay the clue over the marks agree on some cells"


_ARGUMENTS = {
    Tactic.EMPTY_LINE: _empty_line,
    Tactic.FULL_LINE: _full_line,
    Tactic.FINISHED_LINE: _finished_line,
    Tactic.CAP: _cap,
    Tactic.OVERLAP: _overlap,
    Tactic.SMALL_GAP: _small_gap,
    Tactic.JOIN: _join,
    Tactic.SPLIT: _split,
    Tactic.GLUE: _glue,
    Tactic.OUT_OF_REACH: _out_of_reach,
    Tactic.PLACEMENTS: _placements,
}


def _fault(step: Step[C], names: Names[C]) -> str:
    """Say why the line at the end of a contradiction breaks."""
    if step.runs:
        return f"there is no room for {names.runs(step.runs)}"
    if step.room:
        return f"no run can cover {names.cells(step.room)}"
    return "no way to lay its clue agrees with the marks"


def _rivals(step: Step[C], names: Names[C]) -> str:
    """Say why the runs that would spoil a step's argument cannot lie on the cells `step.room`."""
    rivals = [
        Rival(run, names.position(first), names.position(last) + 1)
        for run, first, last in step.rivals
    ]
    start = names.position(step.room[0])
    before, after, misfits = grounds_against(rivals, start, start + len(step.room))
    clauses = []
    if before:
        clauses.append(_cannot_reach_past(before.run, before.stop, names))
    if after:
        clauses.append(_cannot_start_before(after.run, after.start, names))
    if misfits:
        lengths = sorted({names.clue[misfit.run].length for misfit in misfits})
        choice = join_with_or([str(length) for length in lengths])
        clauses.append(f"a run of {choice} does not fit among the cells around it")
    return _join_clauses(clauses)


def _cannot_reach_past(run: int, stop: int, names: Names[C]) -> str:
    return f"{names.run(run)} cannot reach past cell {stop}"


def _cannot_start_before(run: int, start: int, names: Names[C]) -> str:
    return f"{names.run(run)} cannot start before cell {start + 1}"


# The conclusion


def _conclusion(step: Step[C], names: Names[C]) -> str:
    """Say which colours the cells lose, and then which cells are decided."""
    clauses = []
    if step.tactic is Tactic.PLACEMENTS:
        clauses += _losses(step.ruled_out, names)
    elif step.ruled_out:
        # Any other tactic takes the same colours from all its cells, though some lacked a few.
        lost = frozenset[int]().union(*step.ruled_out.values())
        are_absent = step.tactic is Tactic.FINISHED_LINE and not step.runs
        is_long = are_absent and len(lost) > _MOST_ABSENT_COLORS
        colors = "any other colour" if is_long else names.colors(lost)
        clauses.append(f"{names.cells(step.ruled_out)} cannot be {colors}")

    cells_by_color: defaultdict[int, list[C]] = defaultdict(list)
    for cell, color in step.forced.items():
        cells_by_color[color].append(cell)
    for color in sorted(cells_by_color, key=empty_last):
        cells = cells_by_color[color]
        if not step.evidence.isdisjoint(cells):  # earlier steps took the cell's other colours
            verb = "can now only be"
        else:
            verb = "are" if len(cells) > 1 else "is"
        clauses.append(f"{names.cells(cells)} {verb} {names.colors([color])}")
    return _join_clauses(clauses)


def _losses(lost_colors: Mapping[C, frozenset[int]], names: Names[C]) -> list[str]:
    """Return a clause for each group of cells that cannot have the same colours."""
    cells_by_loss: defaultdict[frozenset[int], list[C]] = defaultdict(list)
    for cell, lost in lost_colors.items():
        cells_by_loss[lost].append(cell)
    return [
        f"{names.cells(cells)} cannot be {names.colors(lost)}"
        for lost, cells in cells_by_loss.items()
    ]
