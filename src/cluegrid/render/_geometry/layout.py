"""Where a board's cells and clues lie in a drawing.

A `PlacedBoard` knows where the cells lie, and a `Geometry` adds a puzzle's clues. Both know cells
and lines by their indices, for the code that draws. A `Layout` gives callers the same places in
terms of their own cells.
"""

import math
from collections.abc import Sequence
from typing import Generic

from cluegrid import minesweeper
from cluegrid._core.cells import C, Point
from cluegrid._core.checks import expect
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram import Puzzle, Run
from cluegrid.render._geometry.clue_strips import Strip, clue_strips
from cluegrid.render._geometry.plan import (
    MARGIN,
    Bounds,
    PlacedPlan,
    Plan,
    is_inside,
    plan_with_margin,
)
from cluegrid.topology import Line
from cluegrid.topology._internal import Numbering, board_of

# The blank corner is at least this large, so that the score fits.
_CORNER_WIDTH = 2.0
_CORNER_HEIGHT = 1.4
_GAP_RIGHT_OF_CORNER = 0.2
_GAP_BELOW_CORNER = 0.1


class PlacedBoard(Generic[C]):
    """A board's cells, placed in a drawing that runs from (0, 0) to (width, height).

    Attributes:
        board: The numbering of the cells, and of any lines.
        plan: The outline of each cell.
    """

    def __init__(self, board: Numbering[C], placed: PlacedPlan) -> None:
        self.board = board
        self.plan = placed.plan
        self.width = placed.width
        self.height = placed.height

    def middle_of(self, cell: C) -> Point:
        """Return the middle of a cell, given as the cell itself and not as its index."""
        return self.plan.middle(self.board.index(cell))

    def outline_of(self, cell: C) -> Sequence[Point]:
        """Return the corners of a cell, given as the cell itself and not as its index."""
        return self.plan.outlines[self.board.index(cell)]


def placed_minefield(view: minesweeper.View[C]) -> PlacedBoard[C]:
    return PlacedBoard(board_of(view), plan_with_margin(view.topology))


class Geometry(PlacedBoard[C]):
    """A puzzle's cells and clues, placed in a drawing that runs from (0, 0) to (width, height).

    Args:
        puzzle: The puzzle to lay out.
        is_tight: Whether to give a rectangle's clues the largest numbers that fit, for print.

    Attributes:
        strips: The strip that holds each line's clue.
        corner: The blank space at the top left, where a won game shows its score.
        lines_at: The lines through each cell.
    """

    def __init__(self, puzzle: Puzzle[C], *, is_tight: bool = False) -> None:
        board = board_of(puzzle)
        plan = Plan.of(puzzle.topology)
        strips = clue_strips(plan, board.lines, puzzle.clues, is_tight=is_tight)
        corner = _smallest_corner(plan.bounds, strips)
        extent = Bounds.around([*plan.bounds.corners, *corner.corners, *corners_of(strips)])
        dx = MARGIN - extent.left
        dy = MARGIN - extent.top
        width = extent.right + dx + MARGIN
        height = extent.bottom + dy + MARGIN

        super().__init__(board, PlacedPlan(plan.moved_by((dx, dy)), width, height))
        self.puzzle = puzzle
        self.strips = [strip.moved_by((dx, dy)) for strip in strips]
        self.corner = Bounds(MARGIN, MARGIN, corner.right + dx, corner.bottom + dy)
        self.lines_at = [board.lines_through(cell) for cell in range(board.size)]

    def strip_of(self, line: Line[C]) -> Strip:
        """Return the area of a line's clue. The line is given as itself and not as its index."""
        return self.strips[self.board.place_of(line)]


def corners_of(strips: Sequence[Strip]) -> list[Point]:
    """Return the four corners of each clue's area, all in one list."""
    return [corner for strip in strips for corner in strip.outline()]


def _smallest_corner(board: Bounds, strips: Sequence[Strip]) -> Bounds:
    """Return the least room for a won game's score: above the board, left of the clues there."""
    strip_bounds = [Bounds.around(strip.outline()) for strip in strips]
    lefts_above = [bounds.left for bounds in strip_bounds if bounds.top < board.top]
    right = min(lefts_above, default=board.left) - _GAP_RIGHT_OF_CORNER
    bottom = board.top - _GAP_BELOW_CORNER
    return Bounds(right - _CORNER_WIDTH, bottom - _CORNER_HEIGHT, right, bottom)


