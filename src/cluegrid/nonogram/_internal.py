"""The private door of `nonogram`: what the other packages use beyond its public names.

Files and pictures need the parts of a clue and of a palette. A save takes a game apart and puts it
together again.
"""

from collections.abc import Mapping
from typing import Any

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._logic.grid import Grid
from cluegrid.nonogram._model.clue import EMPTY, Clue, clue_of, spelled
from cluegrid.nonogram._model.consistency import check_goal, check_totals, fitted_clue
from cluegrid.nonogram._model.palette import BLACK, WHITE, as_palette, stock_colors
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.view import Origin, View
from cluegrid.nonogram._play.game import Nonogram

__all__ = [
    "BLACK",
    "EMPTY",
    "WHITE",
    "Clue",
    "as_palette",
    "check_goal",
    "check_totals",
    "clue_of",
    "clues_of",
    "fitted_clue",
    "is_line_solvable",
    "opening_view",
    "restored_game",
    "solution_of",
    "spelled",
    "stock_colors",
    "without_goal",
]


def clues_of(picture: Picture[Any]) -> tuple[Clue, ...]:
    return picture._clues()


def without_goal(puzzle: Puzzle[C]) -> Puzzle[C]:
    return puzzle._without_goal()


def opening_view(puzzle: Puzzle[C]) -> View[C]:
    """Return what a player sees at first. Unlike starting a game, this solves nothing."""
    return View._untouched(puzzle)


def is_line_solvable(puzzle: Puzzle[Any]) -> bool:
    grid = Grid.propagated(puzzle, Deadline())
    return grid is not None and not grid.open_spots()


def solution_of(game: Nonogram[Any]) -> tuple[int, ...]:
    """Return the colour of each cell in some solution that agrees with a game's marks."""
    return game._solution


def restored_game(
    puzzle: Puzzle[C], solution: Picture[C], origins: Mapping[int, Origin], *, strict: bool
) -> Nonogram[C]:
    """Return the game in which the cells at these indices show `solution`."""
    return Nonogram._restored(puzzle, solution, origins, strict=strict)
