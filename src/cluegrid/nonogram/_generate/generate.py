"""Random puzzles with exactly one solution, by hill climbing from random noise.

Long runs are easy to place, so wherever line logic stalls, a cell changes to match those beside it:
the picture is *smoothed* until line logic solves it. For a harder puzzle it is then *roughened*, a
cell at a time, for as long as its solution stays the only one. That is threshold accepting: a
change may also make the puzzle a little easier, so that the climb can leave a low summit.
A level within line logic is reached by *nudges*: between two grades, a few cells change so that
their clues have more placements, or fewer.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from fractions import Fraction
from heapq import merge
from itertools import compress, cycle
from operator import itemgetter
from random import Random
from typing import Any, NamedTuple

from cluegrid._core.cells import C
from cluegrid._core.checks import whole_number
from cluegrid._core.deadline import LINES_PER_CHECK, Deadline
from cluegrid._core.random import Seed, rng_from, scatter
from cluegrid.errors import BudgetExceededError, InvalidPuzzleError
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.palette import as_palette
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._review.grade import Tally, Technique
from cluegrid.nonogram._review.sketch import Proposal, Sketch
from cluegrid.nonogram._solve import portfolio
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.probing import refuted_colors
from cluegrid.topology import LinedTopology
from cluegrid.topology._internal import numbering_of

# The budgets are counts, so that a seed has the same outcome on every machine.
_MOST_SMOOTHINGS = 2000
_MOST_ROUGHENINGS = 6000
_MOST_GRADES = 300
_OPEN_CELLS_PER_CHANGE = 60
_CELLS_PER_NUDGE = 40  # one in so many changes between two grades
_CHOICES = 6  # a change is the smoothest of this many
_DENSITY_SLACK = 0.02
_MOST_EASING = 0.2  # the share of its hardness that a puzzle may lose in one change
_CELLS_PER_SORT = 50_000  # between two looks at the clock

_LEVELS = {Technique.LINE: (1, 2, 3), Technique.LOOKAHEAD: (4, 5), Technique.SEARCH: (5,)}

_smoothing = itemgetter(2)


def generate(
    topology: LinedTopology[C],
    *,
    seed: Seed = None,
    density: float = 0.5,
    colors: int = 1,
    level: int | None = None,
    technique: Technique | str | None = None,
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
        level: The level that `grade` is to find, from 1 to 5.
        technique: The technique that `grade` is to find. Without a level, it is line logic.
        timeout: The seconds after which to give up.

    Raises:
        InvalidPuzzleError: The density is not from 0 to 1, or leaves too few cells for the colours;
            or there is no such level, or it does not go with the technique.
        BudgetExceededError: No such puzzle turned up, as on a tiny board; or the time is up.
        ValueError: There is no such technique.
    """
    techniques, rng, deadline = _techniques(level, technique), rng_from(seed), Deadline(timeout)
    if level is not None:  # or one seed would give much the same picture at every level
        rng = Random(f"{rng.random()}/{level}")
    picture = _noise(topology, density, whole_number(colors, "colors", least=1), rng, deadline)
    climber = _HillClimber(Sketch(Puzzle._drawn(picture, deadline), picture, rng, deadline), rng)
    if Technique.LINE in techniques:
        is_found = climber.smooth() and (level is None or climber.nudge(level))
    else:
        is_found = climber.smooth() and climber.roughen(techniques, level)
    if not is_found:
        wanted = f"of level {level}" if level else f"that takes {techniques[0]}"
        raise BudgetExceededError(
            f"found no such puzzle {wanted}; there may be none. Larger boards and lower densities "
            "are harder"
        )
    return Puzzle._drawn(climber.sketch.picture(), deadline)


def _techniques(level: int | None, technique: Technique | str | None) -> list[Technique]:
    if level is None:
        return [Technique(Technique.LINE if technique is None else technique)]
    fitting = [each for each, levels in _LEVELS.items() if level in levels]
    if not fitting or isinstance(level, bool):
        raise InvalidPuzzleError(f"level must be an integer from 1 to 5, not {level!r}")
    if technique is not None and Technique(technique) not in fitting:
        raise InvalidPuzzleError(
            f"a puzzle of level {level} takes {' or '.join(fitting)}, not {technique}"
        )
    return fitting if technique is None else [Technique(technique)]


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
            for _ in self.sketch.deadline.watching(turns, LINES_PER_CHECK):
                if changes := self._allowed(stalled) or self._allowed(self._everywhere):
                    cell, color, _ = max(changes, key=_smoothing)
                    self._paint(cell, color)
        return False

    def nudge(self, level: int) -> bool:
        """Change a few cells at a time towards a level, and keep to line logic."""
        sketch = self.sketch
        for _ in range(_MOST_GRADES):
            tally = Tally()
            tally.follow(Grid.blank(sketch.frame(), sketch.deadline), sketch.deadline)
            if tally.level == level:
                return True
            choose = max if tally.level < level else min
            for _ in range(1 + len(sketch.colors) // _CELLS_PER_NUDGE):
                if changes := self._allowed(self._everywhere):
                    cell, color, _ = choose(changes, key=self._loosening)
                    if not sketch.stalled_with(cell, color):
                        self._paint(cell, color)
        return False

    def roughen(self, techniques: Sequence[Technique], level: int | None) -> bool:
        """Keep each random change that leaves one solution and the puzzle about as hard."""
        kept = _Trial(Technique.LINE, 0, ())
        for turn in range(_MOST_ROUGHENINGS):
            changes = self._allowed(kept.stalled if kept.stalled and turn % 2 else self._everywhere)
            if not changes:
                continue
            if kept.stalled:
                cell, color, _ = changes[0]
            elif level and turn % 2:
                cell, color, _ = max(changes, key=self._loosening)
            else:
                cell, color, _ = min(changes, key=_smoothing)
            before = self._paint(cell, color)
            least = kept.hardness * (1 - _MOST_EASING * self._rng.random())
            trial = self._trial()
            if trial and trial.technique in techniques:
                found = level and self._level(trial)
                if found == level:
                    return True
                if found == 5:  # too hard
                    trial = None
            if trial and trial.technique is not Technique.SEARCH and trial.hardness >= least:
                kept = trial
            else:
                self._paint(cell, before)
        return False

    def _loosening(self, change: Proposal) -> Fraction:
        return self.sketch.loosening(change[0], change[1])

    def _level(self, trial: _Trial) -> int:
        if trial.technique is Technique.SEARCH:
            return 5
        tally = Tally()
        tally.follow_beyond_lines(self.sketch.propagated(), self.sketch.deadline)
        return tally.level

    def _trial(self) -> _Trial | None:
        """Solve the sketch by each technique in turn. None means that it has several solutions."""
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
