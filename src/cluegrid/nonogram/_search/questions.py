"""Many questions about one puzzle's solutions."""

from collections.abc import Iterable
from contextlib import closing
from typing import TYPE_CHECKING

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._logic.frame import Frame
from cluegrid.nonogram._logic.grid import Coloring, Grid
from cluegrid.nonogram._search import portfolio
from cluegrid.nonogram._search.branching import ProbingSearch

if TYPE_CHECKING:
    from cluegrid.nonogram._sat.search import SatSearch


class Questions:
    """Each goes to the probing search, and then to one SAT solver that keeps what it learns.

    What one question had no time to build, the next does.
    """

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._grid: Grid | None = None
        self._sat: SatSearch | None = None

    def solution(
        self, assumed: Iterable[tuple[int, int]], deadline: Deadline, near: Coloring | None = None
    ) -> Coloring | None:
        """Return a solution in which cells have colours, the puzzle's own, or None if none has.

        `near` is any solution of the puzzle, if one is known. Most others differ little from it.
        """
        grid = self._grid = self._grid or Grid.blank(self._frame, deadline)
        if not grid.propagate(deadline):
            return None
        cells = list(assumed)
        if portfolio.is_worth_probing(grid):
            narrowed = _assuming(grid, cells, deadline)
            if narrowed is None:
                return None
            probing = ProbingSearch(narrowed, near)
            found = next(probing.colorings(portfolio.PROBING_FITS, deadline), None)
            if found is not None or probing.is_exhausted:
                return found
        self._sat = self._sat or portfolio.sat_search(grid, threads=1, deadline=deadline)
        with closing(self._sat.colorings(deadline, cells, near)) as solutions:
            return next(solutions, None)


def _assuming(grid: Grid, cells: Iterable[tuple[int, int]], deadline: Deadline) -> Grid | None:
    narrowed, dense = grid.copy(), grid.frame.dense
    for cell, color in deadline.watching(cells):
        if color not in dense:
            return None
        narrowed.fix(cell, dense[color])
    return narrowed if narrowed.propagate(deadline) else None
