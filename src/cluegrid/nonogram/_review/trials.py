"""How far line logic would get, if a few cells of a picture had other colours.

A *trial* gives the lines through the changed cells their new clues, and propagates. From a blank
grid, that is a whole solve of the changed puzzle, and its count of open cells is exact.

From the grid in which the old puzzle stalled, a trial solves only the few lines that the change
stirs up. It takes for granted all that the old clues had shown, although the new clues may not show
it. More knowledge never makes line logic decide less, so this count is a *bound*: the exact count
is at least as high. Most changes are of no help even by their bound, and need no whole solve.
"""

import attrs

from cluegrid._core.deadline import Deadline
from cluegrid._kernel import twinned
from cluegrid.nonogram._model.clue import clue_along
from cluegrid.nonogram._solve.lines.propagator import Propagator


@twinned
class Trials:
    """Tries changes to a picture, each alone, and each from the same grid.

    Args:
        grid: Where each trial starts. It is copied.
        colors: The picture, which must be a solution of the grid, in dense colours. It is copied.
        deadline: When to give up.
    """

    def __init__(self, grid: Propagator, colors: list[int], deadline: Deadline) -> None:
        self._start = grid.copy()
        self._colors = colors.copy()
        self._deadline = deadline

    def count_open(self, change: tuple[tuple[int, int], ...]) -> int:
        """Count the cells that line logic leaves open, once some cells have new colours."""
        frame = self._start.frame
        colors = self._colors.copy()
        for cell, color in change:
            colors[cell] = color
        clues = list(frame.clues)
        for cell, _ in change:
            for line in frame.lines_through(cell):
                clues[line] = clue_along(colors, frame.lines[line])

        grid = self._start.copy()
        grid.repaint(attrs.evolve(frame, clues=clues), change)
        grid.propagate(self._deadline)
        if len(frame.colors) == 2:
            return grid.surplus  # each open cell has exactly one colour too many
        return len(grid.open_cells(self._deadline))
