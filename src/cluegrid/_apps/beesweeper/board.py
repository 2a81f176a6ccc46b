"""Beesweeper's board as text, and the names of its cells."""

from collections import defaultdict
from collections.abc import Mapping
from string import ascii_uppercase

from cluegrid import Hexagon, Minefield, Topology, UnknownCellError
from cluegrid._apps._options import Cell
from cluegrid.minesweeper import Cover

_SIGNS: dict[int | Cover, str] = {
    Cover.HIDDEN: "*",
    Cover.FLAG: "F",
    Cover.MINE: "B",
    **{count: str(count) for count in range(9)},
}


def column_label(column: int) -> str:
    """Name a column as a spreadsheet does: 0 is A, and 26 is AA."""
    label = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        label = ascii_uppercase[letter] + label
        column -= 1
    return label


def column_number(label: str) -> int:
    number = 0
    for letter in label.upper():
        number = number * 26 + ascii_uppercase.index(letter) + 1
    return number - 1


def place_of(board: Topology[Cell], cell: Cell) -> Cell:
    """Return the row and column in which a cell is printed. A hexagon's cells skip columns."""
    if isinstance(board, Hexagon):
        q, r = cell
        return r + board.radius, 2 * (q + board.radius) + r
    return cell


def cell_at(board: Topology[Cell], row: int, column: int) -> Cell:
    if isinstance(board, Hexagon):
        r = row - board.radius
        q, between_cells = divmod(column - r, 2)
        if between_cells:
            raise UnknownCellError((row, column))
        return q - board.radius, r
    return row, column


def name_of(board: Topology[Cell], cell: Cell) -> str:
    row, column = place_of(board, cell)
    return f"{column_label(column)} {row + 1}"


def drawn(field: Minefield[Cell], notes: Mapping[Cell, str] | None = None) -> str:
    """Draw the board, with any notes in place of the cloaks, and after the flowers."""
    board, rows = field.topology, defaultdict[int, list[str]](list)
    for cell, shown in field.view.items():
        row, column = place_of(board, cell)
        signs, sign = rows[row], _SIGNS[shown]
        if len(signs) < column:
            signs += [""] * (column - len(signs))
        signs.append(sign.strip("*") + notes[cell] if notes and cell in notes else sign)
    labels = [column_label(column) for column in range(max(map(len, rows.values())))]
    table = [labels, *rows.values()]
    margin, width = max(3, len(str(len(rows)))), 1 + max(max(map(len, row)) for row in table)
    lines = [
        str(number or "").rjust(margin) + "".join([sign.rjust(width) for sign in signs])
        for number, signs in enumerate(table)
    ]
    return "\n".join([*lines, f"Flowers left: {field.flags_left}"])
