"""What a minesweeper player sees."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, Self

import attrs

from cluegrid._core.cells import C, D, Pair
from cluegrid._core.checks import equal_rows, whole_number
from cluegrid._core.persistent import PersistentArray
from cluegrid._core.words import member_repr
from cluegrid.errors import InvalidPuzzleError
from cluegrid.topology import Rectangle, Topology
from cluegrid.topology._internal import BoardView, Numbering, numbering_of


class Cover(Enum):
    """What a cell shows when it shows no number. The value is its sign in text.

    Attributes:
        HIDDEN: It is neither revealed nor flagged.
        FLAG: The player takes it for a mine.
        MINE: It was revealed, and lost the game.
    """

    HIDDEN = "."
    FLAG = "F"
    MINE = "*"

    __repr__ = member_repr


# How a view stores a cell: one of the covers, or ZERO plus the number shown.
HIDDEN, FLAG, MINE, ZERO = range(4)
_COVERS = (Cover.HIDDEN, Cover.FLAG, Cover.MINE)

_SIGNS: dict[object, int] = {
    **{cover.value: code for code, cover in enumerate(_COVERS)},
    **{str(count): ZERO + count for count in range(9)},
}
_INTS: dict[object, int] = {
    **{-1 - code: code for code in range(ZERO)},
    **{count: ZERO + count for count in range(9)},
}


@attrs.frozen(repr=False)
class View(BoardView[C, int | Cover]):
    """A mapping from each cell to its number or its `Cover`. It knows nothing of the layout.

    A cell that is not on the board raises `UnknownCellError`.

    Take one from `Minefield.view`, or write one down:

    >>> view = View.from_rows(["1..", "12F"], mines=2)
    >>> view[1, 1], view[1, 2]
    (2, Cover.FLAG)

    Attributes:
        mines: How many mines the whole board holds.
    """

    mines: int

    @staticmethod
    def from_rows(rows: Iterable[str | Sequence[int]], *, mines: int) -> "View[Pair]":
        """Read a rectangle: `0` to `8`, `.` for hidden, `F` for a flag, `*` for a revealed mine.

        A row may also be a list or an array of the ints that `to_rows` gives.

        Raises:
            InvalidPuzzleError: The rows differ in length or hold another sign, or `mines` is
                negative or more than the cells.
        """
        grid = equal_rows(rows)
        board = numbering_of(Rectangle(width=len(grid[0]), height=len(grid)))
        codes = bytearray()
        for row, signs in enumerate(grid):
            try:
                codes.extend(map((_SIGNS if isinstance(signs, str) else _INTS).__getitem__, signs))
            except (KeyError, TypeError):  # a sign at a time is slower, but names the fault
                codes.extend(_read(sign, row) for sign in signs)
        return View(board, PersistentArray.of(bytes(codes)), _mine_count(mines, board))

    @classmethod
    def from_numbers(
        cls: "type[View[Any]]",
        topology: Topology[D],
        numbers: Mapping[D, int | Cover],
        *,
        mines: int,
    ) -> "View[D]":
        """Make a view in which the given cells show a number or a cover, and the rest are hidden.

        Whether any layout explains the numbers is not checked.

        Raises:
            UnknownCellError: A cell is not on the board.
            InvalidPuzzleError: A number is negative, or `mines` is more than the cells.
        """
        board = numbering_of(topology)
        board.check_neighbors()
        mines = _mine_count(mines, board)
        codes = {
            board.index(cell): _COVERS.index(shown)
            if isinstance(shown, Cover)
            else ZERO + whole_number(shown, f"the number on {cell!r}")
            for cell, shown in numbers.items()
        }
        return cls._untouched(board, mines)._updated(codes)

    def to_rows(self) -> list[list[int]]:
        """Return a grid's rows: each cell's number, or -1 if hidden, -2 for a flag, -3 for a mine.

        `numpy.asarray(view)` gives the same, and on any other board one row of all its cells.

        >>> View.from_rows(["1..", "12F"], mines=2).to_rows()
        [[1, -1, -1], [1, 2, -2]]

        Raises:
            InvalidPuzzleError: The board is no grid: a full rectangle of cells `(row, column)`.
        """
        if len(self._board.shape) != 2:
            raise InvalidPuzzleError(f"{self.topology!r} is no grid, so it has no rows")
        ints, (_, width) = self._as_ints(), self._board.shape
        return [list(ints[start : start + width]) for start in range(0, len(ints), width)]

    @classmethod
    def _untouched(cls, board: Numbering[C], mines: int) -> Self:
        return cls(board, PersistentArray.of(bytes([HIDDEN]) * board.size), mines)

    @staticmethod
    def _decoded(code: int) -> int | Cover:
        return _COVERS[code] if code < ZERO else code - ZERO

    @staticmethod
    def _as_int(code: int) -> int:
        return -1 - code if code < ZERO else code - ZERO

    def __repr__(self) -> str:
        return f"<View of {self.topology!r}, mines={self.mines}>"


def _mine_count(mines: int, board: Numbering[Any]) -> int:
    mines = whole_number(mines, "mines")
    if mines > board.size:
        raise InvalidPuzzleError(f"{mines} mines do not fit on {board.size} cells")
    return mines


def _read(sign: object, row: int) -> int:
    if isinstance(sign, str):
        shown, allowed = _SIGNS.get(sign), "0 to 8, '.', 'F' or '*'"
    else:
        shown, allowed = _INTS.get(sign) if isinstance(sign, Hashable) else None, "-3 to 8"
    if shown is None:
        raise InvalidPuzzleError(f"row {row + 1} holds {sign!r}; a cell is {allowed}")
    return shown
