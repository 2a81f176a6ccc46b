"""What every value that holds something for each cell shares."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import TypeVar

from cluegrid.topology._drawn import Drawn
from cluegrid.topology._numbering import Numbering
from cluegrid.topology._protocols import C, Topology

V = TypeVar("V")


class CellMap(Mapping[C, V], Drawn):
    """A read-only mapping from each cell of a board, in board order."""

    __slots__ = ()

    _board: Numbering[C]

    @abstractmethod
    def _at(self, number: int) -> V: ...

    @property
    def topology(self) -> Topology[C]:
        """The board."""
        return self._board.topology

    def __getitem__(self, cell: C) -> V:
        return self._at(self._board.number(cell))

    def __iter__(self) -> Iterator[C]:
        return map(self._board.cell, range(self._board.size))

    def __len__(self) -> int:
        return self._board.size
