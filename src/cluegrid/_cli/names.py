"""What the programs call a minefield's cells and a nonogram's colours."""

from collections.abc import Callable, Sequence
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


def colors_by_number(palette: Sequence[str]) -> dict[int, str]:
    """Return names such as "colour-2", which suit a board that is printed with numbers."""
    return {color: f"colour-{color}" for color in range(1, len(palette))}
