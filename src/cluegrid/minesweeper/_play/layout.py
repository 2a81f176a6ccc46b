"""Laying the mines: at random, on given cells, or as typed rows show them.

A *layout* is a byte for each cell, in board order: 1 for a mine, and 0 for a safe cell.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from cluegrid._core.cells import Pair
from cluegrid._core.deadline import NEVER, Deadline
from cluegrid._core.random import scatter
from cluegrid.errors import InvalidPuzzleError
from cluegrid.topology import Rectangle
from cluegrid.topology._internal import Numbering


def count_mines(layout: Sequence[int], cells: Iterable[int]) -> int:
    """Return how many of the cells hold a mine."""
    # For the few neighbours of a cell, a loop is faster than `sum`.
    mines = 0
    for cell in cells:
        mines += layout[cell]
    return mines


def random_layout(
    board: Numbering[Any], mines: int, safe: Iterable[int], rng: Random, deadline: Deadline = NEVER
) -> bytes:
    """Draw a layout, as a byte for each cell, uniformly from those with no mine on `safe`.

    Raise `InvalidPuzzleError` if the mines do not fit, or leave no cell free.
    """
    safe = sorted(set(safe))
    check_room(board, mines, safe_count=len(safe))
    # The mines are drawn for the other cells alone. That layout is then cut where each safe cell
    # belongs, and the pieces are joined with a 0.
    other_cells = scatter(mines, board.size - len(safe), rng, deadline)
    pieces = []
    start = 0
    for safe_cells_before, index in enumerate(safe):
        stop = index - safe_cells_before
        pieces.append(other_cells[start:stop])
        start = stop
    pieces.append(other_cells[start:])
    return b"\0".join(pieces)


def chosen_layout(board: Numbering[Any], mines: Iterable[int]) -> bytes:
    """Return the layout with mines on just these cells. Refuse one that leaves no cell free."""
    layout = bytearray(board.size)
    for index in mines:
        layout[index] = 1
    check_room(board, layout.count(1))
    return bytes(layout)


def parse_mines(rows: Sequence[str], board: Rectangle) -> set[Pair]:
    """Return the cells that hold `*` in typed rows.

    Raise `InvalidPuzzleError` if any other cell holds anything but `.`, a space or its true number.
    """
    signs = {}
    for row, row_signs in enumerate(rows):
        for column, sign in enumerate(row_signs):
            signs[row, column] = sign
    mines = {cell for cell, sign in signs.items() if sign == "*"}
    for (row, column), sign in signs.items():
        if sign in ("*", ".", " "):
            continue
        number = len(mines.intersection(board.neighbors((row, column))))
        if sign != str(number):
            raise InvalidPuzzleError(
                f"row {row + 1}, column {column + 1} holds {sign!r}; a mine is '*', and a safe "
                f"cell is '.' or its number, which here is {number}"
            )
    return mines


def check_room(board: Numbering[Any], mines: int, *, safe_count: int = 0) -> None:
    """Raise `InvalidPuzzleError` unless the mines leave `safe_count` cells free, and at least 1."""
    free = max(safe_count, 1)  # with no free cell there is no game
    if mines > board.size - free:
        raise InvalidPuzzleError(
            f"too many mines: {mines} on {board.size} cells, of which {free} must stay free"
        )
