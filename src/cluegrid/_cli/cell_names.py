"""How the commands name the cells of a minesweeper board."""

from collections.abc import Callable
from typing import Any

from cluegrid import Rectangle, Torus
from cluegrid._cli.arguments import Cell
from cluegrid.topology import Topology


def row_and_column(cell: Cell) -> str:
    """Name a cell by its row and its column, both counted from 1."""
    row, column = cell
    return f"row {row + 1}, column {column + 1}"


def has_rows_and_columns(topology: Topology[Any]) -> bool:
    return isinstance(topology, Rectangle | Torus)


def cell_namer(topology: Topology[Any]) -> Callable[[Any], str]:
    """Return the function that names a board's cells: by row and column, or else by coordinates."""
    return row_and_column if has_rows_and_columns(topology) else str
