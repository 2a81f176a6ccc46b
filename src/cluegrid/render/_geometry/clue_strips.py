"""Where each clue goes.

A clue lies on a *strip*, which continues the clue's line beyond the board and has a *slot* for each
number. The strips of one axis all lie at the same end of their lines. An *arrangement* chooses that
end for every axis, and the first arrangement in which no number covers a cell or another number is
used.

*Tight* strips are for a book, which has no room to spare. Their numbers fill the width of a line,
and each slot in a row is only as long as its number needs.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, islice, product
from typing import Self

import attrs

from cluegrid._core.cells import Point
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._internal import Clue
from cluegrid.render._geometry.plan import Plan
from cluegrid.topology._internal import NumberedLine

SLOT_LENGTH = 0.8
_STRIP_WIDTH = 0.8
_NARROW_STRIP_WIDTH = 0.66  # for three axes or more, since slanted lines lie closer together
_FONT_SIZE = 0.56
_DIGIT_WIDTH = 0.62  # at most, as a share of the font's size
_WIDEST_NUMBER = 0.9  # as a share of the strip's width
_DIGIT_REACH = 0.2  # from a digit's centre to its edge

_TIGHT_STRIP_WIDTH = 0.94
_TIGHT_FONT_SIZE = 0.78
_TIGHT_DIGITS_AT_FULL_SIZE = 2
_TIGHT_DIGIT_WIDTH = 0.42
_TIGHT_SPACE = 0.26  # between two numbers

_CLEARANCE = 0.12  # between the board and a strip
_PUSH_STEP = 0.05  # how far a strip is moved at a time, until it is off the board
_JUST_BEYOND = 0.01  # so that a point on a cell's own edge does not count as on the board
_MOST_ARRANGEMENTS = 64  # this is all of them, for up to six axes

# The two ends of a line, as positions in its cells.
_FIRST = 0
_LAST = -1


@attrs.frozen
class Strip:
    """A row of slots, one for each number of a clue.

    Attributes:
        origin: The middle of the edge at which the clue begins.
        direction: The direction in which the clue is read, as a vector of length 1.
        stops: The distance from `origin` at which each slot begins, and then where the last ends.
        width: The size of the strip at right angles to `direction`.
        is_tight: Whether the numbers are as large as they can be, for a book.
    """

    origin: Point
    direction: Point
    stops: Sequence[float]
    width: float
    is_tight: bool

    @property
    def slot_count(self) -> int:
        return len(self.stops) - 1

    @property
    def length(self) -> float:
        return self.stops[-1]

    def center(self, slot: int) -> Point:
        return self.point((self.stops[slot] + self.stops[slot + 1]) / 2, 0)

    def outline(self, slot: int | None = None) -> Sequence[Point]:
        """Return the corners of the place for the number at index `slot`, or with None, for all."""
        if slot is None:
            start, stop = 0.0, self.length
        else:
            start, stop = self.stops[slot], self.stops[slot + 1]
        half_width = self.width / 2
        return [
            self.point(start, -half_width),
            self.point(stop, -half_width),
            self.point(stop, half_width),
            self.point(start, half_width),
        ]

    def font_size(self, number: str) -> float:
        """Return the size of the font in which a number fits its slot."""
        if self.is_tight:
            return _TIGHT_FONT_SIZE * min(1, _TIGHT_DIGITS_AT_FULL_SIZE / len(number))
        return min(_FONT_SIZE, self.width * _WIDEST_NUMBER / (_DIGIT_WIDTH * len(number)))

    def moved_by(self, offset: Point) -> Self:
        x, y = self.origin
        dx, dy = offset
        return attrs.evolve(self, origin=(x + dx, y + dy))

    def point(self, along: float, across: float) -> Point:
        """Return the point at these distances along and across a clue, from where it begins."""
        x, y = self.origin
        dx, dy = self.direction
        return x + along * dx - across * dy, y + along * dy + across * dx


def clue_strips(
    plan: Plan, lines: Sequence[NumberedLine], clues: Sequence[Clue], *, is_tight: bool = False
) -> list[Strip]:
    """Return where each line's clue is drawn: a strip that continues the line off the board.

    The clues of an axis go before their lines, or after the lines if that keeps the axes apart.
    `is_tight` makes the numbers as large as they can be, for a book.

    Raises:
        InvalidPuzzleError: Every choice of ends that was tried puts a number on a cell or on
            another line's clue.
    """
    axes = list(dict.fromkeys(line.axis for line in lines))
    width = _strip_width(len(axes), is_tight)
    directions = _directions(plan, lines, axes)
    clashes = []
    for end_of_axis in _arrangements(plan, lines, directions, axes):
        strips = []
        for line, clue, direction in zip(lines, clues, directions, strict=True):
            end = end_of_axis[line.axis]
            stops = _stops(clue, direction, is_tight)
            strip = Strip(_end_point(plan, line, end), direction, stops, width, is_tight)
            strips.append(_push_off_board(strip, plan, end))
        clash = _find_clash(plan, lines, strips)
        if clash is None:
            return strips
        clashes.append(clash)
    raise InvalidPuzzleError(
        f"{clashes[0]}; give outlines in which each line runs straight out to an edge of its own, "
        "or list the clues with render.text"
    )


def _strip_width(axis_count: int, is_tight: bool) -> float:
    if is_tight:
        return _TIGHT_STRIP_WIDTH
    return _STRIP_WIDTH if axis_count < 3 else _NARROW_STRIP_WIDTH


def _stops(clue: Clue, direction: Point, is_tight: bool) -> Sequence[float]:
    """Return the distances along a clue at which each number's place begins, and the last ends.

    With `is_tight`, each place in a horizontal clue is only as long as its number needs.
    """
    numbers = [run.length for run in clue] or [0]  # an empty clue has one slot too
    is_horizontal = direction[1] == 0
    if is_tight and is_horizontal:
        lengths = [_TIGHT_SPACE + _TIGHT_DIGIT_WIDTH * len(str(number)) for number in numbers]
        return [0, *accumulate(lengths)]
    return [slot * SLOT_LENGTH for slot in range(len(numbers) + 1)]


def _end_point(plan: Plan, line: NumberedLine, end: int) -> Point:
    """Return the centre of the first or the last cell of a line."""
    return plan.cell_bounds[line.cells[end]].center


def _directions(plan: Plan, lines: Sequence[NumberedLine], axes: Sequence[str]) -> list[Point]:
    """Return the direction of each line. A line of one cell takes the direction of its axis."""
    axis_directions = {}
    for position, axis in enumerate(axes):
        lines_of_axis = [line for line in lines if line.axis == axis]
        longest = max(lines_of_axis, key=lambda line: len(line.cells))
        # If even the longest line has only one cell, the axes fan out evenly.
        angle = math.pi * position / len(axes)
        axis_directions[axis] = _direction(plan, longest) or (math.cos(angle), math.sin(angle))
    return [_direction(plan, line) or axis_directions[line.axis] for line in lines]


def _direction(plan: Plan, line: NumberedLine) -> Point | None:
    """Return the unit vector from a line's first cell to its last, or None if they coincide."""
    x1, y1 = _end_point(plan, line, _FIRST)
    x2, y2 = _end_point(plan, line, _LAST)
    length = math.hypot(x2 - x1, y2 - y1)
    if length == 0:
        return None
    return (x2 - x1) / length, (y2 - y1) / length


