"""How a review looks: the author's picture, with its trouble marked and a key below."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from cluegrid._core.cells import Point
from cluegrid._core.words import counted
from cluegrid.nonogram import Picture, Review
from cluegrid.render._geometry.plan import MARGIN, framed
from cluegrid.render._scenes.boards import picture_scene
from cluegrid.render._scenes.scene import INK, PAPER, Label, Scene, Shape, Stroke
from cluegrid.topology._internal import board_of

FIX_SIGNS = "ABC"  # only the best fixes are marked

_AMBIGUOUS, _STALLED, _FIX = "#f08c00", "#4dabf7", "#13854b"
_KEY_WIDTH = 11.0  # in cells, at its smallest size


def picture_under(review: Review[Any]) -> Picture[Any]:
    """Return the picture to draw over, which is blank if the review has none."""
    return review.picture or Picture.from_cells(review.puzzle.topology, ())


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
    width = max(picture.width, _KEY_WIDTH)
    size, y = max(1, width / 24), picture.height
    for sign, color, words in _key(review):
        y += 0.9 * size
        shapes += _badge((MARGIN + size / 2, y - 0.4 * size), sign, color, size)
        center = MARGIN + size * (1.2 + 0.25 * _width(words)), y - 0.4 * size
        shapes.append(Label(words, center, INK, 0.5 * size, bold=False))
    return Scene(width, y + MARGIN, shapes)


def _key(review: Review[Any]) -> Iterator[tuple[str, str, str]]:
    """Yield the sign, the colour and the meaning of each kind of mark that is used."""
    if review.ambiguous:
        yield "?", _AMBIGUOUS, f"solutions differ: {counted(len(review.ambiguous), 'cell')}"
    if others := review.stalled - review.ambiguous:
        yield "", _STALLED, f"needs more than line logic: {counted(len(others), 'cell')}"
    for sign, fix in zip(FIX_SIGNS, review.fixes, strict=False):
        outcome = f"stalls at {fix.stalled}" if fix.stalled else "solves it"
        yield sign, _FIX, f"change this, and line logic {outcome}"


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
