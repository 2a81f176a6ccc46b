"""A game's view and a worksheet, as the one thing that text and shapes draw."""

from typing import TypeAlias

from cluegrid._core.cells import C
from cluegrid.nonogram import Mark, Origin, View, Worksheet
from cluegrid.nonogram._internal import is_broken

Marks: TypeAlias = View[C] | Worksheet[C]


def mark_at(marks: Marks[C], cell: C) -> Mark | None:
    shown = marks[cell]
    if isinstance(shown, int):
        return Mark(shown, Origin.GIVEN if cell in marks.puzzle.givens else Origin.PLAYER)
    return shown


def breaks(marks: Marks[C], line: int) -> bool:
    """Whether the marks break a line. Those of a game never do, since they are judged."""
    return isinstance(marks, Worksheet) and is_broken(marks, line)
