"""The probing search: probe, branch on the most telling cell, and probe again.

This is DPLL with look-ahead. It learns nothing from a dead end, but has no set-up, and so it
finishes most published puzzles before a SAT solver would have read them. Its effort is counted in
fits, so that no result depends on a clock.

A *dive* gives it a head start. It fixes the open cells in their likeliest colours, the surest
first, until line logic objects. It then backs up a step at a time, and lets the search finish what
each step had left open. A dive may miss solutions, so it proves nothing: it only finds them early.
"""

from collections.abc import Iterator

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._solve.beliefs.propagation import Beliefs
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid
from cluegrid.nonogram._solve.lines.probing import look_ahead


class ProbingSearch:
    """A depth-first search that can stop and go on.

    Attributes:
        root: A propagated grid that has all the solutions, less what probing has refuted.
        fits: The effort so far.
    """

    def __init__(self, grid: Grid, near: Coloring | None = None) -> None:
        """Search `grid`, trying the colours of the solution `near` first."""
        self.root, self.fits, self._near = grid, 0, near
        self._stack = [grid.copy()]
        self._has_found = False

    @property
    def is_exhausted(self) -> bool:
        return not self._stack

    def colorings(self, fits: int, deadline: Deadline) -> Iterator[Coloring]:
        """Yield the solutions that so many more fits find."""
        stack, most = self._stack, self.fits + fits
        while stack and self.fits < most:
            grid = stack[-1]
            before = grid.fits
            branch = look_ahead(grid, before + most - self.fits, deadline)
            self.fits += grid.fits - before + 1
            if branch is not None:
                self._branch(grid, *branch)
            elif stack.pop().propagate(deadline):
                self._has_found = True
                yield grid.coloring(deadline)

    def _branch(self, grid: Grid, cell: int, color: int) -> None:
        """Split the top of the stack into a cell with a colour, and the same cell without it."""
        if len(self._stack) == 1 and not self._has_found:
            self.root = grid.copy()
        if self._near is not None:
            likely = grid.frame.dense[self._near[cell]]
            color = likely if likely in grid.colors_of(cell) else color
        self._stack.append(grid.copy())
        self._stack[-1].fix(cell, color)
        grid.exclude(cell, color)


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
