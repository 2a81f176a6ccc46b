"""The search for a level, which `generate` and `repair` share.

An *editor* proposes changes to a fair sketch. A *trial* makes one change, and keeps it if the
sketch is still fair and its hardness has moved toward the target. This is threshold accepting: a
change may also lose a little ground, so that the search can leave a local optimum.

Hardness only approximates the level. So after each *stride*, a series of trials that moves the
hardness noticeably, the sketch is graded. The grade ends the search, or sets the direction of the
next stride. A *climb* is a series of strides. If it fails, the next climb starts from the first
sketch again, since a climb that has gone astray seldom recovers.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from cluegrid._core.checks import whole_number
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._explain.start import Start
from cluegrid.nonogram._generate.drawing import Change
from cluegrid.nonogram._generate.hardness import Assessment, assess
from cluegrid.nonogram._review.grade import HIGHEST_LEVEL, Tally, Technique
from cluegrid.nonogram._review.sketch import Sketch

# The budgets count work and not seconds, so that a seed has the same outcome on every machine.
_MOST_CLIMBS = 5
_STRIDES_PER_CLIMB = 50
_TRIALS_PER_STRIDE = 100  # at most, on a small board
_CELLS_PER_TRIAL = 4  # on a larger board, a stride may make one trial for this many cells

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
            while self._undos:
                self._editor.make(self._undos.pop())
        self._grade(first)  # for `levels_reached`
        return False

    def is_on_target(self) -> bool:
        """Return whether the sketch, as it is now, has the wanted level and technique."""
        assessment = assess(self._sketch, self._target.techniques)
        return assessment is not None and self._miss(assessment) == 0

    def _climb(self, current: Assessment) -> bool:
        """Change and grade the sketch by turns, until it has the wanted level and technique.

        `current` assesses the sketch as it is now. On giving up, keep the changes and return False.
        """
        miss = self._miss(current)
        for _ in range(_STRIDES_PER_CLIMB):
            if miss == 0:
                break
            previous = current
            current = self._stride(previous, is_raising=miss < 0)
            if current is not previous:
                miss = self._miss(current)
        if miss != 0:
            self._grade(current)  # for `levels_reached`
        return miss == 0

    def _stride(self, start: Assessment, is_raising: bool) -> Assessment:
        """Try changes until the sketch is clearly harder, or if not `is_raising`, easier.

        Stop sooner if the trials run out. Return the assessment of the sketch as it is then.
        """
        current = start
        for turn in range(self._most_trials):
            self._sketch.deadline.check()
            # Where line logic stalls, the stalled cells matter most, and get every other trial.
            cells = current.stalled if current.stalled and turn % 2 == 0 else self._all_cells
            change = self._editor.propose(cells, is_raising)
            if change:
                current = self._try(change, current, is_raising)
            if _has_moved(start, current, _STRIDE_FACTOR, is_raising):
                break
        return current

    def _try(self, change: Change, current: Assessment, is_raising: bool) -> Assessment:
        """Make a change, and return the assessment of the sketch after keeping or undoing it.

        It is undone if the allowed techniques no longer solve the sketch, or if the difficulty
        moves the wrong way by more than a small random margin. `is_raising` means that harder is
        wanted.
        """
        undo = self._editor.make(change)
        changed = assess(self._sketch, self._target.techniques)
        most_setback = _MOST_SETBACK_BEYOND_LINES if current.stalled else _MOST_SETBACK_IN_LINES
        least_factor = 1 - most_setback * self._rng.random()
        if changed is not None and _has_moved(current, changed, least_factor, is_raising):
            self._undos.append(undo)
            return changed
        self._editor.make(undo)
        return current

    def _miss(self, assessment: Assessment) -> int:
        """Return 0 if the sketch meets the target, less if it is too easy, and more if too hard."""
        if assessment.technique not in self._target.techniques:
            return -1  # `assess` passes no sketch that takes a harder technique
        if self._target.level is None:
            return 0
        return self._grade(assessment) - self._target.level

    def _grade(self, assessment: Assessment) -> int:
        level = _level_of(self._sketch, assessment.technique)
        self.levels_reached.add(level)
        return level


def _has_moved(before: Assessment, after: Assessment, factor: float, is_raising: bool) -> bool:
    """Return whether a sketch has become harder by a factor, or if not `is_raising`, easier.

    If the two assessments differ in technique, the harder technique decides and `factor` is unused.
    """
    easy, hard = (before, after) if is_raising else (after, before)
    if easy.technique is hard.technique:
        return hard.hardness >= easy.hardness * factor
    return _EASIEST_FIRST.index(hard.technique) > _EASIEST_FIRST.index(easy.technique)


def _level_of(sketch: Sketch[Any], technique: Technique) -> int:
    """Return the level that `grade` gives a sketch which takes this technique."""
    if technique is Technique.SEARCH:
        return HIGHEST_LEVEL
    deadline = sketch.deadline
    # The sketch's own frame would not do, since it keeps a colour that has left the picture.
    grid = Start(sketch.puzzle(), deadline).grid
    tally = Tally()
    if technique is Technique.LINE:
        tally.count_solve(grid, deadline)
    else:
        tally.count_beyond_lines(grid, deadline)
    return tally.level
