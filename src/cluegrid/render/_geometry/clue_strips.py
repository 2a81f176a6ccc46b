"""Where each clue goes: on a strip that continues its line beyond the board."""

import math
from collections.abc import Mapping, Sequence
from itertools import islice, product
from typing import Self

import attrs

from cluegrid._core.cells import Point
from cluegrid.nonogram._internal import Clue
from cluegrid.render._geometry.plan import Plan
from cluegrid.topology._internal import NumberedLine

SLOT = 0.8  # the length of a number's place
_CLEARANCE = 0.12  # between the board and a strip
_MOST_ARRANGEMENTS = 64  # every one, for up to six axes


@attrs.frozen
class Strip:
    """A row of slots, from `origin` in the `direction` in which the clue is read."""

    origin: Point
    direction: Point
    slots: int
    width: float

    def center(self, slot: int) -> Point:
        return self.point((slot + 0.5) * SLOT, 0)

    def outline(self, slot: int | None = None) -> Sequence[Point]:
        """Return the corners of one slot, or of the whole strip."""
        start, stop = (0, self.slots) if slot is None else (slot, slot + 1)
        corners = ((start, -0.5), (stop, -0.5), (stop, 0.5), (start, 0.5))
        return [self.point(along * SLOT, across * self.width) for along, across in corners]

    def moved(self, by: Point) -> Self:
        return attrs.evolve(self, origin=(self.origin[0] + by[0], self.origin[1] + by[1]))

    def point(self, along: float, across: float) -> Point:
        (x, y), (dx, dy) = self.origin, self.direction
        return x + along * dx - across * dy, y + along * dy + across * dx


def clue_strips(plan: Plan, lines: Sequence[NumberedLine], clues: Sequence[Clue]) -> list[Strip]:
    """Put an axis's clues before its lines, or after them if that keeps the axes apart."""
    axes = list(dict.fromkeys(line.axis for line in lines))
    width = SLOT if len(axes) < 3 else 0.66  # slanted lines lie closer together
    ways: dict[int, Point] = {}
    sides = []
    for turn, axis in enumerate(axes):
        family = {index: line for index, line in enumerate(lines) if line.axis == axis}
        # One cell shows no direction, so if all lines are that short, the axes fan out evenly.
        angle = math.pi * turn / len(axes)
        longest = max(family.values(), key=lambda line: len(line.cells))
        usual = _direction(plan, longest) or (math.cos(angle), math.sin(angle))
        ways |= {index: _direction(plan, line) or usual for index, line in family.items()}
        sides.append(
            {
                end: {_next_cell(plan, line, ways[index], end) for index, line in family.items()}
                for end in (0, -1)
            }
        )
    ends = dict(zip(axes, _least_crowded(sides), strict=True))
    strips = []
    for index, line in enumerate(lines):
        slots, end = max(len(clues[index]), 1), ends[line.axis]  # an empty clue keeps its place
        centered = Strip(plan.cell_bounds[line.cells[end]].center, ways[index], slots, width)
        strips.append(_pushed_out(centered, plan, after=bool(end)))
    return strips


def _least_crowded(sides: Sequence[Mapping[int, set[Point]]]) -> Sequence[int]:
    """Choose an end for each axis, from the squares that its clues would take at either."""

    def crowding(ends: Sequence[int]) -> int:
        taken = [side[end] for side, end in zip(sides, ends, strict=True)]
        return sum(map(len, taken)) - len(set().union(*taken))

    return min(islice(product((0, -1), repeat=len(sides)), _MOST_ARRANGEMENTS), key=crowding)


def _direction(plan: Plan, line: NumberedLine) -> Point | None:
    (x1, y1), (x2, y2) = (plan.cell_bounds[line.cells[end]].center for end in (0, -1))
    length = math.hypot(x2 - x1, y2 - y1)
    return ((x2 - x1) / length, (y2 - y1) / length) if length else None


def _next_cell(plan: Plan, line: NumberedLine, direction: Point, end: int) -> Point:
    """Return the unit square in which one more cell would lie at one end of a line."""
    (x, y), step = plan.cell_bounds[line.cells[end]].center, 1 if end else -1
    return math.floor(x + step * direction[0]), math.floor(y + step * direction[1])


def _pushed_out(strip: Strip, plan: Plan, *, after: bool) -> Strip:
    """Move a strip from the centre of its line's end cell to just beyond the board."""
    outward = 1 if after else -1
    # The neighbours of a hexagon jut out further than it does.
    distance = 0.5
    while any(
        plan.cell_at(strip.point(outward * (distance + 0.01), across * strip.width)) is not None
        for across in (-0.5, 0, 0.5)
    ):
        distance += 0.05
    distance += _CLEARANCE + (0 if after else strip.slots * SLOT)
    return attrs.evolve(strip, origin=strip.point(outward * distance, 0))
