"""Changing a few cells of a drawing, so that a technique solves it.

This is a greedy local search. Each round tries changes where the solver stalls, and makes the
change that decides the most cells for its size. At first, only changes that do the drawing no harm
count. If no such change helps, the search makes one anyway, as a *detour* that may let the next
change help. Only after several detours does the search allow the next kind of harm. At the end, it
undoes each change that has proved needless.

A whole solve for every change would be slow. So a round first computes each change's *hope*, the
most that it can gain, by a quick bound from `Trials`. Only the highest hopes get a whole solve.

A few single cells are hardly seen, but many make an outline ragged. So once there are many, the
search starts again, and fills whole strokes before it turns to single cells.

The search always ends. A cell changes at most once, or twice if it is first emptied and then
filled, and some stalled cell is always empty.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from functools import cache
from itertools import islice, starmap
from math import inf
from random import Random
from typing import Any, NamedTuple

from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._generate.drawing import RESHAPING, Change, Drawing, Harm
from cluegrid.nonogram._generate.hardness import is_only_solution, solve_by_lookahead
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._review.fixes import candidate_cells
from cluegrid.nonogram._review.grade import Technique
from cluegrid.nonogram._review.sketch import Proposal, Sketch
from cluegrid.nonogram._review.trials import Trials
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.nonogram._solve.lines.grid import Grid

_MOST_WORK = 900_000  # the limit on a round's candidate cells times the cells of the board
_LEAST_CANDIDATE_LIMIT = 300  # even on the largest board, a round may consider this many cells
_CANDIDATES_PER_SOLVE = 10  # for each kind of harm, a round may solve one candidate in this many
_DETOURS_PER_HARM = 3  # the detours to make before the next kind of harm is allowed

# With more stalled cells than this, what a change decides at once says little of its worth. A round
# then makes many *blind* changes at once, without trying them.
_BADLY_STUCK = 1600
_STALLED_CELLS_PER_BLIND_CHANGE = 250
_PROPOSALS_PER_BLIND_CHANGE = 128
_FULL_PAGE = 1 / 3  # the least share of filled cells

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


class _Rating(NamedTuple):
    """A change with its true gain, or with its hope. The greater rating is the better.

    Attributes:
        gain: The cells that the change decides, divided by its size. It is above 0 if that helps.
        preference: What decides between equal gains. It differs for all changes of a round.
        change: The cells and their new colours.
    """

    gain: float
    preference: int
    change: Change


class _Round:
    """Compares changes to a sketch as it is now. Line logic leaves `stalled` open in `grid`."""

    def __init__(
        self, sketch: Sketch[Any], drawing: Drawing, grid: Grid, stalled: Sequence[int]
    ) -> None:
        self.stalled = stalled
        self._sketch = sketch
        self._harm_of = cache(drawing.harm)
        self._bounds = sketch.trials(grid)
        self._solves = sketch.trials()
        self._most_solves = _most_candidates(sketch) // _CANDIDATES_PER_SOLVE

    def hopes(self, changes: Iterable[Change]) -> list[_Rating]:
        """Return each change with the most that it can gain, the highest first.

        Among equal gains, an earlier change is preferred.
        """
        hopes = [
            _Rating(self._gain(change, self._bounds), -place, change)
            for place, change in enumerate(changes)
        ]
        return sorted(hopes, reverse=True)

    def best(self, hopes: Iterable[_Rating], harm: int) -> _Rating | None:
        """Return the change with the highest true gain of those that do this `harm`, or None.

        The changes are solved in the order of `hopes`, until no other can be better, or the budget
        is spent. The result may be of no help.
        """
        best = None
        solves_left = self._most_solves
        for hope in hopes:
            if best is not None and (best > hope or solves_left == 0):
                break
            if self._harm_of(hope.change) == harm:
                solves_left -= 1
                rating = hope._replace(gain=self._gain(hope.change, self._solves))
                if best is None or rating > best:
                    best = rating
        return best

    def _gain(self, change: Change, trials: Trials) -> float:
        decided = len(self.stalled) - trials.count_open(change)
        return decided / self._size(change) if decided else 0

    def _size(self, change: Change) -> int:
        """Count a change's cells, doubling each that adds more colour edges than it removes."""
        return sum(2 if self._sketch.smoothing(part) < 0 else 1 for part in change)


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
        self._locked = self._cells_to_lock()
        # Returns the change of a cell and its mirror images to a colour.
        self._mirrored = cache(
            lambda cell, color: drawing.with_mirror_images([CellColor(cell, color)])
        )
        # For each change so far, in order: the change that undoes it, and the harm that it did.
        self._undos: dict[Change, Harm] = {}
        self._fewest_stalled = len(sketch.colors) + 1
        self._detours = 0  # since `_fewest_stalled` last fell

    def run(self, strokes: Sequence[Change] = (), most_cells: float = inf) -> bool:
        """Change the sketch until the technique solves it, undo needless changes, and return True.

        `strokes` are changes that thicken a whole line of the drawing, which are tried first. If a
        round of changes would begin with more than `most_cells` cells changed, restore the sketch
        and return False. So the last round may exceed that number.
        """
        sketch = self._sketch
        grid = sketch.propagated()
        while stalled := unsolved_cells(sketch, self._technique, grid):
            if len(self._changed_cells) > most_cells:
                for undo in self._undos:
                    sketch.paint_all(undo)
                return False
            with _solved_cells_as_givens(sketch, grid, stalled, self._technique):
                self._make_round(strokes, _Round(sketch, self._drawing, grid, stalled))
            grid = sketch.propagated()
        while self._undo_needless():
            pass
        return True

    def _make_round(self, strokes: Sequence[Change], round_: _Round) -> None:
        """Make one round of changes, to help with the cells that are left undecided.

        Make the best of `strokes` that is harmless and includes a stalled cell, even if it decides
        nothing. Without one, make untried changes if very many cells are stalled, or else change
        the best single cell. If no cell may change, give up a symmetry, or with none left, raise
        `InvalidPuzzleError`.
        """
        hopes = round_.hopes(self._useful_strokes(strokes, round_.stalled))
        stroke = round_.best(hopes, Harm.NONE)
        if stroke is not None:
            self._make(stroke.change)
            return
        if len(round_.stalled) > _BADLY_STUCK:
            # On a full page, tightening the clues takes the fewest changes. On a sparse page,
            # joining runs takes fewer, and also keeps the outline of strokes smooth.
            is_full = len(self._drawing.ink) >= _FULL_PAGE * len(self._sketch.colors)
            cost = self._sketch.loosening if is_full and not strokes else _roughness
            if self._change_blindly(round_.stalled, cost):
                return
        self._change_best_cell(round_)

    def _useful_strokes(
        self, strokes: Sequence[Change], stalled: Sequence[int]
    ) -> Iterator[Change]:
        """Yield the part of each stroke that may change, if that part is in `stalled`.

        A stroke is a change that thickens a drawn line. One of its cells in `stalled` is enough.
        """
        stalled_set = set(stalled)
        for stroke in strokes:
            free_part = tuple(part for part in stroke if part.cell not in self._locked)
            if any(cell in stalled_set for cell, _ in free_part):
                yield free_part

    def _change_best_cell(self, round_: _Round) -> None:
        if len(round_.stalled) < self._fewest_stalled:
            self._fewest_stalled = len(round_.stalled)
            self._detours = 0
        best = self._best_cell(round_)
        if best is not None:
            if best.gain <= 0:
                self._detours += 1
            self._make(best.change)
        elif self._drawing.mirrors:
            self._drawing.mirrors.pop()  # the cells to keep leave no symmetric way
            self._locked = self._cells_to_lock()
            self._mirrored.cache_clear()
        else:
            raise InvalidPuzzleError(
                "found no repair that spares the cells to keep; keep fewer, or add givens instead"
            )

    def _best_cell(self, round_: _Round) -> _Rating | None:
        """Choose a change to one cell and its mirror images, or None if no change is allowed.

        At first only the changes that do the drawing the least harm are tried. Harsher ones join in
        after several choices that decided no more cells. The mildest change that decides more cells
        is returned, or if none of those tried does, the best of the mildest.
        """
        kinds_to_try = 1 + self._detours // _DETOURS_PER_HARM
        detour = None
        for best in islice(self._best_by_harm(round_), kinds_to_try):
            if best.gain > 0:
                return best
            if detour is None:
                detour = best
        return detour

    def _best_by_harm(self, round_: _Round) -> Iterator[_Rating]:
        """Try changes at and near the undecided cells, and yield the best for each kind of harm.

        The kinds are the ways to spoil the drawing, and come mildest first. The best change decides
        the most cells for its size.
        """
        hopes = round_.hopes(self._ranked_changes(round_.stalled))
        for wanted_harm in range(_KINDS_OF_HARM):
            best = round_.best(hopes, wanted_harm)
            if best is not None:
                yield best

    def _ranked_changes(self, stalled: Sequence[int]) -> Iterable[Change]:
        """Return allowed changes of one cell and its mirror images, in the order of preference.

        They are at a sample of the undecided cells in `stalled`, or if those are few, at all of
        them and then at others. In each group, the changes that remove the most edges between
        colours come first.
        """
        sketch = self._sketch
        stalled_set = set(stalled)
        most_cells = _most_candidates(sketch)
        candidates = candidate_cells(sketch.frame(), stalled, sketch.deadline)
        free_cells = (cell for cell in candidates if cell not in self._locked)
        cells = list(islice(free_cells, max(len(stalled), most_cells)))
        ranked = []
        for cell, color, smoothing in sketch.proposals(cells, most_cells):
            tie_breaker = self._rng.random()
            ranked.append((cell not in stalled_set, -smoothing, tie_breaker, cell, color))
        ranked.sort()
        return dict.fromkeys(self._mirrored(cell, color) for _, _, _, cell, color in ranked)

    def _change_blindly(self, stalled: Sequence[int], cost: Callable[[Proposal], float]) -> bool:
        """Change many of the undecided `stalled` cells untried, and return whether any changed.

        Each change is the least harmful of a random sample, and among equals has the lowest `cost`.
        """
        sketch = self._sketch
        has_changed = False
        for _ in range(len(stalled) // _STALLED_CELLS_PER_BLIND_CHANGE):
            sketch.deadline.check()
            proposals = sketch.proposals(stalled, _PROPOSALS_PER_BLIND_CHANGE)
            proposals.sort(key=cost)
            allowed = [(cell, color) for cell, color, _ in proposals if cell not in self._locked]
            if allowed:
                self._make(self._least_harmful(starmap(self._mirrored, allowed)))
                has_changed = True
        return has_changed

    def _least_harmful(self, changes: Iterable[Change]) -> Change:
        """Return the first change that does the least harm."""
        harms = {}
        for change in changes:
            harms[change] = self._drawing.harm(change)
            if not harms[change]:
                break  # the other changes need no judging
        return min(harms, key=harms.__getitem__)

    def _cells_to_lock(self) -> set[int]:
        """Return the cells that may not change, given the drawing's present symmetries.

        Those are the cells to keep, the cells that a change has filled, their mirror images, and
        the cells that have no mirror image.
        """
        colors = self._sketch.colors
        locked = {cell for cell in self._changed_cells if colors[cell] != EMPTY}
        locked.update(self._kept)
        for mirror in self._drawing.mirrors:
            for cell in self._sketch.deadline.watching(range(len(colors))):
                if cell not in mirror or mirror[cell] in locked:
                    locked.add(cell)
        return locked

    def _make(self, change: Change) -> None:
        """Paint a change for good, and record how to return its cells to the author's colours."""
        undo = tuple(CellColor(cell, self._drawing.colors[cell]) for cell, _ in change)
        self._undos[undo] = self._undos.get(undo, Harm.NONE) | self._drawing.harm(change)
        self._changed_cells.update(cell for cell, _ in change)
        self._locked.update(cell for cell, color in change if color != EMPTY)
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


def _roughness(proposal: Proposal) -> int:
    """Return the net number of edges between colours that a proposed change adds."""
    _, _, smoothing = proposal
    return -smoothing


def _most_candidates(sketch: Sketch[Any]) -> int:
    """Return the number of single cells that a round may consider."""
    return max(_LEAST_CANDIDATE_LIMIT, _MOST_WORK // len(sketch.colors))


@contextmanager
def _solved_cells_as_givens(
    sketch: Sketch[Any], grid: Grid, stalled: Sequence[int], technique: Technique
) -> Iterator[None]:
    """Make givens of the cells that `technique` decides and line logic does not, within a `with`.

    `stalled` has the cells that the technique leaves undecided. Trials can then use line logic,
    which is much quicker, in place of that technique. `grid` is the sketch after line logic, and
    gets the new givens for good.
    """
    real_givens = sketch.givens
    if technique is not Technique.LINE:
        solved = sorted(set(grid.open_cells(sketch.deadline)).difference(stalled))
        sketch.givens = real_givens + [CellColor(cell, sketch.colors[cell]) for cell in solved]
        for cell, color in sketch.deadline.watching(sketch.givens):
            grid.fix(cell, color)
        grid.propagate(sketch.deadline)
    yield
    sketch.givens = real_givens
