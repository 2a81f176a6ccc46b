"""Making a picture into a fair puzzle, by changing few cells or by giving few away."""

from collections.abc import Iterable
from typing import Any, Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import Seed, generator
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._generate.retouching import Retoucher, unsolved
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._review.grade import Technique
from cluegrid.nonogram._review.pieces import Pieces
from cluegrid.nonogram._review.sketch import Sketch
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.nonogram._solve.solver import canonical_solution

_TRIALS = 32  # cells that are tried out for each one that is given away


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

    Where it can, it neither joins nor splits pieces of the drawing, nor opens or closes a hole.

    >>> len(repair(Picture.from_rows(["#.", ".#"]), seed=1).changed)
    1

    Args:
        picture: A picture, or a puzzle, which keeps its credits and givens. A puzzle's picture
            is its goal, or with no goal, a solution.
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
    technique, rng, deadline = Technique(technique), generator(seed), Deadline(timeout)
    puzzle, original = _with_picture(picture, deadline)
    board = puzzle._board
    kept = set(map(board.index, deadline.watching(keep)))
    sketch, changed = Sketch(puzzle, original, rng, deadline), list[int]()
    if with_givens:
        _add_givens(sketch, technique)
    else:
        pieces = Pieces(board, sketch.frame(), sketch.colors)
        changed = Retoucher(sketch, pieces, technique, kept, rng).retouch()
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
    while stalled := unsolved(sketch, technique, grid):
        trials = {}
        for cell, _ in sketch.sample(stalled, _TRIALS):
            deadline.check()
            trials[cell] = grid.gain(cell, sketch.colors[cell], deadline) or 0
        cell = max(trials, key=trials.__getitem__)
        givens.append(CellColor(cell, sketch.colors[cell]))
        grid.fix(*givens[-1])
        grid.propagate(deadline)
    for given in givens[kept:]:
        givens.remove(given)
        if unsolved(sketch, technique):
            givens.append(given)
