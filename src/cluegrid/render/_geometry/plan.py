"""Where the cells of a drawable topology lie, scaled so that a cell is 1 across."""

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

MARGIN = 0.25  # around a whole picture
_RIM = 0.07  # of the way to a cell's middle; outlines that were rounded may overlap so far

Edge: TypeAlias = tuple[Point, Point]


class Bounds(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> Self:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def center(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> Sequence[Point]:
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)


class Plan:
    """The outline of each cell, by index."""

    def __init__(self, outlines: Sequence[Sequence[Point]]) -> None:
        self.outlines = outlines

    @classmethod
    def of(cls, topology: Topology[Any]) -> Self:
        if not isinstance(topology, DrawableTopology):
            name = type(topology).__name__
            raise InvalidPuzzleError(f"{name} has no outline(), so it cannot be drawn")
        drawn = cls([topology.outline(cell) for cell in topology.cells()])
        for cell, outline in zip(topology.cells(), drawn.outlines, strict=True):
            if not outline or len(set(map(tuple, outline))) < 3:
                raise InvalidPuzzleError(f"the outline of {cell!r} needs three corners or more")
        unit = median(
            min(bounds.right - bounds.left, bounds.bottom - bounds.top)
            for bounds in drawn.cell_bounds
        )
        if not unit:
            raise InvalidPuzzleError("the outlines enclose no area")
        if math.isclose(unit, 1):
            return drawn
        return cls([[(x / unit, y / unit) for x, y in outline] for outline in drawn.outlines])

    def moved(self, by: Point) -> Self:
        return type(self)([shifted(outline, by) for outline in self.outlines])

    @cached_property
    def cell_bounds(self) -> list[Bounds]:
        return [Bounds.around(outline) for outline in self.outlines]

    @cached_property
    def bounds(self) -> Bounds:
        lefts, tops, rights, bottoms = zip(*self.cell_bounds, strict=True)
        return Bounds(min(lefts), min(tops), max(rights), max(bottoms))

    def middle(self, cell: int) -> Point:
        """Return where a sign goes. In a triangle, that is not the centre of its box."""
        xs, ys = zip(*self.outlines[cell], strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    def cell_at(self, point: Point) -> int | None:
        cells = self.cells_at(point)
        return cells[0] if cells else None

    def cells_at(self, point: Point) -> list[int]:
        (x, y), (left, top, right, bottom) = point, self.bounds
        if not (left <= x <= right and top <= y <= bottom):  # spares a large board its index
            return []
        nearby = self._by_square.get((math.floor(x), math.floor(y)), ())
        return [cell for cell in nearby if is_inside(point, self.outlines[cell])]

    def overlaps(self) -> Iterator[list[int]]:
        """Yield cells that share a point, looking at each one's middle and just inside its rim."""
        for cell, outline in enumerate(self.outlines):
            middle = self.middle(cell)
            halfway = (_between(*edge, 0.5) for edge in pairwise([*outline, outline[0]]))
            for point in (middle, *outline, *halfway):
                if len(cells := self.cells_at(_between(point, middle, _RIM))) > 1:
                    yield cells

    @cached_property
    def sides(self) -> dict[Edge, list[int]]:
        """The cells beside each edge: two, or one at the border."""
        sides = defaultdict(list)
        for cell in range(len(self.outlines)):
            for edge in self.edges(cell):
                sides[edge].append(cell)
        return sides

    def edges(self, cell: int) -> Sequence[Edge]:
        return self._edges[cell]

    @cached_property
    def _edges(self) -> list[list[Edge]]:
        return list(map(_edges_of, self.outlines))

    @cached_property
    def _by_square(self) -> dict[tuple[int, int], list[int]]:
        """The cells that reach into each unit square."""
        squares = defaultdict(list)
        for cell, (left, top, right, bottom) in enumerate(self.cell_bounds):
            columns = range(math.floor(left), math.ceil(right))
            for square in product(columns, range(math.floor(top), math.ceil(bottom))):
                squares[square].append(cell)
        return squares


class FramedPlan(NamedTuple):
    """A board in a picture that runs from (0, 0) to (width, height)."""

    plan: Plan
    width: float
    height: float


def framed(topology: Topology[Any]) -> FramedPlan:
    """Place a board that has no clues, with a margin around it."""
    plan = Plan.of(topology)
    left, top, right, bottom = plan.bounds
    moved = plan.moved((MARGIN - left, MARGIN - top))
    return FramedPlan(moved, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN)


def shifted(points: Iterable[Point], by: Point) -> list[Point]:
    return [(x + by[0], y + by[1]) for x, y in points]


def _edges_of(outline: Sequence[Point]) -> list[Edge]:
    """Round and sort the ends, so that two cells name their common edge alike."""
    corners = [(round(x * 1e4) / 1e4, round(y * 1e4) / 1e4) for x, y in outline]
    return [(a, b) if a < b else (b, a) for a, b in pairwise([*corners, corners[0]])]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def is_inside(point: Point, outline: Sequence[Point]) -> bool:
    """A point is inside when a ray from it to the right crosses an odd number of edges."""
    x, y = point
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in pairwise([*outline, outline[0]])
    )
    return crossings % 2 == 1
