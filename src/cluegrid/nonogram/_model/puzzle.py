"""A nonogram: a clue for each line."""

from collections.abc import Iterable, Mapping
from itertools import chain
from operator import itemgetter
from typing import Any, Generic, Self

import attrs

from cluegrid._core.cells import C, D, FrozenByCell, FrozenMap, Pair
from cluegrid._core.checks import expect, whole_number, wrong_type
from cluegrid._core.deadline import NEVER, Deadline
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._model.clue import Clue, ClueLike, unpadded
from cluegrid.nonogram._model.consistency import (
    CALLER,
    Reporter,
    as_clues,
    check_clues,
    check_givens,
)
from cluegrid.nonogram._model.palette import Palette, as_palette
from cluegrid.nonogram._model.picture import Picture
from cluegrid.topology import LinedTopology, Rectangle
from cluegrid.topology._internal import Drawn, Numbering, numbering_of


@attrs.frozen(init=False, repr=False)
class Puzzle(Drawn, Generic[C]):
    """A clue for each of a topology's lines, in their order. It may have any number of solutions.

    A clue lists runs, and a bare int is a run of colour 1. `[0]` is the same as `[]`.
    Equality looks at the topology, the clues and the givens only.

    >>> print(Puzzle.from_clues(rows=[[2], [1]], columns=[[1], [2], []]))
      1 2 0
    2 _ _ _
    1 _ _ _

    Attributes:
        clues: The runs of each line.
        givens: The colour of each cell that is shown from the start, 0 for empty.
        goal: The picture that the author had in mind, if known. Solvers never look at it.
        metadata: The credits, under `"title"`, `"author"`, `"copyright"` and `"license"`, and
            any other text.
        palette: `#rrggbb` for each colour, with the background at 0. By default, the goal's.

    Raises:
        InvalidPuzzleError: A clue is malformed or cannot fit its line, the totals of two axes
            disagree, the goal is no solution, or the topology has no lines or breaks a law.
        UnknownCellError: A given cell is not on the board.
    """

    _board: Numbering[C]
    clues: tuple[Clue, ...]
    givens: Mapping[C, int]
    goal: Picture[C] | None = attrs.field(eq=False)
    metadata: Mapping[str, str] = attrs.field(eq=False)
    palette: Palette = attrs.field(eq=False)

    def __init__(
        self,
        topology: LinedTopology[C],
        clues: Iterable[ClueLike],
        *,
        givens: Mapping[C, int] | None = None,
        goal: Picture[C] | None = None,
        metadata: Mapping[str, str] | None = None,
        palette: Iterable[str] | None = None,
    ) -> None:
        expect(givens, Mapping, "givens", optional=True)
        expect(goal, Picture, "goal", optional=True)
        expect(metadata, Mapping, "metadata", optional=True)
        board = numbering_of(topology)
        self._assemble(board, as_clues(board, clues), givens, goal, metadata, palette, CALLER)

    def _assemble(
        self,
        board: Numbering[C],
        clues: tuple[Clue, ...],
        givens: Mapping[C, int] | None,
        goal: Picture[C] | None,
        metadata: Mapping[str, str] | None,
        palette: Iterable[str] | None,
        reporter: Reporter,
    ) -> None:
        """Check that the parts agree, and set the attributes. Each clue is well formed by now."""
        check_clues(board, clues, goal, reporter)
        shown = _in_board_order(board, givens or {})
        if goal is not None:
            check_givens(goal, shown)
        if goal is not None and palette is None:
            looks = goal.palette
        else:
            inks = map(itemgetter(1), chain.from_iterable(clues))
            looks = as_palette(palette, max({0, *shown.values(), *inks}))
            goal = None if goal is None else attrs.evolve(goal, palette=looks)
        self.__attrs_init__(board, clues, shown, goal, _text_only(metadata or {}), looks)

    @staticmethod
    def from_clues(
        *,
        rows: Iterable[ClueLike],
        columns: Iterable[ClueLike],
        givens: Mapping[Pair, int] | None = None,
        goal: Picture[Pair] | None = None,
        metadata: Mapping[str, str] | None = None,
        palette: Iterable[str] | None = None,
    ) -> "Puzzle[Pair]":
        """Make a rectangular puzzle: rows from the top, columns from the left.

        Clues may be padded with zeros at either end, as in an array. The options and the errors
        are those of `Puzzle`.
        """
        rows, columns = list(map(unpadded, rows)), list(map(unpadded, columns))
        rectangle = Rectangle(width=len(columns), height=len(rows))
        return Puzzle(
            rectangle, rows + columns, givens=givens, goal=goal, metadata=metadata, palette=palette
        )

    @classmethod
    def from_picture(
        cls: "type[Puzzle[Any]]",
        picture: Picture[D],
        *,
        givens: Mapping[D, int] | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> "Puzzle[D]":
        """Make the puzzle whose goal is `picture`. Other pictures may solve it too.

        Raises:
            InvalidPuzzleError: A given cell has another colour in the picture.
            UnknownCellError: A given cell is not on the board.
        """
        expect(picture, Picture, "picture")
        return cls(
            picture.topology, picture._clues(), givens=givens, goal=picture, metadata=metadata
        )

    @staticmethod
    def _drawn(
        picture: Picture[C],
        deadline: Deadline,
        *,
        givens: Mapping[C, int] | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> "Puzzle[C]":
        """Do what `from_picture` does, with parts that need no checking."""
        puzzle: Puzzle[C] = Puzzle.__new__(Puzzle)
        clues = picture._clues(deadline)
        shown, credits = FrozenByCell(givens or {}), FrozenMap(metadata or {})
        puzzle.__attrs_init__(picture._board, clues, shown, picture, credits, picture.palette)
        return puzzle

    @property
    def topology(self) -> LinedTopology[C]:
        """The board."""
        return self._board.lined_topology

    def _without_goal(self) -> Self:
        bare = type(self).__new__(type(self))
        bare.__attrs_init__(self._board, self.clues, self.givens, None, self.metadata, self.palette)
        return bare

    def __repr__(self) -> str:
        title = f" {self.metadata['title']!r}" if "title" in self.metadata else ""
        return f"<Puzzle{title} on {self.topology!r}>"


def as_puzzle(value: Puzzle[C] | Picture[C], name: str, deadline: Deadline = NEVER) -> Puzzle[C]:
    """Return a puzzle as it is, or the puzzle whose goal is a picture.

    `name` is the argument's name, for the `TypeError` that any other value raises. Counting the
    clues of a large picture takes time, so `BudgetExceededError` can be raised too.
    """
    if isinstance(value, Puzzle):
        return value
    if isinstance(value, Picture):
        return Puzzle._drawn(value, deadline)
    raise wrong_type(value, (Puzzle, Picture), name)


def _in_board_order(board: Numbering[C], givens: Mapping[C, int]) -> Mapping[C, int]:
    return FrozenByCell(
        {
            board.cell(number): whole_number(givens[board.cell(number)], "a given colour")
            for number in sorted(map(board.index, givens))
        }
    )


def _text_only(metadata: Mapping[str, str]) -> Mapping[str, str]:
    for key, value in metadata.items():
        if not isinstance(key, str) or not isinstance(value, str):
            raise InvalidPuzzleError(f"metadata maps text to text, not {key!r} to {value!r}")
    return FrozenMap(metadata)
