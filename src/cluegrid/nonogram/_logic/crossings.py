"""Where the lines of a board cross."""

from collections.abc import Sequence
from typing import NamedTuple

from cluegrid._core.deadline import LINES_PER_LOOK, Deadline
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
        layers, lines_so_far = self._layers, [0] * size
        for line, cells in deadline.watching(enumerate(lines), LINES_PER_LOOK):
            if type(cells) is range:  # a row or a column, which can go into its layer all at once
                whole, count = slice(cells.start, cells.stop, cells.step), len(cells)
                if lines_so_far[whole] == [nth := lines_so_far[cells[0]]] * count:
                    line_at, position_at = self._layer(nth)
                    line_at[whole], position_at[whole] = [line] * count, range(count)
                    lines_so_far[whole] = [nth + 1] * count
                    continue
            for position, cell in enumerate(cells):
                nth = lines_so_far[cell]
                line_at, position_at = layers[nth] if nth < len(layers) else self._layer(nth)
                line_at[cell], position_at[cell], lines_so_far[cell] = line, position, nth + 1

    def _layer(self, nth: int) -> Layer:
        if nth == len(self._layers):
            self._layers.append(Layer([NO_LINE] * self.size, [0] * self.size))
        return self._layers[nth]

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
