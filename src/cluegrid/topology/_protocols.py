"""What the games ask of a board. A class needs the methods, and no base class."""

from collections.abc import Sequence
from typing import Generic, Protocol, runtime_checkable

import attrs

from cluegrid._core.cells import C


@attrs.frozen
class Line(Generic[C]):
    """The cells that one nonogram clue describes.

    Attributes:
        axis: The family of parallel lines, such as `"row"`.
        index: The line's place in that family, from 0. Messages count from 1.
        cells: The cells, in the order in which the clue reads them.
    """

    axis: str
    index: int
    cells: tuple[C, ...]


@runtime_checkable
class Topology(Protocol[C]):
    """The protocol of a board, which is all that minesweeper needs.

    Any class with these two methods is a topology. A cell is any hashable value.
    """

    def cells(self) -> Sequence[C]:
        """List the cells of the board.

        Returns:
            Every cell once, always in the same order.
        """
        ...

    def neighbors(self, cell: C, /) -> Sequence[C]:
        """List the cells that touch a cell. If one cell touches another, the other must touch it.

        Args:
            cell: A cell of the board.

        Returns:
            Each neighbour once, and never `cell` itself.
        """
        ...


@runtime_checkable
class LinedTopology(Topology[C], Protocol[C]):
    """The protocol of a board that has lines, and so can hold a nonogram."""

    def lines(self) -> Sequence[Line[C]]:
        """List the lines that a nonogram's clues describe.

        Returns:
            The lines, always in the same order. Every cell is on at least one line, and no line
            holds a cell twice.
        """
        ...


@runtime_checkable
class DrawableTopology(Topology[C], Protocol[C]):
    """The protocol of a board whose cells have outlines, so that it can be drawn."""

    def outline(self, cell: C, /) -> Sequence[tuple[float, float]]:
        """Return the polygon that draws a cell.

        Args:
            cell: A cell of the board.

        Returns:
            The corners as `(x, y)`, with y growing downward. A cell should be about 1 wide.
        """
        ...
