"""Boards as SVG."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from cluegrid import minesweeper, nonogram
from cluegrid._core.cells import C, Point
from cluegrid._core.words import xml_escaped
from cluegrid.render._geometry.drawable import Drawable, Marks
from cluegrid.render._geometry.layout import Layout, geometry_of
from cluegrid.render._scenes.boards import minefield_scene, picture_scene
from cluegrid.render._scenes.heat import heat_scene
from cluegrid.render._scenes.nonogram import puzzle_shapes, shapes, view_shapes
from cluegrid.render._scenes.review import review_scene
from cluegrid.render._scenes.scene import (
    PAPER,
    UNITS,
    Label,
    Polygon,
    Scene,
    Shape,
    SidewaysLabel,
    Stroke,
)

_HAIRLINE = 0.03
_CELL_PIXELS = 36
_MOST_PIXELS = 1200


def svg(value: Drawable) -> str:
    """Draw a value as an SVG document. A game shows only what its player sees.

    Each cell's polygon has the attribute `data-cell`, its index in `topology.cells()`. Nothing
    else takes the pointer, so a click on a number or a flag reaches the cell under it.

    Raises:
        InvalidPuzzleError: The topology has no outlines, or no clear place for a clue.
    """
    match value:
        case minesweeper.Minefield():
            return svg(value.view)
        case minesweeper.View():
            return _document(minefield_scene(value))
        case (nonogram.Picture() as picture) | nonogram.Unique(picture):
            return _document(picture_scene(picture))
        case nonogram.Review():
            return _document(review_scene(value), value.puzzle.metadata)
        case nonogram.Ambiguous(first, second):
            return _document(picture_scene(first, second))
        case nonogram.Puzzle() | nonogram.View() | nonogram.Nonogram() | nonogram.Worksheet():
            return _nonogram(value)
    raise TypeError(f"cannot draw a {type(value).__name__}")


def probabilities_svg(
    view: minesweeper.View[C], odds: Mapping[C, Fraction], /, *, pick: C | None = None
) -> str:
    """Draw a view as an SVG heat map of `odds`, with a frame around the cell `pick`.

    Raises:
        InvalidPuzzleError: The topology has no outlines, or a cell of `odds` is revealed.
        UnknownCellError: `pick`, or a cell of `odds`, is not on the board.
    """
    return _document(heat_scene(view, odds, pick))


def _nonogram(value: nonogram.Puzzle[Any] | nonogram.Nonogram[Any] | Marks[Any]) -> str:
    puzzle = value if isinstance(value, nonogram.Puzzle) else value.puzzle
    layout = Layout(puzzle)
    match value:
        case nonogram.Puzzle():
            drawn = puzzle_shapes(geometry_of(layout), value)
        case nonogram.View():
            drawn = view_shapes(geometry_of(layout), value)
        case nonogram.Nonogram() | nonogram.Worksheet():
            drawn = shapes(layout, value)
    return _document(Scene(layout.width, layout.height, drawn), puzzle.metadata)


def page_document(page: Scene, hairline: float) -> str:
    """Draw a scene that is measured in millimetres."""
    return _enclosed(page, f'width="{page.width}mm" height="{page.height}mm"', hairline, [])


def _document(scene: Scene, metadata: Mapping[str, str] | None = None) -> str:
    pixels = min(_CELL_PIXELS, _MOST_PIXELS / max(scene.width, scene.height))
    size = f'width="{scene.width * pixels:.0f}" height="{scene.height * pixels:.0f}"'
    return _enclosed(scene, f'{size} pointer-events="none"', _HAIRLINE, _credits(metadata or {}))


def _enclosed(scene: Scene, attributes: str, hairline: float, credits: list[str]) -> str:
    width, height = units(scene.width), units(scene.height)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {attributes}'
            f' stroke-width="{units(hairline)}" stroke-linecap="round" text-anchor="middle"'
            ' font-family="Helvetica, Arial, sans-serif" font-weight="bold">',
            *credits,
            f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
            *map(element, scene.shapes),
            "</svg>",
        ]
    )


def _credits(metadata: Mapping[str, str]) -> list[str]:
    credits = [metadata[key] for key in ("author", "copyright", "license") if key in metadata]
    texts = {"title": metadata.get("title"), "desc": "; ".join(credits)}
    return [f"<{tag}>{xml_escaped(text)}</{tag}>" for tag, text in texts.items() if text]


def element(shape: Shape) -> str:
    match shape:
        case Polygon(points, fill, edge, index=index):
            paint = f'fill="{fill}"' + (f' stroke="{edge}"' if edge else "")
            cell = "" if index is None else f' data-cell="{index}" pointer-events="fill"'
            return f'<polygon points="{" ".join(map(coordinates, points))}" {paint}{cell}/>'
        case Stroke(start, end, color, width):
            path = f"M{coordinates(start)} L{coordinates(end)}"
            return f'<path d="{path}" stroke="{color}" stroke-width="{units(width)}"/>'
        case Label(text, (x, y), color, size, bold):
            # Not every viewer knows dominant-baseline, so this finds the baseline itself.
            place = f'x="{units(x)}" y="{units(y + size * 0.35)}"'
            if isinstance(shape, SidewaysLabel):
                place += f' transform="rotate(-90 {coordinates((x, y))})"'
            font = f'font-size="{units(size)}"' + ("" if bold else ' font-weight="normal"')
            return f'<text {place} {font} fill="{color}">{xml_escaped(text)}</text>'


def units(length: float) -> int:
    return round(length * UNITS)


def coordinates(point: Point) -> str:
    return f"{units(point[0])},{units(point[1])}"
