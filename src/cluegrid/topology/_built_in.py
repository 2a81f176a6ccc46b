"""What the built-in topologies share."""

from collections.abc import Iterator, Sequence
from typing import Any, overload

from cluegrid._core.cells import C
from cluegrid.topology._internal.numbering import Numbered, Numbering
from cluegrid.topology._protocols import Line


class BuiltIn(Numbered[C]):
    """A topology that answers from its own numbering."""

    __slots__ = ()

    @property
    def cell_count(self) -> int:
        """How many cells there are. This allocates nothing, however large the topology is."""
        return self._numbering.size

    def cells(self) -> Sequence[C]:
        """Return the cells in order. Like a `range`, the sequence is not stored."""
        return Cells(self._numbering)

    def neighbors(self, cell: C, /) -> Sequence[C]:
        """Return the cells that `cell` touches, in board order.

        Raises:
            UnknownCellError: `cell` is not on the board.
        """
        board = self._numbering
        return tuple(map(board.cell, board.neighbors(board.index(cell))))

    def _lines(self) -> Sequence[Line[C]]:
        return tuple(map(self._numbering.line, range(len(self._numbering.lines))))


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
