"""What can be drawn."""

from typing import Any, TypeAlias

from cluegrid import minesweeper, nonogram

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
