"""Where each clue goes: on a strip that continues its line beyond the board."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, islice, product
from typing import Self

import attrs

from cluegrid._core.cells import Point
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._internal import Clue
from cluegrid.render._geometry.plan import Plan
from cluegrid.topology._internal import NumberedLine

SLOT = 0.8  # the length of a number's place
_NUMBER_SIZE = 0.56
_WIDEST_DIGIT = 0.62  # of the font's size
# A book has no room to spare: its numbers fill a line's width, in places as long as they need.
_TIGHT_SIZE, _TIGHT_WIDTH = 0.78, 0.94
_TIGHT_DIGIT, _TIGHT_SPACE = 0.42, 0.26
_CLEARANCE = 0.12  # between the board and a strip
_MOST_ARRANGEMENTS = 64  # every one, for up to six axes
_INK = 0.2  # how far a digit reaches from its centre


@attrs.frozen
class Strip:
    """A row of slots, from `origin` in the `direction` in which the clue is read."""

    origin: Point
    direction: Point
    stops: Sequence[float]  # how far along each slot begins, and the last one ends
    width: float
    is_tight: bool

    @property
    def slots(self) -> int:
        return len(self.stops) - 1

    def center(self, slot: int) -> Point:
        return self.point((self.stops[slot] + self.stops[slot + 1]) / 2, 0)

    def outline(self, slot: int | None = None) -> Sequence[Point]:
        """Return the corners of one slot, or of the whole strip."""
        start, stop = (0, self.stops[-1]) if slot is None else self.stops[slot : slot + 2]
        corners = ((start, -0.5), (stop, -0.5), (stop, 0.5), (start, 0.5))
        return [self.point(along, across * self.width) for along, across in corners]

    def size_of(self, number: str) -> float:
        """Return the size of the font in which a number fits its slot."""
        if self.is_tight:
            return _TIGHT_SIZE * min(1, 2 / len(number))
        return min(_NUMBER_SIZE, self.width * 0.9 / (_WIDEST_DIGIT * len(number)))

    def moved(self, by: Point) -> Self:
        return attrs.evolve(self, origin=(self.origin[0] + by[0], self.origin[1] + by[1]))

    def point(self, along: float, across: float) -> Point:
        (x, y), (dx, dy) = self.origin, self.direction
        return x + along * dx - across * dy, y + along * dy + across * dx


def clue_strips(
    plan: Plan, lines: Sequence[NumberedLine], clues: Sequence[Clue], *, is_tight: bool = False
) -> list[Strip]:
    """Put an axis's clues before its lines, or after them if that keeps the axes apart.

    Raises:
        InvalidPuzzleError: A number would lie on a cell, or on another line's clue.
    """
    axes = list(dict.fromkeys(line.axis for line in lines))
    usual_width = SLOT if len(axes) < 3 else 0.66  # slanted lines lie closer together
    width = _TIGHT_WIDTH if is_tight else usual_width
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

    def arranged(ends: Sequence[int]) -> list[Strip]:
        end_of, strips = dict(zip(axes, ends, strict=True)), []
        for index, line in enumerate(lines):
            way, end = ways[index], end_of[line.axis]
            stops = _stops(clues[index], way, is_tight)
            centered = Strip(plan.cell_bounds[line.cells[end]].center, way, stops, width, is_tight)
            strips.append(_pushed_out(centered, plan, after=bool(end)))
        return strips

    clashes = []
    for strips in map(arranged, _least_crowded_first(sides)):
        if not (clash := _clash(plan, lines, strips)):
            return strips
        clashes.append(clash)
    raise InvalidPuzzleError(
        f"{clashes[0]}; give outlines in which each line runs straight out to an edge of its own, "
        "or list the clues with render.text"
    )


def _stops(clue: Clue, direction: Point, is_tight: bool) -> Sequence[float]:
    numbers = [run.length for run in clue] or [0]  # no clue still has a place
    if is_tight and not direction[1]:
        return [
            0,
            *accumulate(_TIGHT_SPACE + _TIGHT_DIGIT * len(str(number)) for number in numbers),
        ]
    return [slot * SLOT for slot in range(len(numbers) + 1)]


def _least_crowded_first(sides: Sequence[Mapping[int, set[Point]]]) -> Sequence[Sequence[int]]:
    """List the choices of an end for each axis, by the squares that its clues would take there."""

    def crowding(ends: Sequence[int]) -> int:
        taken = [side[end] for side, end in zip(sides, ends, strict=True)]
        return sum(map(len, taken)) - len(set().union(*taken))

    return sorted(islice(product((0, -1), repeat=len(sides)), _MOST_ARRANGEMENTS), key=crowding)


def _clash(plan: Plan, lines: Sequence[NumberedLine], strips: Sequence[Strip]) -> str | None:
    """Tell of a number that lies on a cell, or on another number."""
    numbers = defaultdict[Point, list[tuple[Point, NumberedLine]]](list)  # by square
    for line, strip in zip(lines, strips, strict=True):
        reach = 0.45 * strip.width  # strips may touch, and rounding must not make that a clash
        for center in map(strip.center, range(strip.slots)):
            x, y = center
            if any(map(plan.cells_at, product((x - _INK, x + _INK), (y - _INK, y + _INK)))):
                return f"the clue of {line} would be drawn over the cells"
            # Two numbers that are too close reach into a common square, two cells wide.
            columns, rows = (
                {(x - reach) // 2, (x + reach) // 2},
                {(y - reach) // 2, (y + reach) // 2},
            )
            for square in product(columns, rows):
                for other_center, other in numbers[square]:
                    if other is not line and math.dist(center, other_center) < 2 * reach:
                        return f"the clue of {line} would be drawn over that of {other}"
                numbers[square].append((center, line))
    return None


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
    distance += _CLEARANCE + (0 if after else strip.stops[-1])
    return attrs.evolve(strip, origin=strip.point(outward * distance, 0))
