"""The public functions that draw a value as text."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from cluegrid import minesweeper, nonogram
from cluegrid._core.cells import C
from cluegrid._core.checks import wrong_type
from cluegrid.minesweeper import Cover
from cluegrid.render._geometry.drawable import DRAWABLE_CLASSES, Drawable
from cluegrid.render._scenes.heat import percent, shows_odds, view_for_odds
from cluegrid.render._text.grid import lay_out
from cluegrid.render._text.nonogram import ambiguous_text, marks_text, picture_text, puzzle_text
from cluegrid.render._text.review import minesweeper_review_text, nonogram_review_text


def text(value: Drawable | minesweeper.Review[Any], *, brief: bool = False) -> str:
    """Draw a game, a puzzle, a picture, a verdict or a review as lines of text.

    A game shows only what its player sees. A minefield has its numbers, `.` for a hidden cell, `F`
    for a flag and `*` for a mine.

    A picture has `.` for an empty cell, `#` for colour 1, and numbers for the other colours. An
    `Ambiguous` verdict has `?` where its two solutions differ.

    A puzzle, a nonogram game and a worksheet also have their clues, and `_` for an unmarked cell.
    In a clue, `3:2` is a run of 3 in colour 2, and `*` follows a finished run. In a game, `!`
    follows a corrected cell, `h` an uncovered cell, and `?` an unproven cell. In a worksheet, `!`
    follows the numbers of a broken line.

    A nonogram's review is its picture, and sentences that explain the marks on the picture. A
    minesweeper review holds no board, so it is only sentences. They may name safe cells, so do not
    show them to a player.

    >>> from cluegrid import Hexagon, Picture
    >>> stripe = [(0, -1), (0, 0), (0, 1)]
    >>> print(text(Picture.from_cells(Hexagon(radius=1), stripe)))
     # .
    . # .
     . #

    Args:
        value: What to draw: a game, a view or a review of either game; or a nonogram's picture,
            puzzle or worksheet; or a `Unique` or `Ambiguous` verdict.
        brief: Whether a review leaves out its difficulty, and a nonogram's review also its fixes.
            Other values ignore this.

    Returns:
        The lines, with no final newline. If the board's cells do not lie in rows, as on a `Graph`,
        each cell is listed on a line of its own.
    """
    match value:
        case minesweeper.Minefield() | nonogram.Nonogram():
            return text(value.view)
        case minesweeper.View():
            return lay_out(value.topology, [_minefield_sign(shown) for shown in value.values()])
        case minesweeper.Review():
            return minesweeper_review_text(value, brief)
        case (nonogram.Picture() as picture) | nonogram.Unique(picture):
            return picture_text(picture)
        case nonogram.Ambiguous(first, second):
            return ambiguous_text(first, second)
        case nonogram.Review():
            return nonogram_review_text(value, brief)
        case nonogram.Puzzle():
            return puzzle_text(value)
        case nonogram.View() | nonogram.Worksheet():
            return marks_text(value)
    raise wrong_type(value, (minesweeper.Review, *DRAWABLE_CLASSES), "value")


def probabilities_text(
    position: minesweeper.Minefield[C] | minesweeper.View[C], odds: Mapping[C, Fraction], /
) -> str:
    """Draw a minesweeper position as text, with the chance of a mine on each hidden cell.

    A flagged cell has `F` before its percentage, or `F` alone if it is certainly a mine.

    >>> view = minesweeper.View.from_rows([".1.."], mines=1)
    >>> print(probabilities_text(view, minesweeper.probabilities(view)))
    50%   1 50%  0%

    Args:
        position: A minefield or its view. Only what the player sees is drawn.
        odds: The chance of a mine in each hidden or flagged cell, as `minesweeper.probabilities`
            returns it. A cell that is left out is drawn without a percentage.

    Returns:
        The lines, with no final newline.

    Raises:
        InvalidPuzzleError: A cell of `odds` is revealed.
        UnknownCellError: A cell of `odds` is not on the board.
    """
    view = view_for_odds(position, odds)
    signs = []
    for cell, shown in view.items():
        if not shows_odds(view, odds, cell):
            signs.append(_minefield_sign(shown))
        elif shown is Cover.FLAG:
            signs.append(f"F{percent(odds[cell])}")
        else:
            signs.append(percent(odds[cell]))
    return lay_out(view.topology, signs)


def _minefield_sign(shown: int | Cover) -> str:
    return shown.value if isinstance(shown, Cover) else str(shown)
