"""The changes to one cell that let line logic get further."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from cluegrid._core.deadline import LINES_PER_CHECK, Deadline
from cluegrid.nonogram._review.pieces import Pieces
from cluegrid.nonogram._review.sketch import Sketch
from cluegrid.nonogram._solve.lines.frame import CellColor, Frame

_MOST_TRIALS = 2000  # enough for every cell of a 40x50 in black and white


class Improvement(NamedTuple):
    """A change that helps. The fields are in order of importance, so the best change sorts first.

    Attributes:
        stalled: The number of cells that line logic leaves open after the change.
        alters_shape: Whether the change alters the drawing's pieces or holes, or shortens a stroke.
        roughness: The number of edges between colours that the change adds.
        change: The cell and its new colour.
    """

    stalled: int
    alters_shape: bool
    roughness: int
    change: CellColor


def improvements(
    sketch: Sketch[Any], pieces: Pieces, stalled: Sequence[int]
) -> Iterator[Improvement]:
    """Yield changes to one cell after which line logic leaves fewer cells open than `stalled`.

    Each change is tried alone, and only the first `_MOST_TRIALS` are tried. Only a change that
    may help by its bound gets a whole solve.
    """
    bounds = sketch.trials(sketch.propagated())
    solves = sketch.trials()
    for cell, color in islice(_candidate_changes(sketch, stalled), _MOST_TRIALS):
        if bounds.count_open(((cell, color),)) >= len(stalled):
            continue
        change = CellColor(cell, color)
        stalled_after = solves.count_open((change,))
        if stalled_after < len(stalled):
            yield Improvement(
                stalled=stalled_after,
                alters_shape=not pieces.keeps_shape(change),
                roughness=-sketch.smoothing(change),
                change=change,
            )


def _candidate_changes(sketch: Sketch[Any], stalled: Sequence[int]) -> Iterator[tuple[int, int]]:
    frame = sketch.frame()
    for cell in candidate_cells(frame, stalled, sketch.deadline):
        for color in range(len(frame.colors)):
            if color != sketch.colors[cell]:
                yield cell, color


def candidate_cells(frame: Frame, stalled: Sequence[int], deadline: Deadline) -> Iterator[int]:
    """Yield the cells worth changing: those of `stalled`, and then the others on their lines.

    `stalled` holds the cells that line logic leaves open. Givens are skipped. Changing a cell on
    none of these lines cannot help: all its lines are solved, so their clues already decide all
    that they ever could.
    """
    yield from stalled
    stalled_set = set(stalled)
    skipped = stalled_set.union(given.cell for given in frame.givens)
    for cells in deadline.watching(frame.lines, LINES_PER_CHECK):
        if not stalled_set.isdisjoint(cells):
            yield from (cell for cell in cells if cell not in skipped)
            skipped.update(cells)
