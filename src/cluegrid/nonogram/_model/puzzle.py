"""A nonogram puzzle: a clue for each line of a board."""

from collections.abc import Iterable, Mapping
from typing import Any, Generic, Self

import attrs

from cluegrid._core.cells import C, D, FrozenByCell, FrozenMap, Pair
from cluegrid._core.checks import expect, whole_number, wrong_type
from cluegrid._core.deadline import NEVER, Deadline
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._model.clue import EMPTY, Clue, ClueLike, colors_in, without_padding
from cluegrid.nonogram._model.consistency import (
    DEFAULT_REPORTER,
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
    """An immutable nonogram: a clue for each line of a board. It may have any number of solutions.

    The constructor takes any board. For a rectangle, `Puzzle.from_clues` is simpler, and
    `Puzzle.from_picture` derives the clues from a picture. Two puzzles are equal if they have the
    same topology, clues and givens.

    >>> print(Puzzle(Rectangle(width=3, height=2), [[2], [1], [1], [2], []]))
      1 2 0
    2 _ _ _
    1 _ _ _

    Args:
        topology: The board, which must have lines.
        clues: A list of runs for each line, in the order of `topology.lines()`. A run is a `Run`,
            or an int for a run of colour 1. An empty line has `[]` or `[0]`.
        givens: The colour of each cell to show from the start, with 0 for empty. None shows no
            cell.
        goal: The picture that the author meant, which must be a solution. None means unknown.
        metadata: Text about the puzzle, such as its `"title"`, `"author"`, `"copyright"` and
            `"license"`. None means no text.
        palette: The `#rrggbb` of each colour, starting with the background. The goal gets this
            palette too. None takes the goal's palette, or without a goal, the stock colours.

    Attributes:
        clues: The runs of each line, in the order of `topology.lines()`.
        givens: The colour of each cell that is shown from the start, with 0 for empty.
        goal: The picture that the author meant, or None if it is unknown. Solvers never read it.
        metadata: The credits, under `"title"`, `"author"`, `"copyright"` and `"license"`, and
            any other text.
        palette: The `#rrggbb` of each colour, with the background at 0.

    Raises:
        InvalidPuzzleError: The number of clues is wrong, a clue is malformed or too long for its
            line, or the totals of two axes disagree. Or the goal contradicts the clues or the
            givens. Or a given colour, the metadata or the palette is malformed. Or the topology
            has no lines or breaks the rules of `LinedTopology`.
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
        self._assemble(board, as_clues(board, clues), givens, goal, metadata, palette)

    def _assemble(
        self,
        board: Numbering[C],
        clues: tuple[Clue, ...],
        givens: Mapping[C, int] | None,
        goal: Picture[C] | None,
        metadata: Mapping[str, str] | None,
        palette: Iterable[str] | None,
        reporter: Reporter = DEFAULT_REPORTER,
    ) -> None:
        """Check that the parts agree, and set the attributes. Each clue must be well formed.

        A `palette` of None takes the goal's palette, or without a goal, the stock colours. Any
        other palette is given to the goal too.
        """
        check_clues(board, clues, goal, reporter)
        givens = _as_givens(board, givens or {})
        if goal is not None:
            check_givens(goal, givens)
        if goal is not None and palette is None:
            palette = goal.palette
        else:
            palette = as_palette(palette, _highest_color(clues, givens))
            if goal is not None and goal.palette != palette:
                goal = attrs.evolve(goal, palette=palette)
        self.__attrs_init__(board, clues, givens, goal, _as_metadata(metadata or {}), palette)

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
        """Make a rectangular puzzle from the clues of its rows and its columns.

        A clue is a list of runs. A run is a `Run`, or an int for a run of colour 1. A clue may be
        padded with zeros at either end, as in an array.

        >>> Puzzle.from_clues(rows=[[1, 1], [0, 2]], columns=[[2], [1], [1]])
        <Puzzle on Rectangle(width=3, height=2)>

        Args:
            rows: The clue of each row, from the top. Its runs go from left to right.
            columns: The clue of each column, from the left. Its runs go from top to bottom.
            givens: The colour of each cell to show from the start, with 0 for empty. None shows no
                cell.
            goal: The picture that the author meant, which must be a solution. None means unknown.
            metadata: Text about the puzzle, such as its `"title"` and `"author"`. None means no
                text.
            palette: The `#rrggbb` of each colour, starting with the background. None takes the
                goal's palette, or without a goal, the stock colours.

        Returns:
            A puzzle on a `Rectangle`, whose cells are `(row, column)`.

        Raises:
            InvalidPuzzleError: There is no row or no column, a clue is malformed or too long for
                its line, or the totals of the rows and the columns disagree. Or the goal
                contradicts the clues or the givens. Or a given colour, the metadata or the palette
                is malformed.
            UnknownCellError: A given cell is not on the board.
        """
        row_clues = [without_padding(clue) for clue in rows]
        column_clues = [without_padding(clue) for clue in columns]
        rectangle = Rectangle(width=len(column_clues), height=len(row_clues))
        clues = row_clues + column_clues
        return Puzzle(
            rectangle, clues, givens=givens, goal=goal, metadata=metadata, palette=palette
        )

    @classmethod
    def from_picture(
        cls: "type[Puzzle[Any]]",
        picture: Picture[D],
        *,
        givens: Mapping[D, int] | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> "Puzzle[D]":
        """Make the puzzle whose clues describe a picture. Other pictures may solve it too.

        >>> puzzle = Puzzle.from_picture(Picture.from_rows(["#.##"]), metadata={"title": "Dash"})
        >>> [run.length for run in puzzle.clues[0]]
        [1, 2]

        Args:
            picture: The picture to describe.
            givens: The colour of each cell to show from the start, with 0 for empty. None shows no
                cell.
            metadata: Text about the puzzle, such as its `"title"` and `"author"`. None means no
                text.

        Returns:
            A puzzle that has `picture` as its goal, and the picture's board and palette.

        Raises:
            InvalidPuzzleError: A given cell has another colour in the picture, or the metadata
                holds a key or a value that is not text.
            UnknownCellError: A given cell is not on the board.
        """
        expect(picture, Picture, "picture")
        return cls(
            picture.topology, picture._clues(), givens=givens, goal=picture, metadata=metadata
        )

    @staticmethod
    def _from_picture_unchecked(
        picture: Picture[C],
        deadline: Deadline,
        *,
        givens: Mapping[C, int] | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> "Puzzle[C]":
        """Do what `from_picture` does, under a deadline, for parts that are known to be right."""
        puzzle: Puzzle[C] = Puzzle.__new__(Puzzle)
        puzzle.__attrs_init__(
            board=picture._board,
            clues=picture._clues(deadline),
            givens=FrozenByCell(givens or {}),
            goal=picture,
            metadata=FrozenMap(metadata or {}),
            palette=picture.palette,
        )
        return puzzle

    @property
    def topology(self) -> LinedTopology[C]:
        """The board."""
        return self._board.lined_topology

    def replace(
        self,
        *,
        metadata: Mapping[str, str] | None = None,
        palette: Iterable[str] | None = None,
        givens: Mapping[C, int] | None = None,
    ) -> Self:
        """Return a copy of the puzzle with new metadata, a new palette or new givens.

        Each argument replaces the whole attribute. To change the title and keep the other credits,
        pass `metadata={**puzzle.metadata, "title": title}`.

        >>> puzzle = Puzzle.from_picture(Picture.from_rows(["#.", ".#"]))
        >>> puzzle.replace(metadata={"title": "Slope"}, givens={(0, 0): 1})
        <Puzzle 'Slope' on Rectangle(width=2, height=2)>
        >>> puzzle.replace(palette=["#ffffff", "#aa0000"]).goal.palette
        ('#ffffff', '#aa0000')

        Args:
            metadata: The new text about the puzzle, such as its `"title"`. None keeps the old
                metadata, and `{}` removes it.
            palette: The new `#rrggbb` of each colour, starting with the background. The goal gets
                this palette too. None keeps the old palette.
            givens: The colour of each cell to show from the start, with 0 for empty. None keeps the
                old givens, and `{}` removes them.

        Returns:
            A new puzzle with the same board, clues and goal.

        Raises:
            InvalidPuzzleError: The metadata holds a key or a value that is not text, the palette is
                malformed or too short, or a given colour is not in the palette or contradicts the
                goal.
            UnknownCellError: A given cell is not on the board.
        """
        expect(metadata, Mapping, "metadata", optional=True)
        expect(givens, Mapping, "givens", optional=True)
        copy = type(self).__new__(type(self))
        copy._assemble(
            self._board,
            self.clues,
            givens=self.givens if givens is None else givens,
            goal=self.goal,
            metadata=self.metadata if metadata is None else metadata,
            palette=self.palette if palette is None else palette,
        )
        return copy

    def _without_goal(self) -> Self:
        copy = type(self).__new__(type(self))
        copy.__attrs_init__(
            board=self._board,
            clues=self.clues,
            givens=self.givens,
            goal=None,
            metadata=self.metadata,
            palette=self.palette,
        )
        return copy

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
        return Puzzle._from_picture_unchecked(value, deadline)
    raise wrong_type(value, (Puzzle, Picture), name)


def _as_givens(board: Numbering[C], givens: Mapping[C, int]) -> Mapping[C, int]:
    """Return a frozen copy of a caller's colours by cell, in board order.

    Refuse a cell that is not on the board, and a colour that is not a whole number.
    """
    cells = map(board.cell, sorted(map(board.index, givens)))
    return FrozenByCell({cell: whole_number(givens[cell], "a given colour") for cell in cells})


def _as_metadata(metadata: Mapping[str, str]) -> Mapping[str, str]:
    """Return a frozen copy of a caller's metadata. Refuse a key or a value that is not text."""
    for key, value in metadata.items():
        if not isinstance(key, str) or not isinstance(value, str):
            raise InvalidPuzzleError(f"metadata maps text to text, not {key!r} to {value!r}")
    return FrozenMap(metadata)


def _highest_color(clues: Iterable[Clue], givens: Mapping[C, int]) -> int:
    return max([EMPTY, *colors_in(clues), *givens.values()])
