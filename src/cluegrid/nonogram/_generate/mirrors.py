"""The mirror symmetries of a drawing or a board.

A *mirror* maps each cell to its mirror image. Mirrors are found from the centres of the cells'
outlines, so they work on any board that can be drawn.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias, cast

from cluegrid._core.cells import Point
from cluegrid._core.deadline import Deadline
from cluegrid.errors import InvalidPuzzleError
from cluegrid.topology import DrawableTopology
from cluegrid.topology._internal import Numbering

# A cell whose image would be off the board is left out.
Mirror: TypeAlias = dict[int, int]

_X = 0
_Y = 1
# Centres are floats, so they are compared after rounding to this fraction of a cell's width.
_STEPS_PER_CELL = 10_000


def mirrors_of(
    board: Numbering[Any], colors: Sequence[int], ink: Sequence[int], deadline: Deadline
) -> list[Mirror]:
    """Return a drawing's symmetries, each as a mapping from cells to their mirror images.

    `ink` lists the filled cells. Two flips about their middle are tried: left to right, and then
    top to bottom. A blank drawing has no symmetries, nor has a board whose cells have no outlines.
    """
    if not ink or not isinstance(board.topology, DrawableTopology):
        return []
    ink_centers = centers_of(board, ink, deadline)
    mirrors = []
    for axis in (_X, _Y):
        middle = _middle(ink_centers, axis)
        images = _mirror(ink_centers, axis, middle, deadline)
        if all(cell in images and colors[images[cell]] == colors[cell] for cell in ink):
            all_centers = centers_of(board, range(board.size), deadline)
            mirrors.append(_mirror(all_centers, axis, middle, deadline))
    return mirrors


def board_mirror(board: Numbering[Any], deadline: Deadline) -> Mirror:
    """Return each cell's image when the whole board is flipped left to right.

    Raise `InvalidPuzzleError` if the board is not symmetric, or its cells have no outlines.
    """
    if not isinstance(board.topology, DrawableTopology):
        raise InvalidPuzzleError(
            "a symmetric puzzle needs a board with a left and a right; "
            "give the topology an `outline` method"
        )
    centers = centers_of(board, range(board.size), deadline)
    mirror = _mirror(centers, _X, _middle(centers, _X), deadline)
    if len(mirror) < board.size:
        raise InvalidPuzzleError(
            "a symmetric puzzle needs a board whose left half mirrors its right half; "
            "choose another board, or leave out `symmetric`"
        )
    return mirror


def _middle(centers: Mapping[int, Point], axis: int) -> float:
    coordinates = [center[axis] for center in centers.values()]
    return (min(coordinates) + max(coordinates)) / 2


def centers_of(board: Numbering[Any], cells: Iterable[int], deadline: Deadline) -> dict[int, Point]:
    """Return the mean of the corners of each cell."""
    topology = cast("DrawableTopology[Any]", board.topology)
    centers = {}
    for cell in deadline.watching(cells):
        xs, ys = zip(*topology.outline(board.cell(cell)), strict=True)
        centers[cell] = (sum(xs) / len(xs), sum(ys) / len(ys))
    return centers


def _mirror(centers: Mapping[int, Point], axis: int, middle: float, deadline: Deadline) -> Mirror:
    """Return each cell's image when the coordinate `axis` is flipped around `middle`.

    A cell is left out if its image is not among `centers`.
    """
    cell_at = {_rounded(x, y): cell for cell, (x, y) in deadline.watching(centers.items())}
    mirror = {}
    for cell, (x, y) in deadline.watching(centers.items()):
        image = _rounded(2 * middle - x, y) if axis == _X else _rounded(x, 2 * middle - y)
        if image in cell_at:
            mirror[cell] = cell_at[image]
    return mirror


def _rounded(x: float, y: float) -> tuple[int, int]:
    return round(x * _STEPS_PER_CELL), round(y * _STEPS_PER_CELL)
