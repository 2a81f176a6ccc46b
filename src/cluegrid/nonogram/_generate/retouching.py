"""Changing cells until the solver no longer stalls, by greedy local search.

Each round tries changes where it stalls, and makes the one that leaves the fewest cells open. Only
changes that keep the drawing's shape count at first. If none of them helps, it makes one all the
same, as a detour that may let the next one help. Only after several detours does it give up some
of the shape. At the end, each change that has proved needless is undone.

This ends: a cell changes once, or twice if it is first emptied and then filled, and some stalled
cell is always empty.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import closing, contextmanager
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._review.fixes import suspects
from cluegrid.nonogram._review.grade import Technique
from cluegrid.nonogram._review.pieces import Pieces
from cluegrid.nonogram._review.sketch import Sketch
from cluegrid.nonogram._solve import portfolio
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.probing import refuted_colors

_FEWEST_TRIALS = 48  # that a round may make, on the largest boards
_PATIENCE = 16  # trials, times the share of the open cells that the best of them decides
_MOST_WORK = 500_000  # trials in a round, times the cells of the board
_MOST_DETOURS = 6
_BADLY_STUCK = 1000  # open cells; with more, no single change shows, so trials would be wasted
_OPEN_CELLS_PER_BLIND_CHANGE = 250  # then many changes are made at once, untried
_BLIND_CHOICES = 128


class _Trial(NamedTuple):
    stalled: int
    change: CellColor


class Retoucher:
    """Changes a sketch until a technique solves it, but never the cells in `kept`."""

    def __init__(
        self, sketch: Sketch[Any], pieces: Pieces, technique: Technique, kept: Set[int], rng: Random
    ) -> None:
        self._sketch, self._pieces, self._technique = sketch, pieces, technique
        self._kept, self._rng = kept, rng
        self._originals: dict[int, int] = {}  # of the cells that have changed, in that order
        self._harsh: set[int] = set()  # those whose change altered the shape
        self._detours = 0  # since the fewest cells were open
        self._fewest = len(sketch.colors) + 1
        self._most_trials = max(_FEWEST_TRIALS, _MOST_WORK // len(sketch.colors))

    def retouch(self) -> list[int]:
        """Return the cells that end up changed."""
        sketch = self._sketch
        while stalled := unsolved(sketch, self._technique):
            if len(stalled) <= _BADLY_STUCK or not self._change_blindly(stalled):
                with as_known(sketch, stalled, self._technique):
                    self._change_best(stalled)
        while self._undo_needless():
            pass
        return [cell for cell, color in self._originals.items() if sketch.colors[cell] != color]

    def _change_best(self, stalled: Sequence[int]) -> None:
        if len(stalled) < self._fewest:
            self._fewest, self._detours = len(stalled), 0
        changes = self._changes(stalled)
        trials = self._tried(filter(self._pieces.survives, changes), len(stalled))
        if not trials or trials[0].stalled >= len(stalled):
            self._detours += 1
            if not trials or self._detours > _MOST_DETOURS:
                harsh = [change for change in changes if not self._pieces.survives(change)]
                # A blot does a drawing less harm than a break.
                blots = [change for change in harsh if change.color != EMPTY]
                trials = self._tried(blots or harsh, len(stalled)) or trials
        if not trials:
            raise InvalidPuzzleError(
                "found no repair that spares the cells to keep; keep fewer, or add givens instead"
            )
        self._paint(trials[0].change)

    def _changes(self, stalled: Sequence[int]) -> list[CellColor]:
        """Return the changes to try, the likeliest first: stalled cells, and long runs."""
        sketch, is_stalled = self._sketch, set(stalled)
        free = filter(self._is_free, suspects(sketch.frame(), stalled, sketch.deadline))
        cells = list(islice(free, len(stalled) + 4 * self._most_trials))
        ranked = sorted(
            (cell not in is_stalled, -smoothing, self._rng.random(), CellColor(cell, color))
            for cell, color, smoothing in sketch.proposals(cells, len(cells))
        )
        return [change for *_, change in ranked]

    def _tried(self, changes: Iterable[CellColor], stalled: int) -> list[_Trial]:
        """Try changes until there is little point in more, and return them, the best first."""
        trials, fewest = [], stalled
        for change in islice(changes, self._most_trials):
            trials.append(_Trial(self._sketch.stalled_with(*change), change))
            fewest = min(fewest, trials[-1].stalled)
            # The more that the best so far helps, the sooner it will do.
            if not fewest or len(trials) * (1 - fewest / stalled) >= _PATIENCE:
                break
        return sorted(trials, key=lambda trial: trial.stalled)

    def _change_blindly(self, stalled: Sequence[int]) -> bool:
        """Join runs here and there, which makes them easier to place. Say whether any changed."""
        sketch, has_changed = self._sketch, False
        for _ in range(len(stalled) // _OPEN_CELLS_PER_BLIND_CHANGE):
            sketch.deadline.check()
            changes = [c for c in sketch.sample(stalled, _BLIND_CHOICES) if self._is_free(c.cell)]
            if changes:
                changes.sort(key=sketch.smoothing, reverse=True)
                self._paint(next(filter(self._pieces.survives, changes), changes[0]))
                has_changed = True
        return has_changed

    def _is_free(self, cell: int) -> bool:
        is_spent = cell in self._originals and self._sketch.colors[cell] != EMPTY
        return not is_spent and cell not in self._kept

    def _paint(self, change: CellColor) -> None:
        if not self._pieces.survives(change):
            self._harsh.add(change.cell)
        self._originals.setdefault(change.cell, self._sketch.paint(*change))

    def _undo_needless(self) -> bool:
        sketch, has_undone = self._sketch, False
        # Last first, since a later change may be all that keeps an earlier one from being undone.
        for cell, color in reversed(self._originals.items()):
            if sketch.colors[cell] == color:
                continue
            if cell in self._harsh or self._pieces.is_simple(CellColor(cell, color)):
                changed = sketch.paint(cell, color)
                if unsolved(sketch, self._technique):
                    sketch.paint(cell, changed)
                else:
                    has_undone = True
        return has_undone


def unsolved(sketch: Sketch[Any], technique: Technique, grid: Grid | None = None) -> list[int]:
    """Return the cells that a technique leaves open, going on from `grid` if there is one.

    Where a search finds two solutions, these are the cells that lookahead leaves. They include all
    that are ambiguous, and do not depend on which solutions the search happens to find.
    """
    grid, deadline = grid or sketch.propagated(), sketch.deadline
    cells = grid.open_cells(deadline)
    if technique is Technique.LINE or not cells:
        return cells
    grid, solution = grid.copy(), sketch.picture()._colors
    while refuted := refuted_colors(grid, solution, deadline):
        for cell, color in deadline.watching(refuted):
            grid.exclude(cell, color)
        grid.propagate(deadline)
    cells = grid.open_cells(deadline)
    if technique is Technique.LOOKAHEAD or not cells:
        return cells
    with closing(portfolio.colorings(grid, deadline, known=solution)) as others:
        return cells if next(others, None) else []


@contextmanager
def as_known(sketch: Sketch[Any], stalled: Sequence[int], technique: Technique) -> Iterator[None]:
    """Give away what a harder technique has solved, so that line logic can stand in for it."""
    givens = sketch.givens
    if technique is not Technique.LINE:
        solved = sorted(set(sketch.stalled()).difference(stalled))
        sketch.givens = givens + [CellColor(cell, sketch.colors[cell]) for cell in solved]
    yield
    sketch.givens = givens
