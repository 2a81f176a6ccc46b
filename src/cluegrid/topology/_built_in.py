"""What the built-in topologies share."""

import operator
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, overload

from cluegrid._core.cells import C, Pair, Point
from cluegrid.topology._internal.numbering import Numbered, Numbering
from cluegrid.topology._protocols import Line, Topology


class BuiltIn(Numbered[C]):
    """The base of the built-in topologies, whose methods all look things up in the numbering."""

    __slots__ = ()

    @property
    def cell_count(self) -> int:
        """The number of cells. Reading it allocates nothing, however large the topology is."""
        return self._numbering.size

    def cells(self) -> Sequence[C]:
        """List the cells of the board.

        Returns:
            Every cell once, always in the same order. Like a `range`, the sequence computes its
            items on demand.
        """
        return Cells(self._numbering)

    def neighbors(self, cell: C, /) -> Sequence[C]:
        """List the cells that touch a cell.

        Args:
            cell: A cell of the board.

        Returns:
            The neighbours of `cell`, in the order of `cells()`.

        Raises:
            UnknownCellError: `cell` is not on the board.
        """
        board = self._numbering
        indices = board.neighbors(board.index(cell))
        return tuple(map(board.cell, indices))

    def _lines(self) -> Sequence[Line[C]]:
        board = self._numbering
        return tuple(board.line(place) for place in range(len(board.lines)))


class Cells(Sequence[C]):
    """The cells of a topology. `len`, `in`, `index` and subscripts never scan them."""

    def __init__(self, board: Numbering[C]) -> None:
        self._board = board

    def __len__(self) -> int:
        return self._board.size

    @overload
    def __getitem__(self, key: int) -> C: ...
    @overload
    def __getitem__(self, key: slice) -> Sequence[C]: ...
    def __getitem__(self, key: int | slice) -> C | Sequence[C]:
        chosen = range(self._board.size)[key]
        if isinstance(chosen, int):
            return self._board.cell(chosen)
        return tuple(map(self._board.cell, chosen))

    def __iter__(self) -> Iterator[C]:
        return map(self._board.cell, range(self._board.size))

    def __contains__(self, cell: object) -> bool:
        return self._board.find(cell) is not None

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        index = self._board.find(value)
        if index is None or index not in range(self._board.size)[start:stop]:
            raise ValueError(f"{value!r} is not among the cells")
        return index

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<the {self._board.size} cells of {self._board.topology!r}>"


# The steps (down, right) from a square to its eight neighbours.
AROUND_A_SQUARE = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))


def square(row: int, column: int) -> Sequence[Point]:
    """Return the corners of the unit square at a row and a column."""
    left = float(column)
    top = float(row)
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
        """Return the indices of the cells at the coordinate offsets `steps` from a cell.

        A step that leaves the board is skipped.
        """
        first, second = self.cell(index)
        reached = [self.at(first + step[0], second + step[1]) for step in steps]
        return [neighbor for neighbor in reached if neighbor is not None]


class RaggedNumbering(PairNumbering):
    """A numbering, row by row, of rows that differ in length."""

    def __init__(self, topology: Topology[Pair], size: int, height: int) -> None:
        super().__init__(topology, size)
        self._height = height

    @abstractmethod
    def _columns(self, row: int) -> range:
        """Return the columns in which a row has cells."""

    @cached_property
    def _rows(self) -> list[range]:
        return [self._columns(row) for row in range(self._height)]

    @cached_property
    def _cells_above(self) -> list[int]:
        """For each row, how many cells the rows above it have. The last entry counts all cells."""
        return [0, *accumulate(map(len, self._rows))]

    def _index_at(self, row: int, column: int) -> int | None:
        if 0 <= row < self._height and column in self._rows[row]:
            return self._cells_above[row] + column - self._rows[row].start
        return None

    def _row_and_column(self, index: int) -> Pair:
        row = bisect_right(self._cells_above, index) - 1
        return row, self._rows[row][index - self._cells_above[row]]
