"""A colour for each cell: what a nonogram hides."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from operator import attrgetter
from typing import Any, TypeGuard

import attrs

from cluegrid._core.cells import C, D, Pair
from cluegrid._core.checks import equal_rows, whole_number
from cluegrid._core.deadline import LINES_PER_CHECK, NEVER, Deadline
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._model.clue import EMPTY, Clue, clue_along, solves
from cluegrid.nonogram._model.palette import Palette, as_palette
from cluegrid.topology import LinedTopology, Rectangle
from cluegrid.topology._internal import CellMap, Numbering, numbering_of

_SIGNS = {".": EMPTY, "#": 1, "X": 1, **{str(color): color for color in range(10)}}


@attrs.frozen(repr=False)
class Picture(CellMap[C, int]):
    """A mapping from each cell to its colour: 0 is empty, and colours count from 1.

    Make one with `Picture.from_rows` or `Picture.from_cells`. A cell that is not on the board
    raises `UnknownCellError`.

    >>> picture = Picture.from_rows(["##.", ".#2"])
    >>> picture[1, 2]
    2
    >>> picture.to_rows()
    [[1, 1, 0], [0, 1, 2]]

    Attributes:
        palette: `#rrggbb` for each colour, with the background at 0. Equality ignores it.
    """

    _board: Numbering[C]
    _colors: tuple[int, ...]
    palette: Palette = attrs.field(eq=False)

    @staticmethod
    def from_rows(
        rows: Iterable[str | Sequence[int]], *, palette: Iterable[str] | None = None
    ) -> "Picture[Pair]":
        """Read a rectangle. In a string, `.` is empty, `#` or `X` is colour 1, a digit is itself.

        Raises:
            InvalidPuzzleError: The rows differ in length or hold something else, or the palette
                is malformed or too short.
        """
        grid = equal_rows(rows)
        board = numbering_of(Rectangle(width=len(grid[0]), height=len(grid)))
        colors = tuple(
            color for number, row in enumerate(grid, start=1) for color in _colors(row, number)
        )
        return Picture(board, colors, as_palette(palette, max(colors)))

    @classmethod
    def from_cells(
        cls: "type[Picture[Any]]",
        topology: LinedTopology[D],
        cells: Mapping[D, int] | Iterable[D],
        *,
        palette: Iterable[str] | None = None,
    ) -> "Picture[D]":
        """Fill `cells` with colour 1, or if it is a mapping, each with its colour.

        Raises:
            UnknownCellError: A cell is not on the board.
            InvalidPuzzleError: A colour is negative, the palette is malformed or too short, or
                the topology has no lines or breaks a law.
        """
        board = numbering_of(topology)
        board.check_lines()
        colors = [EMPTY] * board.size
        painted = cells.items() if isinstance(cells, Mapping) else ((cell, 1) for cell in cells)
        for cell, color in painted:
            colors[board.index(cell)] = _as_color(color, "a colour")
        return cls(board, tuple(colors), as_palette(palette, max(colors)))

    @property
    def topology(self) -> LinedTopology[C]:
        """The board."""
        return self._board.lined_topology

    def to_rows(self) -> list[list[int]]:
        """Return the colours along each line of the first axis. A hexagon's rows are ragged."""
        lines, colors = self._board.lines, self._colors
        rows = (line.cells for line in lines if line.axis == lines[0].axis)
        return [
            list(colors[row.start : row.stop]) if _is_stretch(row) else [colors[at] for at in row]
            for row in rows
        ]

    def _clues(self, deadline: Deadline = NEVER) -> tuple[Clue, ...]:
        cells = map(attrgetter("cells"), deadline.watching(self._board.lines, LINES_PER_CHECK))
        return tuple(map(clue_along, repeat(self._colors), cells))

    def _solves(self, clues: tuple[Clue, ...], deadline: Deadline = NEVER) -> bool:
        return solves(self._colors, deadline.watching(self._board.lines, LINES_PER_CHECK), clues)

    def _at(self, index: int) -> int:
        return self._colors[index]

    def _as_ints(self) -> Sequence[int]:
        return self._colors

    def _in_order(self) -> Iterator[int]:
        return iter(self._colors)

    def __repr__(self) -> str:
        return f"<Picture on {self.topology!r}>"


def _is_stretch(cells: Sequence[int]) -> TypeGuard[range]:
    return isinstance(cells, range) and cells.step == 1


def _as_color(value: object, name: str) -> int:
    """Return a cell's colour. In a picture, True and False mean filled and empty."""
    if isinstance(value, bool):
        return int(value)
    return whole_number(value, name)


def _colors(row: str | Sequence[int], number: int) -> list[int]:
    if not isinstance(row, str):
        name = f"a colour in row {number}"
        return [_as_color(color, name) for color in row]
    for sign in row:
        if sign not in _SIGNS:
            raise InvalidPuzzleError(f"row {number} holds {sign!r}; a cell is '.', '#' or a digit")
    return [_SIGNS[sign] for sign in row]
