"""Boards as plain text."""

from collections.abc import Mapping
from fractions import Fraction

from cluegrid import minesweeper, nonogram
from cluegrid._core.cells import C
from cluegrid.minesweeper import Cover
from cluegrid.render._geometry.drawable import Drawable
from cluegrid.render._scenes.heat import check_odds, has_odds, percent
from cluegrid.render._text.clues import color_sign, game_text, puzzle_text
from cluegrid.render._text.grid import arranged
from cluegrid.render._text.review import review_text


def text(value: Drawable) -> str:
    """Draw a value as lines of text, with no final newline. A game shows what its player sees.

    A minefield has numbers, `.` for hidden, `F` for a flag and `*` for a mine.

    A picture has `.` for empty, `#` for colour 1, and numbers for the other colours. An ambiguous
    verdict has `?` where its two solutions differ. A review explains its own marks.

    A nonogram in any state adds the clues, and has `_` for an unmarked cell. In a game, `!`
    follows a corrected cell, `h` an uncovered one, `?` an unproven one, and `*` a finished run.
    In a worksheet, `!` follows the numbers of a broken line. The clue `3:2` is a 3 in colour 2.

    >>> from cluegrid import Hexagon, Picture
    >>> stripe = [(0, -1), (0, 0), (0, 1)]
    >>> print(text(Picture.from_cells(Hexagon(radius=1), stripe)))
     # .
    . # .
     . #
    """
    match value:
        case minesweeper.Minefield() | nonogram.Nonogram():
            return text(value.view)
        case minesweeper.View():
            return arranged(value.topology, [_mine_sign(shown) for shown in value.values()])
        case (nonogram.Picture() as picture) | nonogram.Unique(picture):
            return arranged(picture.topology, [color_sign(color) for color in picture.values()])
        case nonogram.Ambiguous(first, second):
            pairs = zip(first.values(), second.values(), strict=True)
            signs = [color_sign(one) if one == other else "?" for one, other in pairs]
            return arranged(first.topology, signs)
        case nonogram.Review():
            return review_text(value)
        case nonogram.Puzzle():
            return puzzle_text(value)
        case nonogram.View() | nonogram.Worksheet():
            return game_text(value)
    raise TypeError(f"cannot draw a {type(value).__name__}")


def probabilities_text(view: minesweeper.View[C], odds: Mapping[C, Fraction], /) -> str:
    """Draw a view as text, with `odds` as percentages. A flag that is certainly right gets none.

    >>> view = minesweeper.View.from_rows([".1.."], mines=1)
    >>> print(probabilities_text(view, minesweeper.probabilities(view)))
    50%   1 50%  0%

    Raises:
        InvalidPuzzleError: A cell of `odds` is revealed.
        UnknownCellError: A cell of `odds` is not on the board.
    """
    check_odds(view, odds)
    signs = [
        "F" * (shown is Cover.FLAG) + percent(odds[cell])
        if has_odds(view, odds, cell)
        else _mine_sign(shown)
        for cell, shown in view.items()
    ]
    return arranged(view.topology, signs)


def _mine_sign(shown: int | Cover) -> str:
    return shown.value if isinstance(shown, Cover) else str(shown)
