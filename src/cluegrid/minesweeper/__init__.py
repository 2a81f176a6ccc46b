"""Minesweeper on any topology: the game, and reasoning about it."""

from cluegrid.minesweeper._explain.hint import Hint, hint
from cluegrid.minesweeper._generate.first_reveal import first_reveal
from cluegrid.minesweeper._generate.generate import no_guess
from cluegrid.minesweeper._model.rules import Rules
from cluegrid.minesweeper._model.view import Cover, View
from cluegrid.minesweeper._play.game import Minefield
from cluegrid.minesweeper._play.move import Action, Move
from cluegrid.minesweeper._review.statistics import Statistics, statistics
from cluegrid.minesweeper._solve.best_move import best_move
from cluegrid.minesweeper._solve.odds import probabilities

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
    "first_reveal",
    "hint",
    "no_guess",
    "probabilities",
    "statistics",
]
