"""Where the cells of a drawable topology lie.

A *plan* holds the outline of each cell, scaled so that a typical cell is 1 across. In a plan, a
cell is known by its index.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product
from statistics import median
from typing import Any, NamedTuple, Self, TypeAlias

from cluegrid._core.cells import Point
from cluegrid.errors import InvalidPuzzleError
from cluegrid.topology import DrawableTopology, Topology

MARGIN = 0.25  # around a whole drawing

# Outlines with rounded coordinates may overlap by this share of the way to a cell's middle.
_TOLERATED_OVERLAP = 0.07
# To match the corners of neighbouring cells, each is rounded to a grid with this many steps a cell.
_CORNER_GRID = 1e4

Edge: TypeAlias = tuple[Point, Point]


class Bounds(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> Self:
        """Return the smallest upright rectangle that holds the points."""
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def center(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> Sequence[Point]:
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def overlaps(self, other: "Bounds") -> bool:
        overlaps_across = self.left < other.right and other.left < self.right
        overlaps_down = self.top < other.bottom and other.top < self.bottom
        return overlaps_across and overlaps_down


class Plan:
    """The outline of each cell, by index."""

    def __init__(self, outlines: Sequence[Sequence[Point]]) -> None:
        self.outlines = outlines

    @classmethod
    def of(cls, topology: Topology[Any]) -> Self:
        """Return a topology's cell outlines, scaled so that a typical cell is 1 across.

        Raise `InvalidPuzzleError` if it has no usable outlines.
        """
        if not isinstance(topology, DrawableTopology):
            name = type(topology).__name__
            raise InvalidPuzzleError(f"{name} has no outline(), so it cannot be drawn")
        outlines = [topology.outline(cell) for cell in topology.cells()]
        for cell, outline in zip(topology.cells(), outlines, strict=True):
            if not outline or len(set(map(tuple, outline))) < 3:
                raise InvalidPuzzleError(f"the outline of {cell!r} needs three corners or more")
        unscaled = cls(outlines)
        cell_size = median(min(bounds.width, bounds.height) for bounds in unscaled.cell_bounds)
        if cell_size == 0:
            raise InvalidPuzzleError("the outlines enclose no area")
        if math.isclose(cell_size, 1):
            return unscaled
        return cls([[(x / cell_size, y / cell_size) for x, y in outline] for outline in outlines])

    def moved_by(self, offset: Point) -> Self:
        return type(self)([shift(outline, offset) for outline in self.outlines])

    @cached_property
    def cell_bounds(self) -> list[Bounds]:
        """The rectangle around each cell."""
        return [Bounds.around(outline) for outline in self.outlines]

    @cached_property
    def bounds(self) -> Bounds:
        """The rectangle around the whole board."""
        lefts, tops, rights, bottoms = zip(*self.cell_bounds, strict=True)
        return Bounds(min(lefts), min(tops), max(rights), max(bottoms))

    def middle(self, cell: int) -> Point:
        """Return the mean of a cell's corners, which is where a number or a mark goes.

        In a triangle, this point differs from the centre of the cell's bounds.
        """
        xs, ys = zip(*self.outlines[cell], strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    def cell_at(self, point: Point) -> int | None:
        """Return the first cell that contains a point, or None if no cell does."""
        cells = self.cells_at(point)
        return cells[0] if cells else None

    def cells_at(self, point: Point) -> list[int]:
        """Return the cells that contain a point. There are several only if outlines overlap."""
        x, y = point
        left, top, right, bottom = self.bounds
        # This test often saves building `_cells_by_square`, which is slow on a large board.
        if not (left <= x <= right and top <= y <= bottom):
            return []
        nearby = self._cells_by_square.get((math.floor(x), math.floor(y)), ())
        return [cell for cell in nearby if is_inside(point, self.outlines[cell])]

    def cells_in(self, bounds: Bounds) -> list[int]:
        """Return the cells whose own rectangles overlap a rectangle, in order."""
        cells: set[int] = set()
        for square in _squares_under(bounds):
            cells.update(self._cells_by_square.get(square, ()))
        return [cell for cell in sorted(cells) if self.cell_bounds[cell].overlaps(bounds)]

    def overlaps(self) -> Iterator[list[int]]:
        """Yield the indices of each group of cells that overlap. A group may come several times.

        Each cell is tested at its middle, and just inside each corner and each edge.
        """
        for cell, outline in enumerate(self.outlines):
            middle = self.middle(cell)
            midpoints = [between(start, end, 0.5) for start, end in sides_of(outline)]
            for point in (middle, *outline, *midpoints):
                cells = self.cells_at(between(point, middle, _TOLERATED_OVERLAP))
                if len(cells) > 1:
                    yield cells

    def edges(self, cell: int) -> Sequence[Edge]:
        """Return a cell's edges. An edge that two cells share is equal in both."""
        return self._edges[cell]

    @cached_property
    def cells_beside(self) -> dict[Edge, list[int]]:
        """The cells beside each edge: two cells, or one at the border of the board."""
        cells_beside = defaultdict(list)
        for cell in range(len(self.outlines)):
            for edge in self.edges(cell):
                cells_beside[edge].append(cell)
        return cells_beside

    @cached_property
    def _edges(self) -> list[list[Edge]]:
        return [_comparable_edges(outline) for outline in self.outlines]

    @cached_property
    def _cells_by_square(self) -> dict[tuple[int, int], list[int]]:
        """The cells that reach into each unit square, by the square's top left corner."""
        cells_by_square = defaultdict(list)
        for cell, bounds in enumerate(self.cell_bounds):
            for square in _squares_under(bounds):
                cells_by_square[square].append(cell)
        return cells_by_square


