"""What every value that holds something for each cell shares."""

import sys
from abc import abstractmethod
from collections.abc import ItemsView, Iterator, Mapping, Sequence, ValuesView
from typing import Any, TypeVar

from cluegrid._core.cells import C
from cluegrid.topology._internal.drawn import Drawn
from cluegrid.topology._internal.numbering import Numbering
from cluegrid.topology._protocols import Topology

V = TypeVar("V")


class CellMap(Mapping[C, V], Drawn):
    """A read-only mapping from each cell of a board, in board order."""

    __slots__ = ()

    _board: Numbering[C]

    @abstractmethod
    def _at(self, index: int) -> V: ...

    @abstractmethod
    def _in_order(self) -> Iterator[V]: ...

    @abstractmethod
    def _as_ints(self) -> Sequence[int]:
        """Return what stands for each cell in an array."""

    @property
    def topology(self) -> Topology[C]:
        """The board."""
        return self._board.topology

    def __getitem__(self, cell: C) -> V:
        return self._at(self._board.index(cell))

    def __iter__(self) -> Iterator[C]:
        return map(self._board.cell, range(self._board.size))

    def __len__(self) -> int:
        return self._board.size

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """Give NumPy the rows of a grid, and for any other board one row of all its cells."""
        if copy is False:
            raise ValueError("an array of a board is always a copy")
        numpy = sys.modules["numpy"]  # which is the caller, so it is loaded
        return numpy.array(self._as_ints(), int if dtype is None else dtype).reshape(
            self._board.shape
        )

    def values(self) -> ValuesView[V]:
        return _Values(self)

    def items(self) -> ItemsView[C, V]:
        return _Items(self)


# The stock views look each cell up again, which makes drawing a large board several times slower.


class _Values(ValuesView[V]):
    _mapping: CellMap[Any, V]

    def __iter__(self) -> Iterator[V]:
        return self._mapping._in_order()


class _Items(ItemsView[C, V]):
    _mapping: CellMap[C, V]

    def __iter__(self) -> Iterator[tuple[C, V]]:
        return zip(self._mapping, self._mapping._in_order(), strict=True)
