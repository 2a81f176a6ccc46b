"""The rectangle, and the rectangle whose opposite edges meet."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import product

import attrs

from cluegrid._core.cells import Pair, Point
from cluegrid._core.checks import whole_number
from cluegrid._core.deadline import Deadline
from cluegrid.topology._built_in import AROUND_A_SQUARE, BuiltIn, PairNumbering, square
from cluegrid.topology._internal.numbering import NumberedLine, Numbering
from cluegrid.topology._protocols import Line


@attrs.frozen(init=False)
class Rectangle(BuiltIn[Pair]):
    """Square cells `(row, column)`, counted from 0, each with up to 8 neighbours.

    >>> Rectangle(width=3, height=2).neighbors((0, 0))
    ((0, 1), (1, 0), (1, 1))

    Attributes:
        width: The number of columns.
        height: The number of rows.

    Raises:
        InvalidPuzzleError: A side is not a positive integer.
    """

    width: int
    height: int

    def __init__(self, *, width: int, height: int) -> None:
        self.__attrs_init__(
            whole_number(width, "width", least=1), whole_number(height, "height", least=1)
        )

    def lines(self) -> Sequence[Line[Pair]]:
        """Return each `"row"`, left to right, and then each `"column"`, top to bottom."""
        return self._lines()

    def outline(self, cell: Pair, /) -> Sequence[Point]:
        """Return the corners of a unit square.

        Raises:
            UnknownCellError: `cell` is not on the board.
        """
        self._numbering.index(cell)
        return square(*cell)

    @cached_property
    def _numbering(self) -> Numbering[Pair]:
        return _RectangleNumbering(self)


@attrs.frozen(init=False)
class Torus(BuiltIn[Pair]):
    """A rectangle whose opposite edges meet, so that every cell has 8 neighbours.

    >>> (2, 3) in Torus(width=4, height=3).neighbors((0, 0))
    True

    Attributes:
        width: The number of columns.
        height: The number of rows.

    Raises:
        InvalidPuzzleError: A side is below 3, where a cell would touch another twice.
    """

    width: int
    height: int

    def __init__(self, *, width: int, height: int) -> None:
        self.__attrs_init__(
            whole_number(width, "a torus's width", least=3),
            whole_number(height, "a torus's height", least=3),
        )

    def outline(self, cell: Pair, /) -> Sequence[Point]:
        """Return the corners of a unit square, with the torus cut open and laid flat.

        Raises:
            UnknownCellError: `cell` is not on the board.
        """
        self._numbering.index(cell)
        return square(*cell)

    @cached_property
    def _numbering(self) -> Numbering[Pair]:
        return _TorusNumbering(self)


class _RowByRow(PairNumbering):
    def __init__(self, topology: Rectangle | Torus) -> None:
        super().__init__(topology, topology.width * topology.height)
        self._width = topology.width
        self._height = topology.height
        self.shape = topology.height, topology.width

    def cell(self, index: int) -> Pair:
        return divmod(index, self._width)

    def at(self, row: int, column: int, /) -> int | None:
        if 0 <= row < self._height and 0 <= column < self._width:
            return row * self._width + column
        return None

    def neighbors(self, index: int) -> Sequence[int]:
        row, column = divmod(index, self._width)
        if 0 < row < self._height - 1 and 0 < column < self._width - 1:
            # Spelled out, because a cascade asks this of nearly every cell.
            up, down = index - self._width, index + self._width
            return up - 1, up, up + 1, index - 1, index + 1, down - 1, down, down + 1
        return self._around_an_edge(index)

    def alike(self, index: int) -> range:
        width, column = self._width, index % self._width
        across = range(index - column + 1, index - column + width - 1)
        down = range(width + column, self.size - width, width)
        return across if index in across else down if index in down else super().alike(index)

    def _around_an_edge(self, index: int) -> Sequence[int]:
        return self._stepped(index, AROUND_A_SQUARE)


class _RectangleNumbering(_RowByRow):
    def _numbered_lines(self, deadline: Deadline) -> Sequence[NumberedLine]:
        return _rows_and_columns(self._width, self._height)

    def line(self, place: int) -> Line[Pair]:
        if place < self._height:
            return Line("row", place, tuple(product([place], range(self._width))))
        column = place - self._height
        return Line("column", column, tuple(product(range(self._height), [column])))

    def lines_through(self, index: int) -> Sequence[int]:
        row, column = self.cell(index)
        return row, self._height + column


@lru_cache(maxsize=128)  # the puzzles of a collection come in few sizes
def _rows_and_columns(width: int, height: int) -> Sequence[NumberedLine]:
    indices = range(width * height)
    rows = (indices[start : start + width] for start in indices[::width])
    columns = (indices[start::width] for start in range(width))
    return (
        *(NumberedLine("row", index, cells) for index, cells in enumerate(rows)),
        *(NumberedLine("column", index, cells) for index, cells in enumerate(columns)),
    )


class _TorusNumbering(_RowByRow):
    def _around_an_edge(self, index: int) -> Sequence[int]:
        row, column = self.cell(index)
        return sorted(
            (row + down) % self._height * self._width + (column + right) % self._width
            for down, right in AROUND_A_SQUARE
        )
