"""A whole solve, as a good player would make it: always the easiest step that there is.

Line solving says at once which lines *offer* a step. A *rank* is a tactic with some number of
anchors, and the ranks are in order from the easiest. Each offer waits in a queue at the easiest
rank that has not yet been tried on its line. So no line is tried for a hard tactic while another
line may yield to an easy tactic, and the first finding is the easiest.
"""

import math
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
    newly_decided,
)
from cluegrid.nonogram._explain.tactics.reading import Reading, readings
from cluegrid.nonogram._model.clue import Clue
from cluegrid.nonogram._model.step import Tactic
from cluegrid.nonogram._solve.incremental import IncrementalSolver, answers
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import Options, undecided


class Deduction(NamedTuple):
    """A step as the solver knows it. A step that takes several lines changes one cell of `line`."""

    line: int
    finding: Finding
    refutation: Refutation | None = None


class _Rank(NamedTuple):
    tactic: Tactic
    anchors: int
    must_decide: bool  # whether a finding that only rules colours out is passed over


def _tier(anchors: int, *, must_decide: bool = False) -> list[_Rank]:
    """Return a level of difficulty for each one-line tactic, from the easiest.

    At each, a player first works out which runs can cover `anchors` blocks. With `must_decide`, a
    deduction counts only if it decides a cell.
    """
    return [_Rank(tactic, anchors, must_decide) for tactic in TACTICS]


_LAST_RESORT = _Rank(Tactic.PLACEMENTS, anchors=0, must_decide=False)
_RANKS_FOR_ONE_INK = [*_tier(0), *_tier(1), *_tier(MOST_ANCHORS), _LAST_RESORT]
# Players seldom pencil in the colours that a cell has lost, so steps that decide a cell come first.
_RANKS_IN_COLOR = [
    *_tier(0, must_decide=True),
    *_tier(1, must_decide=True),
    *_RANKS_FOR_ONE_INK,
]
# Each tactic before this rank settles a whole line or a whole colour.
_FIRST_PARTIAL_RANK = list(TACTICS).index(Tactic.CAP)
_LAST_TACTIC_OF_TIER = list(TACTICS)[-1]


class _Offer:
    """A line that line solving can narrow, while one solve tries the ranks on it in turn.

    Attributes:
        decidable: The number of cells that line solving decides.
        rank: The position of the easiest rank that may still find something.
    """

    def __init__(self, clue: Clue, length: int, options: Options, solved: Options) -> None:
        self._solved = solved
        self._reading = Reading(clue, length, list(options), solved)
        self._readings_by_anchors: dict[int, list[Reading]] = {}
        self.decidable = newly_decided(options, solved).bit_count()
        self.rank = 0 if self._reading.settles_a_color else _FIRST_PARTIAL_RANK

    def try_rank(self, ranks: Sequence[_Rank], deadline: Deadline) -> Finding | None:
        """Return what the line's current tactic in `ranks` deduces, or None and go to the next."""
        rank = ranks[self.rank]
        finding = self._best_finding(rank, deadline)
        if finding is None:
            self.rank += 1
        if finding is not None or rank.tactic is _LAST_TACTIC_OF_TIER:
            self._readings_by_anchors = {}  # a long line has too many readings to keep
        return finding

    def _best_finding(self, rank: _Rank, deadline: Deadline) -> Finding | None:
        """Return the deduction by the tactic of `rank` that decides the most of the line's cells.

        Among equals, the first wins. The result is None if there is no deduction, or if the rank
        must decide a cell and none does.
        """
        tactic, anchors, must_decide = rank
        if tactic is Tactic.PLACEMENTS:
            return by_placements(self._reading, list(self._solved))
        if must_decide and not self.decidable:
            return None
        if anchors not in self._readings_by_anchors:
            self._readings_by_anchors[anchors] = readings(self._reading, anchors, deadline)
        best = None
        count_to_beat = 0 if must_decide else -1
        for reading in self._readings_by_anchors[anchors]:
            deadline.check()
            for finding in findings(tactic, reading):
                decided_count = newly_decided(finding.before, finding.after).bit_count()
                if decided_count > count_to_beat:
                    best = finding
                    count_to_beat = decided_count
        return best


def no_solution() -> InvalidPuzzleError:
    return InvalidPuzzleError("the puzzle has no solution")


