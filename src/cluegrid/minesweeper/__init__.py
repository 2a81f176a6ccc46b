"""Minesweeper on any topology: the game, and reasoning about it."""

from cluegrid.minesweeper._counting.odds import probabilities
from cluegrid.minesweeper._game.field import Minefield
from cluegrid.minesweeper._game.move import Action, Move
from cluegrid.minesweeper._game.rules import Rules
from cluegrid.minesweeper._game.statistics import Statistics, statistics
from cluegrid.minesweeper._game.view import Cover, View
from cluegrid.minesweeper._guessing.best_move import best_move
from cluegrid.minesweeper._hints.hint import Hint, hint
from cluegrid.minesweeper._no_guess.generate import no_guess

__all__ = [
    "Action",
    "Cover",
    "Hint",
    "Minefield",
    "Move",
    "Rules",
    "Statistics",
    "View",
    "best_move",
    "hint",
    "no_guess",
    "probabilities",
    "statistics",
]
