"""Changing a few cells of a drawing, so that a technique solves it.

This is a greedy local search. Each round tries changes where the solver stalls, and makes the
change that decides the most cells for its size. At first, only changes that do the drawing no harm
count. If no such change helps, the search makes one anyway, as a *detour* that may let the next
change help. Only after several detours does the search allow the next kind of harm. At the end, it
undoes each change that has proved needless.

A few single cells are hardly seen, but many make an outline ragged. So once there are many, the
search starts again, and fills whole strokes before it turns to single cells.

The search always ends. A cell changes at most once, or twice if it is first emptied and then
filled, and some stalled cell is always empty.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from itertools import islice, tee
from math import inf
from random import Random
from typing import Any, NamedTuple

from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._generate.drawing import RESHAPING, Change, Drawing, Harm
from cluegrid.nonogram._generate.hardness import is_only_solution, solve_by_lookahead
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._review.fixes import candidate_cells
from cluegrid.nonogram._review.grade import Technique
from cluegrid.nonogram._review.sketch import Sketch
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.nonogram._solve.lines.grid import Grid

_MOST_WORK = 500_000  # the limit on a round's trials times the cells of the board
_LEAST_TRIAL_LIMIT = 48  # even on the largest board, a round may make this many trials
_CANDIDATES_PER_TRIAL = 4  # how many cells a round ranks for each trial, besides the stalled cells
# A round stops early when its trials, times the share of the stalled cells that its best change
# decides, reach this number.
_PATIENCE = 16
_DETOURS_PER_HARM = 3  # the detours to make before the next kind of harm is allowed

# With more stalled cells than this, no single change makes a difference, so trials would be wasted.
# A round then makes many *blind* changes at once, without trying them.
_BADLY_STUCK = 1000
_STALLED_CELLS_PER_BLIND_CHANGE = 250
_PROPOSALS_PER_BLIND_CHANGE = 128

# A few cells away from the ink pass for a bolder line, but many are whiskers.
_MOST_STRAYS = 1 / 6  # for each cell of ink

_KINDS_OF_HARM = sum(Harm) + 1  # every combination of the flags is a kind


def retouch(
    sketch: Sketch[Any], drawing: Drawing, technique: Technique, kept: Set[int], rng: Random
) -> None:
    """Change cells of the sketch, other than those in `kept`, until the technique solves it.

    Raise `InvalidPuzzleError` if no change that spares `kept` is left, or if the result fills too
    many cells away from the author's drawing.
    """
    ink = len(drawing.ink)
    # The fuller the page is, the more single cells it can hide.
    most_single_cells = ink * ink / len(drawing.colors)
    mirrors = list(drawing.mirrors)
    if not _Retoucher(sketch, drawing, technique, kept, rng).run(most_cells=most_single_cells):
        drawing.mirrors = mirrors  # the first attempt may have given some up
        _Retoucher(sketch, drawing, technique, kept, rng).run(strokes=drawing.strokes)
    stray_count = sum(drawing.is_stray(cell) for cell in drawing.changed_cells())
    if stray_count > _MOST_STRAYS * ink:
        raise InvalidPuzzleError(
            f"found no repair that keeps to the drawing: one would fill {stray_count} cells away "
            "from it. Add givens instead, or draw thicker lines"
        )


def unsolved_cells(
    sketch: Sketch[Any], technique: Technique, grid: Grid | None = None
) -> list[int]:
    """Return the cells that a technique leaves undecided. `grid` is the sketch after line logic.

    For a search, the result is empty if there is one solution, and is otherwise the cells that
    lookahead leaves undecided. These include every ambiguous cell, and do not depend on which
    solution the search happens to find.
    """
    deadline = sketch.deadline
    if grid is None:
        grid = sketch.propagated()
    cells = grid.open_cells(deadline)
    if technique is Technique.LINE or not cells:
        return cells

    grid = grid.copy()
    solution = sketch.picture()._colors
    solve_by_lookahead(grid, solution, deadline)
    cells = grid.open_cells(deadline)
    if technique is Technique.LOOKAHEAD or not cells:
        return cells
    return [] if is_only_solution(grid, solution, deadline) else cells


class _Trial(NamedTuple):
    """A change that was tried. Its gain is the cells that it decides, divided by its size."""

    gain: float  # above 0 if the change helps
    change: Change


class _Retoucher:
    """One attempt to change a sketch until a technique solves it. Cells in `kept` never change."""

    def __init__(
        self,
        sketch: Sketch[Any],
        drawing: Drawing,
        technique: Technique,
        kept: Set[int],
        rng: Random,
    ) -> None:
        self._sketch = sketch
        self._drawing = drawing
        self._technique = technique
        self._kept = kept
        self._rng = rng
        self._changed_cells: set[int] = set()
        # For each change so far, in order: the change that undoes it, and the harm that it did.
        self._undos: dict[Change, Harm] = {}
        self._fewest_stalled = len(sketch.colors) + 1
        self._detours = 0  # since `_fewest_stalled` last fell
        self._most_trials = max(_LEAST_TRIAL_LIMIT, _MOST_WORK // len(sketch.colors))

    def run(self, strokes: Sequence[Change] = (), most_cells: float = inf) -> bool:
        """Change the sketch until the technique solves it, undo needless changes, and return True.

        `strokes` are changes that thicken a whole line of the drawing, which are tried first. If a
        round of changes would begin with more than `most_cells` cells changed, restore the sketch
        and return False. So the last round may exceed that number.
        """
        while stalled := unsolved_cells(self._sketch, self._technique):
            if len(self._changed_cells) > most_cells:
                for undo in self._undos:
                    self._sketch.paint_all(undo)
                return False
            with _solved_cells_as_givens(self._sketch, stalled, self._technique):
                self._make_round(strokes, stalled)
        while self._undo_needless():
            pass
        return True

    def _make_round(self, strokes: Sequence[Change], stalled: Sequence[int]) -> None:
        """Make one round of changes, to help with the `stalled` cells that are left undecided.

        Make the best of `strokes` that is harmless and includes a stalled cell, even if it decides
        nothing. Without one, make many untried changes if very many cells are stalled, or else
        change the best single cell. If no cell may change, give up a symmetry, or with none left,
        raise `InvalidPuzzleError`.
        """
        stroke = self._best_trial(self._useful_strokes(strokes, stalled), len(stalled))
        if stroke is not None:
            self._make(stroke.change)
            return
        if len(stalled) > _BADLY_STUCK and self._change_blindly(stalled):
            return
        self._change_best_cell(stalled)

    def _useful_strokes(
        self, strokes: Sequence[Change], stalled: Sequence[int]
    ) -> Iterator[Change]:
        """Yield the part of each stroke that may change, if that does no harm and is in `stalled`.

        A stroke is a change that thickens a drawn line. One of its cells in `stalled` is enough.
        """
        stalled_set = set(stalled)
        drawing = self._drawing
        for stroke in strokes:
            free_part = tuple(
                part for part in stroke if self._is_allowed(drawing.with_mirror_images([part]))
            )
            has_stalled_cell = any(cell in stalled_set for cell, _ in free_part)
            if has_stalled_cell and not drawing.harm(free_part):
                yield free_part

    def _change_best_cell(self, stalled: Sequence[int]) -> None:
        if len(stalled) < self._fewest_stalled:
            self._fewest_stalled = len(stalled)
            self._detours = 0
        best = self._best_cell(stalled)
        if best is not None:
            if best.gain <= 0:
                self._detours += 1
            self._make(best.change)
        elif self._drawing.mirrors:
            self._drawing.mirrors.pop()  # the cells to keep leave no symmetric way
        else:
            raise InvalidPuzzleError(
                "found no repair that spares the cells to keep; keep fewer, or add givens instead"
            )

    def _best_cell(self, stalled: Sequence[int]) -> _Trial | None:
        """Choose a change to one cell and its mirror images, or None if no change is allowed.

        At first only the changes that do the drawing the least harm are tried. Harsher ones join in
        after several choices that decided no more cells. The mildest change that decides more cells
        is returned, or if none of those tried does, the best of the mildest.
        """
        kinds_to_try = 1 + self._detours // _DETOURS_PER_HARM
        detour = None
        for best in islice(self._best_by_harm(stalled), kinds_to_try):
            if best.gain > 0:
                return best
            if detour is None:
                detour = best
        return detour

    def _best_by_harm(self, stalled: Sequence[int]) -> Iterator[_Trial]:
        """Try changes at and near the undecided cells, and yield the best for each kind of harm.

        The kinds are the ways to spoil the drawing, and come mildest first. The best change decides
        the most cells for its size.
        """
        judged = ((change, self._drawing.harm(change)) for change in self._ranked_changes(stalled))
        # Judging is slow, and most rounds need only the first few changes. With `tee`, each kind
        # of harm reads the same changes, and a change is judged only when it is first reached.
        for wanted_harm, candidates in enumerate(tee(judged, _KINDS_OF_HARM)):
            changes = (change for change, harm in candidates if harm == wanted_harm)
            best = self._best_trial(changes, len(stalled))
            if best is not None:
                yield best

    def _ranked_changes(self, stalled: Sequence[int]) -> Iterator[Change]:
        """Yield allowed changes of one cell and its mirror images, in the order in which to try.

        Those at the undecided cells in `stalled` come before those at a limited number of other
        cells. In each group, the changes that remove the most edges between colours come first.
        """
        sketch = self._sketch
        stalled_set = set(stalled)
        candidates = candidate_cells(sketch.frame(), stalled, sketch.deadline)
        most_cells = len(stalled) + _CANDIDATES_PER_TRIAL * self._most_trials
        cells = list(islice(filter(self._may_change, candidates), most_cells))
        ranked = []
        for cell, color, smoothing in sketch.proposals(cells, len(cells)):
            tie_breaker = self._rng.random()
            ranked.append((cell not in stalled_set, -smoothing, tie_breaker, cell, color))
        ranked.sort()
        seen = set()
        for _is_solved, _roughness, _tie_breaker, cell, color in sketch.deadline.watching(ranked):
            change = self._drawing.with_mirror_images([CellColor(cell, color)])
            if change not in seen and self._is_allowed(change):
                seen.add(change)
                yield change

    def _best_trial(self, changes: Iterable[Change], stalled_count: int) -> _Trial | None:
        """Try changes, and return the one that lets line logic decide the most cells for its size.

        `stalled_count` cells are undecided before any change. The trials leave the sketch as it is,
        and stop once more are unlikely to pay. The result may be of no help, and is None only if
        `changes` is empty.
        """
        trials = []
        fewest_stalled = stalled_count
        for change in islice(changes, self._most_trials):
            undo = self._sketch.paint_all(change)
            stalled_after = len(self._sketch.stalled())
            self._sketch.paint_all(undo)
            gain = (stalled_count - stalled_after) / self._size(change)
            trials.append(_Trial(gain, change))
            fewest_stalled = min(fewest_stalled, stalled_after)
            share_decided = 1 - fewest_stalled / stalled_count
            if fewest_stalled == 0 or len(trials) * share_decided >= _PATIENCE:
                break
        return max(trials, key=lambda trial: trial.gain, default=None)

    def _size(self, change: Change) -> int:
        """Count a change's cells, doubling each that adds more colour edges than it removes."""
        return sum(2 if self._sketch.smoothing(part) < 0 else 1 for part in change)

    def _change_blindly(self, stalled: Sequence[int]) -> bool:
        """Change many of the undecided `stalled` cells untried, and return whether any changed.

        Each change is the least harmful of a random sample, and among equals joins runs the most,
        which makes them easier to place.
        """
        sketch = self._sketch
        has_changed = False
        for _ in range(len(stalled) // _STALLED_CELLS_PER_BLIND_CHANGE):
            sketch.deadline.check()
            proposed = sketch.random_changes(stalled, _PROPOSALS_PER_BLIND_CHANGE)
            proposed.sort(key=sketch.smoothing, reverse=True)
            mirrored = [self._drawing.with_mirror_images([part]) for part in proposed]
            allowed = [change for change in mirrored if self._is_allowed(change)]
            if allowed:
                self._make(self._least_harmful(allowed))
                has_changed = True
        return has_changed

    def _least_harmful(self, changes: Sequence[Change]) -> Change:
        """Return the first change that does the least harm."""
        for change in changes:
            if not self._drawing.harm(change):
                return change  # the other changes need no judging
        return min(changes, key=self._drawing.harm)

    def _may_change(self, cell: int) -> bool:
        """Return whether a cell is neither to be kept, nor filled by an earlier change."""
        was_filled = cell in self._changed_cells and self._sketch.colors[cell] != EMPTY
        return not was_filled and cell not in self._kept

    def _is_allowed(self, change: Change) -> bool:
        return bool(change) and all(self._may_change(cell) for cell, _ in change)

    def _make(self, change: Change) -> None:
        """Paint a change for good, and record how to return its cells to the author's colours."""
        undo = tuple(CellColor(cell, self._drawing.colors[cell]) for cell, _ in change)
        self._undos[undo] = self._undos.get(undo, Harm.NONE) | self._drawing.harm(change)
        self._changed_cells.update(cell for cell, _ in change)
        self._sketch.paint_all(change)

    def _undo_needless(self) -> bool:
        """Undo the changes that the technique can do without, and return whether any was undone.

        An undo that would alter the drawing's connected areas or holes is skipped, unless the
        change itself altered the shape.
        """
        sketch = self._sketch
        has_undone = False
        # The latest change goes first, since it may be the only reason that an earlier one is kept.
        for undo, harm in reversed(self._undos.items()):
            if all(sketch.colors[cell] == color for cell, color in undo):
                continue  # already undone
            # An undo may alter the shape only if the change itself did.
            if harm & RESHAPING or self._drawing.is_simple(undo):
                redo = self._sketch.paint_all(undo)
                if unsolved_cells(sketch, self._technique):
                    self._sketch.paint_all(redo)
                else:
                    has_undone = True
        return has_undone


@contextmanager
def _solved_cells_as_givens(
    sketch: Sketch[Any], stalled: Sequence[int], technique: Technique
) -> Iterator[None]:
    """Make givens of the cells that `technique` decides and line logic does not, within a `with`.

    `stalled` has the cells that the technique leaves undecided. Trials can then use line logic,
    which is much quicker, in place of that technique.
    """
    real_givens = sketch.givens
    if technique is not Technique.LINE:
        solved = sorted(set(sketch.stalled()).difference(stalled))
        sketch.givens = real_givens + [CellColor(cell, sketch.colors[cell]) for cell in solved]
    yield
    sketch.givens = real_givens
