"""Random puzzles with exactly one solution, by hill climbing from random noise.

Long runs are easy to place, so wherever line logic stalls, a cell changes to match those beside it:
the picture is *smoothed* until line logic solves it. For a harder puzzle it is then *roughened*, a
cell at a time, for as long as its solution stays the only one.
"""

import math
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from cluegrid._core.cells import C
from cluegrid._core.checks import whole_number
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import Seed, generator, scatter
from cluegrid.errors import BudgetExceededError, InvalidPuzzleError
from cluegrid.nonogram._explain.grade import Technique, graded, refuted_colors
from cluegrid.nonogram._logic.frame import CellColor
from cluegrid.nonogram._making.sketch import Sketch
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._search.solver import first_two
from cluegrid.topology import LinedTopology
from cluegrid.topology._internal import numbering_of

# The budgets are counts, so that a seed has the same outcome on every machine.
_MOST_SMOOTHINGS = 2000
_MOST_ROUGHENINGS = 4000
_OPEN_CELLS_PER_CHANGE = 60
_CHOICES = 6  # a change is the smoothest of this many
_DENSITY_SLACK = 0.02


def generate(
    topology: LinedTopology[C],
    *,
    seed: Seed = None,
    density: float = 0.5,
    colors: int = 1,
    technique: Technique | str = Technique.LINE,
    timeout: float | None = None,
) -> Puzzle[C]:
    """Make a random puzzle whose goal is its only solution.

    >>> from cluegrid import Hexagon
    >>> generate(Hexagon(radius=3), seed=1, colors=2)
    <Puzzle on Hexagon(radius=3)>

    Args:
        topology: The board.
        seed: The same one gives the same puzzle on every machine.
        density: The share of filled cells. It is met to within 0.02, or to within two cells.
        colors: How many colours to use.
        technique: What `grade` is to find that the puzzle takes.
        timeout: The seconds after which to give up.

    Raises:
        InvalidPuzzleError: The density is not from 0 to 1, or leaves too few cells for the colours.
        BudgetExceededError: No such puzzle turned up, as on a tiny board; or the time is up.
        ValueError: There is no such technique.
    """
    technique, rng, deadline = Technique(technique), generator(seed), Deadline(timeout)
    picture = _noise(topology, density, whole_number(colors, "colors", least=1), rng)
    climber = _HillClimber(Sketch(Puzzle.from_picture(picture), picture, rng, deadline))
    if not climber.smooth() or not (technique is Technique.LINE or climber.roughen(technique)):
        raise BudgetExceededError(f"found no such puzzle that takes {technique}; there may be none")
    return Puzzle.from_picture(climber.sketch.picture())


def _noise(topology: LinedTopology[C], density: float, colors: int, rng: Random) -> Picture[C]:
    if not 0 <= density <= 1:
        raise InvalidPuzzleError(f"density must be from 0 to 1, not {density!r}")
    board = numbering_of(topology)
    count = round(density * board.size)
    if colors > max(count, 1):
        raise InvalidPuzzleError(f"{count} filled cells cannot show {colors} colours")
    filled = [cell for cell, is_filled in enumerate(scatter(count, board.size, rng)) if is_filled]
    filled.sort(key=lambda _: rng.random())
    paint = {board.cell(cell): 1 + turn % colors for turn, cell in enumerate(filled)}
    return Picture.from_cells(topology, paint)


class _HillClimber:
    """Changes a sketch without losing its density or any of its colours."""

    def __init__(self, sketch: Sketch[Any]) -> None:
        self.sketch = sketch
        self._counts = Counter(sketch.colors)
        self._wanted_empty = self._counts[EMPTY]
        self._slack = max(int(_DENSITY_SLACK * len(sketch.colors) - 0.5), 1)

    def smooth(self) -> bool:
        """Join runs where line logic stalls, until it does not."""
        sketch, everywhere = self.sketch, range(len(self.sketch.colors))
        for _ in range(_MOST_SMOOTHINGS):
            stalled = sketch.stalled()
            if not stalled:
                return True
            for _ in range(1 + len(stalled) // _OPEN_CELLS_PER_CHANGE):
                changes = self._allowed(stalled) or self._allowed(everywhere)
                if changes:
                    self._paint(*max(changes, key=sketch.smoothing))
        return False

    def roughen(self, technique: Technique) -> bool:
        """Keep each random change that leaves one solution and makes lookahead no more telling."""
        sketch, everywhere, easiest = self.sketch, range(len(self.sketch.colors)), math.inf
        for _ in range(_MOST_ROUGHENINGS):
            changes = self._allowed(everywhere)
            if not changes:
                continue
            cell, color = min(changes, key=sketch.smoothing)
            before = self._paint(cell, color)
            ease = self._ease(easiest)
            if ease is None:
                self._paint(cell, before)
                continue
            found = graded(sketch.frame(), sketch.picture()._colors, sketch.deadline).technique
            if found is technique:
                return True
            if found is Technique.SEARCH:
                self._paint(cell, before)
            else:
                easiest = ease
        return False

    def _ease(self, most: float) -> float | None:
        """Return the share of open cells that lookahead decides. None means more than `most`."""
        sketch, grid = self.sketch, self.sketch.propagated()
        stalled = len(grid.open_cells())
        if not stalled:
            return math.inf if most == math.inf else None
        if not self._is_unique():
            return None
        ease = len(refuted_colors(grid, sketch.picture()._colors, sketch.deadline)) / stalled
        return ease if ease <= most else None

    def _is_unique(self) -> bool:
        return len(first_two(Puzzle.from_picture(self.sketch.picture()), self.sketch.deadline)) == 1

    def _allowed(self, cells: Sequence[int]) -> list[CellColor]:
        surplus = self._counts[EMPTY] - self._wanted_empty
        return [
            CellColor(cell, color)
            for cell, color in self.sketch.sample(cells, _CHOICES)
            if (
                surplus > -self._slack
                if color != EMPTY
                else surplus < self._slack and self._counts[self.sketch.colors[cell]] > 1
            )
        ]

    def _paint(self, cell: int, color: int) -> int:
        before = self.sketch.paint(cell, color)
        self._counts[before] -= 1
        self._counts[color] += 1
        return before
