"""Scenes as SVG documents, and the public functions that draw a value as SVG."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any

from cluegrid import minesweeper, nonogram
from cluegrid._core.cells import C, Point
from cluegrid._core.checks import expect, wrong_type
from cluegrid._core.words import xml_escaped
from cluegrid.render._geometry.drawable import DRAWABLE_CLASSES, Drawable
from cluegrid.render._geometry.layout import Geometry
from cluegrid.render._scenes.boards import minefield_scene, picture_scene
from cluegrid.render._scenes.credits import CREDIT_KEYS
from cluegrid.render._scenes.heat import heat_scene, view_for_odds
from cluegrid.render._scenes.nonogram import game_shapes, marks_shapes, puzzle_shapes
from cluegrid.render._scenes.review import review_scene
from cluegrid.render._scenes.scene import (
    BASELINE_DROP,
    PAPER,
    UNITS_PER_CELL,
    Label,
    Polygon,
    Scene,
    Shape,
    SidewaysLabel,
    Stroke,
)

HAIRLINE = 0.03  # the width of a polygon's edge, in cells
_PIXELS_PER_CELL = 36
_MOST_PIXELS = 1200  # across or down; a larger board gets smaller cells
_COLOR = re.compile("#[0-9a-fA-F]{6}")


def svg(value: Drawable, *, overlay: Iterable[Polygon | Stroke | Label] = ()) -> str:
    """Draw a game, a puzzle, a picture, a verdict or a nonogram's review as an SVG document.

    A game shows only what its player sees.

    Each cell's polygon has the attribute `data-cell`, which is the cell's position in
    `topology.cells()`. No other element takes pointer events, so a click on a number or a flag
    reaches the cell under it.

    >>> document = svg(minesweeper.Minefield.from_rows(["*..", "..."]))
    >>> document.startswith("<svg"), document.count("data-cell")
    (True, 6)

    Args:
        value: What to draw: a game or a view of either game; or a nonogram's picture, puzzle,
            worksheet or review; or a `Unique` or `Ambiguous` verdict. A minesweeper review holds no
            board, so only `text` can draw it.
        overlay: Shapes to paint over the drawing, such as those of `step_shapes`. They are placed
            as the `Layout` of the puzzle or the minefield says.

    Returns:
        The text of an `<svg>` element, to write to a file or to put in a web page. Its coordinates
        have 100 units to a cell.

    Raises:
        InvalidPuzzleError: The topology has no outlines, or a clue has no place that is clear of
            the cells and of the other clues.
        ValueError: A shape of `overlay` has a colour that is not written `#rrggbb`.
    """
    extra_shapes = list(overlay)
    for shape in extra_shapes:
        _check_shape(shape)
    scene = _scene_of(value)
    scene = scene._replace(shapes=chain(scene.shapes, extra_shapes))
    return _screen_document(scene, _metadata_of(value))


def probabilities_svg(
    position: minesweeper.Minefield[C] | minesweeper.View[C],
    odds: Mapping[C, Fraction],
    /,
    *,
    pick: C | None = None,
) -> str:
    """Draw a minesweeper position as an SVG heat map of the chance of a mine in each hidden cell.

    A safe cell is blue. The other cells darken from yellow to red as their risk grows, and each
    shows its percentage. A flag that is certainly right is drawn as a plain flag.

    >>> view = minesweeper.View.from_rows([".1.."], mines=1)
    >>> document = probabilities_svg(view, minesweeper.probabilities(view), pick=(0, 3))
    >>> document.count("50%")
    2

    Args:
        position: A minefield or its view. Only what the player sees is drawn.
        odds: The chance of a mine in each hidden or flagged cell, as `minesweeper.probabilities`
            returns it. A cell that is left out is drawn without a percentage.
        pick: A cell to frame, such as the best move, or None for no frame. Only a cell that shows a
            percentage gets the frame.

    Returns:
        The text of an `<svg>` element, to write to a file or to put in a web page.

    Raises:
        InvalidPuzzleError: The topology has no outlines, or a cell of `odds` is revealed.
        UnknownCellError: `pick`, or a cell of `odds`, is not on the board.
    """
    view = view_for_odds(position, odds)
    return _screen_document(heat_scene(view, odds, pick))


def _check_shape(shape: Shape) -> None:
    """Raise `TypeError` for what is no shape, and `ValueError` if a colour is not `#rrggbb`."""
    expect(shape, (Polygon, Stroke, Label), "each shape of overlay")
    if isinstance(shape, Polygon):
        colors = [shape.fill] if shape.edge is None else [shape.fill, shape.edge]
    else:
        colors = [shape.color]
    for color in colors:
        if not _COLOR.fullmatch(str(color)):
            raise ValueError(f"a colour of overlay must be written #rrggbb, not {color!r}")


def _scene_of(value: Drawable) -> Scene:
    match value:
        case minesweeper.Minefield():
            return minefield_scene(value.view)
        case minesweeper.View():
            return minefield_scene(value)
        case (nonogram.Picture() as picture) | nonogram.Unique(picture):
            return picture_scene(picture)
        case nonogram.Ambiguous(first, second):
            return picture_scene(first, second)
        case nonogram.Review():
            return review_scene(value)
        case nonogram.Puzzle() | nonogram.View() | nonogram.Nonogram() | nonogram.Worksheet():
            return _nonogram_scene(value)
        case minesweeper.Review():
            raise TypeError(
                "a minesweeper.Review holds no board to draw as SVG; "
                "describe it with render.text, or draw its Minefield"
            )
    raise wrong_type(value, DRAWABLE_CLASSES, "value")


def _nonogram_scene(position: nonogram.Position[Any]) -> Scene:
    puzzle = position if isinstance(position, nonogram.Puzzle) else position.puzzle
    geometry = Geometry(puzzle)
    match position:
        case nonogram.Puzzle():
            drawing = puzzle_shapes(geometry, position)
        case nonogram.View():
            drawing = marks_shapes(geometry, position)
        case nonogram.Nonogram() | nonogram.Worksheet():
            drawing = game_shapes(geometry, position)
    return Scene(geometry.width, geometry.height, drawing)


def _metadata_of(value: Drawable) -> Mapping[str, str]:
    """Return the metadata of a value's puzzle. A value that has no puzzle has no metadata."""
    match value:
        case nonogram.Puzzle():
            return value.metadata
        case nonogram.View() | nonogram.Nonogram() | nonogram.Worksheet() | nonogram.Review():
            return value.puzzle.metadata
    return {}


