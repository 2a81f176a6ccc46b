"""Nonograms on any lined topology, in black and white or in colour."""

from cluegrid._kernel import is_compiled
from cluegrid.nonogram._explain.steps import hint, steps
from cluegrid.nonogram._generate.generate import generate
from cluegrid.nonogram._generate.repair import Repair, repair
from cluegrid.nonogram._model.clue import Run
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.step import Step, Tactic
from cluegrid.nonogram._model.verdict import Ambiguous, Undecided, Unique, Unsolvable, Verdict
from cluegrid.nonogram._model.view import Mark, Origin, View
from cluegrid.nonogram._play.game import Nonogram
from cluegrid.nonogram._play.move import Action, Move
from cluegrid.nonogram._play.worksheet import Position, Worksheet
from cluegrid.nonogram._review.grade import Grade, Technique, grade
from cluegrid.nonogram._review.review import Fix, Review, review
from cluegrid.nonogram._solve.lines.placements import placements
from cluegrid.nonogram._solve.solver import check, solutions, solve

__all__ = [
    "Action",
    "Ambiguous",
    "Fix",
    "Grade",
    "Mark",
    "Move",
    "Nonogram",
    "Origin",
    "Picture",
    "Position",
    "Puzzle",
    "Repair",
    "Review",
    "Run",
    "Step",
    "Tactic",
    "Technique",
    "Undecided",
    "Unique",
    "Unsolvable",
    "Verdict",
    "View",
    "Worksheet",
    "check",
    "generate",
    "grade",
    "hint",
    "is_compiled",
    "placements",
    "repair",
    "review",
    "solutions",
    "solve",
    "steps",
]
