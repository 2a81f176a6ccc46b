"""Minesweeper on any topology: the game, and reasoning about it."""

from cluegrid.minesweeper._best_move import best_move
from cluegrid.minesweeper._field import Minefield
from cluegrid.minesweeper._hint import Hint, hint
from cluegrid.minesweeper._no_guess import no_guess
from cluegrid.minesweeper._odds import probabilities
from cluegrid.minesweeper._rules import Rules
from cluegrid.minesweeper._view import Cover, View

__all__ = [
    "Cover",
    "Hint",
    "Minefield",
    "Rules",
    "View",
    "best_move",
    "hint",
    "no_guess",
    "probabilities",
]
