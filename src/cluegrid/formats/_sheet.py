"""What the writers share: a rectangular puzzle, taken apart."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from cluegrid.errors import FormatError
from cluegrid.nonogram import Puzzle
from cluegrid.nonogram._internal import BLACK, WHITE, Clue
from cluegrid.topology import Rectangle


class Sheet(NamedTuple):
    """A puzzle on a rectangle."""

    puzzle: Puzzle[Any]
    rows: Sequence[Clue]
    columns: Sequence[Clue]
    colors: list[int]  # that the clues or the givens use

    @classmethod
    def of(cls, puzzle: Puzzle[Any]) -> Self:
        board = puzzle.topology
        if type(board) is not Rectangle:
            raise FormatError(f"it holds only a Rectangle, not {board!r}")
        used = {run.color for clue in puzzle.clues for run in clue} | {*puzzle.givens.values()}
        return cls(
            puzzle, puzzle.clues[: board.height], puzzle.clues[board.height :], sorted(used - {0})
        )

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
