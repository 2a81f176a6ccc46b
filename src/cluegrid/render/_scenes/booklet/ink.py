"""Drawings for a press with black ink alone.

The usual colours are a little blue, which a press would mix from four inks, or show as dots.
"""

from collections.abc import Collection, Iterable, Iterator

import attrs

from cluegrid.nonogram._internal import BLACK
from cluegrid.render._scenes.booklet.page import HAIRLINE
from cluegrid.render._scenes.scene import PAPER, RULE, Polygon, Shape, Stroke

_TINT = "#e6e6e6"  # a tenth of black, behind the clues
_MID_GREY = "#999999"  # between the cells of a solution, where black would hide the picture
_HEAVY_RULE = 2.5 * HAIRLINE  # at least, since colour no longer tells it from a hairline


def in_black(shapes: Iterable[Shape], keeping: Collection[str]) -> Iterator[Shape]:
    """Make text and lines black, and areas grey, but for those in the colours to keep."""

    def solid(color: str) -> str:
        return color if color == PAPER else BLACK

    for shape in shapes:
        match shape:
            case Polygon(points, fill, edge):
                fill = fill if fill in (PAPER, BLACK) or fill in keeping else _TINT
                yield Polygon(points, fill, edge and (_MID_GREY if edge == RULE else solid(edge)))
            case Stroke(start, end, color, width):
                yield Stroke(start, end, solid(color), max(width, _HEAVY_RULE))
            case _:
                yield attrs.evolve(shape, color=solid(shape.color))
