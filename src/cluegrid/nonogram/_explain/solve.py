"""A whole solve, as a good player would make it: always the easiest step that there is.

Line solving says at once which lines *offer* a step. Each of those waits in a queue at the easiest
*rank*, a tactic with so many anchors, that it has not yet been tried for. So no line is tried for
a hard tactic while another may yield to an easy one, and the first finding is the easiest.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from heapq import heappop, heappush, heapreplace
from itertools import count
from typing import NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._explain.tactics.contradiction import Refutation, refutation
from cluegrid.nonogram._explain.tactics.one_line import (
    MOST_ANCHORS,
    TACTICS,
    Finding,
    by_placements,
    findings,
)
from cluegrid.nonogram._explain.tactics.reading import Reading, readings
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.step import Tactic
from cluegrid.nonogram._solve.incremental import IncrementalSolver, answers
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import Options, undecided


class Deduction(NamedTuple):
    """A step, before it is told. One that takes several lines changes one cell of `line`.

    Attributes:
        hunt: The unfinished lines at that moment, for each line that offered a step.
    """

    line: int
    finding: Finding
    refutation: Refutation | None = None
    hunt: float = 1


class _Rank(NamedTuple):
    anchors: int
    must_show: bool  # players seldom pencil in what they will not mark
    tactic: Tactic


def _ranks(*tiers: tuple[int, bool]) -> list[_Rank]:
    ranks = [_Rank(*tier, tactic) for tier in tiers for tactic in TACTICS]
    return [*ranks, _Rank(0, False, Tactic.PLACEMENTS)]


_IF_ALL_SHOWS = _ranks(*((anchors, False) for anchors in range(MOST_ANCHORS + 1)))
_IF_SOME_HIDES = _ranks((0, True), (1, True), (0, False), (1, False), (MOST_ANCHORS, False))
_FIRST_PARTIAL = list(TACTICS).index(Tactic.CAP)


class _Offer(NamedTuple):
    """A line that has something to tell."""

    solved: Options
    shown: int  # how many marks that would make
    readings: list[list[Reading]]  # by their anchors, as far as they were needed


def no_solution() -> InvalidPuzzleError:
    return InvalidPuzzleError("the puzzle has no solution")


class Solve:
    """What a player knows so far, and what each line could tell them next.

    Args:
        grid: Where to start. The solve goes on in it.
        crosses: Whether the player marks the empty cells too.
    """

    def __init__(self, grid: Grid, deadline: Deadline, *, crosses: bool = True) -> None:
        self._grid, self._deadline, self._crosses = grid, deadline, crosses
        self._ranks = _IF_ALL_SHOWS if crosses and len(grid.frame.colors) == 2 else _IF_SOME_HIDES
        self._offers: dict[int, _Offer] = {}
        self._unfinished: set[int] = set()
        self._queue: list[tuple[int, int, int, int, _Offer]] = []
        self._serial = count()

    def __iter__(self) -> Iterator[Deduction]:
        changed: Iterable[int] = range(len(self._grid.frame.lines))
        while True:
            self._look_at(changed)
            found = self._in_a_line() or self.beyond_lines()
            if found is None:
                return
            yield found
            changed = {found.line, *self._grid.narrow(found.line, found.finding.after)}

    def shown(self, before: Options, after: Options) -> int:
        """Count the marks that the player makes between two states of a line."""
        decided = undecided(before) & ~undecided(after)
        return (decided if self._crosses else decided & ~after[EMPTY]).bit_count()

    def _look_at(self, lines: Iterable[int]) -> None:
        grid, frame = self._grid, self._grid.frame
        for line in self._deadline.watching(lines, every=8):
            if (found := grid.fit(line, options := grid.options(line))) is None:
                raise no_solution()
            (self._unfinished.add if undecided(options) else self._unfinished.discard)(line)
            if (solved := found[1]) == options:
                self._offers.pop(line, None)
                continue
            reading = Reading(frame.clues[line], len(frame.lines[line]), options, solved)
            offer = self._offers[line] = _Offer(solved, self.shown(options, solved), [[reading]])
            # The first tactics each settle a whole line or colour, which is soon seen to be out.
            rank = 0 if reading.settles_a_color else _FIRST_PARTIAL
            heappush(self._queue, (rank, -offer.shown, line, next(self._serial), offer))

    def _in_a_line(self) -> Deduction | None:
        """Of equally easy lines, take the one with the most to tell."""
        queue, offers = self._queue, self._offers
        while offers:
            rank, order, line, serial, offer = queue[0]
            if offers.get(line) is not offer:  # the line has changed since
                heappop(queue)
            elif finding := self._best(offer, self._ranks[rank]):
                return Deduction(line, finding, hunt=len(self._unfinished) / len(offers))
            else:
                heapreplace(queue, (rank + 1, order, line, serial, offer))
        return None

    def _best(self, offer: _Offer, rank: _Rank) -> Finding | None:
        anchors, must_show, tactic = rank
        if tactic is Tactic.PLACEMENTS:
            return by_placements(offer.readings[0][0], offer.solved)
        if must_show and not offer.shown:
            return None
        while len(offer.readings) <= anchors:
            deeper = readings(offer.readings[0][0], len(offer.readings), self._deadline)
            offer.readings.append(deeper)
        best, most = None, 0 if must_show else -1
        for reading in offer.readings[anchors]:
            self._deadline.check()
            for finding in findings(tactic, reading):
                if (shown := self.shown(finding.before, finding.after)) > most:
                    best, most = finding, shown
        return best

    def beyond_lines(self) -> Deduction | None:
        """Apply line logic, and then find a colour that a cell cannot have, if there is any."""
        grid = self._grid
        if not grid.propagate(self._deadline):
            raise no_solution()
        if not grid.surplus:
            return None
        refuted = refutation(grid, self._deadline)
        excluded = refuted.supposed if refuted else self._searched()
        if excluded is None:
            return None
        line, position = grid.frame.crossings.spots(excluded.cell)[0]
        before, after = grid.options(line), grid.options(line)
        after[excluded.color] &= ~(1 << position)
        tactic = Tactic.CONTRADICTION if refuted else Tactic.SEARCH
        return Deduction(line, Finding(tactic, before, after), refuted)

    def _searched(self) -> CellColor | None:
        """Choose among the colours that no solution has, the one whose loss helps most."""
        grid, deadline = self._grid, self._deadline

        def left_open(excluded: CellColor) -> float:
            other, *more = (c for c in grid.colors_of(excluded.cell) if c != excluded.color)
            outcome = None if more else grid.probe(excluded.cell, other, deadline)
            return float("inf") if outcome is None else outcome.surplus

        left = (
            each
            for each in deadline.watching(self._impossible)
            if each.color in (colors := grid.colors_of(each.cell)) and len(colors) > 1
        )
        return min(left, key=left_open, default=None)

    @cached_property
    def _impossible(self) -> list[CellColor]:
        """The colours, open when the first search was needed, that no solution has."""
        solver = IncrementalSolver(self._grid.frame)
        solution = solver.solution((), self._deadline)
        if solution is None:
            raise no_solution()
        answered = answers(self._grid, solver, [solution], self._deadline)
        return sorted(asked for asked, is_possible in answered if not is_possible)
