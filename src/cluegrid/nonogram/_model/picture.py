"""A picture: a colour for each cell, which is what a nonogram hides."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from cluegrid._core.cells import C, D, Pair
from cluegrid._core.checks import equal_rows, whole_number
from cluegrid._core.deadline import LINES_PER_CHECK, NEVER, Deadline
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._model.clue import EMPTY, Clue, clue_along, solves
from cluegrid.nonogram._model.palette import Palette, as_palette
from cluegrid.topology import LinedTopology, Rectangle
from cluegrid.topology._internal import CellMap, Numbering, numbering_of

_COLOR_OF_SIGN = {".": EMPTY, "#": 1, "X": 1} | {str(digit): digit for digit in range(10)}


@attrs.frozen(repr=False)
class Picture(CellMap[C, int]):
    """An immutable mapping from each cell to its colour: 0 is empty, and colours count from 1.

    Make a picture with `Picture.from_rows` or `Picture.from_cells`. Looking up a cell that is not
    on the board raises `UnknownCellError`.

    >>> picture = Picture.from_rows(["##.", ".#2"])
    >>> picture[1, 2]
    2
    >>> picture.to_rows()
    [[1, 1, 0], [0, 1, 2]]

    Attributes:
        palette: The `#rrggbb` of each colour, with the background at 0. Pictures that differ only
            in their palettes are equal.
    """

    _board: Numbering[C]
    _colors: tuple[int, ...]
    palette: Palette = attrs.field(eq=False)

    @staticmethod
    def from_rows(
        rows: Iterable[str | Sequence[int]], *, palette: Iterable[str] | None = None
    ) -> "Picture[Pair]":
        """Make a rectangular picture from its rows.

        >>> Picture.from_rows(["#.", ".2"]) == Picture.from_rows([[1, 0], [0, 2]])
        True

        Args:
            rows: The rows from the top, or a 2D NumPy array. In a string, `.` is empty, `#` or `X`
                is colour 1, and a digit is that colour. A list holds colours, and True and False
                count as 1 and 0.
            palette: The `#rrggbb` of each colour, starting with the background. None gives white,
                black, and then stock colours.

        Returns:
            A picture on a `Rectangle`, whose cells are `(row, column)`.

        Raises:
            InvalidPuzzleError: There are no cells, the rows differ in length, a cell is neither a
                known sign nor an integer from 0 to 65,535, or the palette is malformed or too
                short.
        """
        grid = equal_rows(rows)
        board = numbering_of(Rectangle(width=len(grid[0]), height=len(grid)))
        colors = []
        for row_number, row in enumerate(grid, start=1):
            colors += _parse_row(row, row_number)
        return Picture(board, tuple(colors), as_palette(palette, max(colors)))

    @classmethod
    def from_cells(
        cls: "type[Picture[Any]]",
        topology: LinedTopology[D],
        cells: Mapping[D, int] | Iterable[D],
        *,
        palette: Iterable[str] | None = None,
    ) -> "Picture[D]":
        """Make a picture on any board from its filled cells. All other cells are empty.

        >>> Picture.from_cells(Rectangle(width=3, height=1), [(0, 0), (0, 2)]).to_rows()
        [[1, 0, 1]]
        >>> Picture.from_cells(Rectangle(width=3, height=1), {(0, 1): 2}).to_rows()
        [[0, 2, 0]]

        Args:
            topology: The board, which must have lines.
            cells: The cells to fill with colour 1, or a mapping from cells to their colours. True
                and False count as colours 1 and 0.
            palette: The `#rrggbb` of each colour, starting with the background. None gives white,
                black, and then stock colours.

        Returns:
            A picture on `topology`.

        Raises:
            UnknownCellError: A cell is not on the board.
            InvalidPuzzleError: A colour is not an integer from 0 to 65,535, the palette is
                malformed or too short, or the topology has no lines or breaks the rules of
                `LinedTopology`.
        """
        board = numbering_of(topology)
        board.check_lines()
        colors = [EMPTY] * board.size
        if isinstance(cells, Mapping):
            for cell, color in cells.items():
                colors[board.index(cell)] = _as_color(color, "a colour")
        else:
            for index in board.indices(cells, "cells"):
                colors[index] = 1
        return cls(board, tuple(colors), as_palette(palette, max(colors)))

    @property
    def topology(self) -> LinedTopology[C]:
        """The board."""
        return self._board.lined_topology

    def to_rows(self) -> list[list[int]]:
        """Return the picture's colours, row by row.

        >>> Picture.from_rows(["#.", ".2"]).to_rows()
        [[1, 0], [0, 2]]

        Returns:
            A list of colours for each line of the board's first axis, which on the built-in boards
            is the rows. A hexagon's rows differ in length.
        """
        lines = self._board.lines
        first_axis = lines[0].axis
        return [self._colors_along(line.cells) for line in lines if line.axis == first_axis]

    def _colors_along(self, cells: Sequence[int]) -> list[int]:
        colors = self._colors
        if isinstance(cells, range) and cells.step == 1:  # a slice is much quicker
            return list(colors[cells.start : cells.stop])
        return [colors[cell] for cell in cells]

    def _clues(self, deadline: Deadline = NEVER) -> tuple[Clue, ...]:
        """Return the clue of each line."""
        self._board.check_lines(deadline)  # an unpickled picture has yet to number its lines
        lines = deadline.watching(self._board.lines, LINES_PER_CHECK)
        return tuple([clue_along(self._colors, line.cells) for line in lines])

    def _solves(self, clues: tuple[Clue, ...], deadline: Deadline = NEVER) -> bool:
        """Return whether the picture's lines have exactly these clues, in order."""
        lines = deadline.watching(self._board.lines, LINES_PER_CHECK)
        return solves(self._colors, lines, clues)

    def _at(self, index: int) -> int:
        return self._colors[index]

    def _as_ints(self) -> Sequence[int]:
        return self._colors

    def _in_order(self) -> Iterator[int]:
        return iter(self._colors)

    def __repr__(self) -> str:
        return f"<Picture on {self.topology!r}>"


def _as_color(value: object, name: str) -> int:
    """Return a cell's colour as an int, with True and False as 1 and 0.

    Any value but those or a whole number raises `InvalidPuzzleError`, which calls it `name`.
    """
    if hasattr(value, "tolist"):  # NumPy's bool is not Python's bool until converted
        value = value.tolist()
    if isinstance(value, bool):
        return int(value)
    return whole_number(value, name)


def _parse_row(row: str | Sequence[int], row_number: int) -> list[int]:
    """Return the colours of a row of text or a list. A bad cell raises `InvalidPuzzleError`."""
    if not isinstance(row, str):
        name = f"a colour in row {row_number}"
        return [_as_color(color, name) for color in row]
    for sign in row:
        if sign not in _COLOR_OF_SIGN:
            raise InvalidPuzzleError(
                f"row {row_number} holds {sign!r}; a cell is '.', '#' or a digit"
            )
    return [_COLOR_OF_SIGN[sign] for sign in row]
