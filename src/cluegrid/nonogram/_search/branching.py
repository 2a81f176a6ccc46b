"""The probing search: probe, branch on the most telling cell, and probe again.

This is DPLL with look-ahead. It learns nothing from a dead end, but has no set-up, and so it
finishes most published puzzles before a SAT solver would have read them. Its effort is counted in
fits, so that no result depends on a clock.
"""

from collections.abc import Iterator

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._logic.grid import Coloring, Grid
from cluegrid.nonogram._logic.probing import look_ahead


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
