"""What the pictures and views of both games share: each is a mapping that draws itself."""

import sys
from abc import abstractmethod
from collections.abc import Callable, ItemsView, Iterator, Mapping, Sequence, ValuesView
from functools import cache
from typing import Any, Self, TypeVar

import attrs

from cluegrid._core.cells import ByCell, C
from cluegrid._core.persistent import PersistentArray
from cluegrid.errors import InvalidPuzzleError
from cluegrid.topology._internal.numbering import Numbering
from cluegrid.topology._protocols import Topology


class Drawn:
    """A value that draws itself: as text for `str()`, and as SVG in a notebook."""

    __slots__ = ()

    def __str__(self: Any) -> str:
        from cluegrid import render  # late, because render imports the games

        return render.text(self)

    def _repr_svg_(self: Any) -> str | None:
        from cluegrid import render

        try:
            return render.svg(self)
        except InvalidPuzzleError:  # the board has no outlines, so the notebook shows the text
            return None


V = TypeVar("V")


class CellMap(Mapping[C, V], Drawn):
    """A read-only mapping from each cell of a board, in board order."""

    __slots__ = ()

    _board: Numbering[C]

    @abstractmethod
    def _at(self, index: int) -> V:
        """Return the value of the cell with this index."""

    @abstractmethod
    def _in_order(self) -> Iterator[V]:
        """Yield the value of each cell, in board order."""

    @abstractmethod
    def _as_ints(self) -> Sequence[int]:
        """Return the integer that stands for each cell in a NumPy array."""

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
        numpy = sys.modules["numpy"]  # only NumPy calls this method, so it is loaded
        array = numpy.array(self._as_ints(), int if dtype is None else dtype)
        return array.reshape(self._board.shape)

    def values(self) -> ValuesView[V]:
        return _Values(self)

    def items(self) -> ItemsView[C, V]:
        return _Items(self)


# The views of `Mapping` look each cell up again, which slows the drawing of a large board.


class _Values(ValuesView[V]):
    _mapping: CellMap[Any, V]

    def __iter__(self) -> Iterator[V]:
        return self._mapping._in_order()


class _Items(ItemsView[C, V]):
    _mapping: CellMap[C, V]

    def __iter__(self) -> Iterator[tuple[C, V]]:
        return zip(self._mapping, self._mapping._in_order(), strict=True)


@attrs.frozen(repr=False)
class BoardView(CellMap[C, V]):
    """What each cell shows, kept as integer codes that snapshots share."""

    _board: Numbering[C]
    _codes: PersistentArray

    @staticmethod
    @abstractmethod
    def _decoded(code: int) -> V:
        """Return what a cell with this code shows."""

    @staticmethod
    @abstractmethod
    def _as_int(code: int) -> int:
        """Return the integer that stands for this code in a NumPy array."""

    def _as_ints(self) -> Sequence[int]:
        # A learning environment wants an array after every move, so codes below 128 are
        # translated in one call.
        codes = self._codes.flat()
        if isinstance(codes, bytes) and codes.isascii():
            translated = codes.translate(_signed_bytes(self._as_int))
            return memoryview(translated).cast("b")
        return list(map(self._as_int, codes))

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
    """Return the table for `bytes.translate` that maps each byte `b` to `as_int(b)`, signed."""
    return bytes(as_int(code) % 256 for code in range(256))
