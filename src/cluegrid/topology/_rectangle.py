"""The rectangle, and the rectangle whose opposite edges meet."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, wraps
from itertools import product
from typing import ParamSpec

import attrs

from cluegrid._core.cells import Pair, Point
from cluegrid._core.checks import whole_number
from cluegrid._core.deadline import Deadline
from cluegrid.topology._built_in import AROUND_A_SQUARE, BuiltIn, PairNumbering, square
from cluegrid.topology._internal.numbering import NumberedLine, Numbering
from cluegrid.topology._protocols import Line

_P = ParamSpec("_P")


def _sides_by_name(init: Callable[_P, None]) -> Callable[_P, None]:
    """Make a constructor refuse `Rectangle(6, 6)` with a message that names its keywords."""

    @wraps(init)
    def checked_init(*args: _P.args, **kwargs: _P.kwargs) -> None:
        board, *sides = args
        if sides:
            name = type(board).__name__
            raise TypeError(f"the sides need their names, as in {name}(width=9, height=6)")
        init(*args, **kwargs)

    return checked_init


@attrs.frozen(init=False)
class Rectangle(BuiltIn[Pair]):
    """A rectangular board of square cells, each with up to 8 neighbours.

    A cell is `(row, column)`, counted from 0 at the top left. The cells are in reading order.

    >>> Rectangle(width=3, height=2).neighbors((0, 0))
    ((0, 1), (1, 0), (1, 1))

    Args:
        width: The number of columns.
        height: The number of rows.

    Attributes:
        width: The number of columns.
        height: The number of rows.

    Raises:
        InvalidPuzzleError: A side is not a positive integer.
    """

    width: int
    height: int

    @_sides_by_name
    def __init__(self, *, width: int, height: int) -> None:
        width = whole_number(width, "width", least=1)
        height = whole_number(height, "height", least=1)
        self.__attrs_init__(width, height)

    def lines(self) -> Sequence[Line[Pair]]:
        """List the lines that a nonogram's clues describe.

        Returns:
            First each `"row"` from the top, with its cells from left to right. Then each `"column"`
            from the left, with its cells from top to bottom.
        """
        return self._lines()

    def outline(self, cell: Pair, /) -> Sequence[Point]:
        """Return the polygon that draws a cell.

        Args:
            cell: A cell of the board.

        Returns:
            The four corners, as `(x, y)`, of a square that is 1 wide.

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

    A cell is `(row, column)`, as on a `Rectangle`. A torus has no lines.

    >>> (2, 3) in Torus(width=4, height=3).neighbors((0, 0))
    True

    Args:
        width: The number of columns.
        height: The number of rows.

    Attributes:
        width: The number of columns.
        height: The number of rows.

    Raises:
        InvalidPuzzleError: A side is not an integer of at least 3. On a smaller torus, a cell would
            touch another on both sides.
    """

    width: int
    height: int

    @_sides_by_name
    def __init__(self, *, width: int, height: int) -> None:
        width = whole_number(width, "a torus's width", least=3)
        height = whole_number(height, "a torus's height", least=3)
        self.__attrs_init__(width, height)

    def outline(self, cell: Pair, /) -> Sequence[Point]:
        """Return the polygon that draws a cell, with the torus laid flat as a rectangle.

        Args:
            cell: A cell of the board.

        Returns:
            The four corners, as `(x, y)`, of a square that is 1 wide.

        Raises:
            UnknownCellError: `cell` is not on the board.
        """
        self._numbering.index(cell)
        return square(*cell)

    @cached_property
    def _numbering(self) -> Numbering[Pair]:
        return _TorusNumbering(self)


class _RowByRow(PairNumbering):
    """The numbering of equally long rows, which a rectangle and a torus share."""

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
            up = index - self._width
            down = index + self._width
            return up - 1, up, up + 1, index - 1, index + 1, down - 1, down, down + 1
        return self._around_an_edge(index)

    def alike(self, index: int) -> range:
        # The inner cells of a row are alike. So are those of the first and of the last column.
        width = self._width
        column = index % width
        row_start = index - column
        inner_row = range(row_start + 1, row_start + width - 1)
        if index in inner_row:
            return inner_row
        inner_column = range(width + column, self.size - width, width)
        if index in inner_column:
            return inner_column
        return super().alike(index)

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
    size = width * height
    lines = []
    for row in range(height):
        lines.append(NumberedLine("row", row, range(row * width, (row + 1) * width)))
    for column in range(width):
        lines.append(NumberedLine("column", column, range(column, size, width)))
    return tuple(lines)


class _TorusNumbering(_RowByRow):
    def _around_an_edge(self, index: int) -> Sequence[int]:
        row, column = self.cell(index)
        neighbors = []
        for down, right in AROUND_A_SQUARE:
            other_row = (row + down) % self._height
            other_column = (column + right) % self._width
            neighbors.append(other_row * self._width + other_column)
        return sorted(neighbors)
