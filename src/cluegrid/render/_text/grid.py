"""Where each cell of a topology goes among rows and columns of characters."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from cluegrid._core.cells import Pair
from cluegrid.errors import InvalidPuzzleError
from cluegrid.render._geometry.plan import Plan
from cluegrid.topology import Rectangle, Topology


def arranged(topology: Topology[Any], signs: Sequence[str]) -> str:
    """Lay out a sign for each cell as the board looks, or list them if it has no look."""
    rows = _rows(topology, signs)
    if rows is None:
        cells = zip(topology.cells(), signs, strict=True)
        return "\n".join(f"{cell!r}: {sign}" for cell, sign in cells)
    widest = max(map(len, signs))
    touching = any(left and right for row in rows for left, right in pairwise(row))
    gap = " " if widest > 1 and touching else ""
    return "\n".join(gap.join([sign.rjust(widest) for sign in row]).rstrip() for row in rows)


def _rows(topology: Topology[Any], signs: Sequence[str]) -> Sequence[Sequence[str]] | None:
    if type(topology) is Rectangle:  # by far the commonest, so it skips the outlines
        width = topology.width
        return [signs[start : start + width] for start in range(0, len(signs), width)]
    places = _places(topology)
    if places is None:
        return None
    height, width = (max(along) + 1 for along in zip(*places, strict=True))
    rows = [[""] * width for _ in range(height)]
    for (row, column), sign in zip(places, signs, strict=True):
        rows[row][column] = sign
    return rows


def _places(topology: Topology[Any]) -> Sequence[Pair] | None:
    """Return each cell's row and column, if the outlines give each a place of its own."""
    try:
        plan = Plan.of(topology)
    except InvalidPuzzleError:  # no outlines
        return None
    xs, ys = zip(
        *((round(x, 6), round(y, 6)) for x, y in (bounds.center for bounds in plan.cell_bounds)),
        strict=True,
    )
    # Hexagons and triangles are staggered, so each takes two columns.
    rows, columns = _ranks(ys, step=1), _ranks(xs, step=1 if len(plan.outlines[0]) == 4 else 0.5)
    places = list(zip(rows, columns, strict=True))
    return places if len(set(places)) == len(places) else None


def _ranks(coordinates: Sequence[float], step: float) -> list[int]:
    """Number the distinct coordinates in order, skipping numbers where the board has a hole."""
    ranks: dict[float, int] = {}
    rank, previous = -1, min(coordinates)
    for coordinate in sorted(set(coordinates)):
        rank += max(round((coordinate - previous) / step), 1)
        ranks[coordinate], previous = rank, coordinate
    return [ranks[coordinate] for coordinate in coordinates]
