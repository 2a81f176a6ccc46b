"""The shapes that every picture is made of. Lengths are in cells, and colours are `#rrggbb`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import attrs

from cluegrid._core.cells import Point

INK = "#1f2430"
PAPER = "#ffffff"
RULE = "#b4bac4"
RED = "#e0182d"

UNITS = 100  # to a cell in SVG, so that whole numbers are precise enough


@attrs.frozen(init=False)
class Polygon:
    """A filled area.

    Attributes:
        points: Its corners, in order.
        fill: The colour inside.
        edge: The colour of a hairline around it, or None for no line.
        index: If it is a cell's outline, that cell's place in `topology.cells()`. Equality
            ignores it.
    """

    points: Sequence[Point]
    fill: str
    edge: str | None
    index: int | None = attrs.field(kw_only=True, eq=False, repr=False)

    def __init__(
        self,
        points: Sequence[Point],
        fill: str,
        edge: str | None = None,
        *,
        index: int | None = None,
    ) -> None:
        self.__attrs_init__(points, fill, edge, index=index)


@attrs.frozen
class Stroke:
    """A straight line with round ends.

    Attributes:
        start: One end.
        end: The other.
        color: Its colour.
        width: Its thickness.
    """

    start: Point
    end: Point
    color: str
    width: float


@attrs.frozen
class Label:
    """Sans-serif text.

    Attributes:
        text: What it says, on one line.
        center: Where its middle lies.
        color: Its colour.
        size: The size of the font.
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
    """Shapes from back to front, between (0, 0) and (width, height)."""

    width: float
    height: float
    shapes: Iterable[Shape]


def fitted(text: str, center: Point, color: str, *, size: float, room: float) -> Label:
    """Make a label that shrinks if it would be wider than `room`."""
    widest_letter = 0.62  # of the font's size
    return Label(text, center, color, min(size, room / (widest_letter * len(text))))


def placed(shape: Shape, origin: Point, scale: float) -> Shape:
    """Return a shape scaled, and then moved so that (0, 0) lands on `origin`."""

    def at(point: Point) -> Point:
        return origin[0] + point[0] * scale, origin[1] + point[1] * scale

    match shape:
        case Polygon(points, fill, edge):  # with no index, since a page holds several boards
            return Polygon(list(map(at, points)), fill, edge)
        case Stroke(start, end, color, width):
            return Stroke(at(start), at(end), color, width * scale)
        case Label(center=center, size=size):
            return attrs.evolve(shape, center=at(center), size=size * scale)


def turned(scene: Scene) -> Scene:
    """Return a scene turned a quarter to the left."""

    def at(point: Point) -> Point:
        return point[1], scene.width - point[0]

    def one(shape: Shape) -> Shape:
        match shape:
            case Polygon(points, fill, edge):
                return Polygon(list(map(at, points)), fill, edge)
            case Stroke(start, end, color, width):
                return Stroke(at(start), at(end), color, width)
            case Label(text, center, color, size, bold):
                return SidewaysLabel(text, at(center), color, size, bold)

    return Scene(scene.height, scene.width, map(one, scene.shapes))


def strokes(
    center: Point, lines: Iterable[tuple[Point, Point]], color: str, *, reach: float, width: float
) -> list[Shape]:
    """Draw a sign whose `lines` run between -1 and 1, scaled to `reach` from the centre."""
    x, y = center
    return [
        Stroke((x + a * reach, y + b * reach), (x + c * reach, y + d * reach), color, width)
        for (a, b), (c, d) in lines
    ]


def _channels(color: str) -> bytes:
    return bytes.fromhex(color[1:])


def blended(one: str, other: str, share: float) -> str:
    """Return `one` with a share of `other` mixed in."""
    pairs = zip(_channels(one), _channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def is_like_paper(color: str) -> bool:
    return min(_channels(color)) >= 235


def legible_on(color: str) -> str:
    red, green, blue = _channels(color)
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else PAPER
