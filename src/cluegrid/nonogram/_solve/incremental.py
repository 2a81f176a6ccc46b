"""Incremental solving: one puzzle, solved again and again under different assumptions.

The game judges marks in this way. It also finds the *backbone*, the cells that have the same colour
in every solution: ask for a solution with a colour that no solution so far has shown. Each that
turns up shows new colours in many cells at once, so few questions are needed.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._solve import portfolio
from cluegrid.nonogram._solve.branching import ProbingSearch
from cluegrid.nonogram._solve.lines.frame import CellColor, Frame
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid

if TYPE_CHECKING:
    from cluegrid.nonogram._solve.sat.search import SatSearch


class IncrementalSolver:
    """Each question goes to the probing search, and then to one SAT solver that goes on learning.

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


class Answer(NamedTuple):
    """Whether any solution gives a cell a colour."""

    asked: CellColor
    is_possible: bool


def answers(
    grid: Grid,
    solver: IncrementalSolver,
    solutions: Sequence[Coloring],
    deadline: Deadline,
) -> Iterator[Answer]:
    """Answer for each colour that a grid leaves open, as soon as the answer is known.

    `solutions` are one or more of the solver's.
    """
    colors = grid.frame.colors
    unseen = {
        (cell, colors[color]): CellColor(cell, color)
        for cell in deadline.watching(grid.open_cells(deadline))
        for color in grid.colors_of(cell)
    }
    found = list(solutions)
    while unseen:
        if not found:
            question = next(iter(unseen))
            if solution := solver.solution([question], deadline, solutions[0]):
                found.append(solution)
            else:
                yield Answer(unseen.pop(question), is_possible=False)
        while found:
            for shown in filter(unseen.__contains__, enumerate(deadline.watching(found.pop()))):
                yield Answer(unseen.pop(shown), is_possible=True)
