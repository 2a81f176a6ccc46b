"""Where a board's cells and clues lie, for a front end that follows the pointer."""

import math
from collections.abc import Sequence
from typing import Generic

from cluegrid import minesweeper
from cluegrid._core.cells import C, Point
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram import Puzzle
from cluegrid.render._geometry.geometry import Geometry
from cluegrid.render._geometry.plan import FramedPlan, framed
from cluegrid.topology import Line
from cluegrid.topology._internal import board_of


class Layout(Generic[C]):
    """The places of a puzzle's cells and clues, or of a minefield's cells, as `svg` draws them.

    A cell is 1 wide, and the picture runs from (0, 0) at the top left to (`width`, `height`).
    A minefield's layout has only `cell_at` and `outline`; the methods that need a puzzle's lines
    raise `InvalidPuzzleError`.

    Attributes:
        width: The width of the whole picture, with its clues and margins.
        height: Its height.

    Raises:
        InvalidPuzzleError: The topology has no outlines.
    """

    def __init__(self, puzzle: Puzzle[C] | minesweeper.Minefield[C] | minesweeper.View[C]) -> None:
        shown = puzzle.view if isinstance(puzzle, minesweeper.Minefield) else puzzle
        self._with_clues: Geometry[C] | None = None
        match shown:
            case Puzzle():
                self._with_clues = geometry = Geometry(shown)
                frame = FramedPlan(geometry.plan, geometry.width, geometry.height)
            case minesweeper.View():
                frame = framed(shown.topology)
            case _:
                kind = type(puzzle).__name__
                raise TypeError(f"puzzle must be a Puzzle, a Minefield or its View, not a {kind}")
        self._board = board_of(shown)
        self._plan = frame.plan
        self.width: float = frame.width
        self.height: float = frame.height

    @property
    def _geometry(self) -> Geometry[C]:
        if self._with_clues is None:
            raise InvalidPuzzleError("the layout is that of a minefield, which has no clues")
        return self._with_clues

    def cell_at(self, point: Point) -> C | None:
        """Return the cell under a point, if there is one."""
        index = self._plan.cell_at(point)
        return None if index is None else self._board.cell(index)

    def outline(self, cell: C) -> Sequence[Point]:
        """Return the corners of a cell.

        Raises:
            UnknownCellError: `cell` is not on the board.
        """
        return tuple(self._plan.outlines[self._board.index(cell)])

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
        x, y = self._plan.cell_bounds[first].center

        def drift(line: int) -> float:
            dx, dy = self._geometry.strips[line].direction
            return abs((toward[0] - x) * dy - (toward[1] - y) * dx)

        cells = self._board.lines[min(self._geometry.lines_at[first], key=drift)].cells
        last = min(cells, key=lambda cell: math.dist(self._plan.middle(cell), toward))
        begin, end = cells.index(first), cells.index(last)
        step = 1 if begin <= end else -1
        return tuple(self._board.cell(cells[place]) for place in range(begin, end + step, step))


def geometry_of(layout: Layout[C]) -> Geometry[C]:
    return layout._geometry  # noqa: SLF001 - the one way in, for drawing
