"""The private door of `nonogram`: what the other packages use beyond its public names.

File formats, images and renderers need the helpers for clues and palettes. A save needs to take a
game apart and to put it together again.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.names import chosen_color_names
from cluegrid.nonogram._model.clue import (
    EMPTY,
    Clue,
    clue_of,
    colors_in,
    recolored,
    spelled,
)
from cluegrid.nonogram._model.consistency import DEFAULT_REPORTER, Reporter
from cluegrid.nonogram._model.palette import (
    BLACK,
    WHITE,
    appearance,
    as_palette,
    contrast,
    look_alike,
    stock_colors,
)
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.view import Origin, View
from cluegrid.nonogram._play.game import Nonogram
from cluegrid.nonogram._play.worksheet import Worksheet
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.topology._internal import Numbering

__all__ = [
    "BLACK",
    "EMPTY",
    "WHITE",
    "Clue",
    "Reporter",
    "appearance",
    "as_palette",
    "chosen_color_names",
    "clue_of",
    "clues_of",
    "colors_in",
    "contrast",
    "is_broken",
    "is_line_solvable",
    "look_alike",
    "marked_game",
    "opening_view",
    "picture_of",
    "puzzle_of",
    "recolored",
    "restored_game",
    "solution_of",
    "spelled",
    "stock_colors",
    "without_goal",
]


def clues_of(picture: Picture[Any]) -> tuple[Clue, ...]:
    """Return the clue of each line of a picture."""
    return picture._clues()


def picture_of(board: Numbering[C], colors: Iterable[int], palette: Iterable[str]) -> Picture[C]:
    """Return the picture with these colours, by index. Nothing is checked."""
    return Picture(board, tuple(colors), tuple(palette))


def puzzle_of(
    board: Numbering[C],
    clues: tuple[Clue, ...],
    *,
    givens: Mapping[C, int] | None = None,
    goal: Picture[C] | None,
    metadata: Mapping[str, str] | None,
    palette: Iterable[str] | None = None,
    reporter: Reporter = DEFAULT_REPORTER,
) -> Puzzle[C]:
    """Make a puzzle from well-formed clues, with `Puzzle`'s checks and `reporter`'s errors."""
    puzzle: Puzzle[C] = Puzzle.__new__(Puzzle)
    puzzle._assemble(board, clues, givens, goal, metadata, palette, reporter)
    return puzzle


def without_goal(puzzle: Puzzle[C]) -> Puzzle[C]:
    return puzzle._without_goal()


def opening_view(puzzle: Puzzle[C]) -> View[C]:
    """Return what a player sees at first. Unlike starting a game, this solves nothing."""
    return View._opening(puzzle)


def is_broken(sheet: Worksheet[Any], line: int) -> bool:
    """Return whether the marks contradict the clue of the line at index `line`."""
    return sheet._is_broken(line)


def is_line_solvable(puzzle: Puzzle[Any]) -> bool:
    """Return whether line logic alone decides every cell."""
    grid = Grid.propagated(puzzle, Deadline())
    return grid is not None and not grid.open_spots()


def solution_of(game: Nonogram[Any]) -> tuple[int, ...]:
    """Return the colour of each cell in some solution that agrees with a game's marks."""
    return game._solution


def restored_game(
    puzzle: Puzzle[C], solution: Picture[C], origins: Mapping[int, Origin], *, strict: bool
) -> Nonogram[C]:
    """Return a saved game, in which each cell of `origins` shows its colour in `solution`.

    `origins` says, by cell index, how each cell came to be shown, and includes the givens. Raise
    `InvalidPuzzleError` if the solution or the marks do not suit the puzzle, or a strict game.
    """
    return Nonogram._restored(puzzle, solution, origins, strict=strict)


def marked_game(game: Nonogram[C], origins: Mapping[int, Origin]) -> Nonogram[C]:
    """Return a later snapshot of a saved game, in which the cells of `origins` are marked too.

    `origins` says, by cell index, how each came to be shown. The colours are those of the game's
    solution. A mark that the game cannot have raises `InvalidPuzzleError`.
    """
    return game._with_saved_marks(origins)
