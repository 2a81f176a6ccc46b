"""Tells a loaded Hypothesis which types `cluegrid.strategies` can draw."""

import sys
from typing import Any, get_origin

from cluegrid import minesweeper, nonogram, topology

_TYPES = (
    topology.Topology,
    topology.LinedTopology,
    topology.DrawableTopology,
    topology.Rectangle,
    topology.Hexagon,
    topology.Honeycomb,
    topology.Torus,
    topology.Masked,
    topology.Graph,
    minesweeper.Minefield,
    minesweeper.View,
    nonogram.Picture,
    nonogram.Puzzle,
    nonogram.Nonogram,
    nonogram.View,
    nonogram.Worksheet,
)


def register_types() -> None:
    """Register our types with Hypothesis, if the program has imported it."""
    strategies = sys.modules.get("hypothesis.strategies")
    if strategies is not None:
        for kind in _TYPES:
            strategies.register_type_strategy(kind, _resolve)


def _resolve(wanted: Any) -> Any:
    # Hypothesis also asks when a base class is wanted. A test of any Mapping must get no Picture.
    if (get_origin(wanted) or wanted) not in _TYPES:
        return NotImplemented
    # The import is late, since this module may be loaded while Hypothesis itself is loading.
    from cluegrid.strategies._internal import from_type

    return from_type(wanted)
