"""Beesweeper's board."""

from collections.abc import Sequence
from functools import cached_property

import attrs

from cluegrid._core.cells import Pair, Point
from cluegrid._core.checks import whole_number
from cluegrid.errors import InvalidPuzzleError
from cluegrid.topology._built_in import AROUND_A_SQUARE, BuiltIn, RaggedNumbering, square
from cluegrid.topology._internal.numbering import Numbering


@attrs.frozen(init=False)
class Honeycomb(BuiltIn[Pair]):
    """Beesweeper's board: a grid of square cells whose four corners are cut off.

    A cell is `(row, column)` in the bounding rectangle, and has up to 8 neighbours. For a board of
    six-sided cells, see `Hexagon`.

    >>> list(Honeycomb(rows=3).cells())
    [(0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (1, 3), (2, 1), (2, 2)]

    Args:
        rows: The number of rows. The middle row is the longest.

    Attributes:
        rows: The number of rows.

    Raises:
        InvalidPuzzleError: `rows` is not an odd integer of at least 3.
    """

    rows: int

    def __init__(self, rows: int) -> None:
        rows = whole_number(rows, "a honeycomb's rows", least=3)
        if rows % 2 == 0:
            raise InvalidPuzzleError(f"a honeycomb's rows must be odd, not {rows}")
        self.__attrs_init__(rows)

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
        return _HoneycombNumbering(self)


class _HoneycombNumbering(RaggedNumbering):
    def __init__(self, topology: Honeycomb) -> None:
        rows = topology.rows
        super().__init__(topology, size=rows**2 - rows // 2, height=rows)
        self._width = (3 * rows - 1) // 2  # of the middle row

    def _columns(self, row: int) -> range:
        cut = abs(row - self._height // 2)
        return range(cut, self._width - cut)

    def cell(self, index: int) -> Pair:
        return self._row_and_column(index)

    def at(self, row: int, column: int, /) -> int | None:
        return self._index_at(row, column)

    def neighbors(self, index: int) -> Sequence[int]:
        return self._stepped(index, AROUND_A_SQUARE)
