"""A puzzle taken apart, as the writers want it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, cast

import attrs

from cluegrid._core.words import plain
from cluegrid.errors import FormatError
from cluegrid.nonogram import Puzzle
from cluegrid.nonogram._internal import BLACK, EMPTY, WHITE, Clue
from cluegrid.topology import Rectangle


@attrs.frozen
class PuzzleParts:
    """A puzzle with its colours and, if it is on a rectangle, its rows and columns."""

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
        """The metadata, with a replacement character for each that a file cannot carry."""
        return {key: plain(text) for key, text in self.puzzle.metadata.items()}

    @cached_property
    def colors(self) -> list[int]:
        """The colours that the clues or the givens use."""
        in_clues = {run.color for clue in self.puzzle.clues for run in clue}
        return sorted(in_clues.union(self.puzzle.givens.values()) - {EMPTY})

    @property
    def is_black_and_white(self) -> bool:
        return [self.puzzle.palette[color] for color in (0, *self.colors)] in (
            [WHITE],
            [WHITE, BLACK],
        )

    def named(self, names: Sequence[str]) -> dict[int, str]:
        if len(self.colors) > len(names):
            raise FormatError(f"it holds at most {len(names)} colours, not {len(self.colors)}")
        return dict(zip(self.colors, names, strict=False))


def clue_texts(
    clues: Sequence[Clue], between: str, empty: str, suffixes: Mapping[int, str] | None = None
) -> list[str]:
    return [
        between.join(f"{length}{suffixes[color] if suffixes else ''}" for length, color in clue)
        or empty
        for clue in clues
    ]
