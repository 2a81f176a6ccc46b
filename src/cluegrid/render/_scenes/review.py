"""How a review looks: the author's picture, with its trouble marked and a key below."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import attrs

from cluegrid._core.cells import Point
from cluegrid._core.words import counted
from cluegrid.nonogram import Fix, Picture, Review
from cluegrid.nonogram._internal import unproven_so_far
from cluegrid.render._geometry.plan import MARGIN, Plan, framed, shifted
from cluegrid.render._scenes.boards import picture_scene
from cluegrid.render._scenes.scene import INK, PAPER, Label, Polygon, Scene, Shape, Stroke, placed
from cluegrid.topology._internal import NumberedLine, board_of

FIX_SIGNS = "ABC"  # only the best fixes are marked

_AMBIGUOUS, _STALLED, _FIX = "#f08c00", "#4dabf7", "#13854b"
_NUMBERS = 0.7  # the room for them, above and on the left
_KEY_WIDTH = 13.0  # in cells, at its smallest size


def picture_under(review: Review[Any]) -> Picture[Any]:
    """Return the picture to draw over, which is blank if the review has none."""
    return review.picture or Picture.from_cells(review.puzzle.topology, ())


def outcome(fix: Fix[Any]) -> str:
    if fix.stalled:
        return f"a player is stuck at {counted(fix.stalled, 'cell')}"
    return "one line at a time solves it"


def review_scene(review: Review[Any]) -> Scene:
    picture, board = picture_scene(picture_under(review)), board_of(review.puzzle)
    plan = framed(review.puzzle.topology).plan
    shapes = list(picture.shapes)
    for cell in sorted(map(board.index, review.stalled)):
        shapes += _trouble(plan.middle(cell), board.cell(cell) in review.ambiguous)
    outlines = [plan.outlines[board.index(fix.cell)] for fix in review.fixes[: len(FIX_SIGNS)]]
    for outline in outlines:
        shapes += (Stroke(*side, _FIX, 0.1) for side in pairwise([*outline, outline[0]]))
    for sign, outline in zip(FIX_SIGNS, outlines, strict=False):
        shapes += _badge(outline[0], sign, _FIX, size=0.7)
    shapes += _numbers(plan, board.lines)
    shapes = [_moved(shape) for shape in shapes]
    width = max(picture.width + _NUMBERS, _KEY_WIDTH)
    size, y = max(1, width / 24), picture.height + _NUMBERS
    for sign, color, words in _key(review):
        y += 0.9 * size
        shapes += _badge((MARGIN + size / 2, y - 0.4 * size), sign, color, size)
        center = MARGIN + size * (1.2 + 0.25 * _width(words)), y - 0.4 * size
        shapes.append(Label(words, center, INK, 0.5 * size, bold=False))
    return Scene(width, y + MARGIN, shapes)


def _numbers(plan: Plan, lines: Sequence[NumberedLine]) -> Iterator[Shape]:
    for line in lines:
        x, y = plan.middle(line.cells[0])
        places = {"row": (MARGIN - _NUMBERS / 2, y), "column": (x, MARGIN - _NUMBERS / 2)}
        if line.axis in places:
            yield Label(str(line.index + 1), places[line.axis], INK, 0.42, bold=False)


def _moved(shape: Shape) -> Shape:
    """Make room for the numbers. A cell keeps its index, which `placed` would drop."""
    if isinstance(shape, Polygon):
        return attrs.evolve(shape, points=shifted(shape.points, (_NUMBERS, _NUMBERS)))
    return placed(shape, (_NUMBERS, _NUMBERS), 1)


def _key(review: Review[Any]) -> Iterator[tuple[str, str, str]]:
    """Yield the sign, the colour and the meaning of each kind of mark that is used."""
    if review.ambiguous:
        cells = "at least " * ("ambiguous" in unproven_so_far(review))
        cells += counted(len(review.ambiguous), "cell")
        yield "?", _AMBIGUOUS, f"the clues do not decide {cells}"
    if others := review.stalled - review.ambiguous:
        yield "", _STALLED, f"one line at a time is stuck at {counted(len(others), 'cell')}"
    for sign, fix in zip(FIX_SIGNS, review.fixes, strict=False):
        yield sign, _FIX, f"change this, and {outcome(fix)}"


def _width(words: str) -> float:
    """Estimate the width in ems, since a label is placed by its middle."""
    return sum(0.27 if letter in " :,fijlrt" else 0.55 for letter in words)


def _trouble(middle: Point, is_ambiguous: bool) -> Iterator[Shape]:
    return _badge(middle, *(("?", _AMBIGUOUS) if is_ambiguous else ("", _STALLED)))


def _badge(middle: Point, sign: str, color: str, size: float = 1) -> Iterator[Shape]:
    """Draw a disc that is small enough to leave the cell's own colour in sight."""
    across = size * (0.62 if sign else 0.36)
    yield Stroke(middle, middle, PAPER, across + 0.08 * size)
    yield Stroke(middle, middle, color, across)
    if sign:
        yield Label(sign, middle, PAPER, 0.5 * size)
