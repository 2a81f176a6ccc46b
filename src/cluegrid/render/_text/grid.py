"""Arranging a sign for each cell in rows and columns, so that the text looks like the board."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeVar

from cluegrid._core.cells import Pair
from cluegrid.errors import InvalidPuzzleError
from cluegrid.render._geometry.plan import Plan
from cluegrid.topology import Rectangle, Topology

T = TypeVar("T")

_DECIMALS = 6  # coordinates that agree to this many decimals are in the same row or column


def lay_out(topology: Topology[Any], signs: Sequence[str]) -> str:
    """Join each cell's text in the shape of the board, or list the cells if it has no rows."""
    rows = arrange_in_rows(topology, signs, blank="")
    if rows is None:
        cells = zip(topology.cells(), signs, strict=True)
        return "\n".join(f"{cell!r}: {sign}" for cell, sign in cells)
    widest = max(map(len, signs))
    needs_gap = widest > 1 and any(_has_adjacent_signs(row) for row in rows)
    gap = " " if needs_gap else ""
    lines = [gap.join([sign.rjust(widest) for sign in row]) for row in rows]
    return "\n".join(line.rstrip() for line in lines)


def _has_adjacent_signs(row: Sequence[str]) -> bool:
    return any(left and right for left, right in pairwise(row))


def arrange_in_rows(
    topology: Topology[Any], items: Sequence[T], *, blank: T
) -> Sequence[Sequence[T]] | None:
    """Arrange an item for each cell in equally long rows, with `blank` where there is no cell.

    The result is None if the board's outlines do not give each cell a place of its own.
    """
    if type(topology) is Rectangle:  # by far the commonest board, so it skips the outlines
        width = topology.width
        return [items[start : start + width] for start in range(0, len(items), width)]
    places = _places(topology)
    if places is None:
        return None
    height = max(row for row, _ in places) + 1
    width = max(column for _, column in places) + 1
    rows = [[blank] * width for _ in range(height)]
    for (row, column), item in zip(places, items, strict=True):
        rows[row][column] = item
    return rows


def _places(topology: Topology[Any]) -> Sequence[Pair] | None:
    """Return each cell's row and column in a text, or None if one lacks an outline or shares both.

    Unless the first cell has four corners, a column is half a cell wide.
    """
    try:
        plan = Plan.of(topology)
    except InvalidPuzzleError:
        return None
    centers = [bounds.center for bounds in plan.cell_bounds]
    # Hexagons and triangles are staggered, so each of them takes two columns of the text.
    has_square_cells = len(plan.outlines[0]) == 4
    column_width = 1 if has_square_cells else 0.5
    rows = _ranks([round(y, _DECIMALS) for _, y in centers], step=1)
    columns = _ranks([round(x, _DECIMALS) for x, _ in centers], step=column_width)
    places = list(zip(rows, columns, strict=True))
    are_distinct = len(set(places)) == len(places)
    return places if are_distinct else None


def _ranks(coordinates: Sequence[float], step: float) -> list[int]:
    """Number the distinct coordinates in order from 0, and return the number of each coordinate.

    Where coordinates lie several steps apart, the board has a hole, and numbers are skipped.
    """
    distinct = sorted(set(coordinates))
    ranks = {distinct[0]: 0}
    for previous, coordinate in pairwise(distinct):
        steps = round((coordinate - previous) / step)
        ranks[coordinate] = ranks[previous] + max(steps, 1)
    return [ranks[coordinate] for coordinate in coordinates]
