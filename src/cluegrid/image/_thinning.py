"""Drawing thin strokes in cells: one cell wide, unbroken, and apart from each other.

First the strokes are *spaced*, as in the hinting of a font. Along the middle of each row and
column, every stretch of ink is rounded to whole cells, up or down, so that a gap stays between two.

Then each is *traced*. That starts with every cell that the stroke touches, and drops the least
covered first. A cell goes only if it is a *simple point*, whose loss neither splits the stroke nor
opens a loop, and only if a cell beside it stands for its stretch of the stroke, so that the ends
stay where they are.

Last, a cell that joins two separate shapes, such as an eye and an outline, goes if it is simple.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise, product
from operator import itemgetter
from typing import NamedTuple, Self, TypeAlias

from PIL import Image

from cluegrid.image._filters import where

_Cell: TypeAlias = tuple[int, int]  # (x, y), as Pillow has it

_RING = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_STRETCH = 0.45  # of a cell's side; a stroke that goes so far through a cell runs along that side
_ARM = 3  # cells
SPECK = 0.2  # of a cell's area; a lone dot that is smaller is dirt

_GLANCE = 4  # samples along the side of a cell, enough to see a gap
_THIN = 1.5  # cells along a line; a longer stretch of ink is no stroke that crosses it
_CRACK = 0.4  # of a cell; a narrower gap may close
_TOUCHING = 3  # the cost of closing a wider one, where moving an edge by a cell costs 1


class Spacing(NamedTuple):
    """The cells that keep close strokes apart."""

    ink: set[_Cell]  # on either side of a gap
    gaps: dict[_Cell, int]  # with the label that shows in each


class _Span(NamedTuple):
    """A stretch of ink on a line, measured in cells."""

    start: float
    stop: float

    @property
    def is_thin(self) -> bool:
        return self.stop - self.start <= _THIN

    def needs_gap_to(self, other: Self) -> bool:
        apart = (sum(other) - sum(self)) / 2
        has_room = other.start - self.stop >= _CRACK and apart >= 1
        return has_room and (self.is_thin or other.is_thin)

    def roundings(self) -> Iterator[tuple[range, float]]:
        """Yield the cells that it may get, and how far its edges move for them."""
        lacking = max(1 - (self.stop - self.start), 0)  # a hairline gets a whole cell too
        start, stop = self.start - lacking / 2, self.stop + lacking / 2
        for first, last in product(*((math.floor(at), math.ceil(at)) for at in (start, stop))):
            if last - first == 1 or not self.is_thin:
                yield range(first, last), abs(first - start) + abs(last - stop)


def spaced(labels: Image.Image, label: int, samples: int) -> Spacing:
    """Space the strokes of one label. The image has a margin of one cell, which stays empty."""
    rows, in_rows = _along_rows(labels, label, samples)
    columns, in_columns = _along_rows(labels.transpose(Image.Transpose.TRANSPOSE), label, samples)
    gaps = rows.gaps | {(x, y): between for (y, x), between in columns.gaps.items()}
    for cell in in_rows | {(x, y) for y, x in in_columns}:
        gaps.pop(cell, None)  # a stroke may cross the gap between two others
    return Spacing(rows.ink | {(x, y) for y, x in columns.ink}, gaps)


def _along_rows(labels: Image.Image, label: int, samples: int) -> tuple[Spacing, set[_Cell]]:
    """Return the spacing that the rows ask for, and the cells in which strokes cross them."""
    spacing, crossings, near_ink = Spacing(set(), {}), set[_Cell](), set[_Cell]()
    pixels, width, gaps = labels.tobytes(), labels.width, list[range]()
    for y, start in enumerate(range(samples // 2 * width, len(pixels), samples * width)):
        line = pixels[start : start + width]
        found = re.finditer(re.escape(bytes([label])) + b"+", line)
        spans = [_Span(each.start() / samples, each.end() / samples) for each in found]
        rounded = list(zip(spans, _rounded(spans, width // samples, gaps), strict=True))
        crossings.update((xs[0], y) for span, xs in rounded if span.is_thin)
        near_ink.update((x, y) for _, xs in rounded for x in range(xs.start - 1, xs.stop + 1))
        gaps = []
        for (one, left), (other, right) in pairwise(rounded):
            gap = range(left.stop, right.start)
            between = line[int((one.stop + other.start) / 2 * samples)]
            if one.needs_gap_to(other) and between < label and len(gap) in (1, 2):
                spacing.ink.update([(left[-1], y), (right[0], y)])
                spacing.gaps.update(((x, y), between) for x in gap)
                gaps.append(gap)
    # Two strokes may end short of the middle of a row. Their gap goes on between their tips.
    beyond = {(x, y + way): each for (x, y), each in spacing.gaps.items() for way in (-1, 1)}
    spacing.gaps.update((cell, beyond[cell]) for cell in beyond.keys() - near_ink)
    return spacing, crossings


def _rounded(spans: list[_Span], length: int, gaps_above: list[range]) -> list[range]:
    """Return the cells of each span, at the least cost for the line: Viterbi's algorithm."""

    def crowding(path: list[range], cells: range) -> float:
        if not path or not spans[len(path) - 1].needs_gap_to(spans[len(path)]):
            return 0
        start, stop = path[-1].stop, cells.start
        meets_at_a_corner = any(gap.stop == start or gap.start == stop for gap in gaps_above)
        return _TOUCHING if start >= stop else meets_at_a_corner * _TOUCHING / 2

    paths: list[tuple[float, list[range]]] = [(0, [])]
    for span in spans:
        ways = (
            [(cost + moved + crowding(path, cells), [*path, cells]) for cost, path in paths]
            for cells, moved in span.roundings()
            if 0 < cells.start < cells.stop < length
        )
        paths = [min(each, key=itemgetter(0)) for each in ways]
    return min(paths, key=itemgetter(0))[1]


