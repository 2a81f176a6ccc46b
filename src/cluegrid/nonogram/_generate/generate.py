"""Random puzzles with exactly one solution, by hill climbing from random noise.

Long runs are easy to place. So wherever line logic stalls, a cell changes to match the cells beside
it: the picture is *smoothed* until line logic solves it.

A level within line logic is then reached by *nudges*. The puzzle is graded, a few cells change so
that their clues have more placements or fewer, and the puzzle is graded again.

A puzzle that must need more than line logic is *roughened* instead: cells change one at a time, as
long as the solution stays unique. The search uses threshold accepting: a change may also make the
puzzle a little easier, so that the climb can leave a local maximum.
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
from cluegrid.nonogram._review.grade import HIGHEST_LEVEL, Tally, Technique
from cluegrid.nonogram._review.sketch import Proposal, Sketch
from cluegrid.nonogram._solve import portfolio
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.probing import refuted_colors
from cluegrid.topology import LinedTopology
from cluegrid.topology._internal import numbering_of

# The budgets count rounds and not seconds, so that a seed has the same outcome on every machine.
_MOST_SMOOTHINGS = 2000
_MOST_ROUGHENINGS = 6000
_MOST_GRADES = 300

_OPEN_CELLS_PER_CHANGE = 60  # a round of smoothing makes one more change for this many open cells
_CELLS_PER_NUDGE = 40  # a round of nudges tries one more change for this many cells of the board
_PROPOSALS_PER_CHANGE = 6  # each change is chosen from this many random proposals
_DENSITY_SLACK = 0.02  # how far the share of filled cells may drift
_MOST_EASING = 0.2  # the share of its hardness that a puzzle may lose in one change
_CELLS_PER_SORT = 50_000  # the most that are sorted between two checks of the clock

_LEVELS = {Technique.LINE: (1, 2, 3), Technique.LOOKAHEAD: (4, 5), Technique.SEARCH: (5,)}

# The smoothing of a `Proposal`. It is a sort key in the hottest loop, where a function is slower.
_smoothing_of = itemgetter(2)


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
    """Make a random puzzle that has exactly one solution.

    >>> from cluegrid import Hexagon
    >>> generate(Hexagon(radius=3), seed=1, colors=2)
    <Puzzle on Hexagon(radius=3)>

    Args:
        topology: The board, which must have lines.
        seed: An integer, which gives the same puzzle on every machine, or a `random.Random` to draw
            from. None gives a new puzzle each time.
        density: The share of the cells to fill, from 0 to 1. The result is within 0.02 of this
            share, or within two cells.
        colors: The number of colours to use, besides the background.
        level: The level that `grade` must give the puzzle, from 1 to 5. None accepts any level.
        technique: The technique that the puzzle must need: `"line"`, `"lookahead"` or `"search"`.
            None accepts any technique that suits `level`, and without a level, means `"line"`.
        timeout: The seconds after which to give up. None means no limit.

    Returns:
        A puzzle whose goal is its only solution.

    Raises:
        InvalidPuzzleError: `density` is not from 0 to 1. Or `colors` is not a positive integer, or
            exceeds the number of filled cells. Or `level` is not an integer from 1 to 5, or does
            not suit `technique`. Or the topology has no lines or breaks the rules of
            `LinedTopology`.
        BudgetExceededError: The search found no such puzzle, as on a tiny board, or `timeout`
            seconds have passed.
        ValueError: There is no such technique, or `timeout` is negative.
    """
    if level is not None:
        level = whole_number(level, "level", least=1, most=HIGHEST_LEVEL)
    techniques = _acceptable_techniques(level, technique)
    colors = whole_number(colors, "colors", least=1)
    rng = rng_from(seed)
    deadline = Deadline(timeout)
    if level is not None:  # otherwise one seed would give much the same picture at every level
        rng = Random(f"{rng.random()}/{level}")

    noise = _noise(topology, density, colors, rng, deadline)
    sketch = Sketch(Puzzle._from_picture_unchecked(noise, deadline), noise, rng, deadline)
    if not _HillClimber(sketch, rng).climb(techniques, level):
        wanted = f"that takes {techniques[0]}" if level is None else f"of level {level}"
        raise BudgetExceededError(
            f"found no such puzzle {wanted}; there may be none. Larger boards and lower densities "
            "are harder"
        )
    return Puzzle._from_picture_unchecked(sketch.picture(), deadline)


def _acceptable_techniques(level: int | None, technique: Technique | str | None) -> list[Technique]:
    """Return the techniques that the puzzle may need, and refuse one that contradicts the level."""
    if level is None:
        return [Technique.LINE if technique is None else Technique(technique)]
    suitable = [candidate for candidate, levels in _LEVELS.items() if level in levels]
    if technique is None:
        return suitable
    if Technique(technique) not in suitable:
        raise InvalidPuzzleError(
            f"a puzzle of level {level} takes {' or '.join(suitable)}, not {technique}"
        )
    return [Technique(technique)]


def _noise(
    topology: LinedTopology[C], density: float, colors: int, rng: Random, deadline: Deadline
) -> Picture[C]:
    """Return a random picture of this density, in which the colours have equal shares."""
    if not 0 <= density <= 1:
        raise InvalidPuzzleError(f"density must be from 0 to 1, not {density!r}")
    board = numbering_of(topology)
    filled_count = round(density * board.size)
    if colors > max(filled_count, 1):
        raise InvalidPuzzleError(f"{filled_count} filled cells cannot show {colors} colours")
    board.check_lines(deadline)
    cell_colors = list(scatter(filled_count, board.size, rng, deadline))
    filled = list(compress(deadline.watching(range(board.size)), cell_colors))
    # The draws shuffle the filled cells. One colour needs no shuffle, but skipping the draws would
    # change the puzzle that each seed gives.
    draws = [rng.random() for _ in deadline.watching(filled)]
    if colors > 1:
        inks_in_turn = cycle(range(1, colors + 1))
        for place in _argsort(draws, deadline):
            cell_colors[filled[place]] = next(inks_in_turn)
    return Picture(board, tuple(cell_colors), as_palette(None, min(colors, filled_count)))


def _argsort(values: Sequence[float], deadline: Deadline) -> Iterator[int]:
    """Yield the positions of the values, from the lowest value to the highest.

    The values are sorted in chunks and then merged, because one long sort could not be interrupted.
    """
    positions = range(len(values))
    value_at = values.__getitem__
    chunks = []
    for start in range(0, len(values), _CELLS_PER_SORT):
        deadline.check()
        chunks.append(sorted(positions[start : start + _CELLS_PER_SORT], key=value_at))
    return deadline.watching(merge(*chunks, key=value_at))


class _Assessment(NamedTuple):
    """What it takes to solve a sketch that has one solution.

    Attributes:
        technique: The simplest technique that solves the sketch.
        hardness: How hard the lookahead is. Each round of lookahead adds the number of open
            choices, divided by the number of colours that the round refutes.
        stalled: The cells that line logic leaves open.
    """

    technique: Technique
    hardness: float
    stalled: Sequence[int]


class _HillClimber:
    """Changes a sketch, while keeping its density and every one of its colours."""

    def __init__(self, sketch: Sketch[Any], rng: Random) -> None:
        self._sketch = sketch
        self._rng = rng
        self._all_cells = range(len(sketch.colors))
        self._color_counts = dict(Counter(sketch.deadline.watching(sketch.colors)))
        self._color_counts.setdefault(EMPTY, 0)
        self._wanted_empty = self._color_counts[EMPTY]
        # The slack is in cells. Rounding the density to whole cells has used up to half a cell.
        self._slack = max(int(_DENSITY_SLACK * len(sketch.colors) - 0.5), 1)

    def climb(self, techniques: Sequence[Technique], level: int | None) -> bool:
        """Change the sketch until it has a technique and the level. Return False on giving up."""
        if not self._smooth():
            return False
        if Technique.LINE not in techniques:
            return self._roughen(techniques, level)
        return level is None or self._nudge(level)

    def _smooth(self) -> bool:
        """Join runs until line logic solves the sketch. Return False on giving up."""
        for _ in range(_MOST_SMOOTHINGS):
            stalled = self._sketch.stalled()
            if not stalled:
                return True
            change_count = 1 + len(stalled) // _OPEN_CELLS_PER_CHANGE
            for _ in self._sketch.deadline.watching(range(change_count), LINES_PER_CHECK):
                proposals = self._proposals(stalled) or self._proposals(self._all_cells)
                if proposals:
                    cell, color, _ = max(proposals, key=_smoothing_of)
                    self._paint(cell, color)
        return False

    def _nudge(self, level: int) -> bool:
        """Bring the sketch to a level within line logic. Return False on giving up."""
        sketch = self._sketch
        for _ in range(_MOST_GRADES):
            tally = Tally()
            tally.count_solve(Grid.blank(sketch.frame(), sketch.deadline), sketch.deadline)
            if tally.level == level:
                return True
            choose = max if tally.level < level else min  # looser clues make a harder puzzle
            for _ in range(1 + len(sketch.colors) // _CELLS_PER_NUDGE):
                proposals = self._proposals(self._all_cells)
                if not proposals:
                    continue
                cell, color, _ = choose(proposals, key=self._loosening_of)
                if sketch.count_stalled_with(cell, color) == 0:
                    self._paint(cell, color)
        return False

    def _roughen(self, techniques: Sequence[Technique], level: int | None) -> bool:
        """Roughen the sketch until it has a technique and the level. Return False on giving up.

        A change is kept if the solution stays unique, and the puzzle is not much easier.
        """
        current = _Assessment(Technique.LINE, hardness=0, stalled=())
        for turn in range(_MOST_ROUGHENINGS):
            proposal = self._rough_proposal(turn, current.stalled, has_level=level is not None)
            if proposal is None:
                continue
            cell, color, _ = proposal
            old_color = self._paint(cell, color)
            least_hardness = current.hardness * (1 - _MOST_EASING * self._rng.random())
            changed = self._assess()
            if changed is None:
                self._paint(cell, old_color)
                continue
            is_too_hard = changed.technique is Technique.SEARCH
            if changed.technique in techniques:
                if level is None:
                    return True
                reached = self._level_beyond_lines(changed.technique)
                if reached == level:
                    return True
                is_too_hard = reached > level
            if is_too_hard or changed.hardness < least_hardness:
                self._paint(cell, old_color)
            else:
                current = changed
        return False

    def _rough_proposal(
        self, turn: int, stalled: Sequence[int], has_level: bool
    ) -> Proposal | None:
        """Return the next change for `_roughen` to try. Odd and even turns choose differently."""
        is_odd_turn = turn % 2 == 1
        cells = stalled if stalled and is_odd_turn else self._all_cells
        proposals = self._proposals(cells)
        if not proposals:
            return None
        if stalled:
            return proposals[0]  # line logic already stalls, so any random change will do
        if has_level and is_odd_turn:
            return max(proposals, key=self._loosening_of)
        return min(proposals, key=_smoothing_of)

    def _loosening_of(self, proposal: Proposal) -> Fraction:
        cell, color, _ = proposal
        return self._sketch.loosening(cell, color)

    def _level_beyond_lines(self, technique: Technique) -> int:
        """Return the level of the sketch, which needs this technique and more than line logic."""
        if technique is Technique.SEARCH:
            return HIGHEST_LEVEL
        tally = Tally()
        tally.count_beyond_lines(self._sketch.propagated(), self._sketch.deadline)
        return tally.level

    def _assess(self) -> _Assessment | None:
        """Try each technique on the sketch in turn. Return None if it has several solutions."""
        deadline = self._sketch.deadline
        grid = self._sketch.propagated()
        stalled = grid.open_cells(deadline)
        hardness = 0.0
        if not stalled:
            return _Assessment(Technique.LINE, hardness, stalled)
        solution = self._sketch.picture()._colors
        while refuted := refuted_colors(grid, solution, deadline):
            hardness += grid.surplus / len(refuted)
            for cell, color in deadline.watching(refuted):
                grid.exclude(cell, color)
            grid.propagate(deadline)
        if not grid.surplus:
            return _Assessment(Technique.LOOKAHEAD, hardness, stalled)
        with closing(portfolio.colorings(grid, deadline, known=solution)) as other_solutions:
            if next(other_solutions, None) is not None:
                return None
        return _Assessment(Technique.SEARCH, hardness, stalled)

    def _proposals(self, cells: Sequence[int]) -> list[Proposal]:
        """Return a few random changes to `cells` that keep the density and every colour."""
        counts = self._color_counts
        extra_empty = counts[EMPTY] - self._wanted_empty
        may_fill = extra_empty > -self._slack
        may_empty = extra_empty < self._slack
        allowed = []
        for proposal in self._sketch.proposals(cells, _PROPOSALS_PER_CHANGE):
            cell, color, _ = proposal
            if color != EMPTY:
                is_allowed = may_fill
            else:  # the last cell of a colour must stay
                is_allowed = may_empty and counts[self._sketch.colors[cell]] > 1
            if is_allowed:
                allowed.append(proposal)
        return allowed

    def _paint(self, cell: int, color: int) -> int:
        """Change a cell, and return the colour that the cell had before."""
        old_color = self._sketch.paint(cell, color)
        self._color_counts[old_color] -= 1
        self._color_counts[color] += 1
        return old_color