class Solve:
    """What a player knows so far, and what each line could tell the player next.

    Iterating yields the deductions. Each is made in the grid when the next is asked for.

    Args:
        grid: Where to start. The solve changes this grid.
        deadline: When to give up.
    """

    def __init__(self, grid: Grid, deadline: Deadline) -> None:
        self._grid = grid
        self._deadline = deadline
        has_one_ink = len(grid.frame.colors) == 2
        self._ranks = _RANKS_FOR_ONE_INK if has_one_ink else _RANKS_IN_COLOR
        self._offers: dict[int, _Offer] = {}  # by line
        # A heap of the offers. An entry has the offer's rank, its negated number of decidable
        # cells, its line, a serial number that breaks any tie, and the offer itself.
        self._queue: list[tuple[int, int, int, int, _Offer]] = []
        self._serials = count()
        self._unfinished: set[int] = set()
        self._changed_since_hunt: set[int] = set()
        self._impossible: list[CellColor] | None = None  # computed when a search is first needed

    def __iter__(self) -> Iterator[Deduction]:
        changed: Collection[int] = range(len(self._grid.frame.lines))
        while True:
            self._renew_offers(changed)
            deduction = self._in_one_line() or self.beyond_lines()
            if deduction is None:
                return
            yield deduction
            crossing_lines = self._grid.narrow(deduction.line, deduction.finding.after)
            changed = {deduction.line, *crossing_lines}

    def hunt(self) -> float:
        """Measure how hard a step is to find: the unfinished lines per line that offers a step.

        If no line offers a step, the result is the number of unfinished lines.
        """
        for line in self._changed_since_hunt:
            if undecided(self._grid.options(line)):
                self._unfinished.add(line)
            else:
                self._unfinished.discard(line)
        self._changed_since_hunt.clear()
        return len(self._unfinished) / max(len(self._offers), 1)

    def beyond_lines(self) -> Deduction | None:
        """Apply line logic to the grid, then return a deduction that takes a colour from a cell.

        The deduction is found by contradiction, or failing that by search, and is not yet made. The
        result is None if the grid is solved, or every colour left is in some solution. Raise
        `InvalidPuzzleError` if the puzzle turns out to have no solution.
        """
        grid = self._grid
        if not grid.propagate(self._deadline):
            raise no_solution()
        if not grid.surplus:
            return None
        refuted = refutation(grid, self._deadline)
        excluded = refuted.supposed if refuted else self._exclusion_by_search()
        if excluded is None:
            return None
        line, position = grid.frame.crossings.spots(excluded.cell)[0]
        before = grid.options(line)
        after = list(before)
        after[excluded.color] &= ~(1 << position)
        tactic = Tactic.CONTRADICTION if refuted else Tactic.SEARCH
        return Deduction(line, Finding(tactic, before, after), refuted)

    def _renew_offers(self, lines: Collection[int]) -> None:
        """Solve some changed lines afresh, and queue those in which there is something to deduce.

        The grid stays as it is. Raise `InvalidPuzzleError` if a clue does not fit.
        """
        frame = self._grid.frame
        self._changed_since_hunt.update(lines)
        narrowings = self._grid.narrowings(self._deadline.watching(lines, LINES_PER_CHECK))
        if narrowings is None:
            raise no_solution()
        for line in self._offers.keys() & lines:
            del self._offers[line]
        for line, options, solved in self._deadline.watching(narrowings, LINES_PER_CHECK):
            offer = _Offer(frame.clues[line], len(frame.lines[line]), options, solved)
            self._offers[line] = offer
            heappush(self._queue, (offer.rank, -offer.decidable, line, next(self._serials), offer))

    def _in_one_line(self) -> Deduction | None:
        """Return the easiest deduction that needs only one line, or None if there is none.

        Of equally easy lines, take the one in which line solving decides the most cells.
        """
        self._deadline.check()
        while self._offers:
            _, priority, line, serial, offer = self._queue[0]
            if self._offers.get(line) is not offer:  # the line has changed since this offer
                heappop(self._queue)
                continue
            finding = offer.try_rank(self._ranks, self._deadline)
            if finding is not None:
                return Deduction(line, finding)
            heapreplace(self._queue, (offer.rank, priority, line, serial, offer))
        return None

    def _exclusion_by_search(self) -> CellColor | None:
        """Return an undecided cell and a colour that no solution gives it, or None.

        Of several, choose the one whose loss decides its cell and lets line logic rule out the
        most.
        """
        if self._impossible is None:
            self._impossible = self._colors_in_no_solution()
        still_open = filter(self._is_open, self._deadline.watching(self._impossible))
        return min(still_open, key=self._surplus_without, default=None)

    def _is_open(self, candidate: CellColor) -> bool:
        colors = self._grid.colors_of(candidate.cell)
        return len(colors) > 1 and candidate.color in colors

    def _surplus_without(self, excluded: CellColor) -> float:
        """Count the colours yet to be ruled out after a cell loses a colour and line logic runs.

        The result is infinity if the loss leaves the cell undecided, or leads to a contradiction.
        """
        others = [color for color in self._grid.colors_of(excluded.cell) if color != excluded.color]
        if len(others) > 1:
            return math.inf
        outcome = self._grid.probe(excluded.cell, others[0], self._deadline)
        return math.inf if outcome is None else outcome.surplus

    def _colors_in_no_solution(self) -> list[CellColor]:
        solver = IncrementalSolver(self._grid.frame)
        solution = solver.solution((), self._deadline)
        if solution is None:
            raise no_solution()
        answered = answers(self._grid, solver, [solution], self._deadline)
        return sorted(candidate for candidate, is_possible in answered if not is_possible)
