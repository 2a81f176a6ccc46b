"""Which changes leave a drawing's shape alone.

Filled cells are *ink*, and empty cells are *paper*. A *piece* is ink that is connected through
neighbours, which on a rectangle includes corners. A *hole* is paper that is connected along lines,
and does not reach the edge of the board.

In digital topology, a cell is a *simple point* if flipping the cell neither joins nor splits
pieces, and neither opens nor closes a hole. The *ring* of cells around the cell is enough to tell:
the ring must hold exactly one piece of ink and one piece of paper.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._solve.lines.frame import CellColor, Frame
from cluegrid.topology._internal import Numbering

_OUTSIDE = -1  # stands for the paper beyond both ends of every line


class Pieces:
    """Judges changes to a picture. It reads `colors` afresh each time, so the list may change."""

    def __init__(self, board: Numbering[Any], frame: Frame, colors: Sequence[int]) -> None:
        self._board = board
        self._frame = frame
        self._colors = colors

    def keeps_shape(self, change: CellColor) -> bool:
        """Return whether a change is at a simple point, and does not erase the end of a stroke."""
        if change.color == EMPTY:
            ink_around = self._ink_in(self._ring(change.cell), EMPTY)
            if len(ink_around) <= 1:
                return False
        return self.is_simple(change)

    def is_simple(self, change: CellColor) -> bool:
        """Return whether a changing cell is a simple point for its old colour and its new one."""
        cell = change.cell
        ring = self._ring(cell)
        # In black and white the two sets of ink are the same, so only one is tested.
        inks = {self._ink_in(ring, self._colors[cell]), self._ink_in(ring, change.color)}
        return all(self._is_simple_point(cell, ink, ring - ink) for ink in inks)

    def _ink_in(self, ring: Iterable[int], color: int) -> frozenset[int]:
        """Return the cells of a ring that have an ink colour, or for `EMPTY`, that have any ink."""
        colors = self._colors
        if color == EMPTY:
            return frozenset(cell for cell in ring if colors[cell] != EMPTY)
        return frozenset(cell for cell in ring if colors[cell] == color)

    def _is_simple_point(self, cell: int, ink: frozenset[int], paper: set[int]) -> bool:
        """Return whether the ink around a cell is one piece, and the paper around it is too."""
        if not _are_connected(ink, within=ink, neighbors=self._ring):
            return False
        # Paper that meets the cell only at a corner is neither joined nor split by the cell.
        paper_beside = set(self._beside(cell)) - ink
        if _OUTSIDE not in paper_beside:
            return _are_connected(paper_beside, within=paper, neighbors=self._beside)
        paper_on_edge = [other for other in paper if _OUTSIDE in self._beside(other)]

        def neighbors(other: int) -> list[int]:
            return paper_on_edge if other == _OUTSIDE else self._beside(other)

        return _are_connected(paper_beside, within=paper | paper_beside, neighbors=neighbors)

    def _ring(self, cell: int) -> set[int]:
        """Return a cell's neighbours, and the cells that are next to it along its lines."""
        return {*self._board.neighbors(cell), *self._beside(cell)} - {_OUTSIDE}

    def _beside(self, cell: int) -> list[int]:
        """Return the cells before and after a cell on each of its lines, or `_OUTSIDE`."""
        beside = []
        for line, position in self._frame.crossings.spots(cell):
            cells = self._frame.lines[line]
            beside.append(cells[position - 1] if position > 0 else _OUTSIDE)
            beside.append(cells[position + 1] if position + 1 < len(cells) else _OUTSIDE)
        return beside


def _are_connected(
    cells: Iterable[int], within: Iterable[int], neighbors: Callable[[int], Iterable[int]]
) -> bool:
    """Return whether paths that stay `within` connect all of `cells`. No cells give False."""
    wanted = set(cells)
    if not wanted:
        return False
    frontier = {min(wanted)}
    unreached = set(within) - frontier
    while frontier:
        frontier = unreached.intersection(other for cell in frontier for other in neighbors(cell))
        unreached -= frontier
    return unreached.isdisjoint(wanted)
