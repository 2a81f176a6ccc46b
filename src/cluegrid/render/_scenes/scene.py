"""The shapes that every drawing is made of. Lengths are in cells, and colours are `#rrggbb`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import attrs

from cluegrid._core.cells import Point
from cluegrid.render._geometry.plan import Edge, sides_of

INK = "#1f2430"
PAPER = "#ffffff"
RULE = "#b4bac4"  # the thin lines between cells
RED = "#e0182d"

UNITS_PER_CELL = 100  # in SVG, so that whole numbers are precise enough

# These two are shares of a font's size.
BASELINE_DROP = 0.35  # from the centre of a label down to its baseline
_BOLD_LETTER_WIDTH = 0.62

# These two are on the scale of a colour's channels, from 0 to 255.
_PAPER_LIKE_CHANNEL = 235
_BRIGHT_ENOUGH_FOR_INK = 140


@attrs.frozen
class Polygon:
    """A filled area in a drawing, such as a cell.

    >>> Polygon([(0, 0), (1, 0), (0, 1)], "#ff0000")
    Polygon(points=[(0, 0), (1, 0), (0, 1)], fill='#ff0000', edge=None)

    Attributes:
        points: The corners in order, each as `(x, y)` in cells.
        fill: The colour inside, as `#rrggbb`.
        edge: The colour of a hairline around the area, or None for no line.
        index: If the polygon draws a cell, the cell's position in `topology.cells()`. Otherwise
            None. Polygons that differ only in their index are equal.
    """

    points: Sequence[Point]
    fill: str
    edge: str | None = None
    index: int | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)


@attrs.frozen
class Stroke:
    """A straight line with round ends, in a drawing. If both ends are the same point, it is a dot.

    >>> Stroke((0, 0), (1, 0), "#000000", width=0.1)
    Stroke(start=(0, 0), end=(1, 0), color='#000000', width=0.1)

    Attributes:
        start: The point `(x, y)` at which the line starts, in cells.
        end: The point `(x, y)` at which the line ends, in cells.
        color: The colour of the line, as `#rrggbb`.
        width: The thickness of the line, in cells.
    """

    start: Point
    end: Point
    color: str
    width: float


@attrs.frozen
class Label:
    """One line of sans-serif text in a drawing, such as a number of a clue.

    >>> Label("3", (0.5, 0.5), "#000000", size=0.6)
    Label(text='3', center=(0.5, 0.5), color='#000000', size=0.6, bold=True)

    Attributes:
        text: The text to write.
        center: The point `(x, y)` at the middle of the text, in cells.
        color: The colour of the text, as `#rrggbb`.
        size: The size of the font, in cells.
        bold: Whether the font is bold.
    """

    text: str
    center: Point
    color: str
    size: float
    bold: bool = True


class SidewaysLabel(Label):
    """Text that runs up the page."""

    __slots__ = ()


Shape: TypeAlias = Polygon | Stroke | Label


class Scene(NamedTuple):
    """Shapes from back to front, between (0, 0) and (width, height).

    The shapes may be an iterator, which can be read only once.
    """

    width: float
    height: float
    shapes: Iterable[Shape]


def fitted_label(text: str, center: Point, color: str, *, size: float, room: float) -> Label:
    """Return a bold label, smaller than `size` if it would otherwise be wider than `room`."""
    largest_size = room / (_BOLD_LETTER_WIDTH * len(text))
    return Label(text, center, color, min(size, largest_size))


def dot(center: Point, color: str, *, diameter: float) -> Stroke:
    return Stroke(center, center, color, diameter)


def frame(outline: Sequence[Point], color: str, *, width: float) -> list[Shape]:
    """Draw the sides of a polygon."""
    return [Stroke(start, end, color, width) for start, end in sides_of(outline)]


def draw_sign(
    center: Point, lines: Iterable[Edge], color: str, *, reach: float, width: float
) -> list[Shape]:
    """Draw a sign such as a cross. Its `lines` run between -1 and 1, and are scaled by `reach`."""
    x, y = center
    return [
        Stroke((x + x1 * reach, y + y1 * reach), (x + x2 * reach, y + y2 * reach), color, width)
        for (x1, y1), (x2, y2) in lines
    ]


def scale_and_move(shape: Shape, scale: float, origin: Point) -> Shape:
    """Return a shape scaled, and then moved so that (0, 0) lands on `origin`.

    A polygon loses its cell's `index`.
    """
    left, top = origin

    def transform(point: Point) -> Point:
        x, y = point
        return left + x * scale, top + y * scale

    match shape:
        case Polygon(points, fill, edge):
            # The cell's index is dropped, since a page holds several boards.
            return Polygon([transform(point) for point in points], fill, edge)
        case Stroke(start, end, color, width):
            return Stroke(transform(start), transform(end), color, width * scale)
        case Label(center=center, size=size):
            return attrs.evolve(shape, center=transform(center), size=size * scale)


def turn_sideways(scene: Scene) -> Scene:
    """Return a scene turned by a quarter turn to the left.

    No shape is read until the result is painted, so the caller may still use `scene` instead.
    """

    def turn_point(point: Point) -> Point:
        x, y = point
        return y, scene.width - x

    def turn_shape(shape: Shape) -> Shape:
        match shape:
            case Polygon(points, fill, edge):
                return Polygon([turn_point(point) for point in points], fill, edge)
            case Stroke(start, end, color, width):
                return Stroke(turn_point(start), turn_point(end), color, width)
            case Label(text, center, color, size, bold):
                return SidewaysLabel(text, turn_point(center), color, size, bold)

    return Scene(width=scene.height, height=scene.width, shapes=map(turn_shape, scene.shapes))


def channels(color: str) -> bytes:
    """Return the red, green and blue of a colour, each from 0 to 255."""
    return bytes.fromhex(color[1:])


def blend(color: str, other: str, share: float) -> str:
    """Return `color` with a share of `other` mixed in."""
    pairs = zip(channels(color), channels(other), strict=True)
    mixed = bytes(round(start + (end - start) * share) for start, end in pairs)
    return f"#{mixed.hex()}"


def is_like_paper(color: str) -> bool:
    """Return whether a colour is nearly white."""
    return min(channels(color)) >= _PAPER_LIKE_CHANNEL


def text_color_on(background: str) -> str:
    """Return the colour, dark or white, in which text is legible on a background."""
    red, green, blue = channels(background)
    brightness = 0.299 * red + 0.587 * green + 0.114 * blue  # luma, as in ITU-R BT.601
    return INK if brightness > _BRIGHT_ENOUGH_FOR_INK else PAPER
