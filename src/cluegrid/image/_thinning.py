"""Drawing a thin stroke in cells, one cell wide and unbroken.

It starts with every cell that the stroke touches, and drops the least covered first. A cell goes
only if it is a *simple point*, whose loss neither splits the stroke nor opens a loop, and only if a
cell beside it stands for its stretch of the stroke, so that the ends stay where they are.
"""

from typing import TypeAlias

from PIL import Image

from cluegrid.image._filters import where

_Cell: TypeAlias = tuple[int, int]  # (x, y), as Pillow has it

_RING = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_STRETCH = 0.45  # of a cell's side; a stroke that goes so far through a cell runs along that side
_ARM = 3  # cells
_SPECK = 0.2  # of a cell's area; a lone dot that is smaller is dirt


def traced(stroke: Image.Image, area: Image.Image, taken: Image.Image) -> set[_Cell]:
    """Return the cells to add for a stroke.

    Args:
        stroke: The mask of its pixels.
        area: The mask of all the pixels of its colour.
        taken: The mask of the cells that have that colour already.
    """
    if not stroke.getbbox():
        return set()
    samples = stroke.width // taken.width
    fixed = _cells(taken)
    added = (
        _cells(stroke.reduce((samples, 1)).point([0] + [255] * 255).reduce((1, samples))) - fixed
    )
    tall = _cells(_stretches(stroke, (samples, 1), (1, samples)))
    wide = _cells(_stretches(stroke, (1, samples), (samples, 1)))
    levels = area.reduce(samples).tobytes()
    cover = {(x, y): levels[y * taken.width + x] / 255 for x, y in added}
    drawn = fixed | added

    def is_spare(cell: _Cell) -> bool:
        around = [(cell[0] + right, cell[1] + down) for right, down in _RING]
        ring = [each in drawn for each in around]
        if not any(ring):
            return sum(cover.get(each, 0) for each in (cell, *around)) < _SPECK
        return (
            _is_simple(ring)
            and not _is_corner(cell, drawn)
            and (cell not in tall or ring[0] or ring[4])
            and (cell not in wide or ring[2] or ring[6])
        )

    waiting = sorted(added, key=lambda cell: (cover[cell], cell))
    while True:
        for cell in waiting:
            if is_spare(cell):
                drawn.remove(cell)
        if drawn.issuperset(waiting):
            return set(waiting)
        waiting = [cell for cell in waiting if cell in drawn]


def _is_simple(ring: list[bool]) -> bool:
    """Say whether Yokoi's connectivity number is 1, for ink that joins at corners too."""
    return sum(not ring[at] and (ring[at + 1] or ring[(at + 2) % 8]) for at in (0, 2, 4, 6)) == 1


def _is_corner(cell: _Cell, drawn: set[_Cell]) -> bool:
    """Say whether two straight arms meet here, which would look blunt without this cell."""
    x, y = cell
    return any(
        (x + right, y + down) not in drawn
        and all({(x + n * right, y), (x, y + n * down)} <= drawn for n in range(1, _ARM + 1))
        for right, down in _RING[1::2]
    )


def _stretches(stroke: Image.Image, across: _Cell, along: _Cell) -> Image.Image:
    """Return the mask of the cells in which the stroke runs some way in one direction."""
    reached = where(stroke.reduce(across), bool).reduce(along)
    return where(reached, lambda level: level >= 255 * _STRETCH)


def _cells(mask: Image.Image) -> set[_Cell]:
    width = mask.width
    return {(at % width, at // width) for at, level in enumerate(mask.tobytes()) if level}
