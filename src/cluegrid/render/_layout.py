"""Where everything of a nonogram lies."""

import math
from collections.abc import Sequence
from typing import Generic

from cluegrid._checks import expect
from cluegrid.nonogram import Puzzle
from cluegrid.render._clue_strips import Strip, clue_strips
from cluegrid.render._plan import MARGIN, Box, Plan
from cluegrid.topology import Line
from cluegrid.topology._protocols import C, Point

_CORNER_WIDTH, _CORNER_HEIGHT = 2.0, 1.4  # at least: room for the score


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
        self._puzzle = puzzle
        self._board = board = puzzle._board
        plan = Plan.of(puzzle.topology)
        strips = clue_strips(plan, board.lines, puzzle.clues)
        corner = _corner(plan.bounds, strips)
        clues = (point for strip in strips for point in strip.outline())
        left, top, right, bottom = Box.around([*plan.bounds.corners, *corner.corners, *clues])
        dx, dy = by = MARGIN - left, MARGIN - top
        self.width: float = right + dx + MARGIN
        self.height: float = bottom + dy + MARGIN
        self._plan = plan.moved(by)
        self._strips = [strip.moved(by) for strip in strips]
        self._corner = Box(MARGIN, MARGIN, corner.right + dx, corner.bottom + dy)
        self._lines_at: list[list[int]] = [[] for _ in range(board.size)]
        for number, line in enumerate(board.lines):
            for cell in line.cells:
                self._lines_at[cell].append(number)

    def cell_at(self, point: Point) -> C | None:
        """Return the cell under a point, if there is one."""
        number = self._plan.cell_at(point)
        return None if number is None else self._board.cell(number)

    def outline(self, cell: C) -> Sequence[Point]:
        """Return the corners of a cell.

        Raises:
            UnknownCellError: `cell` is not on the board.
        """
        return tuple(self._plan.outlines[self._board.number(cell)])

    def clue_outline(self, line: Line[C] | int) -> Sequence[Point]:
        """Return the corners of the strip that holds a line's clue.

        Args:
            line: One of `topology.lines()`, or its place among them.

        Raises:
            InvalidPuzzleError: The board has no such line.
        """
        return tuple(self._strips[self._board.line_number(line)].outline())

    def lines_through(self, cell: C) -> Sequence[Line[C]]:
        """Return the lines that a cell is on.

        Raises:
            UnknownCellError: `cell` is not on the board.
        """
        return tuple(map(self._board.line, self._lines_at[self._board.number(cell)]))

    def streak(self, start: C, toward: Point) -> Sequence[C]:
        """Return the cells of a drag, in order from `start`.

        They follow the line that is closest to the pointer's direction, as far as the cell
        nearest to the pointer or the edge of the board.

        Raises:
            UnknownCellError: `start` is not on the board.
        """
        first = self._board.number(start)
        x, y = self._plan.boxes[first].center

        def drift(line: int) -> float:
            dx, dy = self._strips[line].direction
            return abs((toward[0] - x) * dy - (toward[1] - y) * dx)

        cells = self._board.lines[min(self._lines_at[first], key=drift)].cells
        last = min(cells, key=lambda cell: math.dist(self._plan.middle(cell), toward))
        begin, end = cells.index(first), cells.index(last)
        step = 1 if begin <= end else -1
        return tuple(self._board.cell(cells[place]) for place in range(begin, end + step, step))


def _corner(board: Box, strips: Sequence[Strip]) -> Box:
    """Return the least blank corner: above the board, and left of the clues that are up there."""
    boxes = (Box.around(strip.outline()) for strip in strips)
    right = min((box.left for box in boxes if box.top < board.top), default=board.left) - 0.2
    bottom = board.top - 0.1
    return Box(right - _CORNER_WIDTH, bottom - _CORNER_HEIGHT, right, bottom)
