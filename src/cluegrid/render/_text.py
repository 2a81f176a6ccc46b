"""Boards as plain text."""

from typing import Any

from cluegrid.minesweeper import Cover, Minefield, View
from cluegrid.nonogram import Ambiguous, Picture, Puzzle
from cluegrid.nonogram._clue import spelled
from cluegrid.render._text_grid import arranged
from cluegrid.topology import Rectangle

_OPEN = "?"


def text(value: Minefield[Any] | View[Any] | Picture[Any] | Puzzle[Any] | Ambiguous[Any]) -> str:
    """Draw a value as lines of text, with no final newline.

    A minefield shows what its player sees: numbers, `.` for hidden, `F` for a flag and `*` for a
    mine. A picture has `.` for empty, `#` for colour 1, and numbers for the other colours. A
    puzzle shows its clues and givens, and `?` for the rest. An ambiguous verdict has `?` where its
    two solutions differ.

    >>> from cluegrid import Hexagon
    >>> print(text(Picture.from_cells(Hexagon(radius=1), [(0, -1), (0, 0), (0, 1)])))
     # .
    . # .
     . #
    """
    match value:
        case Minefield():
            return text(value.view)
        case View():
            return arranged(value.topology, [_shown(shown) for shown in value.values()])
        case Picture():
            return arranged(value.topology, [_color(color) for color in value.values()])
        case Ambiguous(first, second):
            pairs = zip(first.values(), second.values(), strict=True)
            signs = [_color(one) if one == other else _OPEN for one, other in pairs]
            return arranged(first.topology, signs)
        case Puzzle():
            return _puzzle(value)
    raise TypeError(f"cannot draw a {type(value).__name__}")


def _shown(shown: int | Cover) -> str:
    return shown.value if isinstance(shown, Cover) else str(shown)


def _color(color: int) -> str:
    return ".#"[color] if color < 2 else str(color)


def _puzzle(puzzle: Puzzle[Any]) -> str:
    board, givens = puzzle.topology, puzzle.givens
    signs = [_color(givens[cell]) if cell in givens else _OPEN for cell in board.cells()]
    clues = [spelled(clue) for clue in puzzle.clues]
    if type(board) is Rectangle:
        return _with_margins(signs, rows=clues[: board.height], columns=clues[board.height :])
    listed = (f"{line}: {clue}" for line, clue in zip(puzzle._board.lines, clues, strict=True))
    return "\n".join([arranged(board, signs), *listed])


def _with_margins(signs: list[str], *, rows: list[str], columns: list[str]) -> str:
    """Put the rows' clues to the left of the grid, and the columns' above it."""
    stacks = [clue.split() for clue in columns]
    depth, width = max(map(len, stacks)), len(columns)
    above = zip(*([""] * (depth - len(stack)) + stack for stack in stacks), strict=True)
    grid = (signs[start : start + width] for start in range(0, len(signs), width))
    table = [*(("", words) for words in above), *zip(rows, grid, strict=True)]
    margin = max(map(len, rows))
    widest = max(len(word) for _, words in table for word in words)
    return "\n".join(
        " ".join([clue.rjust(margin), *(word.rjust(widest) for word in words)]).rstrip()
        for clue, words in table
    )
