"""Random puzzles with exactly one solution, by hill climbing from random noise.

Long runs are easy to place. So wherever line logic stalls, a cell changes to match the cells beside
it: the picture is *smoothed* until line logic solves it. The search in `levels` then brings the
puzzle to a level, or to a harder technique.
"""

from random import Random
from typing import Any

from cluegrid._core.cells import C
from cluegrid._core.checks import whole_number
from cluegrid._core.deadline import LINES_PER_CHECK, Deadline
from cluegrid._core.random import Seed, rng_from
from cluegrid.errors import BudgetExceededError, InvalidPuzzleError
from cluegrid.nonogram._generate.editors import NoiseEditor, SpriteEditor
from cluegrid.nonogram._generate.levels import LevelSearch, target_for
from cluegrid.nonogram._generate.mirrors import board_mirror
from cluegrid.nonogram._generate.noise import noise, sprite
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._review.grade import Technique
from cluegrid.nonogram._review.pieces import Pieces
from cluegrid.nonogram._review.sketch import Sketch
from cluegrid.topology import LinedTopology
from cluegrid.topology._internal import numbering_of

# The budget counts rounds and not seconds, so that a seed has the same outcome on every machine.
_MOST_SMOOTHINGS = 2000
_OPEN_CELLS_PER_CHANGE = 60  # a round of smoothing makes one more change for this many open cells


def generate(
    topology: LinedTopology[C],
    *,
    seed: Seed = None,
    density: float = 0.5,
    colors: int = 1,
    level: int | None = None,
    technique: Technique | str | None = None,
    symmetric: bool = False,
    timeout: float | None = None,
) -> Puzzle[C]:
    """Make a random puzzle that has exactly one solution.

    >>> from cluegrid import Hexagon
    >>> generate(Hexagon(radius=3), seed=1, colors=2)
    <Puzzle on Hexagon(radius=3)>

    Args:
        topology: The board, which must have lines.
        seed: An integer, which gives the same puzzle on every machine, or a `random.Random` to draw
            from. None gives a new puzzle each time.
        density: The share of the cells to fill, from 0 to 1. The result is within 0.02 of this
            share, or within two cells (three if `symmetric`).
        colors: The number of colours to use, besides the background.
        level: The level that `grade` must give the puzzle, from 1 to 5. None accepts any level.
        technique: The technique that the puzzle must need: `"line"`, `"lookahead"` or `"search"`.
            None accepts any technique that suits `level`, and without a level, means `"line"`.
        symmetric: Whether to make a figure that is mirrored left to right, like a sprite.
        timeout: The seconds after which to give up. None means no limit.

    Returns:
        A puzzle whose goal is its only solution.

    Raises:
        InvalidPuzzleError: `density` is not from 0 to 1. Or `colors` is not a positive integer, or
            exceeds the number of filled cells. Or `level` is not an integer from 1 to 5, or does
            not suit `technique`. Or the topology has no lines or breaks the rules of
            `LinedTopology`. Or `symmetric` is true, and the board has no outlines or is not
            its own mirror image.
        BudgetExceededError: The search found no such puzzle, as on a tiny board, or `timeout`
            seconds have passed.
        ValueError: There is no such technique, or `timeout` is negative.
    """
    if technique is not None:
        techniques = [Technique(technique)]
    else:
        techniques = [Technique.LINE] if level is None else list(Technique)
    target = target_for(level, techniques)
    colors = whole_number(colors, "colors", least=1)
    rng = rng_from(seed)
    deadline = Deadline(timeout)
    if target.level is not None:  # otherwise a seed would give much the same picture at every level
        rng = Random(f"{rng.random()}/{target.level}")

    if not 0 <= density <= 1:
        raise InvalidPuzzleError(f"density must be from 0 to 1, not {density!r}")
    board = numbering_of(topology)
    filled_count = round(density * board.size)
    if colors > max(filled_count, 1):
        raise InvalidPuzzleError(f"{filled_count} filled cells cannot show {colors} colours")
    board.check_lines(deadline)

    editor: NoiseEditor
    if symmetric:
        mirror = board_mirror(board, deadline)
        picture = sprite(board, mirror, filled_count, colors, rng, deadline)
        sketch = _sketch_of(picture, rng, deadline)
        pieces = Pieces(board, sketch.frame(), sketch.colors)
        editor = SpriteEditor(sketch, filled_count, mirror, pieces)
    else:
        picture = noise(board, filled_count, colors, rng, deadline)
        sketch = _sketch_of(picture, rng, deadline)
        editor = NoiseEditor(sketch, filled_count)

    is_found = _smooth(sketch, editor)
    needs_search = level is not None or Technique.LINE not in techniques
    if is_found and needs_search:
        is_found = LevelSearch(sketch, editor, target, rng).run()
    if not is_found:
        wanted = f"that takes {techniques[0]}" if level is None else f"of level {target.level}"
        raise BudgetExceededError(
            f"found no such puzzle {wanted}; there may be none. Larger boards and lower densities "
            "are harder"
        )
    return sketch.puzzle()


def _sketch_of(picture: Picture[C], rng: Random, deadline: Deadline) -> Sketch[C]:
    return Sketch(Puzzle._from_picture_unchecked(picture, deadline), picture, rng, deadline)


def _smooth(sketch: Sketch[Any], editor: NoiseEditor) -> bool:
    """Change undecided cells to join runs, until line logic solves the sketch.

    Return True once it does, or False after `_MOST_SMOOTHINGS` rounds. The changes stay either way.
    """
    for _ in range(_MOST_SMOOTHINGS):
        stalled = sketch.stalled()
        if not stalled:
            return True
        change_count = 1 + len(stalled) // _OPEN_CELLS_PER_CHANGE
        for _ in sketch.deadline.watching(range(change_count), LINES_PER_CHECK):
            editor.make(editor.smoothing_change(stalled))
    return False
