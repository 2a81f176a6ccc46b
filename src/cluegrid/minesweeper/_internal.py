"""The private door of `minesweeper`: how a save takes a game apart and puts it together again."""

from typing import Any

from cluegrid.minesweeper._play.game import Minefield
from cluegrid.minesweeper._play.restore import restored_field

__all__ = ["layout_of", "restored_field"]


def layout_of(field: Minefield[Any]) -> bytes:
    """Return a game's layout: a byte for each cell, which is 1 for a mine and otherwise 0."""
    return field._layout
