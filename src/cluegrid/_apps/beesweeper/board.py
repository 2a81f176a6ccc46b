"""Beesweeper's board as text, and the names of its cells."""

from itertools import groupby
from string import ascii_uppercase
from typing import TypeAlias

from cluegrid import Minefield
from cluegrid.minesweeper import Cover

Cell: TypeAlias = tuple[int, int]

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


def drawn(field: Minefield[Cell]) -> str:
    rows = []
    for _, cells in groupby(field.view.items(), key=lambda item: item[0][0]):
        ((_, indent), first), *others = cells
        rows.append([""] * indent + [_SIGNS[first], *(_SIGNS[shown] for _, shown in others)])
    labels = [column_label(column) for column in range(max(map(len, rows)))]
    margin, width = max(3, len(str(len(rows)))), len(labels[-1]) + 1
    lines = [
        str(number or "").rjust(margin) + "".join([sign.rjust(width) for sign in signs])
        for number, signs in enumerate([labels, *rows])
    ]
    return "\n".join([*lines, f"Flowers left: {field.flags_left}"])