def bridges(area: Image.Image, taken: Image.Image) -> Iterator[tuple[_Cell, _Cell]]:
    """Yield each spare cell that touches another shape than its own, and an empty cell beside it.

    The arguments are those of `traced`.
    """
    drawn, shapes = _cells(taken), _shapes(area, taken.size)
    for cell in sorted(drawn & shapes.keys()):
        around = _around(cell)
        # A cell that was moved aside holds no ink, and counts as everyone's own.
        own = [each in drawn and shapes.get(each, shapes[cell]) == shapes[cell] for each in around]
        empty = [each for each in around if each not in drawn]
        if empty and sum(own) + len(empty) < len(around) and _is_simple(own):
            drawn.remove(cell)
            yield cell, empty[0]


def _shapes(area: Image.Image, size: tuple[int, int]) -> dict[_Cell, _Cell]:
    """Return the piece of ink that covers most of each cell, named by its first pixel."""
    ink = _cells(area.resize((size[0] * _GLANCE, size[1] * _GLANCE), Image.Resampling.BOX))
    shares = defaultdict[_Cell, Counter[_Cell]](Counter)
    for first in sorted(ink):
        piece = [first] if first in ink else []
        ink.discard(first)
        for x, y in piece:
            shares[x // _GLANCE, y // _GLANCE][first] += 1
            piece += (found := ink.intersection(_around((x, y))))
            ink -= found
    return {cell: max(share, key=share.__getitem__) for cell, share in shares.items()}


def _around(cell: _Cell) -> list[_Cell]:
    return [(cell[0] + right, cell[1] + down) for right, down in _RING]


def traced(
    stroke: Image.Image, area: Image.Image, taken: Image.Image, spacing: Spacing
) -> set[_Cell]:
    """Return the cells to add for a stroke.

    Args:
        stroke: The mask of its pixels.
        area: The mask of all the pixels of its colour.
        taken: The mask of the cells that have that colour already.
        spacing: The cells to keep, unless they are specks, and those to leave out.
    """
    samples = stroke.width // taken.width
    fixed = _cells(taken)
    touched = _cells(stroke.reduce((samples, 1)).point([0] + [255] * 255).reduce((1, samples)))
    added = (touched | spacing.ink).difference(fixed, spacing.gaps)
    tall = _cells(_stretches(stroke, (samples, 1), (1, samples)))
    wide = _cells(_stretches(stroke, (1, samples), (samples, 1)))
    levels = area.reduce(samples).tobytes()
    cover = {(x, y): levels[y * taken.width + x] / 255 for x, y in added}
    drawn = fixed | added

    def is_spare(cell: _Cell) -> bool:
        around = _around(cell)
        ring = [each in drawn for each in around]
        if not any(ring):
            return sum(cover.get(each, 0) for each in (cell, *around)) < SPECK
        return (
            cell not in spacing.ink
            and _is_simple(ring)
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
