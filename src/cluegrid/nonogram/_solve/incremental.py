"""Incremental solving: one puzzle, solved again and again under different assumptions.

A *question* asks for a solution in which some cells have some colours. A game asks such questions
to judge its player's marks.

Questions also find the *backbone*, the cells that have the same colour in every solution: ask for a
solution with a colour that no solution so far has shown in a cell. Each new solution shows new
colours in many cells at once, so few questions are needed.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._solve import portfolio
from cluegrid.nonogram._solve.branching import ProbingSearch
from cluegrid.nonogram._solve.last_resort import CompleteSearch, complete_search
from cluegrid.nonogram._solve.lines.frame import CellColor, Frame
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid


class IncrementalSolver:
    """A solver that answers many questions about one puzzle.

    Each question goes briefly to the probing search, and if that does not settle it, to one
    `CompleteSearch` that all the questions share, so that a SAT solver keeps what it learns. If a
    question runs out of time while the grid is propagated or the clauses are written, the next
    question continues that work.
    """

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._grid: Grid | None = None
        self._last_resort: CompleteSearch | None = None

    def solution(
        self, assumed: Iterable[tuple[int, int]], deadline: Deadline, near: Coloring | None = None
    ) -> Coloring | None:
        """Return a solution that agrees with `assumed`, or None if there is no such solution.

        `assumed` pairs cells with colours, numbered as in the puzzle. `near` is any known solution
        of the puzzle. The search tries its colours first, since most other solutions differ little.
        """
        if self._grid is None:
            self._grid = Grid.blank(self._frame, deadline)
        grid = self._grid
        if not grid.propagate(deadline):
            return None
        assumptions = list(assumed)

        if portfolio.is_worth_probing(grid):
            narrowed = grid.with_colors(assumptions, deadline)
            if narrowed is None:
                return None
            probing = ProbingSearch(narrowed, near)
            solution = next(probing.colorings(portfolio.PROBING_FITS, deadline), None)
            if solution is not None or probing.is_exhausted:
                return solution

        if self._last_resort is None:
            self._last_resort = complete_search(grid, threads=1, deadline=deadline)
        with closing(self._last_resort.colorings(deadline, assumptions, near)) as solutions:
            return next(solutions, None)


class Answer(NamedTuple):
    """Whether any solution gives a cell a colour.

    Attributes:
        question: The cell and the dense colour.
        is_possible: Whether the cell has that colour in at least one solution.
    """

    question: CellColor
    is_possible: bool


def answers(grid: Grid, solutions: Sequence[Coloring], deadline: Deadline) -> Iterator[Answer]:
    """Yield, for each colour of each undecided cell, whether any solution has that colour there.

    `solutions` holds two solutions of the grid, or one if the grid has no other.
    """
    # The keys have the puzzle's own colours, as a solution does.
    unanswered: dict[tuple[int, int], CellColor] = {}
    own_colors = grid.frame.colors
    for cell in deadline.watching(grid.open_cells(deadline)):
        for color in grid.colors_of(cell):
            unanswered[cell, own_colors[color]] = CellColor(cell, color)

    def shown_by(solution: Coloring) -> Iterator[Answer]:
        for cell_and_color in enumerate(deadline.watching(solution)):
            if cell_and_color in unanswered:
                yield Answer(unanswered.pop(cell_and_color), is_possible=True)

    for known_solution in solutions:
        yield from shown_by(known_solution)
    solver = IncrementalSolver(grid.frame)
    while unanswered and len(solutions) > 1:
        assumption = next(iter(unanswered))
        solution = solver.solution([assumption], deadline, near=solutions[0])
        if solution is None:
            yield Answer(unanswered.pop(assumption), is_possible=False)
        else:
            yield from shown_by(solution)
    for question in deadline.watching(unanswered.values()):  # The only solution lacks these.
        yield Answer(question, is_possible=False)
