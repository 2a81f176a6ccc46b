"""Where everything of a nonogram lies, by index. `Layout` is its public face."""

from collections.abc import Sequence
from typing import Generic

from cluegrid._core.cells import C
from cluegrid.nonogram import Puzzle
from cluegrid.render._geometry.clue_strips import Strip, clue_strips
from cluegrid.render._geometry.plan import MARGIN, Bounds, Plan
from cluegrid.topology._internal import board_of

_CORNER_WIDTH, _CORNER_HEIGHT = 2.0, 1.4  # at least: room for the score


class Geometry(Generic[C]):
    """The cells and the clues, moved so that the whole picture begins at (0, 0).

    Attributes:
        plan: The outline of each cell.
        strips: The place of each line's clue.
        corner: The blank space at the top left, where a won game shows its score.
        lines_at: The lines through each cell.
    """

    def __init__(self, puzzle: Puzzle[C]) -> None:
        self.puzzle = puzzle
        self.board = board = board_of(puzzle)
        plan = Plan.of(puzzle.topology)
        strips = clue_strips(plan, board.lines, puzzle.clues)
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
