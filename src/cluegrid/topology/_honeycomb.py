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
    """A grid of squares with its corners cut off. For six-sided cells, see `Hexagon`.

    A cell is `(row, column)` in the bounding rectangle, and has up to 8 neighbours.

    >>> list(Honeycomb(rows=3).cells())
    [(0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (1, 3), (2, 1), (2, 2)]

    Attributes:
        rows: The number of rows.

    Raises:
        InvalidPuzzleError: `rows` is even or below 3.
    """

    rows: int

    def __init__(self, rows: int) -> None:
        rows = whole_number(rows, "a honeycomb's rows", least=3)
        if rows % 2 == 0:
            raise InvalidPuzzleError(f"a honeycomb's rows must be odd, not {rows}")
        self.__attrs_init__(rows)

    def outline(self, cell: Pair, /) -> Sequence[Point]:
        """Return the corners of a unit square.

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
        super().__init__(topology, size=topology.rows**2 - topology.rows // 2, height=topology.rows)
        self._width = (3 * topology.rows - 1) // 2  # of the middle row

    def _columns(self, row: int) -> range:
        cut = abs(row - self._height // 2)
        return range(cut, self._width - cut)

    def cell(self, index: int) -> Pair:
        return self._row_and_column(index)

    def at(self, row: int, column: int, /) -> int | None:
        return self._index_at(row, column)

    def neighbors(self, index: int) -> Sequence[int]:
        return self._stepped(index, AROUND_A_SQUARE)
