"""What can be drawn. A game's view and a worksheet are drawn alike, as marks."""

from typing import Any, TypeAlias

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


Marks: TypeAlias = View[C] | Worksheet[C]


def mark_at(marks: Marks[C], cell: C) -> Mark | None:
    shown = marks[cell]
    if isinstance(shown, int):
        return Mark(shown, Origin.GIVEN if cell in marks.puzzle.givens else Origin.PLAYER)
    return shown


def breaks(marks: Marks[C], line: int) -> bool:
    """Whether the marks break a line. Those of a game never do, since they are judged."""
    return isinstance(marks, Worksheet) and is_broken(marks, line)
