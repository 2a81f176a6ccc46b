"""Minesweeper and nonograms on any topology."""

from cluegrid import _plugin
from cluegrid._core.status import Status
from cluegrid.errors import (
    BudgetExceededError,
    FormatError,
    IllegalMoveError,
    InvalidPuzzleError,
    PuzzleError,
    UnknownCellError,
    WrongKindError,
)
from cluegrid.history import History
from cluegrid.minesweeper import Minefield, Rules
from cluegrid.nonogram import Nonogram, Picture, Puzzle
from cluegrid.topology import (
    DrawableTopology,
    Graph,
    Hexagon,
    Honeycomb,
    LinedTopology,
    Masked,
    Rectangle,
    Topology,
    Torus,
)

__version__ = "0.4.0"

__all__ = [
    "BudgetExceededError",
    "DrawableTopology",
    "FormatError",
    "Graph",
    "Hexagon",
    "History",
    "Honeycomb",
    "IllegalMoveError",
    "InvalidPuzzleError",
    "LinedTopology",
    "Masked",
    "Minefield",
    "Nonogram",
    "Picture",
    "Puzzle",
    "PuzzleError",
    "Rectangle",
    "Rules",
    "Status",
    "Topology",
    "Torus",
    "UnknownCellError",
    "WrongKindError",
]

_plugin.register_types()
