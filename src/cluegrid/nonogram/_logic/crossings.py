"""Where the lines of a board cross."""

from collections.abc import Sequence
from typing import NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._kernel import twinned

NO_LINE = -1


class Layer(NamedTuple):
    """For each cell, one line through it (or NO_LINE) and the cell's position on that line."""

    lines: list[int]
    positions: list[int]


@twinned
class Crossings:
    """The *spots* of each cell: the lines through it, and its position on each."""

    def __init__(self, lines: Sequence[Sequence[int]], size: int, deadline: Deadline) -> None:
        self.size, self._lines = size, lines
        # The first line through each cell, then the second, and so on. A list of spots for each
        # cell would be plainer, but takes several times the memory and the time to build.
        self._layers: list[Layer] = []
        lines_so_far = [0] * size
        for line, cells in enumerate(lines):
            deadline.check()
            for position, cell in enumerate(cells):
                nth = lines_so_far[cell]
                lines_so_far[cell] += 1
                if nth == len(self._layers):
                    self._layers.append(Layer([NO_LINE] * size, [0] * size))
                line_at, position_at = self._layers[nth]
                line_at[cell], position_at[cell] = line, position

    def spots(self, cell: int) -> list[tuple[int, int]]:
        """Return each line through a cell, with the cell's position on it."""
        return [
            (line_at[cell], position_at[cell])
            for line_at, position_at in self._layers
            if line_at[cell] != NO_LINE
        ]

    def beside(self, cell: int, colors: Sequence[int]) -> list[int]:
        """Return the colours before and after a cell on each of its lines."""
        found = []
        for line, position in self.spots(cell):
            cells = self._lines[line]
            if position > 0:
                found.append(colors[cells[position - 1]])
            if position + 1 < len(cells):
                found.append(colors[cells[position + 1]])
        return found
