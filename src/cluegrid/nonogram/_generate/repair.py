"""Making a picture into a fair puzzle, by changing a few cells or by giving a few away.

This module chooses the givens, and `retouch` chooses the cells to change. Once the puzzle is fair,
the search in `levels` brings it to a level, if the caller named one.
"""

from collections.abc import Iterable
from itertools import compress
from operator import ne
from random import Random
from typing import Any, Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import Seed, rng_from
from cluegrid._core.words import join_with_and
from cluegrid.errors import BudgetExceededError, InvalidPuzzleError
from cluegrid.nonogram._generate.drawing import Drawing
from cluegrid.nonogram._generate.editors import DrawingEditor, GivensEditor
from cluegrid.nonogram._generate.levels import LevelSearch, Target, target_for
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
    level: int | None = None,
    technique: Technique | str | None = None,
    keep: Iterable[C] = (),
    timeout: float | None = None,
) -> Repair[C]:
    """Change a few cells of a picture, so that its puzzle has exactly one solution.

    By default, line logic alone solves the result. A repair makes a thin outline bolder, and keeps
    a drawing's mirror symmetry unless `keep` makes that impossible. As far as possible, the repair
    keeps the drawing's pieces and holes, spares small features such as eyes, and changes only cells
    that are filled or touch a filled cell.

    With `level`, the picture is also made harder or easier. That changes up to 8% more of the cells
    (four on a tiny board), and never a small feature or the symmetry.

    >>> len(repair(Picture.from_rows(["#.", ".#"]), seed=1).changed)
    1
    >>> from cluegrid.nonogram import grade
    >>> arrow = Picture.from_rows(["....#..", ".....#.", "#######", ".....#.", "....#.."])
    >>> grade(arrow).level, grade(repair(arrow, level=4, seed=1).puzzle).level
    (1, 4)

    Args:
        picture: A picture, or a puzzle, whose metadata and givens are kept. A puzzle's picture is
            its goal, or if it has no goal, one of its solutions.
        seed: An integer, which always gives the same repair, or a `random.Random` to draw from. It
            chooses among equally good changes. None chooses anew each time.
        with_givens: Whether to leave the picture alone, and add given cells instead. Givens can
            lower a picture's level, but not raise it.
        level: The level that `grade` must give the result, from 1 to 5. None accepts any level.
        technique: The hardest technique that the result may need: `"line"`, `"lookahead"` or
            `"search"`. With `"search"`, any puzzle that has one solution is fair as it is. None
            allows whatever `level` takes, and without a level, means `"line"`.
        keep: The cells that must not change.
        timeout: The seconds after which to give up. None means no limit.

    Returns:
        The repaired puzzle and picture, and the cells that were changed.

    Raises:
        InvalidPuzzleError: The puzzle has no solution. Or no repair was found that spares `keep`,
            or that keeps to the drawing, as with a large, thin diamond. Or `level` is not an
            integer from 1 to 5, or takes more than `technique`.
        UnknownCellError: A cell in `keep` is not on the board.
        BudgetExceededError: The search did not reach `level`, and the message names the levels that
            it did reach. Or `timeout` seconds have passed.
        ValueError: There is no such technique, or `timeout` is negative.
    """
    target = _target(level, technique)
    hardest = target.techniques[-1]
    rng = rng_from(seed)
    deadline = Deadline(timeout)
    puzzle = as_puzzle(picture, "picture", deadline)
    board = puzzle._board
    kept = set(board.indices(keep, "keep", deadline))

    original = _picture_to_repair(puzzle, deadline)
    sketch = Sketch(puzzle, original, rng, deadline)
    given_cells = {given.cell for given in sketch.givens}
    if with_givens:
        _add_givens(sketch, hardest)
        if level is not None:
            givens_editor = GivensEditor(sketch, given_cells, rng)
            _bring_to_level(sketch, givens_editor, target, rng, "givens only make a picture easier")
    elif level is not None or unsolved_cells(sketch, hardest):
        kept |= given_cells
        drawing = Drawing(board, sketch)
        retouch(sketch, drawing, hardest, kept, rng)
        if level is not None:
            editor = DrawingEditor(sketch, drawing, kept, rng)
            _bring_to_level(sketch, editor, target, rng, "try another level, seed or size")

    repaired = sketch.picture()
    differs = deadline.watching(map(ne, original._colors, repaired._colors))
    changed = map(board.cell, compress(range(board.size), differs))
    return Repair(sketch.puzzle(), repaired, frozenset(changed))


def _target(level: int | None, hardest: Technique | str | None) -> Target:
    """Return the wanted level, with the techniques up to `hardest` that suit it.

    If `hardest` is None, any technique is allowed with a level, and only line logic without one.
    """
    if hardest is None:
        hardest = Technique.LINE if level is None else Technique.SEARCH
    techniques = list(Technique)
    return target_for(level, techniques[: techniques.index(Technique(hardest)) + 1])


def _bring_to_level(
    sketch: Sketch[Any],
    editor: DrawingEditor | GivensEditor,
    target: Target,
    rng: Random,
    way_out: str,
) -> None:
    """Bring the sketch to the target's level, then make the editor's undos that keep it there.

    If the search fails, raise `BudgetExceededError` with a message that ends in `way_out`.
    """
    search = LevelSearch(sketch, editor, target, rng)
    if not search.run():
        reached = [str(level) for level in sorted(search.levels_reached)]
        noun = "level" if len(reached) == 1 else "levels"
        raise BudgetExceededError(
            f"found no repair of level {target.level}, "
            f"but reached {noun} {join_with_and(reached)}; {way_out}"
        )
    for undo in editor.undos():
        redo = editor.make(undo)
        if not search.is_on_target():
            editor.make(redo)


def _picture_to_repair(puzzle: Puzzle[C], deadline: Deadline) -> Picture[C]:
    if puzzle.goal is not None:
        return puzzle.goal
    solution = canonical_solution(puzzle, deadline)
    if solution is None:
        raise InvalidPuzzleError("the puzzle has no solution, so there is no picture to repair")
    return solution


def _add_givens(sketch: Sketch[Any], technique: Technique) -> None:
    """Add givens until `technique` solves a sketch, then remove the added ones that are needless.

    Each new given is the one that decides the most, among a random sample of the undecided cells.
    """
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