class PlacedPlan(NamedTuple):
    """A plan within a drawing that runs from (0, 0) to (width, height)."""

    plan: Plan
    width: float
    height: float


def plan_with_margin(topology: Topology[Any]) -> PlacedPlan:
    """Place a board that has no clues in a drawing, with a margin around the board."""
    plan = Plan.of(topology)
    bounds = plan.bounds
    return PlacedPlan(
        plan=plan.moved_by((MARGIN - bounds.left, MARGIN - bounds.top)),
        width=bounds.width + 2 * MARGIN,
        height=bounds.height + 2 * MARGIN,
    )


def shift(points: Iterable[Point], offset: Point) -> list[Point]:
    """Return the points, each moved by `offset`."""
    dx, dy = offset
    return [(x + dx, y + dy) for x, y in points]


def shrink(outline: Iterable[Point], center: Point, factor: float) -> list[Point]:
    """Return an outline at `factor` times its size, with `center` staying in place."""
    return [between(center, corner, factor) for corner in outline]


def sides_of(outline: Sequence[Point]) -> Iterator[Edge]:
    """Yield the sides of a polygon, including the side from its last corner back to its first."""
    return pairwise([*outline, outline[0]])


def is_inside(point: Point, outline: Sequence[Point]) -> bool:
    """Return whether a point lies inside a polygon.

    A point is inside when a ray from the point to the right crosses an odd number of sides.
    """
    x, y = point
    crossings = 0
    for (x1, y1), (x2, y2) in sides_of(outline):
        is_level_with_point = (y1 > y) != (y2 > y)
        if is_level_with_point:
            crossing_x = x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            if x < crossing_x:
                crossings += 1
    return crossings % 2 == 1


def _squares_under(bounds: Bounds) -> Iterator[tuple[int, int]]:
    """Yield the top left corner of each unit square into which a rectangle reaches."""
    xs = range(math.floor(bounds.left), math.ceil(bounds.right))
    ys = range(math.floor(bounds.top), math.ceil(bounds.bottom))
    return product(xs, ys)


def _comparable_edges(outline: Sequence[Point]) -> list[Edge]:
    """Return an outline's sides with their ends rounded and sorted, so that shared sides match."""
    grid = _CORNER_GRID
    corners = [(round(x * grid) / grid, round(y * grid) / grid) for x, y in outline]
    return [(start, end) if start < end else (end, start) for start, end in sides_of(corners)]


def between(start: Point, end: Point, share: float) -> Point:
    """Return the point that lies `share` of the way from `start` to `end`."""
    x1, y1 = start
    x2, y2 = end
    return x1 + (x2 - x1) * share, y1 + (y2 - y1) * share
