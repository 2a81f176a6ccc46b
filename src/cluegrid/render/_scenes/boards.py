"""How the boards without clues look: pictures and minefields."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from cluegrid._core.cells import Point
from cluegrid.minesweeper import Cover, View
from cluegrid.nonogram import Picture
from cluegrid.render._geometry.plan import Plan, plan_with_margin, shift
from cluegrid.render._scenes.scene import (
    INK,
    PAPER,
    RED,
    RULE,
    Label,
    Polygon,
    Scene,
    Shape,
    dot,
    draw_sign,
    fitted_label,
    is_like_paper,
)
from cluegrid.topology import Topology

_HIDDEN_FILL = "#c5cfdd"
_AMBIGUOUS_FILL = "#ffd34d"
_MINE_FILL = "#ff8f8f"
_REVEALED_EDGE = "#dfe3ea"
_TICK_COLOR = "#06401f"
# The colours that players know for the numbers 1 to 8. A higher number takes the last colour.
_NUMBER_COLORS = ("#1a4fd6", "#13854b", RED, "#2b1d8f", "#8a1c1c", "#0c8599", INK, "#6b7280")

_MINE_SPIKES = (
    ((-1, 0), (1, 0)),
    ((0, -1), (0, 1)),
    ((-0.7, -0.7), (0.7, 0.7)),
    ((-0.7, 0.7), (0.7, -0.7)),
)
_TICK = (((-1, 0.1), (-0.3, 0.8)), ((-0.3, 0.8), (1, -0.7)))
_FLAG_POLE = (((-0.5, -1), (-0.5, 1)),)
_FLAG_CLOTH = ((-0.14, -0.3), (0.28, -0.12), (-0.14, 0.06))  # from the middle of the cell


def board_scene(
    topology: Topology[Any], draw_cell: Callable[[Plan, int], Iterator[Shape]]
) -> Scene:
    """Draw a board that has no clues, by calling `draw_cell` with the index of each cell."""
    plan, width, height = plan_with_margin(topology)

    def shapes() -> Iterator[Shape]:
        for cell in range(len(plan.outlines)):
            yield from draw_cell(plan, cell)

    return Scene(width, height, shapes())


def picture_scene(picture: Picture[Any], other: Picture[Any] | None = None) -> Scene:
    """Draw a picture, with a question mark on each cell where `other` differs from it."""
    palette = (backdrop(picture.palette), *picture.palette[1:])
    colors = list(picture.values())
    other_colors = colors if other is None else list(other.values())

    def draw_cell(plan: Plan, cell: int) -> Iterator[Shape]:
        if other_colors[cell] == colors[cell]:
            yield Polygon(plan.outlines[cell], palette[colors[cell]], RULE, index=cell)
        else:
            yield Polygon(plan.outlines[cell], _AMBIGUOUS_FILL, RULE, index=cell)
            yield Label("?", plan.middle(cell), INK, size=0.62)

    return board_scene(picture.topology, draw_cell)


def backdrop(palette: Sequence[str]) -> str:
    """Return the colour for a picture's empty cells.

    This is the palette's background, or a grey blue if both it and another colour are nearly white.
    """
    background, *paints = palette
    hides_paint = is_like_paper(background) and any(is_like_paper(paint) for paint in paints)
    return _HIDDEN_FILL if hides_paint else background


def minefield_scene(view: View[Any]) -> Scene:
    shown = list(view.values())
    return board_scene(view.topology, lambda plan, cell: minefield_cell(plan, cell, shown[cell]))


def minefield_cell(plan: Plan, cell: int, shown: int | Cover) -> Iterator[Shape]:
    """Draw one cell of a minefield, given what the player sees there."""
    outline = plan.outlines[cell]
    match shown:
        case Cover.HIDDEN:
            yield Polygon(outline, _HIDDEN_FILL, PAPER, index=cell)
        case Cover.FLAG:
            yield Polygon(outline, _HIDDEN_FILL, PAPER, index=cell)
            yield from _flag(plan.middle(cell))
        case Cover.MINE:
            yield Polygon(outline, _MINE_FILL, PAPER, index=cell)
            yield from mine_sign(plan.middle(cell))
        case number:
            yield Polygon(outline, PAPER, _REVEALED_EDGE, index=cell)
            if number > 0:
                color = _NUMBER_COLORS[min(number, len(_NUMBER_COLORS)) - 1]
                yield fitted_label(str(number), plan.middle(cell), color, size=0.6, room=0.75)


def _flag(middle: Point) -> Iterator[Shape]:
    yield Polygon(shift(_FLAG_CLOTH, middle), RED)
    yield from draw_sign(middle, _FLAG_POLE, INK, reach=0.28, width=0.06)


def mine_sign(middle: Point) -> Iterator[Shape]:
    yield from draw_sign(middle, _MINE_SPIKES, INK, reach=0.29, width=0.06)
    yield dot(middle, INK, diameter=0.42)


def tick_sign(middle: Point) -> list[Shape]:
    """Draw the tick that marks a hidden cell as safe."""
    return draw_sign(middle, _TICK, _TICK_COLOR, reach=0.22, width=0.1)
