"""The private door of `minesweeper`: how a save takes a game apart and puts it together again."""

from collections.abc import Sequence
from typing import Any

from cluegrid._core.cells import C
from cluegrid.minesweeper._game.field import Minefield


def layout_of(field: Minefield[Any]) -> bytes:
    """Return a byte for each cell, 1 for a mine."""
    return field._layout


def restored_field(
    untouched: Minefield[C], *, revealed: Sequence[int], flagged: Sequence[int]
) -> Minefield[C]:
    """Return the game in which the cells at these indices are revealed and flagged."""
    return untouched._restored(revealed=revealed, flagged=flagged)
