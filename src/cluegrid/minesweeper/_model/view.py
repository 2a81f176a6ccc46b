"""What a minesweeper player sees.

A view stores each cell as a *code*: a small integer that stands for a `Cover` or for a number.
"""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, Self

import attrs

from cluegrid._core.cells import C, D, Pair
from cluegrid._core.checks import as_integer, equal_rows, whole_number
from cluegrid._core.persistent import PersistentArray
from cluegrid._core.words import member_repr
from cluegrid.errors import InvalidPuzzleError
from cluegrid.topology import Rectangle, Topology
from cluegrid.topology._internal import BoardView, Numbering, numbering_of


class Cover(Enum):
    """What a cell shows when it shows no number. A member's value is its sign in text.

    Attributes:
        HIDDEN: The cell is neither revealed nor flagged.
        FLAG: The player has flagged the cell as a mine, rightly or wrongly.
        MINE: The cell is a mine that was revealed, which lost the game.
    """

    HIDDEN = "."
    FLAG = "F"
    MINE = "*"

    __repr__ = member_repr


# The codes. The kernel has the same constants.
HIDDEN = 0
FLAG = 1
MINE = 2
ZERO = 3  # a cell that shows the number n has the code ZERO + n

_COVERS = (Cover.HIDDEN, Cover.FLAG, Cover.MINE)  # indexed by code

_NUMBERS_ON_A_RECTANGLE = range(9)
# The code of each sign and each integer that `View.from_rows` accepts for a cell.
_CODE_BY_ENTRY: dict[object, int] = {
    Cover.HIDDEN.value: HIDDEN,
    Cover.FLAG.value: FLAG,
    Cover.MINE.value: MINE,
    **{str(number): ZERO + number for number in _NUMBERS_ON_A_RECTANGLE},
    -1: HIDDEN,
    -2: FLAG,
    -3: MINE,
    **{number: ZERO + number for number in _NUMBERS_ON_A_RECTANGLE},
}


