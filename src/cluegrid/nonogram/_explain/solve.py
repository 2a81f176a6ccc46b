"""A whole solve, as a good player would make it: always the easiest step that there is.

Line solving says at once which lines *offer* a step. Each of those waits in a queue at the easiest
*rank*, a tactic with so many anchors, that it has not yet been tried for. So no line is tried for
a hard tactic while another may yield to an easy one, and the first finding is the easiest.
"""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush, heapreplace
from itertools import count
from typing import NamedTuple

from cluegrid._core.deadline import LINES_PER_CHECK, Deadline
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
from cluegrid.nonogram._model.clue import EMPTY, Clue
from cluegrid.nonogram._model.step import Tactic
from cluegrid.nonogram._solve.incremental import IncrementalSolver, answers
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import Options, undecided


class Deduction(NamedTuple):
    """A step, before it is told. One that takes several lines changes one cell of `line`."""

    line: int
    finding: Finding
    refutation: Refutation | None = None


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
_LAST = list(TACTICS)[-1]


class _Offer:
    """A line that has something to tell, while one solve tries the ranks on it in turn.

    Attributes:
        shown: How many marks the line has to give.
        rank: The position of the easiest rank that may still find something.
    """

    def __init__(
        self, clue: Clue, length: int, options: Options, solved: Options, crosses: bool
    ) -> None:
        self._solved = solved
        self._crosses = crosses
        self._reading = Reading(clue, length, list(options), solved)
        self._anchored: dict[int, list[Reading]] = {}
        self.shown = shown(options, solved, crosses)
        # The first tactics each settle a whole line or colour, which is soon seen to be out.
        self.rank = 0 if self._reading.settles_a_color else _FIRST_PARTIAL

    def try_rank(self, ranks: Sequence[_Rank], deadline: Deadline) -> Finding | None:
        """Return what the current rank finds. If it finds nothing, move on to the next rank."""
        rank = ranks[self.rank]
        finding = self._best(rank, deadline)
        if finding is None:
            self.rank += 1
        if finding is not None or rank.tactic is _LAST:
            self._anchored = {}  # a long line's readings are too many to keep
        return finding

    def _best(self, rank: _Rank, deadline: Deadline) -> Finding | None:
        anchors, must_show, tactic = rank
        if tactic is Tactic.PLACEMENTS:
            return by_placements(self._reading, list(self._solved))
        if must_show and not self.shown:
            return None
        anchored = self._anchored
        if anchors not in anchored:
            anchored[anchors] = readings(self._reading, anchors, deadline)
        best, most = None, 0 if must_show else -1
        for reading in anchored[anchors]:
            deadline.check()
            for finding in findings(tactic, reading):
                if (marks := shown(finding.before, finding.after, self._crosses)) > most:
                    best, most = finding, marks
        return best


def shown(before: Options, after: Options, crosses: bool) -> int:
    """Count the marks that a player makes between two states of a line."""
    decided = undecided(before) & ~undecided(after)
    return (decided if crosses else decided & ~after[EMPTY]).bit_count()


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
        self._unseen: set[int] = set()  # those of them that may have been finished since
        self._queue: list[tuple[int, int, int, int, _Offer]] = []
        self._serial = count()
        self._impossible: list[CellColor] | None = None

    def __iter__(self) -> Iterator[Deduction]:
        changed: Collection[int] = range(len(self._grid.frame.lines))
        while True:
            self._look_at(changed)
            found = self._in_a_line() or self.beyond_lines()
            if found is None:
                return
            yield found
            changed = {found.line, *self._grid.narrow(found.line, found.finding.after)}

    def hunt(self) -> float:
        """Return how many lines are unfinished, for each that offers a step."""
        options = self._grid.options
        self._unfinished -= {line for line in self._unseen if not undecided(options(line))}
        self._unseen.clear()
        return len(self._unfinished) / max(len(self._offers), 1)

    def _look_at(self, lines: Collection[int]) -> None:
        grid, frame = self._grid, self._grid.frame
        self._unfinished.update(lines)
        self._unseen.update(lines)
        narrowings = grid.narrowings(self._deadline.watching(lines, LINES_PER_CHECK))
        if narrowings is None:
            raise no_solution()
        for line in self._offers.keys() & lines:
            del self._offers[line]
        for line, options, solved in self._deadline.watching(narrowings, LINES_PER_CHECK):
            offer = _Offer(
                frame.clues[line], len(frame.lines[line]), options, solved, self._crosses
            )
            self._offers[line] = offer
            heappush(self._queue, (offer.rank, -offer.shown, line, next(self._serial), offer))

    def _in_a_line(self) -> Deduction | None:
        """Of equally easy lines, take the one with the most to tell."""
        queue, offers = self._queue, self._offers
        self._deadline.check()
        while offers:
            rank, order, line, serial, offer = queue[0]
            if offers.get(line) is not offer:  # the line has changed since
                heappop(queue)
            elif finding := offer.try_rank(self._ranks, self._deadline):
                return Deduction(line, finding)
            else:
                heapreplace(queue, (rank + 1, order, line, serial, offer))
        return None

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
        if self._impossible is None:
            self._impossible = self._in_no_solution()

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

    def _in_no_solution(self) -> list[CellColor]:
        """Return the open colours that no solution has."""
        solver = IncrementalSolver(self._grid.frame)
        solution = solver.solution((), self._deadline)
        if solution is None:
            raise no_solution()
        answered = answers(self._grid, solver, [solution], self._deadline)
        return sorted(asked for asked, is_possible in answered if not is_possible)