class Layout(Generic[C]):
    """The places of a puzzle's cells and clues, or of a minefield's cells, as `svg` draws them.

    Use a layout to draw a board in your own front end, and to find what is under the pointer. A
    cell is 1 wide, and the drawing runs from (0, 0) at the top left to (`width`, `height`).

    A minefield has no clues or lines, so its layout supports only `cell_at` and `outline`.

    >>> from cluegrid import Minefield
    >>> layout = Layout(Minefield.from_rows(["*..", "..."]))
    >>> layout.width, layout.height
    (3.5, 2.5)
    >>> layout.cell_at((2.7, 0.7))
    (0, 2)

    Args:
        puzzle: A nonogram's puzzle, or a minefield or its view.

    Attributes:
        width: The width of the whole drawing, with its clues and margins, in cells.
        height: The height of the whole drawing, with its clues and margins, in cells.

    Raises:
        InvalidPuzzleError: The topology has no outlines, or a clue has no place that is clear of
            the cells and of the other clues.
    """

    def __init__(self, puzzle: Puzzle[C] | minesweeper.Minefield[C] | minesweeper.View[C]) -> None:
        expect(puzzle, (Puzzle, minesweeper.Minefield, minesweeper.View), "puzzle")
        shown = puzzle.view if isinstance(puzzle, minesweeper.Minefield) else puzzle
        placed = Geometry(shown) if isinstance(shown, Puzzle) else placed_minefield(shown)
        self._placed: PlacedBoard[C] = placed
        self._board = placed.board
        self._plan = placed.plan
        self.width: float = placed.width
        self.height: float = placed.height

    @property
    def _geometry(self) -> Geometry[C]:
        if not isinstance(self._placed, Geometry):
            raise InvalidPuzzleError("the layout is that of a minefield, which has no clues")
        return self._placed

    def cell_at(self, point: Point) -> C | None:
        """Find the cell under a point.

        Args:
            point: A point `(x, y)` of the drawing, in cells from its top left corner.

        Returns:
            The cell whose outline contains the point, or None if the point is on no cell.
        """
        index = self._plan.cell_at(point)
        return None if index is None else self._board.cell(index)

    def run_at(self, point: Point) -> Run | None:
        """Find the number of a clue that lies under a point.

        Args:
            point: A point `(x, y)` of the drawing, in cells from its top left corner.

        Returns:
            The run that the number stands for, with its length and its colour, or None if the point
            is on no number.

        Raises:
            InvalidPuzzleError: The layout is a minefield's, which has no clues.
        """
        geometry = self._geometry
        for strip, clue in zip(geometry.strips, geometry.puzzle.clues, strict=True):
            if not is_inside(point, strip.outline()):
                continue
            for slot, run in enumerate(clue):
                if is_inside(point, strip.outline(slot)):
                    return run
        return None

    def outline(self, cell: C) -> Sequence[Point]:
        """Return the polygon that draws a cell.

        >>> from cluegrid import Minefield
        >>> Layout(Minefield.from_rows(["*."])).outline((0, 0))
        ((0.25, 0.25), (1.25, 0.25), (1.25, 1.25), (0.25, 1.25))

        Args:
            cell: A cell of the board.

        Returns:
            The cell's corners in order, each as a point `(x, y)` of the drawing.

        Raises:
            UnknownCellError: `cell` is not on the board.
        """
        return tuple(self._plan.outlines[self._board.index(cell)])

    def clue_outline(self, line: Line[C] | int) -> Sequence[Point]:
        """Return the rectangle that holds a line's clue. It is slanted if the line is slanted.

        Args:
            line: One of `topology.lines()`, or the line's position in that sequence.

        Returns:
            The rectangle's four corners in order, each as a point `(x, y)` of the drawing.

        Raises:
            InvalidPuzzleError: The board has no such line, or the layout is a minefield's.
        """
        strip = self._geometry.strips[self._board.place_of(line)]
        return tuple(strip.outline())

    def lines_through(self, cell: C) -> Sequence[Line[C]]:
        """List the lines that a cell is on, such as its row and its column.

        Args:
            cell: A cell of the board.

        Returns:
            The lines that contain `cell`, in the order of `topology.lines()`.

        Raises:
            InvalidPuzzleError: The layout is a minefield's, which has no lines.
            UnknownCellError: `cell` is not on the board.
        """
        lines = self._geometry.lines_at[self._board.index(cell)]
        return tuple(self._board.line(line) for line in lines)

    def streak(self, start: C, toward: Point) -> Sequence[C]:
        """List the cells that a player selects by dragging the pointer from a cell to a point.

        The selection follows one line through `start`: the line that is closest to the direction
        of the drag. It ends at that line's cell nearest to the pointer, so never beyond the board.

        >>> from cluegrid import Picture, Puzzle
        >>> layout = Layout(Puzzle.from_picture(Picture.from_rows(["###", "#.."])))
        >>> layout.streak((0, 1), toward=(layout.width, layout.height - 2))
        ((0, 1), (0, 2))

        Args:
            start: The cell in which the drag began.
            toward: Where the pointer is, as a point `(x, y)` of the drawing. It may be off the
                board.

        Returns:
            The selected cells in order, beginning with `start`.

        Raises:
            InvalidPuzzleError: The layout is a minefield's, which has no lines.
            UnknownCellError: `start` is not on the board.
        """
        first = self._board.index(start)
        geometry = self._geometry
        x, y = self._plan.cell_bounds[first].center

        def distance_from_pointer(line: int) -> float:
            dx, dy = geometry.strips[line].direction
            return abs((toward[0] - x) * dy - (toward[1] - y) * dx)

        line = min(geometry.lines_at[first], key=distance_from_pointer)
        cells = self._board.lines[line].cells
        last = min(cells, key=lambda cell: math.dist(self._plan.middle(cell), toward))
        begin, end = cells.index(first), cells.index(last)
        step = 1 if begin <= end else -1
        positions = range(begin, end + step, step)
        return tuple(self._board.cell(cells[position]) for position in positions)


def geometry_of(layout: Layout[C]) -> Geometry[C]:
    """Return the places of the cells and clues, by index, behind a caller's layout.

    Raise `TypeError` if it is no `Layout`, and `InvalidPuzzleError` if it is a minefield's.
    """
    expect(layout, Layout, "layout")
    return layout._geometry  # noqa: SLF001 - the one way in, for drawing


def minefield_of(layout: Layout[C]) -> PlacedBoard[C]:
    """Return the places of the cells, by index, behind a caller's layout of a minefield.

    Raise `TypeError` if it is no `Layout`, and `InvalidPuzzleError` if it is a nonogram's.
    """
    expect(layout, Layout, "layout")
    placed = layout._placed  # noqa: SLF001 - as in `geometry_of`
    if isinstance(placed, Geometry):
        raise InvalidPuzzleError("the layout is that of a nonogram, not of a minefield")
    return placed
