"""Shapes as compact SVG, and the HTML that the pages of both games share.

A shape's *style* is all that it has besides its place. Shapes of one style that follow each other
are written as one element.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, cast

from cluegrid._core.cells import Pair, Point
from cluegrid._core.words import xml_escaped
from cluegrid.render._geometry.plan import Bounds
from cluegrid.render._scenes.scene import BASELINE_DROP, Label, Polygon, Shape, Stroke
from cluegrid.render._svg import element, units

# The caption of the second picture of a step that supposes something.
TAKEN_BACK = "The supposition is taken back, and only the yellow cell changes."


class Illustration(NamedTuple):
    """The HTML that goes with a step's sentences: some details below them, and figures beside."""

    details: str
    figures: str


def paragraph(text: str) -> str:
    return f"<p>{xml_escaped(text)}</p>"


def figure(window: Bounds, content: str, caption: str = "", *, is_close_up: bool = False) -> str:
    """Return an HTML figure that shows the part of the SVG `content` within `window`.

    On a narrow screen a whole board shrinks to fit, but a close-up keeps its size and scrolls.
    """
    box = (window.left, window.top, window.width, window.height)
    view_box = " ".join(str(units(length)) for length in box)
    picture = f'<svg viewBox="{view_box}" aria-hidden="true">{content}</svg>'
    # A tap focuses a whole board, and the style sheet then enlarges it.
    kind = 'class="close-up"' if is_close_up else 'tabindex="-1"'
    caption_element = f"<figcaption>{xml_escaped(caption)}</figcaption>" if caption else ""
    size = f'style="--cells:{window.width:.1f}"'
    return f"<figure {size}><div {kind}>{picture}</div>{caption_element}</figure>"


def elements(shapes: Iterable[Shape]) -> str:
    """Return the SVG elements that paint some shapes in order."""
    return "".join(_group_element(list(group)) for _, group in groupby(shapes, key=_style))


def interleaved(cells: Iterable[Iterable[Shape]]) -> list[Shape]:
    """Reorder the shapes of cells that do not overlap, so that those of one style come together.

    Each cell's own shapes stay in order: first come all the first shapes, and then all the second.
    """
    rounds: defaultdict[int, list[Shape]] = defaultdict(list)
    for shapes in cells:
        for depth, shape in enumerate(shapes):
            rounds[depth].append(shape)
    return [shape for shapes in rounds.values() for shape in sorted(shapes, key=_style)]


def _style(shape: Shape) -> str:
    """Return the SVG attributes for a shape's colours, and any stroke's width or font's size."""
    match shape:
        case Polygon(fill=fill, edge=edge):
            return f'fill="{fill}" stroke="{edge or "none"}"'
        case Stroke(color=color, width=width):
            return f'stroke="{color}" stroke-width="{units(width)}"'
        case Label(color=color, size=size):
            return f'fill="{color}" font-size="{units(size)}"'


def _group_element(shapes: Sequence[Shape]) -> str:
    """Return the SVG for shapes of one class that differ only in their places and their text."""
    first = shapes[0]
    if isinstance(first, Label):
        return _text_elements(cast("Sequence[Label]", shapes))
    if isinstance(first, Stroke):
        path = _strokes_path(cast("Sequence[Stroke]", shapes))
    else:
        polygons = cast("Sequence[Polygon]", shapes)
        path = "".join(_path([*map(_in_units, polygon.points)]) + "z" for polygon in polygons)
    return f'<path {_style(first)} d="{path}"/>'


def _text_elements(labels: Sequence[Label]) -> str:
    """Return the SVG for labels of one colour and size.

    If each is a single character, they share one `<text>` element. Otherwise each has its own.
    """
    if any(len(label.text) != 1 for label in labels):
        return "".join(map(element, labels))
    xs = " ".join(str(units(label.center[0])) for label in labels)
    ys = " ".join(str(units(label.center[1] + label.size * BASELINE_DROP)) for label in labels)
    text = xml_escaped("".join(label.text for label in labels))
    return f'<text {_style(labels[0])} x="{xs}" y="{ys}">{text}</text>'


def _strokes_path(strokes: Iterable[Stroke]) -> str:
    """Return the SVG path data of some strokes, joining equal strokes that continue each other."""
    ends = sorted({(_in_units(stroke.start), _in_units(stroke.end)) for stroke in strokes})
    starts: dict[tuple[Pair, Pair], Pair] = {}  # by a joined stroke's end and its direction
    for start, end in ends:
        direction = _offset(start, end)
        starts[end, direction] = starts.pop((start, direction), start)
    return "".join(_path([start, end]) for (end, _), start in starts.items())


def _path(points: Sequence[Pair]) -> str:
    """Return the SVG path data through some points, as offsets, which are shorter to write."""
    x, y = points[0]
    offsets = (_offset(start, end) for start, end in pairwise(points))
    return f"M{x},{y}l" + " ".join(f"{dx},{dy}" for dx, dy in offsets)


def _offset(start: Pair, end: Pair) -> Pair:
    return end[0] - start[0], end[1] - start[1]


def _in_units(point: Point) -> Pair:
    x, y = point
    return units(x), units(y)
