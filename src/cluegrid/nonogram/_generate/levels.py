"""The search for a level, which `generate` and `repair` share.

An *editor* proposes changes to a fair sketch. A *trial* makes a change, and keeps it if the sketch
is still fair and its hardness has moved toward the target. This is threshold accepting: a change
may also lose a little ground, so that the search can leave a local optimum.

Hardness only approximates the level. So after each *stride*, a series of trials that moves the
hardness noticeably, the sketch is graded. The grade ends the search, or sets the direction of the
next stride. A *climb* is a series of strides. If it fails, the next climb starts from the first
sketch again, since a climb that has gone astray seldom recovers.

A *snag* is a step of the player's solve that is too hard for the wanted level. One is enough to
miss the level, and hardly shows in the hardness of a large board. So while there are snags, a
stride aims its changes at their lines, and on a large board each trial makes several changes.
"""

from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple, Protocol

import attrs

from cluegrid._core.checks import whole_number
from cluegrid._core.deadline import Deadline
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._explain.solve import Choice
from cluegrid.nonogram._explain.start import Start
from cluegrid.nonogram._generate.drawing import Change
from cluegrid.nonogram._generate.hardness import Assessment, assess
from cluegrid.nonogram._review.grade import HIGHEST_LEVEL, Tally, Technique, lowest_level
from cluegrid.nonogram._review.sketch import Sketch
from cluegrid.nonogram._solve.lines.bits import positions
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import undecided

# The budgets count work and not seconds, so that a seed has the same outcome on every machine.
_MOST_CLIMBS = 5
_STRIDES_PER_CLIMB = 50  # of the longest kind; a climb may make more strides if they are shorter
_TRIALS_PER_STRIDE = 100  # at most, on a small board
_CELLS_PER_TRIAL = 4  # on a larger board, a stride may make one trial for this many cells

_CHANGES_PER_SNAG = 4
_LEAST_TRIALS_AT_SNAGS = 12  # fewer would cost less than the solve that finds the snags again
_CELLS_PER_EXTRA_CHANGE = 500  # at snags, a trial makes one more change for this many cells

_STRIDE_FACTOR = 1.3  # a stride ends once the hardness has grown or shrunk by this factor
# The share of the hardness by which a trial may go the wrong way. The hardness of lookahead moves
# in larger jumps than that of line logic.
_MOST_SETBACK_IN_LINES = 0.08
_MOST_SETBACK_BEYOND_LINES = 0.25

_EASIEST_FIRST = list(Technique)
_LEVELS = {Technique.LINE: (1, 2, 3), Technique.LOOKAHEAD: (4, 5), Technique.SEARCH: (5,)}


class Target(NamedTuple):
    """What a puzzle must take: any of these techniques, the easiest first, and perhaps a level."""

    techniques: Sequence[Technique]
    level: int | None


def target_for(level: int | None, techniques: Sequence[Technique]) -> Target:
    """Return `level` with those of `techniques` that suit it, or with all if `level` is None.

    Raise `InvalidPuzzleError` if the level is not valid, or none of the techniques suits it.
    """
    if level is None:
        return Target(techniques, None)
    level = whole_number(level, "level", least=1, most=HIGHEST_LEVEL)
    suitable = [technique for technique, levels in _LEVELS.items() if level in levels]
    allowed = [technique for technique in suitable if technique in techniques]
    if not allowed:
        raise InvalidPuzzleError(
            f"a puzzle of level {level} takes {' or '.join(suitable)}, not {techniques[-1]}"
        )
    return Target(allowed, level)


class _Miss(NamedTuple):
    """How a sketch differs from the target.

    Attributes:
        is_too_easy: Whether the sketch must get harder, and not easier.
        snags: For each step that is too hard, cells of its line that were still undecided.
    """

    is_too_easy: bool
    snags: Sequence[Sequence[int]] = ()


@attrs.define
class _SnagTally(Tally):
    """A `Tally` that lists, for each step above `wanted_level`, some open cells of its line.

    The steps in one line share a list: the cells that were open at the first of those steps.
    """

    wanted_level: int = HIGHEST_LEVEL
    snags: list[list[int]] = attrs.Factory(list)
    _cells_by_line: dict[int, list[int]] = attrs.Factory(dict)

    def count_step(self, choice: Choice, grid: Grid, deadline: Deadline) -> None:
        super().count_step(choice, grid, deadline)
        if lowest_level(choice.rank) <= self.wanted_level:
            return
        line = choice.line
        if line not in self._cells_by_line:
            cells = grid.frame.lines[line]
            open_positions = positions(undecided(grid.options(line)))
            self._cells_by_line[line] = [cells[position] for position in open_positions]
        self.snags.append(self._cells_by_line[line])


class Editor(Protocol):
    """The changes that a search may make to its sketch."""

    def propose(self, cells: Sequence[int], is_raising: bool) -> Change:
        """Return a random change, at one of `cells` if that is possible. `()` is no change."""

    def make(self, change: Change) -> Change:
        """Make a change, and return the change that takes it back."""


