"""A hexagon of six-sided cells."""

import math
from collections.abc import Sequence
from functools import cached_property

import attrs

from cluegrid._core.cells import Pair, Point
from cluegrid._core.checks import whole_number
from cluegrid._core.deadline import LINES_PER_CHECK, Deadline
from cluegrid.topology._built_in import BuiltIn, RaggedNumbering
from cluegrid.topology._internal.numbering import NumberedLine, Numbering
from cluegrid.topology._protocols import Line

# The steps in (q, r) from a cell to its six neighbours.
_AROUND = ((0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1))

# Corners lie on a lattice of half widths and half sides, so neighbours share them exactly.
_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_HALF_SIDE = math.sqrt(3) / 6


@attrs.frozen(init=False)
class Hexagon(BuiltIn[Pair]):
    """A hexagonal board of six-sided cells, each with up to 6 neighbours.

    A cell is `(q, r)` in axial coordinates, with `(0, 0)` at the centre. `q` grows to the right and
    `r` downward. The cells are in reading order.

    >>> list(Hexagon(radius=1).cells())
    [(0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1)]

    Args:
        radius: The number of steps from the centre to the edge.

    Attributes:
        radius: The number of steps from the centre to the edge.

    Raises:
        InvalidPuzzleError: `radius` is not an integer of at least 0.
    """

    radius: int

    def __init__(self, radius: int) -> None:
        self.__attrs_init__(whole_number(radius, "radius"))

    def lines(self) -> Sequence[Line[Pair]]:
        """List the lines that a nonogram's clues describe. They run along three axes.

        Returns:
            First each `"row"`, from the top. Then each `"diagonal"`, which runs down to the right,
            from the left. Then each `"antidiagonal"`, which runs down to the left, from the left.
            The cells of each line are in reading order.
        """
        return self._lines()

    def outline(self, cell: Pair, /) -> Sequence[Point]:
        """Return the polygon that draws a cell.

        Args:
            cell: A cell of the board.

        Returns:
            The six corners, as `(x, y)`, of a hexagon that is 1 wide and stands on a point.

        Raises:
            UnknownCellError: `cell` is not on the board.
        """
        self._numbering.index(cell)
        q, r = cell
        center_x = 2 * q + r  # in half widths
        center_y = 3 * r  # in half sides
        return tuple(((center_x + x) / 2, (center_y + y) * _HALF_SIDE) for x, y in _CORNERS)

    @cached_property
    def _numbering(self) -> Numbering[Pair]:
        return _HexagonNumbering(self)


class _HexagonNumbering(RaggedNumbering):
    def __init__(self, topology: Hexagon) -> None:
        radius = topology.radius
        self._radius = radius
        super().__init__(topology, size=3 * radius * (radius + 1) + 1, height=2 * radius + 1)

    def _columns(self, row: int) -> range:
        r = row - self._radius
        return range(-self._radius - min(r, 0), self._radius - max(r, 0) + 1)

    def cell(self, index: int) -> Pair:
        row, q = self._row_and_column(index)
        return q, row - self._radius

    def at(self, q: int, r: int, /) -> int | None:
        return self._index_at(r + self._radius, q)

    def neighbors(self, index: int) -> Sequence[int]:
        return self._stepped(index, _AROUND)

    def lines_through(self, index: int) -> Sequence[int]:
        q, r = self.cell(index)
        row = r + self._radius
        diagonal = q + self._radius
        antidiagonal = q + r + self._radius
        # Each axis has as many lines as there are rows.
        return row, self._height + diagonal, 2 * self._height + antidiagonal

    def _numbered_lines(self, deadline: Deadline) -> Sequence[NumberedLine]:
        rows: list[list[int]] = [[] for _ in self._rows]
        diagonals: list[list[int]] = [[] for _ in self._rows]
        antidiagonals: list[list[int]] = [[] for _ in self._rows]
        for row, columns in enumerate(deadline.watching(self._rows, LINES_PER_CHECK)):
            for index, q in enumerate(columns, start=self._cells_above[row]):
                rows[row].append(index)
                diagonals[q + self._radius].append(index)
                antidiagonals[q + row].append(index)
        axes = {"row": rows, "diagonal": diagonals, "antidiagonal": antidiagonals}
        return [
            NumberedLine(axis, place, cells)
            for axis, lines in axes.items()
            for place, cells in enumerate(lines)
        ]
