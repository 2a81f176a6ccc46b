"""A close-up of a nonogram: the part of the board around some cells, with its lines numbered.

A close-up has a range of lines on each axis, so it has the same kind of shape as the whole board.
It leaves out the clues, and each line's number takes the place of its clue.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import Generic

from cluegrid._core.cells import C, Point
from cluegrid.nonogram import Mark, Origin
from cluegrid.render._geometry.layout import Geometry
from cluegrid.render._geometry.plan import Bounds, between
from cluegrid.render._scenes.nonogram import heavy_rules, nonogram_cell
from cluegrid.render._scenes.scene import INK, Label, Shape, Stroke
from cluegrid.render._walkthrough.markup import elements, figure, interleaved

_SPARE_LINES = 2  # on each side of the cells that must be seen
# These three are distances from the middle of a line's first cell.
_DASH_START = 0.5
_DASH_END = 0.68
_NUMBER_DISTANCE = 1.05
_MARGIN = 0.45  # beyond the middle of a number


class CloseUp(Generic[C]):
    """The part of a board around some cells, with the marks that it has now.

    Attributes:
        cells: The cells that the close-up shows.
    """

    def __init__(self, geometry: Geometry[C], marks: Mapping[C, int], around: Iterable[C]) -> None:
        board = geometry.board
        indices = _cells_around(geometry, map(board.index, around))
        self.cells = frozenset(map(board.cell, indices))

        drawn_cells = [marked_cell(geometry, marks, board.cell(index)) for index in indices]
        numbers = list(_line_numbers(geometry, frozenset(indices)))
        rules = heavy_rules(geometry, indices)
        self._board = elements([*interleaved(drawn_cells), *rules, *interleaved(numbers)])

        points = [corner for index in indices for corner in geometry.plan.outlines[index]]
        points += [number.center for number, _ in numbers]
        left, top, right, bottom = Bounds.around(points)
        self._window = Bounds(left - _MARGIN, top - _MARGIN, right + _MARGIN, bottom + _MARGIN)

    def figure(self, highlights: Iterable[Shape], caption: str) -> str:
        """Return the HTML figure of this part of the board, with `highlights` painted on top."""
        return figure(self._window, self._board + elements(highlights), caption, is_close_up=True)


def marked_cell(geometry: Geometry[C], marks: Mapping[C, int], cell: C) -> list[Shape]:
    """Draw a cell as the page shows it, with its colour from `marks` if it has one."""
    color = marks.get(cell)
    mark = None if color is None else Mark(color, Origin.PLAYER)
    return list(nonogram_cell(geometry, geometry.board.index(cell), mark, on_paper=True))


def _cells_around(geometry: Geometry[C], cells: Iterable[int]) -> list[int]:
    """Return the indices of the cells to show around some cells, in order.

    On each axis, they lie within the range of the given cells' lines, widened by two on each side.
    """
    lines = geometry.board.lines
    numbers: defaultdict[str, list[int]] = defaultdict(list)
    for cell in cells:
        for line in geometry.lines_at[cell]:
            numbers[lines[line].axis].append(lines[line].index)
    ranges = {
        axis: range(min(indices) - _SPARE_LINES, max(indices) + _SPARE_LINES + 1)
        for axis, indices in numbers.items()
    }
    outside: set[int] = set()
    for numbered_line in lines:
        if numbered_line.axis in ranges and numbered_line.index not in ranges[numbered_line.axis]:
            outside.update(numbered_line.cells)
    return [cell for cell in range(geometry.board.size) if cell not in outside]


def _line_numbers(geometry: Geometry[C], shown: Collection[int]) -> Iterator[tuple[Label, Stroke]]:
    """Yield a label with the number, from 1, of each line that has a cell in `shown`.

    It lies just outside those cells, toward the line's clue. It comes with a dash in the line's
    direction, since a hexagon has lines in three.
    """
    for line, strip in zip(geometry.board.lines, geometry.strips, strict=True):
        middles = [geometry.plan.middle(cell) for cell in line.cells if cell in shown]
        if not middles:
            continue
        clue = strip.center(0)
        first = min(middles, key=partial(math.dist, clue))
        number = Label(str(line.index + 1), _toward(clue, first, _NUMBER_DISTANCE), INK, size=0.5)
        start = _toward(clue, first, _DASH_START)
        end = _toward(clue, first, _DASH_END)
        yield number, Stroke(start, end, INK, width=0.05)


def _toward(goal: Point, start: Point, distance: float) -> Point:
    """Return the point at some distance from `start`, on the way to `goal`."""
    return between(start, goal, distance / math.dist(start, goal))
