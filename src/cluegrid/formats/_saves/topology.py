"""The record of a board. A built-in board is saved in full, and any other by its fingerprint."""

from collections.abc import Hashable
from typing import Any

from cluegrid.errors import FormatError, InvalidPuzzleError
from cluegrid.formats._limits import Limits, check_limit, check_side
from cluegrid.formats._saves.fingerprint import fingerprint
from cluegrid.formats._saves.record import LoadOptions, Record, damaged, field, numbers_below
from cluegrid.topology import Graph, Hexagon, Honeycomb, Masked, Rectangle, Topology, Torus
from cluegrid.topology._internal import Numbering, numbering_of

OWN_SHAPE = "own"  # the "shape" in the record of a user's own board

# For each regular shape's name in a record: its class, and the arguments that give its size.
_SHAPES: dict[str, tuple[type[Rectangle | Torus | Hexagon | Honeycomb], tuple[str, ...]]] = {
    "rectangle": (Rectangle, ("width", "height")),
    "torus": (Torus, ("width", "height")),
    "hexagon": (Hexagon, ("radius",)),
    "honeycomb": (Honeycomb, ("rows",)),
}
_MOST_CELLS = 2**32
_OTHER_BOARD = "the topology differs from the board that was saved"


def write_board(board: Numbering[Any], *, lined: bool) -> Record:
    """Return the JSON data that saves a board: in full if it is built in, and otherwise as a hash.

    A `Graph` whose cells JSON cannot hold gets a hash too, as does a `Masked` whose base gets one.
    With `lined` the hash covers the board's lines, and without it the neighbours.
    """
    record = _write_built_in(board.topology)
    if record is not None:
        return record
    return {
        "shape": OWN_SHAPE,
        "name": type(board.topology).__name__,
        "cells": board.size,
        "fingerprint": fingerprint(board, lined=lined),
    }


def _write_built_in(topology: Topology[Any]) -> Record | None:
    """Return JSON data from which a board can be built again, or None if there can be none."""
    # The types must match exactly, since a user's subclass may override any method.
    for name, (shape, size_names) in _SHAPES.items():
        if type(topology) is shape:
            sizes = {size_name: getattr(topology, size_name) for size_name in size_names}
            return {"shape": name, **sizes}
    if type(topology) is Masked:
        base_record = _write_built_in(topology.base)
        if base_record is None:
            return None
        base = numbering_of(topology.base)
        kept = [base.index(cell) for cell in topology.cells()]
        return {"shape": "masked", "base": base_record, "kept": kept}
    if type(topology) is Graph and all(_survives_json(cell) for cell in topology.cells()):
        board = numbering_of(topology)
        neighbors = [board.neighbors(index) for index in range(board.size)]
        return {"shape": "graph", "cells": list(topology.cells()), "neighbors": neighbors}
    return None


def _survives_json(cell: object) -> bool:
    """Return whether a cell comes back from JSON as an equal cell."""
    if isinstance(cell, tuple):
        # A named tuple comes back as a plain tuple, which is equal unless its class says otherwise.
        compares_as_a_tuple = type(cell).__eq__ is tuple.__eq__
        return compares_as_a_tuple and all(_survives_json(item) for item in cell)
    return cell is None or type(cell) in (str, int, float, bool)


def read_board(record: object, options: LoadOptions, *, lined: bool) -> Numbering[Any]:
    """Return the board in a save's JSON data, or the caller's `options.topology` if it matches.

    Refuse a topology that differs, or that is needed and missing. With `lined`, a user's own board
    is compared by its lines, and without it by its neighbours.
    """
    if field(record, "shape", str) == OWN_SHAPE:
        return _read_own(record, options, lined)
    saved = _read_built_in(record, options.limits)
    if options.topology is None:
        return numbering_of(saved)
    if options.topology == saved:
        return numbering_of(options.topology)
    raise FormatError(f"{_OTHER_BOARD}, {saved!r}")


def _read_own(record: object, options: LoadOptions, lined: bool) -> Numbering[Any]:
    """Return the caller's topology for a save that was made on a user's own board.

    Refuse it if it is missing, or differs in its cells, or its lines (if `lined`) or neighbours.
    """
    size = field(record, "cells", int)
    _check_cell_count(size, options.limits)
    name = field(record, "name", str)
    description = f"a {name[:40]!r} of {size} cells"
    if options.topology is None:
        raise FormatError(f"the save is on {description}; load it with that board as topology=")
    board = numbering_of(options.topology)
    if board.size == size and _has_fingerprint(board, field(record, "fingerprint", str), lined):
        return board
    raise FormatError(f"{_OTHER_BOARD}, {description}")


def _has_fingerprint(board: Numbering[Any], saved_fingerprint: str, lined: bool) -> bool:
    try:
        return fingerprint(board, lined=lined) == saved_fingerprint
    except InvalidPuzzleError as error:  # the caller's board is at fault, and not the save
        raise FormatError(f"{_OTHER_BOARD}: {error}") from None


def _read_built_in(record: object, limits: Limits | None) -> Topology[Any]:
    name = field(record, "shape", str)
    if name == "masked":
        return _read_masked(record, limits)
    if name == "graph":
        return _read_graph(record, limits)
    if name not in _SHAPES:
        raise damaged(f"there is no shape {name[:40]!r}")
    shape, size_names = _SHAPES[name]
    sizes = {size_name: field(record, size_name, int) for size_name in size_names}
    topology = shape(**sizes)
    if limits is not None:
        side = 2 * sizes["radius"] + 1 if shape is Hexagon else max(sizes.values())
        check_side(side, limits, line=None)
    if topology.cell_count > _MOST_CELLS:
        raise damaged("its board is impossibly large")
    return topology


def _read_masked(record: object, limits: Limits | None) -> Masked[Any]:
    base = numbering_of(_read_built_in(field(record, "base", dict), limits))
    kept = numbers_below(base.size, field(record, "kept", list), "kept")
    return Masked(base.topology, [base.cell(index) for index in kept])


def _read_graph(record: object, limits: Limits | None) -> Graph[Any]:
    saved_cells = field(record, "cells", list)
    saved_neighbors = field(record, "neighbors", list)
    _check_cell_count(len(saved_cells), limits)
    cells = [_read_cell(saved) for saved in saved_cells]
    neighbors = [numbers_below(len(cells), indices, "neighbors") for indices in saved_neighbors]
    if len(neighbors) != len(cells) or len(set(cells)) != len(cells):
        raise damaged("the graph's cells and neighbours do not match")
    adjacency = {}
    for cell, indices in zip(cells, neighbors, strict=True):
        adjacency[cell] = [cells[index] for index in indices]
    return Graph(adjacency)


def _read_cell(saved: object) -> Hashable:
    """Return a graph's saved cell, with a tuple in place of each list. Refuse a JSON object."""
    if isinstance(saved, dict):
        raise damaged("a cell is no text, number or tuple")
    if isinstance(saved, list):
        return tuple(_read_cell(item) for item in saved)
    return saved


def _check_cell_count(count: int, limits: Limits | None) -> None:
    """Refuse more cells than the largest square within the `limits` has. None sets no limit."""
    if limits is not None:
        check_limit(count, limits.side**2, "cells")