@attrs.frozen(repr=False)
class View(BoardView[C, int | Cover]):
    """What a player sees: a read-only mapping from each cell to its number or its `Cover`.

    A view does not know where the mines are. Take one from `Minefield.view`, or write one down with
    `View.from_rows` or `View.from_numbers`. Looking up a cell that is not on the board raises
    `UnknownCellError`.

    >>> view = View.from_rows(["1..", "12F"], mines=2)
    >>> view[1, 1], view[1, 2]
    (2, Cover.FLAG)

    Attributes:
        mines: The number of mines on the whole board.
    """

    mines: int

    @staticmethod
    def from_rows(rows: Iterable[str | Sequence[int]], *, mines: int) -> "View[Pair]":
        """Make a view of a rectangular board from its rows.

        This does not check that some layout of the mines explains the numbers.

        >>> View.from_rows(["1.F"], mines=2) == View.from_rows([[1, -1, -2]], mines=2)
        True

        Args:
            rows: The rows, from the top. In a string, a cell is a digit from `0` to `8`, `.` if it
                is hidden, `F` for a flag, or `*` for a revealed mine. A row may also be a list or
                an array of the integers that `to_rows` returns.
            mines: The number of mines on the whole board.

        Returns:
            A view on a `Rectangle`, whose cells are `(row, column)`.

        Raises:
            InvalidPuzzleError: There are no cells, the rows differ in length, or a row holds any
                other value. Or `mines` is not an integer from 0 to the number of cells.
        """
        grid = equal_rows(rows)
        board = numbering_of(Rectangle(width=len(grid[0]), height=len(grid)))
        return View(board, PersistentArray.of(_parse_rows(grid)), _mine_total(mines, board))

    @classmethod
    def from_numbers(
        cls: "type[View[Any]]",
        topology: Topology[D],
        numbers: Mapping[D, int | Cover],
        *,
        mines: int,
    ) -> "View[D]":
        """Make a view of any board from the cells that are not hidden.

        This does not check that some layout of the mines explains the numbers.

        >>> from cluegrid import Hexagon
        >>> view = View.from_numbers(Hexagon(1), {(0, 0): 2, (0, 1): Cover.FLAG}, mines=2)
        >>> view[0, 0], view[1, 0]
        (2, Cover.HIDDEN)

        Args:
            topology: The board.
            numbers: The number or the `Cover` that each cell shows. A cell that is left out is
                hidden.
            mines: The number of mines on the whole board.

        Returns:
            The view.

        Raises:
            UnknownCellError: A key of `numbers` is not on the board.
            InvalidPuzzleError: A number is negative or no integer, `mines` is not an integer from 0
                to the number of cells, or the board breaks the rules of `Topology`.
        """
        board = numbering_of(topology)
        board.check_neighbors()
        mines = _mine_total(mines, board)
        codes = {}
        for cell, shown in numbers.items():
            index = board.index(cell)
            if isinstance(shown, Cover):
                codes[index] = _COVERS.index(shown)
            else:
                codes[index] = ZERO + whole_number(shown, f"the number on {cell!r}")
        return cls._all_hidden(board, mines)._updated(codes)

    def to_rows(self) -> list[list[int]]:
        """Return the view of a rectangular board as rows of integers.

        `numpy.asarray(view)` gives the same rows. It also takes a view of any other board, and then
        gives one row of all the cells.

        >>> View.from_rows(["1..", "12F"], mines=2).to_rows()
        [[1, -1, -1], [1, 2, -2]]

        Returns:
            The rows, from the top. A cell is the number that it shows, -1 if it is hidden, -2 for a
            flag, or -3 for a revealed mine.

        Raises:
            InvalidPuzzleError: The board is not a full rectangle of cells `(row, column)`.
        """
        if len(self._board.shape) != 2:
            raise InvalidPuzzleError(f"{self.topology!r} is no grid, so it has no rows")
        _, width = self._board.shape
        cells = self._as_ints()
        return [list(cells[start : start + width]) for start in range(0, len(cells), width)]

    @classmethod
    def _all_hidden(cls, board: Numbering[C], mines: int) -> Self:
        return cls(board, PersistentArray.of(bytes([HIDDEN]) * board.size), mines)

    @staticmethod
    def _decoded(code: int) -> int | Cover:
        return _COVERS[code] if code < ZERO else code - ZERO

    @staticmethod
    def _as_int(code: int) -> int:
        # HIDDEN, FLAG and MINE become -1, -2 and -3.
        return -1 - code if code < ZERO else code - ZERO

    def __repr__(self) -> str:
        return f"<View of {self.topology!r}, mines={self.mines}>"


def _mine_total(mines: int, board: Numbering[Any]) -> int:
    """Return the argument `mines` as a plain int, after checking that the mines fit the board."""
    mines = whole_number(mines, "mines")
    if mines > board.size:
        raise InvalidPuzzleError(f"{mines} mines do not fit on {board.size} cells")
    return mines


def _parse_rows(rows: Iterable[Sequence[object]]) -> bytes:
    """Return a code for each cell of `View.from_rows`, or raise `InvalidPuzzleError`."""
    codes = bytearray()
    for row_number, row in enumerate(rows, start=1):
        # Looking a whole row up with `map` is much faster than calling `_parse_entry` for each
        # cell. But a look-up would take True and 1.0 for 1, so it serves only for text and ints.
        if isinstance(row, str) or set(map(type, row)) == {int}:
            try:
                codes.extend(map(_CODE_BY_ENTRY.__getitem__, row))
                continue
            except KeyError:
                pass  # `_parse_entry` names the fault
        codes.extend(_parse_entry(entry, row_number) for entry in row)
    return bytes(codes)


def _parse_entry(entry: object, row_number: int) -> int:
    """Return a view's code for one sign or integer. Any other entry is an `InvalidPuzzleError`."""
    if isinstance(entry, str):
        code = _CODE_BY_ENTRY.get(entry)
        allowed = "0 to 8, '.', 'F' or '*'"
    else:
        code = _CODE_BY_ENTRY.get(as_integer(entry))
        allowed = "-3 to 8, as an integer"
    if code is None:
        raise InvalidPuzzleError(f"row {row_number} holds {entry!r}; a cell is {allowed}")
    return code
