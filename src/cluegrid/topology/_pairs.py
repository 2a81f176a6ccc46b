"""What the topologies with a pair of integers for a cell share."""

import operator
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

from cluegrid._core.cells import Pair, Point
from cluegrid.topology._internal.numbering import Numbering
from cluegrid.topology._protocols import Topology

AROUND_A_SQUARE = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))


def square(row: int, column: int) -> Sequence[Point]:
    left, top = float(column), float(row)
    return (left, top), (left + 1, top), (left + 1, top + 1), (left, top + 1)


class PairNumbering(Numbering[Pair]):
    """A numbering by arithmetic on a cell's two coordinates."""

    @abstractmethod
    def at(self, first: int, second: int, /) -> int | None:
        """Return the index of the cell with these coordinates, if there is one."""

    def find(self, cell: Any) -> int | None:
        if not isinstance(cell, tuple) or len(cell) != 2:
            return None
        try:
            return self.at(operator.index(cell[0]), operator.index(cell[1]))
        except TypeError:  # not integers
            return None

    def _stepped(self, index: int, steps: Sequence[Pair]) -> Sequence[int]:
        first, second = self.cell(index)
        reached = [self.at(first + one, second + other) for one, other in steps]
        return [neighbor for neighbor in reached if neighbor is not None]


class RaggedNumbering(PairNumbering):
    """A numbering, row by row, of rows that differ in length."""

    def __init__(self, topology: Topology[Pair], size: int, height: int) -> None:
        super().__init__(topology, size)
        self._height = height

    @abstractmethod
    def _columns(self, row: int) -> range: ...

    @cached_property
    def _rows(self) -> list[range]:
        return [self._columns(row) for row in range(self._height)]

    @cached_property
    def _cells_above(self) -> list[int]:
        return [0, *accumulate(map(len, self._rows))]

    def _index_at(self, row: int, column: int) -> int | None:
        if 0 <= row < self._height and column in (columns := self._rows[row]):
            return self._cells_above[row] + column - columns.start
        return None

    def _row_and_column(self, index: int) -> Pair:
        row = bisect_right(self._cells_above, index) - 1
        return row, self._rows[row][index - self._cells_above[row]]
