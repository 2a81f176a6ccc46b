"""How far each technique gets with a sketch."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from cluegrid.nonogram._explain.grade import Technique
from cluegrid.nonogram._logic.frame import CellColor
from cluegrid.nonogram._logic.grid import Grid
from cluegrid.nonogram._logic.probing import refuted_colors
from cluegrid.nonogram._making.sketch import Sketch
from cluegrid.nonogram._search import portfolio


def unsolved(sketch: Sketch[Any], technique: Technique, grid: Grid | None = None) -> list[int]:
    """Return the cells that a technique leaves open, going on from `grid` if there is one.

    Where a search finds two solutions, these are the cells that lookahead leaves. They include all
    that are ambiguous, and do not depend on which solutions the search happens to find.
    """
    grid, deadline = grid or sketch.propagated(), sketch.deadline
    cells = grid.open_cells(deadline)
    if technique is Technique.LINE or not cells:
        return cells
    grid, solution = grid.copy(), sketch.picture()._colors
    while refuted := refuted_colors(grid, solution, deadline):
        for cell, color in deadline.watching(refuted):
            grid.exclude(cell, color)
        grid.propagate(deadline)
    cells = grid.open_cells(deadline)
    if technique is Technique.LOOKAHEAD or not cells:
        return cells
    with closing(portfolio.colorings(grid, deadline, known=solution)) as others:
        return cells if next(others, None) else []


@contextmanager
def as_known(sketch: Sketch[Any], stalled: Sequence[int], technique: Technique) -> Iterator[None]:
    """Give away what a harder technique has solved, so that line logic can stand in for it."""
    givens = sketch.givens
    if technique is not Technique.LINE:
        solved = sorted(set(sketch.stalled()).difference(stalled))
        sketch.givens = givens + [CellColor(cell, sketch.colors[cell]) for cell in solved]
    yield
    sketch.givens = givens
