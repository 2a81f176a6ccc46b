"""Making a picture solvable by line logic, with few changes.

This is a greedy local search. It tries some changes among the cells where line logic stalls, keeps
the one that leaves the fewest open, and repeats. At the end, it undoes each that proves needless.
"""

from typing import Any, Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import Seed, generator
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._logic.frame import CellColor
from cluegrid.nonogram._making.sketch import Sketch
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._search.solver import canonical_solution

_TRIALS = 32  # changes that are tried out for each one that is made
_PROPOSALS = 4 * _TRIALS  # the trials are the smoothest of these
_BADLY_STUCK = 1000  # open cells; with more, no single change shows, so trials would be wasted
_OPEN_CELLS_PER_BLIND_CHANGE = 250  # then many changes are made at once, untried


@attrs.frozen
class Repair(Generic[C]):
    """A puzzle that line logic solves.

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
    timeout: float | None = None,
) -> Repair[C]:
    """Change few cells of a picture, so that line logic alone solves its puzzle.

    >>> len(repair(Picture.from_rows(["#.", ".#"]), seed=1).changed)
    1

    Args:
        picture: A picture, or a puzzle, which keeps its credits and givens. A puzzle's picture
            is its goal, or with no goal, a solution.
        seed: What picks among equally good changes.
        with_givens: Leave the picture alone, and add given cells instead.
        timeout: The seconds after which to give up.

    Raises:
        InvalidPuzzleError: The puzzle has no solution.
        BudgetExceededError: `timeout` seconds have passed.
    """
    deadline = Deadline(timeout)
    if not isinstance(picture, Puzzle):
        expect(picture, Picture, "picture")
        picture = Puzzle.from_picture(picture)
    puzzle, original = picture, picture.goal or canonical_solution(picture, deadline)
    if original is None:
        raise InvalidPuzzleError("the puzzle has no solution, so there is no picture to repair")
    sketch = Sketch(puzzle, original, generator(seed), deadline)
    (_add_givens if with_givens else _retouch)(sketch)
    mended, board = sketch.picture(), puzzle._board
    shown = {board.cell(cell): mended._at(cell) for cell, _ in sketch.givens}
    changed = frozenset(cell for cell, color in mended.items() if color != original[cell])
    return Repair(
        Puzzle.from_picture(mended, givens=shown, metadata=puzzle.metadata), mended, changed
    )


def _retouch(sketch: Sketch[Any]) -> None:
    """A cell is emptied at most once, and a full picture is solvable, so this ends."""
    original, emptied = list(sketch.colors), set[int]()
    while stalled := sketch.stalled():
        is_blind = len(stalled) > _BADLY_STUCK
        for _ in range(len(stalled) // _OPEN_CELLS_PER_BLIND_CHANGE if is_blind else 1):
            cells = [
                cell for cell in stalled if cell not in emptied or sketch.colors[cell] == EMPTY
            ]
            changes = sorted(sketch.sample(cells, _PROPOSALS), key=sketch.smoothing, reverse=True)
            cell, color = changes[0]
            if not is_blind:
                cell, color = min(
                    changes[:_TRIALS], key=lambda change: sketch.stalled_with(*change)
                )
            sketch.paint(cell, color)
            if color == EMPTY:
                emptied.add(cell)
    # A later change may have made an earlier one needless.
    for cell, color in enumerate(original):
        if sketch.colors[cell] != color and not sketch.stalled_with(cell, color):
            sketch.paint(cell, color)


def _add_givens(sketch: Sketch[Any]) -> None:
    givens, grid = sketch.givens, sketch.propagated()
    kept = len(givens)
    while stalled := grid.open_cells():
        outcomes = {}
        for cell, _ in sketch.sample(stalled, _TRIALS):
            outcome = grid.probe(cell, sketch.colors[cell], sketch.deadline)
            assert outcome is not None, "the picture solves its own clues"
            outcomes[cell] = outcome
        cell, grid = min(outcomes.items(), key=lambda item: item[1].open_spots())
        givens.append(CellColor(cell, sketch.colors[cell]))
    for given in givens[kept:]:
        givens.remove(given)
        if sketch.stalled():
            givens.append(given)
