"""Where a board's cells and clues lie: by index in a `Geometry`, and for callers in a `Layout`."""

import math
from collections.abc import Sequence
from typing import Generic

from cluegrid import minesweeper
from cluegrid._core.cells import C, Point
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram import Puzzle, Run
from cluegrid.render._geometry.clue_strips import Strip, clue_strips
from cluegrid.render._geometry.plan import MARGIN, Bounds, FramedPlan, Plan, framed, is_inside
from cluegrid.topology import Line
from cluegrid.topology._internal import board_of

_CORNER_WIDTH, _CORNER_HEIGHT = 2.0, 1.4  # at least: room for the score


class Geometry(Generic[C]):
    """The cells and the clues, moved so that the whole picture begins at (0, 0).

    `is_tight` gives a rectangle the largest numbers that fit, for print.

    Attributes:
        plan: The outline of each cell.
        strips: The place of each line's clue.
        corner: The blank space at the top left, where a won game shows its score.
        lines_at: The lines through each cell.
    """

    def __init__(self, puzzle: Puzzle[C], *, is_tight: bool = False) -> None:
        self.puzzle = puzzle
        self.board = board = board_of(puzzle)
        plan = Plan.of(puzzle.topology)
        strips = clue_strips(plan, board.lines, puzzle.clues, is_tight=is_tight)
        corner = _corner(plan.bounds, strips)
        clues = (point for strip in strips for point in strip.outline())
        left, top, right, bottom = Bounds.around([*plan.bounds.corners, *corner.corners, *clues])
        dx, dy = by = MARGIN - left, MARGIN - top
        self.width: float = right + dx + MARGIN
        self.height: float = bottom + dy + MARGIN
        self.plan = plan.moved(by)
        self.strips = [strip.moved(by) for strip in strips]
        self.corner = Bounds(MARGIN, MARGIN, corner.right + dx, corner.bottom + dy)
        self.lines_at = list(map(board.lines_through, range(board.size)))


def _corner(board: Bounds, strips: Sequence[Strip]) -> Bounds:
    """Return the least blank corner: above the board, and left of the clues that are up there."""
    cell_bounds = (Bounds.around(strip.outline()) for strip in strips)
    right = (
        min((bounds.left for bounds in cell_bounds if bounds.top < board.top), default=board.left)
        - 0.2
    )
    bottom = board.top - 0.1
    return Bounds(right - _CORNER_WIDTH, bottom - _CORNER_HEIGHT, right, bottom)


class Layout(Generic[C]):
    """The places of a puzzle's cells and clues, or of a minefield's cells, as `svg` draws them.

    A cell is 1 wide, and the picture runs from (0, 0) at the top left to (`width`, `height`).
    A minefield's layout has only `cell_at` and `outline`; the methods that need a puzzle's lines
    raise `InvalidPuzzleError`.

    Attributes:
        width: The width of the whole picture, with its clues and margins.
        height: Its height.

    Raises:
        InvalidPuzzleError: The topology has no outlines, or no place for a clue that is clear of
            the cells and the other clues.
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

    def run_at(self, point: Point) -> Run | None:
        """Return the run whose number in a clue lies under a point, if there is one."""
        for strip, clue in zip(self._geometry.strips, self._geometry.puzzle.clues, strict=True):
            for slot, run in enumerate(clue if is_inside(point, strip.outline()) else ()):
                if is_inside(point, strip.outline(slot)):
                    return run
        return None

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
