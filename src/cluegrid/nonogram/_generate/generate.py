"""Random puzzles with exactly one solution, by hill climbing from random noise.

Long runs are easy to place, so wherever line logic stalls, a cell changes to match those beside it:
the picture is *smoothed* until line logic solves it. For a harder puzzle it is then *roughened*, a
cell at a time, for as long as its solution stays the only one. That is threshold accepting: a
change may also make the puzzle a little easier, so that the climb can leave a low summit.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from heapq import merge
from itertools import compress, cycle
from operator import itemgetter
from random import Random
from typing import Any, NamedTuple

from cluegrid._core.cells import C
from cluegrid._core.checks import whole_number
from cluegrid._core.deadline import LINES_PER_LOOK, Deadline
from cluegrid._core.random import Seed, generator, scatter
from cluegrid.errors import BudgetExceededError, InvalidPuzzleError
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.palette import as_palette
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._review.grade import Technique
from cluegrid.nonogram._review.sketch import Proposal, Sketch
from cluegrid.nonogram._solve import portfolio
from cluegrid.nonogram._solve.lines.probing import refuted_colors
from cluegrid.topology import LinedTopology
from cluegrid.topology._internal import numbering_of

# The budgets are counts, so that a seed has the same outcome on every machine.
_MOST_SMOOTHINGS = 2000
_MOST_ROUGHENINGS = 6000
_OPEN_CELLS_PER_CHANGE = 60
_CHOICES = 6  # a change is the smoothest of this many
_DENSITY_SLACK = 0.02
_MOST_EASING = 0.2  # the share of its hardness that a puzzle may lose in one change
_CELLS_PER_SORT = 50_000  # between two looks at the clock

_smoothing = itemgetter(2)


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
    picture = _noise(topology, density, whole_number(colors, "colors", least=1), rng, deadline)
    climber = _HillClimber(Sketch(Puzzle._drawn(picture, deadline), picture, rng, deadline), rng)
    if not climber.smooth() or not (technique is Technique.LINE or climber.roughen(technique)):
        raise BudgetExceededError(f"found no such puzzle that takes {technique}; there may be none")
    return Puzzle._drawn(climber.sketch.picture(), deadline)


def _noise(
    topology: LinedTopology[C], density: float, colors: int, rng: Random, deadline: Deadline
) -> Picture[C]:
    if not 0 <= density <= 1:
        raise InvalidPuzzleError(f"density must be from 0 to 1, not {density!r}")
    board = numbering_of(topology)
    count = round(density * board.size)
    if colors > max(count, 1):
        raise InvalidPuzzleError(f"{count} filled cells cannot show {colors} colours")
    board.check_lines(deadline)
    paint = list(scatter(count, board.size, rng, deadline))
    filled = list(compress(deadline.watching(range(board.size)), paint))
    draws = [rng.random() for _ in deadline.watching(filled)]
    if colors > 1:
        for place, color in zip(_ranked(draws, deadline), cycle(range(1, colors + 1))):
            paint[filled[place]] = color
    return Picture(board, tuple(paint), as_palette(None, min(colors, count)))


def _ranked(draws: Sequence[float], deadline: Deadline) -> Iterator[int]:
    """Yield the places of the draws, the lowest draw first. One long sort could not be stopped."""
    places, key = range(len(draws)), draws.__getitem__
    starts = deadline.watching(places[::_CELLS_PER_SORT], every=1)
    parts = [sorted(places[start : start + _CELLS_PER_SORT], key=key) for start in starts]
    return deadline.watching(merge(*parts, key=key))


class _Trial(NamedTuple):
    """What it takes to solve a sketch.

    Each round of lookahead adds to the *hardness* the open cells for each colour that it refutes.
    """

    technique: Technique
    hardness: float
    stalled: Sequence[int]


class _HillClimber:
    """Changes a sketch without losing its density or any of its colours."""

    def __init__(self, sketch: Sketch[Any], rng: Random) -> None:
        self.sketch, self._rng = sketch, rng
        self._everywhere = range(len(sketch.colors))
        self._counts = dict(Counter(sketch.deadline.watching(sketch.colors)))
        self._wanted_empty = self._counts.setdefault(EMPTY, 0)
        self._slack = max(int(_DENSITY_SLACK * len(sketch.colors) - 0.5), 1)

    def smooth(self) -> bool:
        """Join runs where line logic stalls, until it does not."""
        for _ in range(_MOST_SMOOTHINGS):
            stalled = self.sketch.stalled()
            if not stalled:
                return True
            turns = range(1 + len(stalled) // _OPEN_CELLS_PER_CHANGE)
            for _ in self.sketch.deadline.watching(turns, LINES_PER_LOOK):
                if changes := self._allowed(stalled) or self._allowed(self._everywhere):
                    cell, color, _ = max(changes, key=_smoothing)
                    self._paint(cell, color)
        return False

    def roughen(self, technique: Technique) -> bool:
        """Keep each random change that leaves one solution and the puzzle about as hard."""
        kept = _Trial(Technique.LINE, 0, ())
        for turn in range(_MOST_ROUGHENINGS):
            changes = self._allowed(kept.stalled if kept.stalled and turn % 2 else self._everywhere)
            if not changes:
                continue
            cell, color, _ = changes[0] if kept.stalled else min(changes, key=_smoothing)
            before = self._paint(cell, color)
            least = kept.hardness * (1 - _MOST_EASING * self._rng.random())
            trial = self._trial()
            if trial and trial.technique is technique:
                return True
            if trial and trial.technique is not Technique.SEARCH and trial.hardness >= least:
                kept = trial
            else:
                self._paint(cell, before)
        return False

    def _trial(self) -> _Trial | None:
        """Solve the sketch as `grade` would. None means that it has several solutions."""
        grid, deadline = self.sketch.propagated(), self.sketch.deadline
        stalled, hardness = grid.open_cells(deadline), 0.0
        if not stalled:
            return _Trial(Technique.LINE, hardness, stalled)
        solution = self.sketch.picture()._colors
        while refuted := refuted_colors(grid, solution, deadline):
            hardness += grid.surplus / len(refuted)
            for cell, color in deadline.watching(refuted):
                grid.exclude(cell, color)
            grid.propagate(deadline)
        if not grid.surplus:
            return _Trial(Technique.LOOKAHEAD, hardness, stalled)
        with closing(portfolio.colorings(grid, deadline, known=solution)) as others:
            return None if next(others, None) else _Trial(Technique.SEARCH, hardness, stalled)

    def _allowed(self, cells: Sequence[int]) -> list[Proposal]:
        counts, colors = self._counts, self.sketch.colors
        surplus = counts[EMPTY] - self._wanted_empty
        may_fill, may_empty = surplus > -self._slack, surplus < self._slack
        return [
            (cell, color, smoothing)
            for cell, color, smoothing in self.sketch.proposals(cells, _CHOICES)
            if (may_fill if color != EMPTY else may_empty and counts[colors[cell]] > 1)
        ]

    def _paint(self, cell: int, color: int) -> int:
        before = self.sketch.paint(cell, color)
        self._counts[before] -= 1
        self._counts[color] += 1
        return before
