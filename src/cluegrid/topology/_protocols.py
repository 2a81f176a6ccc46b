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
    """A board: all that minesweeper needs. A cell is any hashable value."""

    def cells(self) -> Sequence[C]:
        """Return every cell once, always in the same order."""
        ...

    def neighbors(self, cell: C, /) -> Sequence[C]:
        """Return the other cells that `cell` touches, each once. Touching is mutual."""
        ...


@runtime_checkable
class LinedTopology(Topology[C], Protocol[C]):
    """A board that can hold a nonogram."""

    def lines(self) -> Sequence[Line[C]]:
        """Return the lines. Every cell is on at least one, and at most once on each."""
        ...


@runtime_checkable
class DrawableTopology(Topology[C], Protocol[C]):
    """A board that can be drawn."""

    def outline(self, cell: C, /) -> Sequence[tuple[float, float]]:
        """Return the corners of `cell` as (x, y), with y downward and a cell about 1 wide."""
        ...
