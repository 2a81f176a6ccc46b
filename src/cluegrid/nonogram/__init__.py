"""Nonograms on any lined topology, in black and white or in colour."""

from cluegrid.nonogram._clue import Run
from cluegrid.nonogram._game import Nonogram
from cluegrid.nonogram._hint import Hint, hint
from cluegrid.nonogram._picture import Picture
from cluegrid.nonogram._placements import placements
from cluegrid.nonogram._puzzle import Puzzle
from cluegrid.nonogram._solver import check, solutions, solve
from cluegrid.nonogram._verdict import Ambiguous, Undecided, Unique, Unsolvable, Verdict
from cluegrid.nonogram._view import Mark, Origin, View

__all__ = [
    "Ambiguous",
    "Hint",
    "Mark",
    "Nonogram",
    "Origin",
    "Picture",
    "Puzzle",
    "Run",
    "Undecided",
    "Unique",
    "Unsolvable",
    "Verdict",
    "View",
    "check",
    "hint",
    "placements",
    "solutions",
    "solve",
]
