"""Minesweeper on any topology: the game, and reasoning about it."""

from cluegrid.minesweeper._explain.steps import hint, steps
from cluegrid.minesweeper._generate.first_reveal import first_reveal
from cluegrid.minesweeper._generate.generate import no_guess
from cluegrid.minesweeper._model.rules import Rules
from cluegrid.minesweeper._model.step import Step, Tactic
from cluegrid.minesweeper._model.view import Cover, View
from cluegrid.minesweeper._play.game import Minefield
from cluegrid.minesweeper._play.move import Action, Move
from cluegrid.minesweeper._play.queries import best_move, probabilities, solutions
from cluegrid.minesweeper._play.replay import Replay
from cluegrid.minesweeper._review.analysis import Analysis, Judgement, MoveKind, analyze
from cluegrid.minesweeper._review.review import Review, review
from cluegrid.minesweeper._review.statistics import Statistics, statistics

__all__ = [
    "Action",
    "Analysis",
    "Cover",
    "Judgement",
    "Minefield",
    "Move",
    "MoveKind",
    "Replay",
    "Review",
    "Rules",
    "Statistics",
    "Step",
    "Tactic",
    "View",
    "analyze",
    "best_move",
    "first_reveal",
    "hint",
    "no_guess",
    "probabilities",
    "review",
    "solutions",
    "statistics",
    "steps",
]
