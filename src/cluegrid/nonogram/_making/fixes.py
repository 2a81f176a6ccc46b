"""The one-cell changes that let line logic get further."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from cluegrid.nonogram._logic.frame import CellColor
from cluegrid.nonogram._making.sketch import Sketch

_MOST_TRIALS = 2000  # enough for every cell of a 40x50 in black and white


class Improvement(NamedTuple):
    """A change. The least is the best: it leaves fewest cells open, and then the smoothest edge."""

    stalled: int
    roughness: int
    change: CellColor


def improvements(sketch: Sketch[Any], stalled: Sequence[int]) -> Iterator[Improvement]:
    """Try each change in turn, and yield those that leave fewer cells open than `stalled`."""
    for change in islice(_changes(sketch, stalled), _MOST_TRIALS):
        if (left := sketch.stalled_with(*change)) < len(stalled):
            yield Improvement(left, -sketch.smoothing(change), change)


def _changes(sketch: Sketch[Any], stalled: Sequence[int]) -> Iterator[CellColor]:
    """Begin with the stalled cells, and go on along their lines.

    No other cell can help. Its lines are solved, so they already tell all that they ever could.
    """
    frame = sketch.frame()
    lines = sorted({line for cell in stalled for line in frame.lines_through(cell)})
    cells = dict.fromkeys([*stalled, *(cell for line in lines for cell in frame.lines[line])])
    given = {cell for cell, _ in frame.givens}
    for cell in cells:
        for color in () if cell in given else range(len(frame.colors)):
            if color != sketch.colors[cell]:
                yield CellColor(cell, color)