class LevelSearch:
    """Brings a sketch to a target. The target's hardest technique must solve the first sketch.

    Attributes:
        levels_reached: The level of every sketch that the search has graded.
    """

    def __init__(self, sketch: Sketch[Any], editor: Editor, target: Target, rng: Random) -> None:
        self._sketch = sketch
        self._editor = editor
        self._target = target
        self._rng = rng
        self._all_cells = range(len(sketch.colors))
        self._most_trials = max(_TRIALS_PER_STRIDE, len(sketch.colors) // _CELLS_PER_TRIAL)
        self._undos: list[Change] = []  # for the changes of the current climb
        self._trials_left = 0  # in the current climb
        self.levels_reached: set[int] = set()

    def run(self) -> bool:
        """Change the sketch until it has the wanted level and technique, and return True.

        If several attempts fail, restore the sketch and return False.
        """
        first = assess(self._sketch, self._target.techniques)
        assert first is not None, "the caller has made the sketch fair"
        for _ in range(_MOST_CLIMBS):
            if self._climb(first):
                return True
            self._undo_all_but(0)
        self._grade(first)  # for `levels_reached`
        return False

    def is_on_target(self) -> bool:
        """Return whether the sketch, as it is now, has the wanted level and technique."""
        assessment = assess(self._sketch, self._target.techniques)
        return assessment is not None and self._miss(assessment) is None

    def _climb(self, current: Assessment) -> bool:
        """Change and grade the sketch by turns, until it has the wanted level and technique.

        `current` assesses the sketch as it is now. On giving up, keep the changes and return False.
        """
        self._trials_left = _STRIDES_PER_CLIMB * self._most_trials
        miss = self._miss(current)
        while miss is not None and self._trials_left > 0:
            previous = current
            if miss.snags:
                current = self._stride_at_snags(previous, miss.snags)
            else:
                current = self._stride(previous, is_raising=miss.is_too_easy)
            if current is not previous:
                miss = self._miss(current)
        if miss is not None:
            self._grade(current)  # for `levels_reached`
        return miss is None

    def _stride(self, start: Assessment, is_raising: bool) -> Assessment:
        """Try changes until the sketch is clearly harder, or if not `is_raising`, easier.

        Stop sooner if the trials run out. Return the assessment of the sketch as it is then.
        """
        current = start
        for turn in range(self._most_trials):
            # Where line logic stalls, the stalled cells matter most, and get every other trial.
            cells = current.stalled if current.stalled and turn % 2 == 0 else self._all_cells
            current = self._try([cells], current, is_raising)
            # Beyond line logic, hardness says so little of the level that every change is graded.
            if current.stalled and current is not start:
                break
            if _has_moved(start, current, _STRIDE_FACTOR, is_raising):
                break
        return current

    def _stride_at_snags(self, current: Assessment, snags: Sequence[Sequence[int]]) -> Assessment:
        """Try a few changes for each snag, and return the assessment of the sketch after them."""
        changes_per_trial = 1 + len(self._all_cells) // _CELLS_PER_EXTRA_CHANGE
        trial_count = _CHANGES_PER_SNAG * len(snags) // changes_per_trial
        # The cause of a snag may lie in other lines, so every third change may be anywhere.
        places = cycle([cells for snag in snags for cells in (snag, snag, self._all_cells)])
        for _ in range(max(trial_count, _LEAST_TRIALS_AT_SNAGS)):
            current = self._try(islice(places, changes_per_trial), current, is_raising=False)
        return current

    def _try(
        self, places: Iterable[Sequence[int]], current: Assessment, is_raising: bool
    ) -> Assessment:
        """Make a change among each list of cells, and return the assessment that then holds.

        All are undone if the allowed techniques no longer solve the sketch, or if the difficulty
        moves the wrong way by more than a small random margin. `is_raising` means that harder is
        wanted.
        """
        self._sketch.deadline.check()
        self._trials_left -= 1
        kept_count = len(self._undos)
        for cells in places:
            change = self._editor.propose(cells, is_raising)
            if change:
                self._undos.append(self._editor.make(change))
        if len(self._undos) == kept_count:
            return current
        changed = assess(self._sketch, self._target.techniques)
        most_setback = _MOST_SETBACK_BEYOND_LINES if current.stalled else _MOST_SETBACK_IN_LINES
        least_factor = 1 - most_setback * self._rng.random()
        if changed is not None and _has_moved(current, changed, least_factor, is_raising):
            return changed
        self._undo_all_but(kept_count)
        return current

    def _undo_all_but(self, count: int) -> None:
        """Take back the changes of the current climb, except the first `count`."""
        while len(self._undos) > count:
            self._editor.make(self._undos.pop())

    def _miss(self, assessment: Assessment) -> _Miss | None:
        """Return how the sketch differs from the target, or None if it meets the target."""
        wanted = self._target.level
        if assessment.technique not in self._target.techniques:
            return _Miss(is_too_easy=True)  # `assess` passes no sketch of a harder technique
        if wanted is None:
            return None
        tally = self._grade(assessment)
        return None if tally.level == wanted else _Miss(tally.level < wanted, tally.snags)

    def _grade(self, assessment: Assessment) -> _SnagTally:
        """Return a tally with the sketch's level, and with its snags if line logic solves it."""
        deadline = self._sketch.deadline
        tally = _SnagTally()
        if assessment.technique is Technique.SEARCH:
            tally.level = HIGHEST_LEVEL
        else:
            # The sketch's own frame would not do: it keeps a colour that has left the picture.
            grid = Start(self._sketch.puzzle(), deadline).grid
            if assessment.technique is Technique.LINE:
                tally.wanted_level = self._target.level or HIGHEST_LEVEL
                tally.count_solve(grid, deadline)
            else:
                tally.count_beyond_lines(grid, deadline)
        self.levels_reached.add(tally.level)
        return tally


def _has_moved(before: Assessment, after: Assessment, factor: float, is_raising: bool) -> bool:
    """Return whether a sketch has become harder by a factor, or if not `is_raising`, easier.

    If the two assessments differ in technique, the harder technique decides and `factor` is unused.
    """
    easy, hard = (before, after) if is_raising else (after, before)
    if easy.technique is hard.technique:
        return hard.hardness >= easy.hardness * factor
    return _EASIEST_FIRST.index(hard.technique) > _EASIEST_FIRST.index(easy.technique)
