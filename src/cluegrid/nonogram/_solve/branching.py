"""The probing search: probe, branch on the cell that decides most, and probe again.

This is the DPLL algorithm with look-ahead. It learns nothing from a dead end, but needs no set-up,
and so it finishes most published puzzles before a SAT solver would have read them. Its effort is
counted in *fits*, the number of times that it solves a line, so that no result depends on a clock.

A *dive* gives the search a head start. It fixes the open cells in their likeliest colours, the
surest cells first and in a few large steps, until line logic meets a contradiction. Then it runs
the probing search on the grid of each step, from the last step back to the first. A dive may miss
solutions, so it proves nothing: it only finds solutions early.
"""

from collections.abc import Iterator

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._solve.beliefs.propagation import Beliefs
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid
from cluegrid.nonogram._solve.lines.probing import look_ahead

_DIVE_STEPS = 16  # A dive fixes all the open cells in at most this many steps.


class ProbingSearch:
    """A depth-first search of a propagated grid, which can pause and continue.

    If a colouring is given as `near`, each branch tries that colouring's colour first.

    Attributes:
        root: A propagated grid that still has every solution, but lacks the colours that the search
            had refuted before it found the first solution. Another search can take over from here.
        fits: The effort so far.
    """

    def __init__(self, grid: Grid, near: Coloring | None = None) -> None:
        self.root = grid
        self.fits = 0
        self._near = near
        # The grids that are left to search. No two of them share a solution.
        self._stack = [grid.copy()]
        self._has_found_solution = False

    @property
    def is_exhausted(self) -> bool:
        """Whether every solution has been yielded."""
        return not self._stack

    def colorings(self, more_fits: int, deadline: Deadline) -> Iterator[Coloring]:
        """Continue the search, and yield each solution that it finds.

        It pauses after solving about `more_fits` more lines, and ends once it has looked
        everywhere.
        """
        most_fits = self.fits + more_fits
        while self._stack and self.fits < most_fits:
            grid = self._stack[-1]
            grid_fits_before = grid.fits
            fits_left = most_fits - self.fits
            branch = look_ahead(grid, grid_fits_before + fits_left, deadline)
            # The extra 1 makes even a step that solves no line use up some of the budget.
            self.fits += grid.fits - grid_fits_before + 1
            if branch is not None:
                cell, color = branch
                self._branch(grid, cell, color)
                continue
            # With nothing to branch on, the grid is either solved or a dead end.
            self._stack.pop()
            if grid.propagate(deadline):
                self._has_found_solution = True
                yield grid.coloring(deadline)

    def _branch(self, grid: Grid, cell: int, color: int) -> None:
        """Split the top grid in two: first to search `cell` with a colour, and then without it.

        The colour is `color`, unless the search was given a colouring `near` whose colour is still
        possible there.
        """
        holds_every_solution = len(self._stack) == 1 and not self._has_found_solution
        if holds_every_solution:
            self.root = grid.copy()
        if self._near is not None:
            near_color = grid.frame.dense[self._near[cell]]
            if near_color in grid.colors_of(cell):
                color = near_color
        with_color = grid.copy()
        with_color.fix(cell, color)
        self._stack.append(with_color)
        grid.exclude(cell, color)


def dive(
    grid: Grid, beliefs: Beliefs, most_fits: int, deadline: Deadline, near: Coloring | None = None
) -> Iterator[Coloring]:
    """Yield the solutions found by fixing cells in their likeliest colours, then searching.

    The search stops after solving about `most_fits` lines, so it may miss solutions, and a solution
    may come twice. If a solution is given as `near`, the cells get that solution's colours, and
    only their order comes from `beliefs`.
    """
    colors = list(near or grid.coloring(deadline))
    confidences = {}
    for cell in deadline.watching(grid.open_cells(deadline)):
        likeliest_color, confidence = beliefs.guess(cell)
        confidences[cell] = confidence
        if near is None:
            colors[cell] = grid.frame.colors[likeliest_color]
    guess = tuple(colors)
    surest_last = sorted(confidences, key=lambda cell: confidences[cell])

    steps = list(_descend(grid, surest_last, guess, deadline))
    fits_left = most_fits
    while steps and fits_left > 0:
        search = ProbingSearch(steps.pop(), near=guess)
        yield from search.colorings(fits_left, deadline)
        fits_left -= search.fits


def _descend(grid: Grid, cells: list[int], guess: Coloring, deadline: Deadline) -> Iterator[Grid]:
    """Fix `cells` in the colours of `guess`, in steps that begin at the end of the list.

    Yield a propagated grid after each step, until a step meets a contradiction.
    """
    cells_per_step = len(cells) // _DIVE_STEPS + 1
    dense = grid.frame.dense
    for stop in range(len(cells), 0, -cells_per_step):
        start = max(stop - cells_per_step, 0)
        grid = grid.copy()
        for cell in cells[start:stop]:
            grid.fix(cell, dense[guess[cell]])
        if not grid.propagate(deadline):
            return
        yield grid
