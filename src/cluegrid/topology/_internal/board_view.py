"""What the views of both games share."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Self

import attrs

from cluegrid._core.cells import ByCell, C
from cluegrid._core.persistent import PersistentArray
from cluegrid.errors import InvalidPuzzleError
from cluegrid.topology._internal.cell_map import CellMap, V
from cluegrid.topology._internal.numbering import Numbering


@attrs.frozen(repr=False)
class BoardView(CellMap[C, V]):
    """What each cell shows, kept as integer codes that snapshots share."""

    _board: Numbering[C]
    _codes: PersistentArray

    @staticmethod
    @abstractmethod
    def _decoded(code: int) -> V: ...

    @staticmethod
    @abstractmethod
    def _as_int(code: int) -> int: ...

    def _as_ints(self) -> Sequence[int]:
        # A learning environment asks after every move, so small codes are translated all at once.
        packed = self._codes.packed()
        if packed is not None and packed.isascii():
            return memoryview(packed.translate(_signed_bytes(self._as_int))).cast("b")
        return list(map(self._as_int, self._codes))

    def _at(self, index: int) -> V:
        return self._decoded(self._codes[index])

    def _in_order(self) -> Iterator[V]:
        return map(self._decoded, self._codes)

    def _updated(self, codes: Mapping[int, int]) -> Self:
        return attrs.evolve(self, codes=self._codes.updated(codes))

    def _changes_since(self, earlier: "BoardView[C, V]") -> Mapping[C, V]:
        if earlier._board != self._board:
            raise InvalidPuzzleError("the two snapshots are on different boards")
        changed = self._codes.differences(earlier._codes)
        return ByCell((self._board.cell(index), self._at(index)) for index in changed)


@cache
def _signed_bytes(as_int: Callable[[int], int]) -> bytes:
    return bytes(as_int(code) % 256 for code in range(256))
