"""Topologies: which cells a board has, and how they relate."""

from cluegrid.topology._graph import Graph
from cluegrid.topology._hexagon import Hexagon
from cluegrid.topology._honeycomb import Honeycomb
from cluegrid.topology._masked import Masked
from cluegrid.topology._protocols import DrawableTopology, Line, LinedTopology, Topology
from cluegrid.topology._rectangle import Rectangle, Torus

__all__ = [
    "DrawableTopology",
    "Graph",
    "Hexagon",
    "Honeycomb",
    "Line",
    "LinedTopology",
    "Masked",
    "Rectangle",
    "Topology",
    "Torus",
]
