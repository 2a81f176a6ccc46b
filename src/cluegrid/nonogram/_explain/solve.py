"""A whole solve, as a good player would make it: always the easiest step that there is.

The player looks for a step in one line, then for a contradiction, and last of all searches. A
`Choice` says which step comes next and how hard it is, which is all that a grade needs. A
`Deduction` is the same step with its reason.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._explain.offers import Offers, finding_at, ranks_for
from cluegrid.nonogram._explain.tactics.contradiction import (
    Chain,
    Refutation,
    refutation,
    shortest_chain,
)
from cluegrid.nonogram._explain.tactics.one_line import Finding
from cluegrid.nonogram._explain.tactics.ranks import Rank
from cluegrid.nonogram._model.step import Tactic
from cluegrid.nonogram._solve import portfolio
from cluegrid.nonogram._solve.incremental import answers
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import Options

_BY_CONTRADICTION = Rank(Tactic.CONTRADICTION)
_BY_SEARCH = Rank(Tactic.SEARCH)


class Choice(NamedTuple):
    """A step that leaves a line the options `after`. A step beyond one line changes one cell."""

    line: int
    rank: Rank
    after: Options
    chain: Chain | None = None  # the proof of a step by contradiction


class Deduction(NamedTuple):
    """A step with its reason. A step that takes several lines changes one cell of `line`."""

    line: int
    finding: Finding
    refutation: Refutation | None = None


def no_solution() -> InvalidPuzzleError:
    return InvalidPuzzleError("the puzzle has no solution")


class Solve:
    """A player's way through a puzzle.

    Iterating yields the deductions. Each is made in the grid when the next is asked for.

    Args:
        grid: Where to start. The solve changes this grid.
        deadline: When to give up.
        impossible: All the colours of undecided cells that are in no solution, if the caller knows
            them. With None, they are computed when a step first needs a search.
    """

    def __init__(
        self, grid: Grid, deadline: Deadline, impossible: Sequence[CellColor] | None = None
    ) -> None:
        self._grid = grid
        self._deadline = deadline
        self._offers = Offers(grid, ranks_for(grid), deadline)
        self._impossible = impossible

    def __iter__(self) -> Iterator[Deduction]:
        for choice in self.choices():
            self._deadline.check()
            yield self._with_reason(choice)

    def choices(self) -> Iterator[Choice]:
        """Yield the steps without their reasons. Each is made when the next is asked for.

        Raise `InvalidPuzzleError` if the puzzle turns out to have no solution.
        """
        while True:
            in_one_line = self._offers.easiest()
            choice = Choice(*in_one_line) if in_one_line else self.beyond_lines()
            if choice is None:
                return
            yield choice
            self._offers.narrow(choice.line, choice.after)

    def hunt(self) -> float:
        """Return the unfinished lines per line that offers a step, before the latest choice."""
        return self._offers.hunt()

    def beyond_lines(self) -> Choice | None:
        """Apply line logic to the grid, then return a step that takes a colour from a cell.

        The step is found by contradiction, or failing that by search, and is not yet made. The
        result is None if the grid is solved, or every colour left is in some solution. Raise
        `InvalidPuzzleError` if the puzzle turns out to have no solution.
        """
        grid = self._grid
        if not grid.propagate(self._deadline):
            raise no_solution()
        if not grid.surplus:
            return None
        chain = shortest_chain(grid, self._deadline)
        excluded = chain[0] if chain else self._exclusion_by_search()
        if excluded is None:
            return None
        cell, color = excluded
        line, position = grid.frame.crossings.spots(cell)[0]
        after = grid.options(line)
        after[color] &= ~(1 << position)
        return Choice(line, _BY_CONTRADICTION if chain else _BY_SEARCH, after, chain)

    def _with_reason(self, choice: Choice) -> Deduction:
        line, rank, after, chain = choice
        if rank not in (_BY_CONTRADICTION, _BY_SEARCH):
            return Deduction(line, finding_at(rank, self._grid, line, self._deadline))
        finding = Finding(rank.tactic, self._grid.options(line), after)
        refuted = refutation(chain, self._grid, self._deadline) if chain else None
        return Deduction(line, finding, refuted)

    def _exclusion_by_search(self) -> CellColor | None:
        """Return an undecided cell and a colour that no solution gives it, or None.

        Of several, choose the one whose loss decides its cell and lets line logic rule out the
        most.
        """
        if self._impossible is None:
            self._impossible = self._colors_in_no_solution()
        still_open = filter(self._is_open, self._deadline.watching(self._impossible))
        return min(sorted(still_open), key=self._surplus_without, default=None)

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
        """Return the colours that the undecided cells still have, but that are in no solution."""
        grid = self._grid
        with closing(portfolio.colorings(grid, self._deadline)) as colorings:
            solutions = list(islice(colorings, 2))
        if not solutions:
            raise no_solution()
        answered = answers(grid, solutions, self._deadline)
        return [candidate for candidate, is_possible in answered if not is_possible]
