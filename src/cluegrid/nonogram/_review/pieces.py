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

from cluegrid._kernel import twinned
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._solve.lines.frame import CellColor, Frame
from cluegrid.topology._internal import Numbering

_OUTSIDE = -1  # stands for the paper beyond both ends of every line


@twinned
class Pieces:
    """Judges changes to a picture. It reads `colors` afresh each time, so the list may change."""

    def __init__(self, board: Numbering[Any], frame: Frame, colors: Sequence[int]) -> None:
        self._board = board
        self._frame = frame
        self._colors = colors

    def keeps_shape(self, change: CellColor) -> bool:
        """Return whether a change passes `is_simple`, and erases no dot or end of a stroke.

        Such a change neither joins nor splits filled areas, and neither opens nor closes a hole.
        """
        if change.color == EMPTY:
            ink_around = self._ink_in(self._ring(change.cell), EMPTY)
            if len(ink_around) <= 1:
                return False
        return self.is_simple(change)

    def is_simple(self, change: CellColor) -> bool:
        """Return whether a change leaves the drawing's connected areas and holes as they are.

        Only the cells around the changed cell are read. The test is made for its old colour and for
        its new one, where `EMPTY` stands for all the filled cells together.
        """
        cell = change.cell
        ring = self._ring(cell)
        # In black and white the two sets of ink are the same, so only one is tested.
        inks = {self._ink_in(ring, self._colors[cell]), self._ink_in(ring, change.color)}
        return all(self._is_simple_point(cell, ink, ring - ink) for ink in inks)

    def _ink_in(self, ring: Iterable[int], color: int) -> frozenset[int]:
        """Return the cells of `ring` that have `color`, or for `EMPTY`, all the filled ones."""
        colors = self._colors
        if color == EMPTY:
            return frozenset(cell for cell in ring if colors[cell] != EMPTY)
        return frozenset(cell for cell in ring if colors[cell] == color)

    def _is_simple_point(self, cell: int, ink: frozenset[int], paper: set[int]) -> bool:
        """Return whether `ink` is one connected area, and `paper` forms just one beside `cell`.

        The two sets divide the cells around `cell` between them. Paper counts as beside the cell
        only along a line, and the outside of the board is paper too. No ink or no such paper gives
        False.
        """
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
    """Return whether steps to `neighbors` that stay in `within` connect all of `cells`.

    Every one of `cells` must lie in `within`. If `cells` is empty, the result is False.
    """
    wanted = set(cells)
    if not wanted:
        return False
    frontier = {min(wanted)}
    unreached = set(within) - frontier
    while frontier:
        frontier = unreached.intersection(other for cell in frontier for other in neighbors(cell))
        unreached -= frontier
    return unreached.isdisjoint(wanted)
