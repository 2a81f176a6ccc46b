"""Making a picture solvable by line logic, with few changes."""

from typing import Any, Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import Seed, generator
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._making.sketch import Sketch
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._search.solver import canonical_solution

_TRIALS = 32  # changes that are tried out for each one that is made
_BADLY_STUCK = 1000  # open cells; with more, no single change shows, so trials would be wasted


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
    shown = {board.cell(cell): mended._at(cell) for cell, _ in sketch.frame.givens}
    changed = frozenset(cell for cell, color in mended.items() if color != original[cell])
    return Repair(
        Puzzle.from_picture(mended, givens=shown, metadata=puzzle.metadata), mended, changed
    )


def _retouch(sketch: Sketch[Any]) -> None:
    """A cell is emptied at most once, and a full picture is solvable, so this ends."""
    original, emptied = list(sketch.colors), set[int]()
    while stuck := sketch.stuck():
        for _ in range(len(stuck) // 250 if len(stuck) > _BADLY_STUCK else 1):
            cells = [cell for cell in stuck if cell not in emptied or sketch.colors[cell] == EMPTY]
            touches = sorted(sketch.sample(cells, 4 * _TRIALS), key=sketch.smoothing, reverse=True)
            cell, color = touches[0]
            if len(stuck) <= _BADLY_STUCK:
                cell, color = min(touches[:_TRIALS], key=lambda touch: sketch.stuck_with(*touch))
            sketch.paint(cell, color)
            if color == EMPTY:
                emptied.add(cell)
    # A later change may have made an earlier one needless.
    for cell, color in enumerate(original):
        if sketch.colors[cell] != color and not sketch.stuck_with(cell, color):
            sketch.paint(cell, color)


def _add_givens(sketch: Sketch[Any]) -> None:
    givens, grid = sketch.frame.givens, sketch.propagated()
    kept = len(givens)
    while stuck := grid.open_cells():
        outcomes = {}
        for cell, _ in sketch.sample(stuck, _TRIALS):
            outcome = grid.probe(cell, sketch.colors[cell], sketch.deadline)
            assert outcome is not None, "the picture solves its own clues"
            outcomes[cell] = outcome
        cell, grid = min(outcomes.items(), key=lambda item: item[1].open_spots())
        givens.append((cell, sketch.colors[cell]))
    for given in givens[kept:]:
        givens.remove(given)
        if sketch.stuck():
            givens.append(given)
