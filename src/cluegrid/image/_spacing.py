"""Keeping apart the shapes that rounding to cells has made touch, such as an eye and an outline.

A *shape* is a connected piece of one colour in the samples. It *owns* the cells of its colour in
which it has more samples than any other such shape. A cell that touches another shape's cell is
dropped if its own shape can spare it, and otherwise moved aside if there is room.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from cluegrid._core.cells import Pair
from cluegrid.image._arrays import EIGHT_WAYS, Labels, Mask
from cluegrid.image._sampling import blocks_of

_Owners: TypeAlias = dict[Pair, int]

_SIDES = ((0, -1), (0, 1), (-1, 0), (1, 0))
_SOLID = 0.9  # a cell with more than this share of its colour stays where it is
_FEWEST_NEIGHBORS = 2  # a cell with fewer in its own shape is the tip of a stroke, or a dot


def separate_shapes(cells: Labels, labels: Labels, counts: NDArray[np.int64]) -> None:
    """Change `cells` in place, to part shapes of one colour that touch there but not in `labels`.

    `labels` is the same image at a finer scale, and `counts` has each cell's number of pixels with
    each label. A touching cell is dropped or moved aside, unless it is nearly all its colour, or
    its shape needs it and there is no room.
    """
    for label in np.unique(cells[cells > 0]):
        owners = _owners(cells == label, labels == label)
        # The cells with the least ink give way first.
        for cell in sorted(owners, key=lambda each: counts[each][label]):
            owner = owners[cell]
            is_solid = counts[cell][label] > _SOLID * counts[cell].sum()
            if is_solid or not _touches_another(cell, owner, owners):
                continue
            kin = [each for each in _around(cell) if owners.get(each) == owner]
            if len(kin) < _FEWEST_NEIGHBORS or not _are_connected(kin):
                place = _place_aside(cell, kin, owners, cells)
                if place is None:
                    continue
                owners[place] = owner
                cells[place] = label
            del owners[cell]
            others = counts[cell].copy()
            others[label] = -1
            cells[cell] = others.argmax()


def _owners(drawn: Mask, ink: Mask) -> _Owners:
    """Map each cell of `drawn` to the number of the connected piece of `ink` most present in it.

    `ink` is a mask at a finer scale. A cell with none of it gets 0.
    """
    samples = len(ink) // len(drawn)
    shapes, _ = ndimage.label(ink, EIGHT_WAYS)
    blocks = blocks_of(shapes, samples)
    owners = {}
    for row, column in np.argwhere(drawn).tolist():
        block = blocks[row, column]
        owners[row, column] = int(np.bincount(block[block > 0], minlength=1).argmax())
    return owners


def _place_aside(cell: Pair, kin: list[Pair], owners: _Owners, cells: Labels) -> Pair | None:
    """Return a cell beside `cell` that has a lower label and can take its place, or else None.

    It must keep `kin`, the neighbours in the same shape, connected, and touch no other shape.
    `owners` gives each cell's shape.
    """
    for down, right in _SIDES:
        row, column = cell[0] + down, cell[1] + right
        if not (0 <= row < cells.shape[0] and 0 <= column < cells.shape[1]):
            continue
        place = row, column
        is_free = cells[place] < cells[cell] and not _touches_another(place, owners[cell], owners)
        if is_free and _are_connected([place, *kin]):
            return place
    return None


def _around(cell: Pair) -> list[Pair]:
    row, column = cell
    steps = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
    return [(row + down, column + right) for down, right in steps]


def _touches_another(cell: Pair, owner: int, owners: _Owners) -> bool:
    return any(owners.get(each, owner) != owner for each in _around(cell))


def _are_connected(cells: list[Pair]) -> bool:
    """Return whether some cells of one 3x3 block form a single piece."""
    block = np.zeros((3, 3), dtype=bool)
    rows, columns = np.transpose(cells - np.min(cells, axis=0))
    block[rows, columns] = True
    _, pieces = ndimage.label(block, EIGHT_WAYS)
    return pieces == 1
