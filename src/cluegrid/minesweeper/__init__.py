"""Minesweeper on any topology."""

from cluegrid.minesweeper._field import Minefield
from cluegrid.minesweeper._rules import Rules
from cluegrid.minesweeper._view import Cover, View

__all__ = ["Cover", "Minefield", "Rules", "View"]