def _arrangements(
    plan: Plan, lines: Sequence[NumberedLine], directions: Sequence[Point], axes: Sequence[str]
) -> list[dict[str, int]]:
    """Return ways to choose an end of the lines for each axis's clues, least crowded first.

    Each maps an axis to 0 for the first cell or -1 for the last. Only the first 64 ways are ranked,
    which is all of them for up to six axes. A way is crowded if the clues of different axes begin
    in the same unit squares.
    """
    squares: defaultdict[tuple[str, int], set[Point]] = defaultdict(set)
    for line, direction in zip(lines, directions, strict=True):
        for end in (_FIRST, _LAST):
            squares[line.axis, end].add(_square_beyond(plan, line, direction, end))

    def crowding(arrangement: dict[str, int]) -> int:
        taken = [squares[axis, end] for axis, end in arrangement.items()]
        distinct = set[Point]().union(*taken)
        return sum(map(len, taken)) - len(distinct)

    choices = islice(product((_FIRST, _LAST), repeat=len(axes)), _MOST_ARRANGEMENTS)
    arrangements = [dict(zip(axes, ends, strict=True)) for ends in choices]
    return sorted(arrangements, key=crowding)


def _square_beyond(plan: Plan, line: NumberedLine, direction: Point, end: int) -> Point:
    """Return the top left corner of the unit square that lies one step beyond a line's `end`."""
    x, y = _end_point(plan, line, end)
    dx, dy = direction
    outward = 1 if end == _LAST else -1
    return math.floor(x + outward * dx), math.floor(y + outward * dy)


def _push_off_board(strip: Strip, plan: Plan, end: int) -> Strip:
    """Move a clue's strip from the centre of its line's `end` cell to just beyond the board."""
    outward = 1 if end == _LAST else -1

    def is_on_board(distance: float) -> bool:
        along = outward * (distance + _JUST_BEYOND)
        offsets = (-strip.width / 2, 0, strip.width / 2)
        return any(plan.cells_at(strip.point(along, across)) for across in offsets)

    # Half a cell is enough for a square, but a hexagon's neighbours jut out further than it does.
    distance = 0.5
    while is_on_board(distance):
        distance += _PUSH_STEP
    # A clue that lies before its line is read toward the board, so its origin is its far end.
    distance += _CLEARANCE if end == _LAST else _CLEARANCE + strip.length
    return attrs.evolve(strip, origin=strip.point(outward * distance, 0))


def _find_clash(plan: Plan, lines: Sequence[NumberedLine], strips: Sequence[Strip]) -> str | None:
    """Return a message about a number that lies on a cell or on another number, or else None."""
    numbers_by_square: defaultdict[Point, list[tuple[Point, NumberedLine]]] = defaultdict(list)
    for line, strip in zip(lines, strips, strict=True):
        # This is a little under half the width: strips may touch, even after rounding errors.
        radius = 0.45 * strip.width
        for slot in range(strip.slot_count):
            center = strip.center(slot)
            if _covers_a_cell(plan, center):
                return f"the clue of {line} would be drawn over the cells"
            for square in _squares_around(center, radius):
                for other_center, other_line in numbers_by_square[square]:
                    if other_line is not line and math.dist(center, other_center) < 2 * radius:
                        return f"the clue of {line} would be drawn over that of {other_line}"
                numbers_by_square[square].append((center, line))
    return None


def _covers_a_cell(plan: Plan, center: Point) -> bool:
    """Return whether any corner of a digit at `center` lies on a cell."""
    x, y = center
    corners = product((x - _DIGIT_REACH, x + _DIGIT_REACH), (y - _DIGIT_REACH, y + _DIGIT_REACH))
    return any(map(plan.cells_at, corners))


def _squares_around(center: Point, radius: float) -> list[Point]:
    """Return the column and row of each square, two cells wide, into which a number reaches.

    Two numbers that are too close always share a square, so no other pairs need to be compared.
    """
    x, y = center
    columns = {(x - radius) // 2, (x + radius) // 2}
    rows = {(y - radius) // 2, (y + radius) // 2}
    return list(product(columns, rows))
