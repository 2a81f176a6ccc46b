"""A board in a save: a built-in one in full, and any other by its fingerprint."""

from collections.abc import Hashable
from typing import Any

from cluegrid.errors import FormatError, InvalidPuzzleError
from cluegrid.formats._limits import Limits, check_limit, check_side
from cluegrid.formats._saves.fingerprint import fingerprint
from cluegrid.formats._saves.record import Options, Record, damaged, field, numbers_below
from cluegrid.topology import Graph, Hexagon, Honeycomb, Masked, Rectangle, Topology, Torus
from cluegrid.topology._internal import Numbering, numbering_of

OWN = "own"

_SHAPES: dict[str, tuple[type[Rectangle | Torus | Hexagon | Honeycomb], tuple[str, ...]]] = {
    "rectangle": (Rectangle, ("width", "height")),
    "torus": (Torus, ("width", "height")),
    "hexagon": (Hexagon, ("radius",)),
    "honeycomb": (Honeycomb, ("rows",)),
}
_MOST_CELLS = 2**32


def board_record(board: Numbering[Any], *, lined: bool) -> Record:
    return _built_in_record(board.topology) or {
        "shape": OWN,
        "name": type(board.topology).__name__,
        "cells": board.size,
        "fingerprint": fingerprint(board, lined=lined),
    }


def board_from(record: object, options: Options, *, lined: bool) -> Numbering[Any]:
    """Return the saved board. If the caller passed one, that is it, once it proves the same."""
    topology, limits = options
    if field(record, "shape", str) == OWN:
        size = field(record, "cells", int)
        _check_cells(size, limits)
        saved = f"a {field(record, 'name', str)[:40]!r} of {size} cells"
        if topology is None:
            raise FormatError(f"the save is on {saved}; load it with that board as topology=")
        board = numbering_of(topology)
        if board.size == size and _fits(board, field(record, "fingerprint", str), lined):
            return board
    else:
        built_in = _built_in_from(record, limits)
        if topology is None or topology == built_in:
            return numbering_of(built_in if topology is None else topology)
        saved = repr(built_in)
    raise FormatError(f"the topology differs from the board that was saved, {saved}")


def _fits(board: Numbering[Any], saved: str, lined: bool) -> bool:
    try:
        return fingerprint(board, lined=lined) == saved
    except InvalidPuzzleError as error:  # the board's fault, and not the save's
        raise FormatError(f"the topology differs from the board that was saved: {error}") from None


def _built_in_record(topology: Topology[Any]) -> Record | None:
    for name, (shape, sizes) in _SHAPES.items():
        if type(topology) is shape:
            return {"shape": name, **{size: getattr(topology, size) for size in sizes}}
    if type(topology) is Masked and (base := _built_in_record(topology.base)):
        kept = list(map(numbering_of(topology.base).index, topology.cells()))
        return {"shape": "masked", "base": base, "kept": kept}
    if type(topology) is Graph and all(map(_is_plain, topology.cells())):
        board = numbering_of(topology)
        around = list(map(board.neighbors, range(board.size)))
        return {"shape": "graph", "cells": list(topology.cells()), "neighbors": around}
    return None


def _built_in_from(record: object, limits: Limits | None) -> Topology[Any]:
    name = field(record, "shape", str)
    if name == "masked":
        board = numbering_of(_built_in_from(field(record, "base", dict), limits))
        kept = numbers_below(board.size, field(record, "kept", list), "kept")
        return Masked(board.topology, map(board.cell, kept))
    if name == "graph":
        return _graph(field(record, "cells", list), field(record, "neighbors", list), limits)
    if name not in _SHAPES:
        raise damaged(f"there is no shape {name[:40]!r}")
    shape, names = _SHAPES[name]
    sizes = {size: field(record, size, int) for size in names}
    topology = shape(**sizes)
    if limits is not None:
        longest = max(sizes.values())
        check_side(2 * longest + 1 if shape is Hexagon else longest, limits, None)
    if topology.cell_count > _MOST_CELLS:
        raise damaged("its board is impossibly large")
    return topology


def _graph(written: list[Any], neighbors: list[Any], limits: Limits | None) -> Graph[Any]:
    _check_cells(len(written), limits)
    cells = list(map(_cell_from, written))
    around = [numbers_below(len(cells), near, "neighbors") for near in neighbors]
    if not len(around) == len(cells) == len(set(cells)):
        raise damaged("the graph's cells and neighbours do not match")
    return Graph({cell: [cells[n] for n in near] for cell, near in zip(cells, around, strict=True)})


def _check_cells(count: int, limits: Limits | None) -> None:
    """A board without sides may have as many cells as the largest square."""
    if limits is not None:
        check_limit(count, limits.side**2, "cells")


def _is_plain(cell: object) -> bool:
    """Whether JSON gives back an equal cell. A named tuple equals the plain one."""
    if isinstance(cell, tuple):
        return all(map(_is_plain, cell)) and type(cell).__eq__ is tuple.__eq__
    return cell is None or type(cell) in (str, int, float, bool)


def _cell_from(record: object) -> Hashable:
    if isinstance(record, dict):
        raise damaged("a cell is no text, number or tuple")
    return tuple(map(_cell_from, record)) if isinstance(record, list) else record
