"""Which changes leave a drawing's shape alone.

A *piece* is ink that hangs together by neighbours, which on a rectangle includes corners. A *hole*
is paper that hangs together along lines, and does not reach the edge of the board. In digital
topology, a cell is a *simple point* if flipping it neither joins nor splits pieces, nor opens or
closes a hole. The cells around it tell: among them must be one piece of ink, and one of paper.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._solve.lines.frame import CellColor, Frame
from cluegrid.topology._internal import Numbering

_OUTSIDE = -1  # the paper beyond both ends of every line


class Pieces:
    """The pieces and holes of a picture whose `colors` go on changing."""

    def __init__(self, board: Numbering[Any], frame: Frame, colors: Sequence[int]) -> None:
        self._board, self._frame, self._colors = board, frame, colors

    def survives(self, change: CellColor) -> bool:
        """Say whether a change is at a simple point, and does not eat away the end of a stroke."""
        inked = sum(self._colors[each] != EMPTY for each in self._ring(change.cell))
        return (change.color != EMPTY or inked > 1) and self.is_simple(change)

    def is_simple(self, change: CellColor) -> bool:
        """Say whether a cell is a simple point of all the ink, and of each colour that it swaps."""
        cell, colors = change.cell, self._colors
        ring = self._ring(cell)
        inks = {
            frozenset(each for each in ring if colors[each] != EMPTY)
            if color == EMPTY
            else frozenset(each for each in ring if colors[each] == color)
            for color in (colors[cell], change.color)
        }
        return all(self._is_simple_in(cell, ink, ring - ink) for ink in inks)

    def _is_simple_in(self, cell: int, ink: frozenset[int], paper: set[int]) -> bool:
        if not _is_one_piece(ink, ink, self._ring):
            return False
        # Paper that meets the cell only at a corner is neither joined nor split by it.
        beside = set(self._along(cell)) - ink
        if _OUTSIDE not in beside:
            return _is_one_piece(beside, paper, self._along)
        edge = [each for each in paper if _OUTSIDE in self._along(each)]
        return _is_one_piece(
            beside, paper | beside, lambda each: edge if each == _OUTSIDE else self._along(each)
        )

    def _ring(self, cell: int) -> set[int]:
        return {*self._board.neighbors(cell), *self._along(cell)} - {_OUTSIDE}

    def _along(self, cell: int) -> list[int]:
        """Return the cells before and after a cell on each of its lines."""
        found = []
        for line, position in self._frame.crossings.spots(cell):
            cells = self._frame.lines[line]
            found.append(cells[position - 1] if position else _OUTSIDE)
            found.append(cells[position + 1] if position + 1 < len(cells) else _OUTSIDE)
        return found


def _is_one_piece(
    cells: Iterable[int], within: Iterable[int], steps: Callable[[int], Iterable[int]]
) -> bool:
    """Say whether there are cells, and steps that stay `within` lead from one to all the others."""
    wanted = set(cells)
    if not wanted:
        return False
    front = {min(wanted)}
    unseen = set(within) - front
    while front:
        front = unseen.intersection(each for cell in front for each in steps(cell))
        unseen -= front
    return unseen.isdisjoint(wanted)
