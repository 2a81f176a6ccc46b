"""How the boards without clues look: pictures and minefields."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from cluegrid._core.cells import Point
from cluegrid.minesweeper import Cover, View
from cluegrid.nonogram import Picture
from cluegrid.render._geometry.plan import Plan, framed, shifted
from cluegrid.render._scenes.scene import (
    INK,
    PAPER,
    RED,
    RULE,
    Label,
    Polygon,
    Scene,
    Shape,
    Stroke,
    fitted,
    is_like_paper,
    strokes,
)
from cluegrid.topology import Topology

_COVERED = "#c5cfdd"
_DOUBTFUL = "#ffd34d"
# The colours that players know for 1 to 8.
_COUNTS = ("#1a4fd6", "#13854b", RED, "#2b1d8f", "#8a1c1c", "#0c8599", INK, "#6b7280")
_SPIKES = (
    ((-1, 0), (1, 0)),
    ((0, -1), (0, 1)),
    ((-0.7, -0.7), (0.7, 0.7)),
    ((-0.7, 0.7), (0.7, -0.7)),
)


def picture_scene(picture: Picture[Any], other: Picture[Any] | None = None) -> Scene:
    """Draw a picture, and mark the cells where `other` differs."""
    palette = (backdrop(picture.palette), *picture.palette[1:])
    colors, others = list(picture.values()), list((other or picture).values())

    def cell_shapes(plan: Plan, cell: int) -> Iterator[Shape]:
        if others[cell] == colors[cell]:
            yield Polygon(plan.outlines[cell], palette[colors[cell]], RULE, index=cell)
        else:
            yield Polygon(plan.outlines[cell], _DOUBTFUL, RULE, index=cell)
            yield Label("?", plan.middle(cell), INK, 0.62)

    return board_scene(picture.topology, cell_shapes)


def backdrop(palette: Sequence[str]) -> str:
    """Return the colour of a picture's empty cells: the background, unless it hides paint."""
    hides_paint = is_like_paper(palette[0]) and any(map(is_like_paper, palette[1:]))
    return _COVERED if hides_paint else palette[0]


def minefield_scene(view: View[Any]) -> Scene:
    shown = list(view.values())
    return board_scene(view.topology, lambda plan, cell: mine_cell(plan, cell, shown[cell]))


def board_scene(
    topology: Topology[Any], cell_shapes: Callable[[Plan, int], Iterator[Shape]]
) -> Scene:
    plan, width, height = framed(topology)
    shapes = (shape for cell in range(len(plan.outlines)) for shape in cell_shapes(plan, cell))
    return Scene(width, height, shapes)


def mine_cell(plan: Plan, cell: int, shown: int | Cover) -> Iterator[Shape]:
    outline, middle = plan.outlines[cell], plan.middle(cell)
    match shown:
        case Cover.HIDDEN:
            yield Polygon(outline, _COVERED, PAPER, index=cell)
        case Cover.FLAG:
            yield Polygon(outline, _COVERED, PAPER, index=cell)
            yield from _flag(middle)
        case Cover.MINE:
            yield Polygon(outline, "#ff8f8f", PAPER, index=cell)
            yield from strokes(middle, _SPIKES, INK, reach=0.29, width=0.06)
            yield Stroke(middle, middle, INK, 0.42)
        case _:
            yield Polygon(outline, PAPER, "#dfe3ea", index=cell)
            if shown:
                color = _COUNTS[min(shown, len(_COUNTS)) - 1]
                yield fitted(str(shown), middle, color, size=0.6, room=0.75)


def _flag(middle: Point) -> Iterator[Shape]:
    yield Polygon(shifted([(-0.14, -0.3), (0.28, -0.12), (-0.14, 0.06)], middle), RED)
    yield from strokes(middle, [((-0.5, -1), (-0.5, 1))], INK, reach=0.28, width=0.06)