def page_document(page: Scene, hairline: float) -> str:
    """Return a book's page as SVG text. The page and `hairline`, a cell's edge, are in mm."""
    size = f'width="{page.width}mm" height="{page.height}mm"'
    return _document(page, size, hairline)


def _screen_document(scene: Scene, metadata: Mapping[str, str] | None = None) -> str:
    """Return a scene that is measured in cells as SVG text, with any title and credits."""
    pixels_per_cell = min(_PIXELS_PER_CELL, _MOST_PIXELS / max(scene.width, scene.height))
    width = scene.width * pixels_per_cell
    height = scene.height * pixels_per_cell
    attributes = f'width="{width:.0f}" height="{height:.0f}" pointer-events="none"'
    return _document(scene, attributes, HAIRLINE, _metadata_elements(metadata or {}))


def _document(
    scene: Scene, attributes: str, hairline: float, metadata_elements: Sequence[str] = ()
) -> str:
    width, height = units(scene.width), units(scene.height)
    opening_tag = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {attributes}'
        f' stroke-width="{units(hairline)}" stroke-linecap="round" text-anchor="middle"'
        ' font-family="Helvetica, Arial, sans-serif" font-weight="bold">'
    )
    background = f'<rect width="{width}" height="{height}" fill="{PAPER}"/>'
    elements = map(element, scene.shapes)
    return "\n".join([opening_tag, *metadata_elements, background, *elements, "</svg>"])


def _metadata_elements(metadata: Mapping[str, str]) -> list[str]:
    """Return the SVG `<title>` and `<desc>` for a puzzle's title and credits, if it has any."""
    title = metadata.get("title")
    credits = "; ".join(metadata[key] for key in CREDIT_KEYS if key in metadata)
    elements = []
    if title:
        elements.append(f"<title>{xml_escaped(title)}</title>")
    if credits:
        elements.append(f"<desc>{xml_escaped(credits)}</desc>")
    return elements


def element(shape: Shape) -> str:
    """Return the SVG element that draws a shape."""
    match shape:
        case Polygon(points, fill, edge, index=index):
            corners = " ".join(map(coordinates, points))
            stroke = f' stroke="{edge}"' if edge else ""
            cell = "" if index is None else f' data-cell="{index}" pointer-events="fill"'
            return f'<polygon points="{corners}" fill="{fill}"{stroke}{cell}/>'
        case Stroke(start, end, color, width):
            path = f"M{coordinates(start)} L{coordinates(end)}"
            return f'<path d="{path}" stroke="{color}" stroke-width="{units(width)}"/>'
        case Label(text, (x, y), color, size, bold):
            # Not every viewer supports dominant-baseline, so the baseline is computed here.
            place = f'x="{units(x)}" y="{units(y + size * BASELINE_DROP)}"'
            if isinstance(shape, SidewaysLabel):
                place += f' transform="rotate(-90 {coordinates((x, y))})"'
            font = f'font-size="{units(size)}"'
            if not bold:
                font += ' font-weight="normal"'
            return f'<text {place} {font} fill="{color}">{xml_escaped(text)}</text>'


def units(length: float) -> int:
    """Convert a length in a scene to the whole units of an SVG document, 100 to a cell."""
    return round(length * UNITS_PER_CELL)


def coordinates(point: Point) -> str:
    """Write a point of a scene as `x,y`, in the units of an SVG document."""
    x, y = point
    return f"{units(x)},{units(y)}"
