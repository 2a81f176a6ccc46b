"""The one-cell changes that let line logic get further."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._review.pieces import Pieces
from cluegrid.nonogram._review.sketch import Sketch
from cluegrid.nonogram._solve.lines.frame import CellColor, Frame

_MOST_TRIALS = 2000  # enough for every cell of a 40x50 in black and white


class Improvement(NamedTuple):
    """A change. The least is the best: it leaves fewest cells open, and then is the gentlest."""

    stalled: int
    alters_shape: bool
    roughness: int
    change: CellColor


def improvements(
    sketch: Sketch[Any], pieces: Pieces, stalled: Sequence[int]
) -> Iterator[Improvement]:
    """Try each change in turn, and yield those that leave fewer cells open than `stalled`."""
    frame = sketch.frame()
    changes = (
        CellColor(cell, color)
        for cell in suspects(frame, stalled, sketch.deadline)
        for color in range(len(frame.colors))
        if color != sketch.colors[cell]
    )
    for change in islice(changes, _MOST_TRIALS):
        if (left := sketch.stalled_with(*change)) < len(stalled):
            yield Improvement(left, not pieces.survives(change), -sketch.smoothing(change), change)


def suspects(frame: Frame, stalled: Sequence[int], deadline: Deadline) -> Iterator[int]:
    """Yield the cells worth changing: the stalled ones, and then the rest of their lines.

    No other cell can help. Its lines are solved, so they already tell all that they ever could.
    """
    yield from stalled
    seen = {*stalled, *(cell for cell, _ in frame.givens)}
    lines = {line for cell in deadline.watching(stalled) for line in frame.lines_through(cell)}
    for line in sorted(lines):
        yield from (cell for cell in frame.lines[line] if cell not in seen)
        seen.update(frame.lines[line])
