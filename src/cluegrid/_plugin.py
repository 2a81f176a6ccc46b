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
    if strategies := sys.modules.get("hypothesis.strategies"):
        for kind in _TYPES:
            strategies.register_type_strategy(kind, _resolve)


def _resolve(wanted: Any) -> Any:
    # Hypothesis also asks on behalf of base classes, and whoever wants a Mapping wants no Picture.
    if (get_origin(wanted) or wanted) not in _TYPES:
        return NotImplemented
    from cluegrid.strategies._internal import from_type  # late: this may be importing Hypothesis

    return from_type(wanted)
