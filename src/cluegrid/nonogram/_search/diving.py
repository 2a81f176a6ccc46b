"""Diving: trust the surest beliefs, and search only among the doubtful cells.

A *dive* fixes the open cells in their likeliest colours, the surest first, until line logic
objects. It then backs up a step at a time, and lets the probing search finish what each step had
left open. A dive may miss solutions, so it proves nothing: it only finds them early.
"""

from collections.abc import Iterator

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._beliefs.propagation import Beliefs
from cluegrid.nonogram._logic.grid import Coloring, Grid
from cluegrid.nonogram._search.branching import ProbingSearch

_STEPS = 16  # from the grid down to a full picture


def dive(
    grid: Grid, beliefs: Beliefs, fits: int, deadline: Deadline, near: Coloring | None = None
) -> Iterator[Coloring]:
    """Yield the solutions that so many fits find. One may come more than once.

    With a solution `near`, the dive follows its colours, and takes only the order from the beliefs.
    """
    frame, confidence = grid.frame, {}
    picture = list(near or grid.coloring(deadline))
    for cell in deadline.watching(grid.open_cells(deadline)):
        color, confidence[cell] = beliefs.guess(cell)
        if near is None:
            picture[cell] = frame.colors[color]
    guessed = tuple(picture)
    steps = list(_descent(grid, sorted(confidence, key=confidence.__getitem__), guessed, deadline))
    while steps and fits > 0:
        search = ProbingSearch(steps.pop(), guessed)
        yield from search.colorings(fits, deadline)
        fits -= search.fits


def _descent(grid: Grid, cells: list[int], picture: Coloring, deadline: Deadline) -> Iterator[Grid]:
    """Fix the cells from the last to the first, and yield each step that has no contradiction."""
    stride, dense = len(cells) // _STEPS + 1, grid.frame.dense
    for stop in range(len(cells), 0, -stride):
        grid = grid.copy()
        for cell in cells[max(stop - stride, 0) : stop]:
            grid.fix(cell, dense[picture[cell]])
        if not grid.propagate(deadline):
            return
        yield grid
