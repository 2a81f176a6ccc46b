"""The built-in topologies in a save, and the checks that reading a save relies on."""

from collections.abc import Hashable
from typing import Any, TypeVar

from cluegrid.errors import FormatError
from cluegrid.topology import Graph, Hexagon, Honeycomb, Masked, Rectangle, Topology, Torus
from cluegrid.topology._internal import numbering_of

T = TypeVar("T")

_SHAPES: dict[str, tuple[type[Rectangle | Torus | Hexagon | Honeycomb], tuple[str, ...]]] = {
    "rectangle": (Rectangle, ("width", "height")),
    "torus": (Torus, ("width", "height")),
    "hexagon": (Hexagon, ("radius",)),
    "honeycomb": (Honeycomb, ("rows",)),
}
_MOST_CELLS = 2**32


def field(record: object, name: str, kind: type[T]) -> T:
    value = record.get(name) if isinstance(record, dict) else None
    if type(value) is not kind:
        raise FormatError(f"the save is damaged: {name!r} is missing or of the wrong type")
    return value


def numbers_below(limit: int, values: object, name: str) -> list[int]:
    if type(values) is not list or not all(type(n) is int and 0 <= n < limit for n in values):
        raise FormatError(f"the save is damaged: {name!r} holds something out of range")
    return values


def topology_record(topology: Topology[Any]) -> dict[str, Any]:
    for name, (shape, sizes) in _SHAPES.items():
        if type(topology) is shape:
            return {"shape": name, **{size: getattr(topology, size) for size in sizes}}
    if type(topology) is Masked:
        base = topology_record(topology.base)
        kept = list(map(numbering_of(topology.base).index, topology.cells()))
        return {"shape": "masked", "base": base, "kept": kept}
    if type(topology) is Graph:
        board = numbering_of(topology)
        return {
            "shape": "graph",
            "cells": [_cell_record(cell) for cell in topology.cells()],
            "neighbors": [board.neighbors(number) for number in range(board.size)],
        }
    raise FormatError(f"only the built-in topologies can be saved, not {type(topology).__name__}")


def topology_from(record: object) -> Topology[Any]:
    name = field(record, "shape", str)
    if name == "masked":
        board = numbering_of(topology_from(field(record, "base", dict)))
        kept = numbers_below(board.size, field(record, "kept", list), "kept")
        return Masked(board.topology, map(board.cell, kept))
    if name == "graph":
        cells = [_cell_from(cell) for cell in field(record, "cells", list)]
        around = [
            numbers_below(len(cells), n, "neighbors") for n in field(record, "neighbors", list)
        ]
        if not len(around) == len(cells) == len(set(cells)):
            raise FormatError("the save is damaged: the graph's cells and neighbours do not match")
        return Graph(
            {cell: [cells[n] for n in near] for cell, near in zip(cells, around, strict=True)}
        )
    if name not in _SHAPES:
        raise FormatError(f"the save is damaged: there is no shape {name[:40]!r}")
    shape, sizes = _SHAPES[name]
    topology = shape(**{size: field(record, size, int) for size in sizes})
    if topology.cell_count > _MOST_CELLS:
        raise FormatError("the save is damaged: its board is impossibly large")
    return topology


def _cell_record(cell: object) -> object:
    if type(cell) is tuple:
        return [_cell_record(part) for part in cell]
    if cell is None or type(cell) in (str, int, float, bool):
        return cell
    raise FormatError(f"a saved cell is text, a number or a tuple of them, not {cell!r}")


def _cell_from(record: object) -> Hashable:
    if isinstance(record, dict):
        raise FormatError("the save is damaged: a cell is no text, number or tuple")
    return tuple(map(_cell_from, record)) if isinstance(record, list) else record
