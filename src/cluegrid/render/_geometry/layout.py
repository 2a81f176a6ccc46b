"""Where a puzzle's cells and clues lie, for a front end that follows the pointer."""

import math
from collections.abc import Sequence
from typing import Generic

from cluegrid._core.cells import C, Point
from cluegrid._core.checks import expect
from cluegrid.nonogram import Puzzle
from cluegrid.render._geometry.geometry import Geometry
from cluegrid.topology import Line
from cluegrid.topology._internal import board_of


class Layout(Generic[C]):
    """The places of a puzzle's cells and clues, worked out from its topology's outlines.

    A cell is 1 wide, and the picture runs from (0, 0) at the top left to (`width`, `height`).

    Attributes:
        width: The width of the whole picture, with its clues and margins.
        height: Its height.

    Raises:
        InvalidPuzzleError: The topology has no outlines.
    """

    def __init__(self, puzzle: Puzzle[C]) -> None:
        expect(puzzle, Puzzle, "puzzle")
        self._geometry = Geometry(puzzle)
        self._board = board_of(puzzle)
        self.width: float = self._geometry.width
        self.height: float = self._geometry.height

    def cell_at(self, point: Point) -> C | None:
        """Return the cell under a point, if there is one."""
        index = self._geometry.plan.cell_at(point)
        return None if index is None else self._board.cell(index)

    def outline(self, cell: C) -> Sequence[Point]:
        """Return the corners of a cell.

        Raises:
            UnknownCellError: `cell` is not on the board.
        """
        return tuple(self._geometry.plan.outlines[self._board.index(cell)])

    def clue_outline(self, line: Line[C] | int) -> Sequence[Point]:
        """Return the corners of the strip that holds a line's clue.

        Args:
            line: One of `topology.lines()`, or its place among them.

        Raises:
            InvalidPuzzleError: The board has no such line.
        """
        return tuple(self._geometry.strips[self._board.place_of(line)].outline())

    def lines_through(self, cell: C) -> Sequence[Line[C]]:
        """Return the lines that a cell is on.

        Raises:
            UnknownCellError: `cell` is not on the board.
        """
        return tuple(map(self._board.line, self._geometry.lines_at[self._board.index(cell)]))

    def streak(self, start: C, toward: Point) -> Sequence[C]:
        """Return the cells of a drag, in order from `start`.

        They follow the line that is closest to the pointer's direction, as far as the cell
        nearest to the pointer or the edge of the board.

        Raises:
            UnknownCellError: `start` is not on the board.
        """
        first = self._board.index(start)
        x, y = self._geometry.plan.cell_bounds[first].center

        def drift(line: int) -> float:
            dx, dy = self._geometry.strips[line].direction
            return abs((toward[0] - x) * dy - (toward[1] - y) * dx)

        cells = self._board.lines[min(self._geometry.lines_at[first], key=drift)].cells
        last = min(cells, key=lambda cell: math.dist(self._geometry.plan.middle(cell), toward))
        begin, end = cells.index(first), cells.index(last)
        step = 1 if begin <= end else -1
        return tuple(self._board.cell(cells[place]) for place in range(begin, end + step, step))


def geometry_of(layout: Layout[C]) -> Geometry[C]:
    return layout._geometry  # noqa: SLF001 - the one way in, for drawing
