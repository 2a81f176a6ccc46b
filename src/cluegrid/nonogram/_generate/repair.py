"""Making a picture into a fair puzzle, by changing a few cells or by giving a few away.

This module chooses the givens. `retouch` chooses the cells to change.
"""

from collections.abc import Iterable
from typing import Any, Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import Seed, rng_from
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._generate.drawing import Drawing
from cluegrid.nonogram._generate.retouch import retouch, unsolved_cells
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle, as_puzzle
from cluegrid.nonogram._review.grade import Technique
from cluegrid.nonogram._review.sketch import Sketch
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.nonogram._solve.solver import canonical_solution

_TRIALS_PER_GIVEN = 32  # each new given is the best of this many random cells


@attrs.frozen
class Repair(Generic[C]):
    """The result of `repair`: a puzzle with exactly one solution, and what was changed to get it.

    Attributes:
        puzzle: The repaired puzzle, with `picture` as its goal.
        picture: The repaired picture, which is the puzzle's only solution.
        changed: The cells in which `picture` differs from the original picture.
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
    """Change a few cells of a picture, so that its puzzle has exactly one solution.

    By default, line logic alone solves the result. A repair makes a thin outline bolder, and keeps
    a drawing's mirror symmetry unless `keep` makes that impossible. As far as possible, the repair
    keeps the drawing's pieces and holes, spares small features such as eyes, and changes only cells
    that are filled or touch a filled cell.

    >>> len(repair(Picture.from_rows(["#.", ".#"]), seed=1).changed)
    1

    Args:
        picture: A picture, or a puzzle, whose metadata and givens are kept. A puzzle's picture is
            its goal, or if it has no goal, one of its solutions.
        seed: An integer, which always gives the same repair, or a `random.Random` to draw from. It
            chooses among equally good changes. None chooses anew each time.
        with_givens: Whether to leave the picture alone, and add given cells instead.
        technique: The hardest technique that the result may need: `"line"`, `"lookahead"` or
            `"search"`. With `"search"`, any puzzle that has one solution is left alone.
        keep: The cells that must not change.
        timeout: The seconds after which to give up. None means no limit.

    Returns:
        The repaired puzzle and picture, and the cells that were changed.

    Raises:
        InvalidPuzzleError: The puzzle has no solution, or no repair was found that spares `keep`.
        UnknownCellError: A cell in `keep` is not on the board.
        BudgetExceededError: `timeout` seconds have passed.
        ValueError: There is no such technique, or `timeout` is negative.
    """
    technique = Technique(technique)
    rng = rng_from(seed)
    deadline = Deadline(timeout)
    puzzle = as_puzzle(picture, "picture", deadline)
    board = puzzle._board
    kept = set(board.indices(keep, "keep", deadline))

    sketch = Sketch(puzzle, _picture_to_repair(puzzle, deadline), rng, deadline)
    changed: list[int] = []
    if with_givens:
        _add_givens(sketch, technique)
    elif unsolved_cells(sketch, technique):
        kept.update(given.cell for given in sketch.givens)
        changed = retouch(sketch, Drawing(board, sketch), technique, kept, rng)

    new_picture = sketch.picture()
    given_cells = sorted(given.cell for given in sketch.givens)
    givens = {board.cell(cell): new_picture._at(cell) for cell in deadline.watching(given_cells)}
    new_puzzle = Puzzle._from_picture_unchecked(
        new_picture, deadline, givens=givens, metadata=puzzle.metadata
    )
    return Repair(new_puzzle, new_picture, frozenset(map(board.cell, changed)))


def _picture_to_repair(puzzle: Puzzle[C], deadline: Deadline) -> Picture[C]:
    if puzzle.goal is not None:
        return puzzle.goal
    solution = canonical_solution(puzzle, deadline)
    if solution is None:
        raise InvalidPuzzleError("the puzzle has no solution, so there is no picture to repair")
    return solution


def _add_givens(sketch: Sketch[Any], technique: Technique) -> None:
    """Add the givens that decide the most cells, one by one, and then remove any needless ones."""
    deadline = sketch.deadline
    grid = sketch.propagated()
    added = []
    while stalled := unsolved_cells(sketch, technique, grid):
        gains = {}
        for cell, _ in sketch.random_changes(stalled, _TRIALS_PER_GIVEN):
            deadline.check()
            gains[cell] = grid.gain(cell, sketch.colors[cell], deadline) or 0
        best_cell = max(gains, key=lambda cell: gains[cell])
        given = CellColor(best_cell, sketch.colors[best_cell])
        added.append(given)
        sketch.givens.append(given)
        grid.fix(given.cell, given.color)
        grid.propagate(deadline)
    for given in added:
        sketch.givens.remove(given)
        if unsolved_cells(sketch, technique):
            sketch.givens.append(given)
