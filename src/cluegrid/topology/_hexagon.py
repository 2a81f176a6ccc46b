"""A hexagon of six-sided cells."""

import math
from collections.abc import Sequence
from functools import cached_property

import attrs

from cluegrid._core.cells import Pair, Point
from cluegrid._core.checks import whole_number
from cluegrid._core.deadline import LINES_PER_LOOK, Deadline
from cluegrid.topology._built_in import BuiltIn, RaggedNumbering
from cluegrid.topology._internal.numbering import NumberedLine, Numbering
from cluegrid.topology._protocols import Line

_AROUND = ((0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1))
_AXES = ("row", "diagonal", "antidiagonal")

# Corners lie on a lattice of half widths and half sides, so neighbours share them exactly.
_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_HALF_SIDE = math.sqrt(3) / 6


@attrs.frozen(init=False)
class Hexagon(BuiltIn[Pair]):
    """Six-sided cells in axial coordinates `(q, r)`, up to `radius` steps from `(0, 0)`.

    `r` grows downward and `q` to the right. Cells are in reading order.

    >>> list(Hexagon(radius=1).cells())
    [(0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1)]

    Attributes:
        radius: The steps from the centre to the edge.

    Raises:
        InvalidPuzzleError: `radius` is not an integer of at least 0.
    """

    radius: int

    def __init__(self, radius: int) -> None:
        self.__attrs_init__(whole_number(radius, "radius"))

    def lines(self) -> Sequence[Line[Pair]]:
        """Return the lines of three axes, each with its cells in reading order.

        First comes each `"row"` from the top, then each `"diagonal"` (running down to the
        right) from the left, then each `"antidiagonal"` (down to the left) from the left.
        """
        return self._lines()

    def outline(self, cell: Pair, /) -> Sequence[Point]:
        """Return the corners of a hexagon that is 1 wide and stands on a point.

        Raises:
            UnknownCellError: `cell` is not on the board.
        """
        self._numbering.index(cell)
        q, r = cell
        return tuple(((2 * q + r + x) / 2, (3 * r + y) * _HALF_SIDE) for x, y in _CORNERS)

    @cached_property
    def _numbering(self) -> Numbering[Pair]:
        return _HexagonNumbering(self)


class _HexagonNumbering(RaggedNumbering):
    def __init__(self, topology: Hexagon) -> None:
        self._radius = radius = topology.radius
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
        (q, r), radius, height = self.cell(index), self._radius, self._height
        return r + radius, height + q + radius, 2 * height + q + r + radius

    def _numbered_lines(self, deadline: Deadline) -> Sequence[NumberedLine]:
        # Along a row, both q and q + r go up by one from each cell to the next.
        on_line: dict[str, list[list[int]]] = {axis: [[] for _ in self._rows] for axis in _AXES}
        for row, columns in enumerate(deadline.watching(self._rows, LINES_PER_LOOK)):
            cells = [*range(self._cells_above[row], self._cells_above[row + 1])]
            on_line["row"][row] = cells
            for axis, shift in zip(_AXES[1:], (self._radius, row), strict=True):
                for line, cell in zip(on_line[axis][columns.start + shift :], cells, strict=False):
                    line.append(cell)
        return [
            NumberedLine(axis, place, on_line[axis][place])
            for axis in _AXES
            for place in range(self._height)
        ]
