"""The private door of `topology`: what the other packages use beyond its public names.

A caller's cell is any hashable value. Inside the library it is an *index*, its place in
`topology.cells()`, so that a board's state fits in flat arrays. A `Numbering` translates both ways.
"""

from cluegrid.topology._internal.cell_map import BoardView, CellMap, Drawn
from cluegrid.topology._internal.numbering import (
    NumberedLine,
    Numbering,
    Offsets,
    Table,
    board_of,
    expect_topology,
    numbering_of,
)

__all__ = [
    "BoardView",
    "CellMap",
    "Drawn",
    "NumberedLine",
    "Numbering",
    "Offsets",
    "Table",
    "board_of",
    "expect_topology",
    "numbering_of",
]
