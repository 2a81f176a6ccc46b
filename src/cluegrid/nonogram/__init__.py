"""Nonograms on any lined topology, in black and white or in colour."""

from cluegrid.nonogram._clue import Run
from cluegrid.nonogram._game import Nonogram
from cluegrid.nonogram._generate import generate
from cluegrid.nonogram._grade import Grade, Technique, grade
from cluegrid.nonogram._hint import Hint, hint
from cluegrid.nonogram._picture import Picture
from cluegrid.nonogram._placements import placements
from cluegrid.nonogram._puzzle import Puzzle
from cluegrid.nonogram._repair import Repair, repair
from cluegrid.nonogram._solver import check, solutions, solve
from cluegrid.nonogram._verdict import Ambiguous, Undecided, Unique, Unsolvable, Verdict
from cluegrid.nonogram._view import Mark, Origin, View

__all__ = [
    "Ambiguous",
    "Grade",
    "Hint",
    "Mark",
    "Nonogram",
    "Origin",
    "Picture",
    "Puzzle",
    "Repair",
    "Run",
    "Technique",
    "Undecided",
    "Unique",
    "Unsolvable",
    "Verdict",
    "View",
    "check",
    "generate",
    "grade",
    "hint",
    "placements",
    "repair",
    "solutions",
    "solve",
]
