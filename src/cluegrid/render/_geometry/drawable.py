"""The kinds of value that can be drawn, and how to read the marks of a nonogram.

A game's view and a worksheet are drawn alike, so both are called *marks* here.
"""

from typing import Any, TypeAlias, get_args, get_origin

from cluegrid import minesweeper, nonogram
from cluegrid._core.cells import C
from cluegrid.nonogram import Mark, Origin, View, Worksheet
from cluegrid.nonogram._internal import is_broken

Drawable: TypeAlias = (
    minesweeper.Minefield[Any]
    | minesweeper.View[Any]
    | nonogram.Picture[Any]
    | nonogram.Puzzle[Any]
    | nonogram.Nonogram[Any]
    | nonogram.View[Any]
    | nonogram.Worksheet[Any]
    | nonogram.Unique[Any]
    | nonogram.Ambiguous[Any]
    | nonogram.Review[Any]
)
DRAWABLE_CLASSES: tuple[type, ...] = tuple(get_origin(kind) for kind in get_args(Drawable))

Marks: TypeAlias = View[C] | Worksheet[C]


def mark_at(marks: Marks[C], cell: C) -> Mark | None:
    """Return the mark on a cell, or None if the cell is unmarked.

    A worksheet holds only colours, so its mark has the origin `GIVEN` or `PLAYER`.
    """
    shown = marks[cell]
    if isinstance(shown, int):  # a worksheet holds bare colours
        origin = Origin.GIVEN if cell in marks.puzzle.givens else Origin.PLAYER
        return Mark(shown, origin)
    return shown


def is_line_broken(marks: Marks[C], line: int) -> bool:
    """Return whether the marks break a line's clue. A game's marks are judged, so they never do."""
    return isinstance(marks, Worksheet) and is_broken(marks, line)
