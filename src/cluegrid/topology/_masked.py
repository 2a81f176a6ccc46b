"""A part of another topology."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import attrs

from cluegrid._core.cells import C, Point
from cluegrid.errors import InvalidPuzzleError
from cluegrid.topology._built_in import BuiltIn
from cluegrid.topology._internal.numbering import Numbering, Table, numbering_of
from cluegrid.topology._protocols import DrawableTopology, Topology


@attrs.frozen(init=False, repr=False)
class Masked(BuiltIn[C]):
    """A board that keeps only some cells of another board. It has no lines.

    The cells keep their order, and each keeps those of its neighbours that are kept too.

    >>> from cluegrid import Rectangle
    >>> corner = Masked(Rectangle(width=3, height=3), [(0, 0), (0, 1), (1, 0)])
    >>> corner.neighbors((0, 1))
    ((0, 0), (1, 0))

    Args:
        base: The board to take the cells from.
        cells: The cells to keep.

    Attributes:
        base: The topology that the cells are taken from.

    Raises:
        UnknownCellError: A cell is not on `base`.
        InvalidPuzzleError: No cell is kept.
    """

    base: Topology[C]
    _kept: tuple[C, ...]

    def __init__(self, base: Topology[C], cells: Iterable[C]) -> None:
        board = numbering_of(base)
        indices = sorted(set(board.indices(cells, "cells")))
        if not indices:
            raise InvalidPuzzleError("a mask must keep at least one cell")
        self.__attrs_init__(base, tuple(map(board.cell, indices)))

    def outline(self, cell: C, /) -> Sequence[Point]:
        """Return the polygon that draws a cell.

        Args:
            cell: A cell of the board.

        Returns:
            The corners, as `(x, y)`, that the cell has on `base`.

        Raises:
            InvalidPuzzleError: `base` has no outlines.
            UnknownCellError: `cell` is not kept.
        """
        self._numbering.index(cell)
        if not isinstance(self.base, DrawableTopology):
            name = type(self.base).__name__
            raise InvalidPuzzleError(f"{name} has no outline(), so a part of it has none either")
        return self.base.outline(cell)

    @cached_property
    def _numbering(self) -> Numbering[C]:
        return Table(self, self._kept, self._kept_neighbors)

    def _kept_neighbors(self, cell: C) -> Iterable[C]:
        kept = self.cells()
        return [neighbor for neighbor in self.base.neighbors(cell) if neighbor in kept]

    def __repr__(self) -> str:
        return f"<Masked: {len(self._kept)} cells of {self.base!r}>"
