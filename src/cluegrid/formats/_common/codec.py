"""The record of a format: how it is recognised, read and written."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar, cast

import attrs

from cluegrid._core.words import clean_text
from cluegrid.errors import BudgetExceededError, FormatError
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._common.lines import Passage
from cluegrid.formats._common.readings import Outcome
from cluegrid.formats._limits import Limits
from cluegrid.nonogram import Picture, Puzzle, solve
from cluegrid.nonogram._internal import BLACK, EMPTY, WHITE, Clue
from cluegrid.topology import Rectangle

_SECONDS_TO_SOLVE = 10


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
        return {key: clean_text(text) for key, text in self.puzzle.metadata.items()}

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

    @property
    def picture(self) -> Picture[Any]:
        """The goal, or else any solution: each gives the same clues."""
        try:
            picture = self.puzzle.goal or solve(self.puzzle, timeout=_SECONDS_TO_SOLVE)
        except BudgetExceededError:
            fault = f"none was found in {_SECONDS_TO_SOLVE} seconds"
            raise FormatError(f"it holds only a solution, and {fault}") from None
        if picture is None:
            raise FormatError("it holds only a picture, and the puzzle has no solution")
        return picture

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


Piece = TypeVar("Piece")
Parsed: TypeAlias = Draft | Puzzle[Any] | Iterator[Outcome[Draft]]

UNKNOWN_FORMAT = "not a nonogram in any known format"


def has_line(pattern: str) -> Callable[[str], object]:
    """Make the signature of a line that begins so, in any letter case."""
    return re.compile(rf"(?im)^[ \t]*+(?:{pattern})").search


@attrs.frozen
class Reader(Generic[Piece]):
    """How a format is read.

    Attributes:
        split: Cuts a file's text into one piece for each puzzle. It does little more, so that too
            many are refused at once, and a fault in one puzzle leaves the others readable. It
            gives an error in place of a piece that it cannot cut out.
        parse: Reads one piece. Where there are several ways to read it, this yields the outcome
            of each.
        signature: Tells from the head of a text that it is in this format.
    """

    split: Callable[[str, Limits], Iterable[Piece | FormatError]]
    parse: Callable[[Piece, Limits], Parsed]
    signature: Callable[[str], object] = lambda head: False


def whole(text: str, limits: Limits) -> list[Passage]:
    """Split a file of a format that holds one puzzle."""
    return [Passage(1, text)]


@attrs.frozen
class Writer:
    """How a format is written, and what it has a place for.

    Attributes:
        compose: Writes one puzzle.
        join: Makes a file of the texts of any number of puzzles. Without it, a file holds one.
        credits: The keys of the metadata that are kept, or None for all.
    """

    compose: Callable[[PuzzleParts], str | bytes]
    join: Callable[[Sequence[Any]], str] | None = None
    credits: Collection[str] | None = ()
    colors: bool = False
    givens: bool = False
    goal: bool = False
    any_board: bool = False
    only_squares: bool = False
    is_titled_by_name: bool = False


@attrs.frozen
class Codec:
    """A format. Its name is a file extension, beside the `other_extensions`."""

    name: str
    reader: Reader[Any] | None
    writer: Writer | None = None
    other_extensions: Sequence[str] = ()
