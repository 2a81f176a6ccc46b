"""Making a picture into a fair puzzle, by changing few cells or by giving few away.

Cells change by greedy local search. Each round tries changes where the solver stalls, and makes the
one that decides most cells for its size. Only changes that do the drawing no harm count at first.
If none of them helps, it makes one all the same, as a detour that may let the next one help. Only
after several detours does it allow the next kind of harm. At the end, each change that has proved
needless is undone.

A few single cells are hardly seen, but many make an outline ragged. So once they are many, the
search starts again, and fills whole strokes before it turns to cells.

This ends: a cell changes once, or twice if it is first emptied and then filled, and some stalled
cell is always empty.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import closing, contextmanager
from itertools import filterfalse, islice, tee
from math import inf
from random import Random
from typing import Any, Generic, NamedTuple

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import Seed, rng_from
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._generate.drawing import Change, Drawing, Harm
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._review.fixes import suspects
from cluegrid.nonogram._review.grade import Technique
from cluegrid.nonogram._review.sketch import Sketch
from cluegrid.nonogram._solve import portfolio
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.probing import refuted_colors
from cluegrid.nonogram._solve.solver import canonical_solution

_GIVEN_TRIALS = 32  # cells that are tried out for each one that is given away
_FEWEST_TRIALS = 48  # that a round may make, on the largest boards
_PATIENCE = 16  # trials, times the share of the open cells that the best of them decides
_MOST_WORK = 500_000  # trials in a round, times the cells of the board
_MOST_DETOURS = 3  # for each kind of harm
_BADLY_STUCK = 1000  # open cells; with more, no single change shows, so trials would be wasted
_OPEN_CELLS_PER_BLIND_CHANGE = 250  # then many changes are made at once, untried
_BLIND_CHOICES = 128
_RESHAPING = Harm.BLOT | Harm.BREAK


@attrs.frozen
class Repair(Generic[C]):
    """A puzzle that the technique solves.

    Attributes:
        puzzle: The puzzle, with `picture` as its goal.
        picture: Its only solution.
        changed: The cells in which that differs from the original.
    """

    puzzle: Puzzle[C]
    picture: Picture[C]
    changed: frozenset[C]


def repair(
    picture: Picture[C] | Puzzle[C],
    *,
    seed: Seed = None,
    with_givens: bool = False,
    technique: Technique | str = Technique.LINE,
    keep: Iterable[C] = (),
    timeout: float | None = None,
) -> Repair[C]:
    """Change few cells of a picture, so that line logic alone, or another technique, solves it.

    It makes a thin outline bolder, and keeps a drawing's mirror symmetry unless `keep` leaves no
    way. As long as it can, it keeps the pieces and holes, spares small features such as eyes, and
    changes only cells that are ink or touch it.

    >>> len(repair(Picture.from_rows(["#.", ".#"]), seed=1).changed)
    1

    Args:
        picture: A picture, or a puzzle, which keeps its credits and givens. A puzzle's picture
            is its goal, or with no goal, one of its solutions.
        seed: What picks among equally good changes.
        with_givens: Leave the picture alone, and add given cells instead.
        technique: The most that may be asked of the solver. With `"search"`, any puzzle with one
            solution is left alone.
        keep: Cells that must not change.
        timeout: The seconds after which to give up.

    Raises:
        InvalidPuzzleError: The puzzle has no solution, or no repair turned up that spares `keep`.
        UnknownCellError: A cell in `keep` is not on the board.
        BudgetExceededError: `timeout` seconds have passed.
        ValueError: There is no such technique.
    """
    technique, rng, deadline = Technique(technique), rng_from(seed), Deadline(timeout)
    puzzle, original = _with_picture(picture, deadline)
    board = puzzle._board
    kept = set(map(board.index, deadline.watching(keep)))
    sketch, changed = Sketch(puzzle, original, rng, deadline), list[int]()
    if with_givens:
        _add_givens(sketch, technique)
    elif _unsolved(sketch, technique):
        kept.update(cell for cell, _ in sketch.givens)
        changed = _retouch(sketch, Drawing(board, sketch), technique, kept, rng)
    mended = sketch.picture()
    shown = sorted(cell for cell, _ in sketch.givens)
    givens = {board.cell(cell): mended._at(cell) for cell in deadline.watching(shown)}
    fair = Puzzle._drawn(mended, deadline, givens=givens, metadata=puzzle.metadata)
    return Repair(fair, mended, frozenset(map(board.cell, changed)))


def _with_picture(
    source: Picture[C] | Puzzle[C], deadline: Deadline
) -> tuple[Puzzle[C], Picture[C]]:
    if not isinstance(source, Puzzle):
        expect(source, Picture, "picture")
        return Puzzle._drawn(source, deadline), source
    picture = source.goal or canonical_solution(source, deadline)
    if picture is None:
        raise InvalidPuzzleError("the puzzle has no solution, so there is no picture to repair")
    return source, picture


def _add_givens(sketch: Sketch[Any], technique: Technique) -> None:
    """Give away the cell that tells most, again and again. Then take back the needless ones."""
    givens, grid, deadline = sketch.givens, sketch.propagated(), sketch.deadline
    kept = len(givens)
    while stalled := _unsolved(sketch, technique, grid):
        trials = {}
        for cell, _ in sketch.sample(stalled, _GIVEN_TRIALS):
            deadline.check()
            trials[cell] = grid.gain(cell, sketch.colors[cell], deadline) or 0
        cell = max(trials, key=trials.__getitem__)
        givens.append(CellColor(cell, sketch.colors[cell]))
        grid.fix(*givens[-1])
        grid.propagate(deadline)
    for given in givens[kept:]:
        givens.remove(given)
        if _unsolved(sketch, technique):
            givens.append(given)


def _retouch(
    sketch: Sketch[Any], drawing: Drawing, technique: Technique, kept: Set[int], rng: Random
) -> list[int]:
    """Return the cells that end up changed."""
    ink = len(drawing.ink)
    few = ink * ink / len(drawing.colors)  # the fuller the page, the more single cells it hides
    if not _Retoucher(sketch, drawing, technique, kept, rng).retouch(most=few):
        _Retoucher(sketch, drawing, technique, kept, rng).retouch(drawing.strokes)
    colors = sketch.deadline.watching(enumerate(drawing.colors))
    return [cell for cell, color in colors if sketch.colors[cell] != color]


class _Trial(NamedTuple):
    worth: float  # above 0 if the change helps
    change: Change


class _Retoucher:
    """Changes a sketch until a technique solves it, but never the cells in `kept`."""

    def __init__(
        self,
        sketch: Sketch[Any],
        drawing: Drawing,
        technique: Technique,
        kept: Set[int],
        rng: Random,
    ) -> None:
        self._sketch, self._drawing, self._technique = sketch, drawing, technique
        self._kept, self._rng = kept, rng
        self._touched: set[int] = set()
        self._undos: dict[Change, Harm] = {}  # for each change in turn, with the harm that it did
        self._detours = 0  # since the fewest cells were open
        self._fewest = len(sketch.colors) + 1
        self._most_trials = max(_FEWEST_TRIALS, _MOST_WORK // len(sketch.colors))

    def retouch(self, strokes: Sequence[Change] = (), most: float = inf) -> bool:
        """Say whether `most` cells were enough. If not, the sketch is as it was."""
        sketch = self._sketch
        while stalled := _unsolved(sketch, self._technique):
            if len(self._touched) > most:
                for undo in self._undos:
                    self._paint(undo)
                return False
            with _as_known(sketch, stalled, self._technique):
                if stroke := self._best(self._open_strokes(strokes, stalled), len(stalled)):
                    self._make(stroke.change)
                elif len(stalled) <= _BADLY_STUCK or not self._change_blindly(stalled):
                    self._change_best(stalled)
        while self._undo_needless():
            pass
        return True

    def _change_best(self, stalled: Sequence[int]) -> None:
        if len(stalled) < self._fewest:
            self._fewest, self._detours = len(stalled), 0
        if best := self._best_cell(stalled):
            self._detours += best.worth <= 0
            self._make(best.change)
        elif self._drawing.mirrors:
            self._drawing.mirrors.pop()  # the cells to keep leave no symmetric way
        else:
            raise InvalidPuzzleError(
                "found no repair that spares the cells to keep; keep fewer, or add givens instead"
            )

    def _open_strokes(self, strokes: Sequence[Change], stalled: Sequence[int]) -> Iterator[Change]:
        is_stalled = set(stalled)
        for stroke in strokes:
            rest = tuple(
                each for each in stroke if self._is_allowed(self._drawing.with_twins([each]))
            )
            if any(cell in is_stalled for cell, _ in rest) and not self._drawing.harm(rest):
                yield rest

    def _best_cell(self, stalled: Sequence[int]) -> _Trial | None:
        """Return the least harmful change that helps, of those that the detours so far allow."""
        judged = ((change, self._drawing.harm(change)) for change in self._changes(stalled))
        bests = (
            self._best((change for change, its in changes if its == harm), len(stalled))
            for harm, changes in enumerate(tee(judged, sum(Harm) + 1))  # the least harm first
        )
        detour = None
        for best in islice(filter(None, bests), 1 + self._detours // _MOST_DETOURS):
            if best.worth > 0:
                return best
            detour = detour or best
        return detour

    def _changes(self, stalled: Sequence[int]) -> Iterator[Change]:
        """Yield the changes to try, the likeliest first: stalled cells, and long runs."""
        sketch, is_stalled = self._sketch, set(stalled)
        free = filter(self._is_free, suspects(sketch.frame(), stalled, sketch.deadline))
        cells = list(islice(free, len(stalled) + 4 * self._most_trials))
        ranked = sorted(
            (cell not in is_stalled, -smoothing, self._rng.random(), cell, color)
            for cell, color, smoothing in sketch.proposals(cells, len(cells))
        )
        seen = set()
        for *_, cell, color in sketch.deadline.watching(ranked):
            change = self._drawing.with_twins([CellColor(cell, color)])
            if change not in seen and self._is_allowed(change):
                seen.add(change)
                yield change

    def _best(self, changes: Iterable[Change], stalled: int) -> _Trial | None:
        """Try changes until there is little point in more."""
        trials, fewest = [], stalled
        for change in islice(changes, self._most_trials):
            undo = self._paint(change)
            left = len(self._sketch.stalled())
            self._paint(undo)
            # A cell that sticks out of a straight edge counts double.
            size = sum(1 + (self._sketch.smoothing(each) < 0) for each in change)
            trials.append(_Trial((stalled - left) / size, change))
            fewest = min(fewest, left)
            # The more that the best so far helps, the sooner it will do.
            if not fewest or len(trials) * (1 - fewest / stalled) >= _PATIENCE:
                break
        return max(trials, key=lambda trial: trial.worth, default=None)

    def _change_blindly(self, stalled: Sequence[int]) -> bool:
        """Join runs here and there, which makes them easier to place. Say whether any changed."""
        sketch, drawing, has_changed = self._sketch, self._drawing, False
        for _ in range(len(stalled) // _OPEN_CELLS_PER_BLIND_CHANGE):
            sketch.deadline.check()
            cells = sketch.sample(stalled, _BLIND_CHOICES)
            cells.sort(key=sketch.smoothing, reverse=True)
            changes = [drawing.with_twins([each]) for each in cells]
            if changes := list(filter(self._is_allowed, changes)):
                harmless = next(filterfalse(drawing.harm, changes), ())
                self._make(harmless or min(changes, key=drawing.harm))
                has_changed = True
        return has_changed

    def _is_free(self, cell: int) -> bool:
        is_spent = cell in self._touched and self._sketch.colors[cell] != EMPTY
        return not is_spent and cell not in self._kept

    def _is_allowed(self, change: Change) -> bool:
        return bool(change) and all(self._is_free(cell) for cell, _ in change)

    def _paint(self, change: Change) -> Change:
        """Return the change that takes this one back."""
        return tuple(CellColor(cell, self._sketch.paint(cell, color)) for cell, color in change)

    def _make(self, change: Change) -> None:
        undo = tuple(CellColor(cell, self._drawing.colors[cell]) for cell, _ in change)
        self._undos[undo] = self._undos.get(undo, Harm.NONE) | self._drawing.harm(change)
        self._touched.update(cell for cell, _ in change)
        self._paint(change)

    def _undo_needless(self) -> bool:
        sketch, has_undone = self._sketch, False
        # Last first, since a later change may be all that keeps an earlier one from being undone.
        for undo, harm in reversed(self._undos.items()):
            if all(sketch.colors[cell] == color for cell, color in undo):
                continue
            if harm & _RESHAPING or self._drawing.is_simple(undo):
                redo = self._paint(undo)
                if _unsolved(sketch, self._technique):
                    self._paint(redo)
                else:
                    has_undone = True
        return has_undone


def _unsolved(sketch: Sketch[Any], technique: Technique, grid: Grid | None = None) -> list[int]:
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
def _as_known(sketch: Sketch[Any], stalled: Sequence[int], technique: Technique) -> Iterator[None]:
    """Give away what a harder technique has solved, so that line logic can stand in for it."""
    givens = sketch.givens
    if technique is not Technique.LINE:
        solved = sorted(set(sketch.stalled()).difference(stalled))
        sketch.givens = givens + [CellColor(cell, sketch.colors[cell]) for cell in solved]
    yield
    sketch.givens = givens
