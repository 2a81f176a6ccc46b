"""How a nonogram's review looks: the author's picture, with its faults marked and a key below.

A *badge* is a coloured disc, perhaps with a sign on it. Badges mark the stalled cells, the
ambiguous cells and the best fixes, and the *key* says what each kind of badge means.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import attrs

from cluegrid._core.cells import Point
from cluegrid._core.words import counted
from cluegrid.nonogram import Fix, Picture, Review
from cluegrid.render._geometry.plan import MARGIN, Plan, plan_with_margin, shift
from cluegrid.render._scenes.boards import picture_scene
from cluegrid.render._scenes.scene import (
    INK,
    PAPER,
    Label,
    Polygon,
    Scene,
    Shape,
    dot,
    frame,
    scale_and_move,
)
from cluegrid.topology._internal import NumberedLine, board_of

FIX_SIGNS = "ABC"  # only the best fixes are marked, one for each sign

_FIX_COLOR = "#13854b"
_LINE_NUMBER_ROOM = 0.7  # above the picture, and to its left
_LEAST_WIDTH = 13.0  # of the whole drawing, so that the key fits
_WIDEST_WITH_SMALL_KEY = 24  # in a wider drawing, the key grows with the drawing

# Estimates, as shares of the font's size.
_NARROW_LETTER_WIDTH = 0.27
_LETTER_WIDTH = 0.55


class _Badge(NamedTuple):
    sign: str
    color: str


_AMBIGUOUS_BADGE = _Badge("?", "#f08c00")
_STALLED_BADGE = _Badge("", "#4dabf7")


def picture_under(review: Review[Any]) -> Picture[Any]:
    """Return the picture that a review is drawn over: its own, or else a blank picture."""
    if review.picture is None:
        return Picture.from_cells(review.puzzle.topology, ())
    return review.picture


def describe_outcome(fix: Fix[Any]) -> str:
    """Return a clause that says how far line logic gets after a fix."""
    if fix.stalled:
        return f"a player is stuck at {counted(fix.stalled, 'cell')}"
    return "one line at a time solves it"


def review_scene(review: Review[Any]) -> Scene:
    picture = picture_scene(picture_under(review))
    plan = plan_with_margin(review.puzzle.topology).plan
    board_shapes = [
        *picture.shapes,
        *_draw_stalled_cells(review, plan),
        *_draw_fixes(review, plan),
        *_draw_line_numbers(plan, board_of(review.puzzle).lines),
    ]
    shapes = [_make_room_for_line_numbers(shape) for shape in board_shapes]

    width = max(picture.width + _LINE_NUMBER_ROOM, _LEAST_WIDTH)
    key_scale = max(1, width / _WIDEST_WITH_SMALL_KEY)
    row_height = 0.9 * key_scale
    bottom = picture.height + _LINE_NUMBER_ROOM
    for badge, meaning in _key(review):
        bottom += row_height
        shapes += _draw_key_row(badge, meaning, bottom, key_scale)
    return Scene(width, bottom + MARGIN, shapes)


def _draw_stalled_cells(review: Review[Any], plan: Plan) -> Iterator[Shape]:
    board = board_of(review.puzzle)
    for cell in sorted(review.stalled, key=board.index):
        badge = _AMBIGUOUS_BADGE if cell in review.ambiguous else _STALLED_BADGE
        yield from _draw_badge(badge, plan.middle(board.index(cell)), scale=1)


def _draw_fixes(review: Review[Any], plan: Plan) -> Iterator[Shape]:
    """Frame the cells of the first three fixes, with a disc lettered A to C on a corner of each."""
    board = board_of(review.puzzle)
    best_fixes = review.fixes[: len(FIX_SIGNS)]
    outlines = [plan.outlines[board.index(fix.cell)] for fix in best_fixes]
    for outline in outlines:
        yield from frame(outline, _FIX_COLOR, width=0.1)
    # The badges come after all the frames, so that no frame is drawn over a badge.
    for sign, outline in zip(FIX_SIGNS, outlines, strict=False):
        yield from _draw_badge(_Badge(sign, _FIX_COLOR), outline[0], scale=0.7)


def _draw_line_numbers(plan: Plan, lines: Sequence[NumberedLine]) -> Iterator[Shape]:
    """Number the rows on the left, and the columns above. Other axes get no numbers."""
    outside = MARGIN - _LINE_NUMBER_ROOM / 2
    for line in lines:
        if line.axis in ("row", "column"):
            x, y = plan.middle(line.cells[0])
            center = (outside, y) if line.axis == "row" else (x, outside)
            yield Label(str(line.index + 1), center, INK, size=0.42, bold=False)


def _make_room_for_line_numbers(shape: Shape) -> Shape:
    """Move a shape down and to the right."""
    offset = (_LINE_NUMBER_ROOM, _LINE_NUMBER_ROOM)
    if isinstance(shape, Polygon):  # `scale_and_move` would drop a cell's index
        return attrs.evolve(shape, points=shift(shape.points, offset))
    return scale_and_move(shape, 1, offset)


def _key(review: Review[Any]) -> Iterator[tuple[_Badge, str]]:
    """Yield each kind of coloured disc that marks the review's picture, with its meaning."""
    if review.ambiguous:
        cells = counted(len(review.ambiguous), "cell")
        if "ambiguous" in review.unproven:
            cells = f"at least {cells}"
        yield _AMBIGUOUS_BADGE, f"the clues do not decide {cells}"
    only_stalled = review.stalled - review.ambiguous
    if only_stalled:
        cells = counted(len(only_stalled), "cell")
        yield _STALLED_BADGE, f"one line at a time is stuck at {cells}"
    for sign, fix in zip(FIX_SIGNS, review.fixes, strict=False):
        yield _Badge(sign, _FIX_COLOR), f"change this, and {describe_outcome(fix)}"


def _draw_key_row(badge: _Badge, meaning: str, bottom: float, scale: float) -> Iterator[Shape]:
    y = bottom - 0.4 * scale
    yield from _draw_badge(badge, (MARGIN + scale / 2, y), scale=scale)
    # A label is placed by its centre, so aligning its left edge takes an estimate of its width.
    indent = 1.2
    font_size = 0.5
    half_width = font_size / 2 * _estimated_width(meaning)
    x = MARGIN + scale * (indent + half_width)
    yield Label(meaning, (x, y), INK, font_size * scale, bold=False)


def _estimated_width(text: str) -> float:
    """Return roughly how wide a text is, as a multiple of the font's size."""
    return sum(_NARROW_LETTER_WIDTH if letter in " :,fijlrt" else _LETTER_WIDTH for letter in text)


def _draw_badge(badge: _Badge, center: Point, *, scale: float) -> Iterator[Shape]:
    """Draw a disc with a white rim, small enough to leave the cell's own colour in sight."""
    diameter = scale * (0.62 if badge.sign else 0.36)
    yield dot(center, PAPER, diameter=diameter + 0.08 * scale)
    yield dot(center, badge.color, diameter=diameter)
    if badge.sign:
        yield Label(badge.sign, center, PAPER, size=0.5 * scale)
