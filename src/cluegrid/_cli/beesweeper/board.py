"""Beesweeper's board as text, and the names of its cells, such as `B 3`.

A cell's position is the row and the column in which it is printed, both from 0. On a rectangle or a
honeycomb, the position is the cell itself. A hexagon's cells are printed in every other column, and
each row is shifted by one column from the row above.
"""

from collections import defaultdict
from collections.abc import Mapping
from string import ascii_uppercase

from cluegrid import Hexagon, Minefield, Topology, UnknownCellError
from cluegrid._cli.arguments import Cell
from cluegrid.minesweeper import Cover

_LETTER_COUNT = len(ascii_uppercase)
_LEAST_ROW_LABEL_WIDTH = 3
_HIDDEN_SIGN = "*"
_SIGNS: dict[int | Cover, str] = {
    Cover.HIDDEN: _HIDDEN_SIGN,
    Cover.FLAG: "F",
    Cover.MINE: "B",
    **{number: str(number) for number in range(9)},
}


def column_label(column: int) -> str:
    """Name a column as a spreadsheet does: 0 is A, and 26 is AA."""
    label = ""
    while column >= 0:
        column, letter = divmod(column, _LETTER_COUNT)
        label = ascii_uppercase[letter] + label
        column -= 1
    return label


def column_of_label(label: str) -> int:
    """Return the column that some letters name: A is 0, and AA is 26."""
    number = 0
    for letter in label.upper():
        number = number * _LETTER_COUNT + ascii_uppercase.index(letter) + 1
    return number - 1


def position_of(board: Topology[Cell], cell: Cell) -> tuple[int, int]:
    if not isinstance(board, Hexagon):
        return cell
    q, r = cell  # the hexagon's axial coordinates
    row = r + board.radius
    column = 2 * (q + board.radius) + r
    return row, column


def cell_at(board: Topology[Cell], row: int, column: int) -> Cell:
    """Return the cell that is printed at a row and a column, both from 0. It may be off the board.

    Raise `UnknownCellError` for a column between two cells of a hexagon.
    """
    if not isinstance(board, Hexagon):
        return row, column
    r = row - board.radius
    is_between_cells = (column - r) % 2 == 1
    if is_between_cells:
        raise UnknownCellError((row, column))
    q = (column - r) // 2 - board.radius
    return q, r


def cell_name(board: Topology[Cell], cell: Cell) -> str:
    row, column = position_of(board, cell)
    return f"{column_label(column)} {row + 1}"


def draw(field: Minefield[Cell], notes: Mapping[Cell, str] | None = None) -> str:
    """Return the board as text, with its labels and the number of flowers (flags) left.

    A cell's text in `notes` replaces the sign of a hidden cell, and follows any other sign.
    """
    rows = _rows_of_signs(field, notes or {})
    column_count = max(len(signs) for signs in rows)
    column_labels = [column_label(column) for column in range(column_count)]
    longest_sign = max(max(map(len, signs)) for signs in [column_labels, *rows])
    row_label_width = max(_LEAST_ROW_LABEL_WIDTH, len(str(len(rows))))

    def format_line(row_label: str, signs: list[str]) -> str:
        cells = [sign.rjust(longest_sign + 1) for sign in signs]
        return row_label.rjust(row_label_width) + "".join(cells)

    lines = [format_line("", column_labels)]
    for number, signs in enumerate(rows, start=1):
        lines.append(format_line(str(number), signs))
    lines.append(f"Flowers left: {field.flags_left}")
    return "\n".join(lines)


def _rows_of_signs(field: Minefield[Cell], notes: Mapping[Cell, str]) -> list[list[str]]:
    """Return the text to print in each row and column, with "" in a gap before or between cells.

    A cell's text in `notes` replaces the sign of a hidden cell, and follows any other sign.
    """
    board = field.topology
    rows: dict[int, list[str]] = defaultdict(list)
    for cell, shown in field.view.items():
        sign = _SIGNS[shown]
        if notes and cell in notes:
            sign = notes[cell] if sign == _HIDDEN_SIGN else sign + notes[cell]
        row, column = position_of(board, cell)
        signs = rows[row]
        while len(signs) < column:
            signs.append("")
        signs.append(sign)
    return list(rows.values())
