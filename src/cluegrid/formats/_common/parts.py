"""The parts of a puzzle, in the forms that the writers need."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, cast

import attrs

from cluegrid._core.words import clean_text
from cluegrid.errors import BudgetExceededError, FormatError
from cluegrid.nonogram import Picture, Puzzle, solve
from cluegrid.nonogram._internal import BLACK, EMPTY, WHITE, Clue
from cluegrid.topology import Rectangle

_SECONDS_TO_SOLVE = 10


@attrs.frozen
class PuzzleParts:
    """A puzzle that is about to be written. Only a puzzle on a rectangle has rows and columns.

    The errors begin with "it", since `write` puts "cannot write this as <format>:" before them.
    """

    puzzle: Puzzle[Any]

    @property
    def rows(self) -> Sequence[Clue]:
        return self.puzzle.clues[: self._height]

    @property
    def columns(self) -> Sequence[Clue]:
        return self.puzzle.clues[self._height :]

    @property
    def _height(self) -> int:
        return cast("Rectangle", self.puzzle.topology).height

    @cached_property
    def credits(self) -> dict[str, str]:
        """The metadata, with U+FFFD in place of each character that a file cannot carry."""
        return {key: clean_text(text) for key, text in self.puzzle.metadata.items()}

    @cached_property
    def colors(self) -> list[int]:
        """The colours that the clues or the givens use, in order and without the background."""
        colors = {run.color for clue in self.puzzle.clues for run in clue}
        colors.update(self.puzzle.givens.values())
        colors.discard(EMPTY)
        return sorted(colors)

    @property
    def is_black_and_white(self) -> bool:
        """Whether the background is white, and the puzzle has one black ink or no ink at all."""
        palette = self.puzzle.palette
        inks = [palette[color] for color in self.colors]
        return palette[EMPTY] == WHITE and inks in ([], [BLACK])

    def picture(self) -> Picture[Any]:
        """Return the goal, or else search for a solution. Every solution gives the same clues.

        Raise `FormatError` if there is no solution, or none is found in time.
        """
        if self.puzzle.goal is not None:
            return self.puzzle.goal
        try:
            solution = solve(self.puzzle, timeout=_SECONDS_TO_SOLVE)
        except BudgetExceededError:
            raise FormatError(
                f"it holds only a solution, and none was found in {_SECONDS_TO_SOLVE} seconds"
            ) from None
        if solution is None:
            raise FormatError("it holds only a picture, and the puzzle has no solution")
        return solution

    def color_signs(self, signs: Sequence[str]) -> dict[int, str]:
        """Give each colour the next of a format's `signs`, and refuse more colours than signs."""
        if len(self.colors) > len(signs):
            raise FormatError(f"it holds at most {len(signs)} colours, not {len(self.colors)}")
        return dict(zip(self.colors, signs, strict=False))


def clue_texts(
    clues: Sequence[Clue], between: str, empty: str, suffixes: Mapping[int, str] | None = None
) -> list[str]:
    """Return each clue as text.

    Args:
        clues: The clues to write.
        between: What stands between two runs.
        empty: The text of a clue that has no runs.
        suffixes: What follows the length of a run in each colour. By default, nothing does.
    """
    texts = []
    for clue in clues:
        if suffixes:
            runs = [f"{run.length}{suffixes[run.color]}" for run in clue]
        else:
            runs = [str(run.length) for run in clue]
        texts.append(between.join(runs) if runs else empty)
    return texts
