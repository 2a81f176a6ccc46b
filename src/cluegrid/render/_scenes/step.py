"""How a step looks, drawn over the board that it speaks of."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid.nonogram import Step, Tactic
from cluegrid.nonogram._internal import EMPTY
from cluegrid.render._geometry.layout import Geometry, Layout, geometry_of
from cluegrid.render._scenes.nonogram import cross, red_cross
from cluegrid.render._scenes.scene import INK, RED, RULE, Label, Polygon, Shape, Stroke
from cluegrid.topology import Line

_LINE = "#f59e0b"
_CONCLUDED = "#ffdf7e"
_SUPPOSED = "#c79bf2"
_SUGGESTION = 0.5  # of a cell's size, so that it cannot pass for a mark


def step_shapes(
    layout: Layout[C], step: Step[C], *, links: int = 0
) -> Iterator[Polygon | Stroke | Label]:
    """Yield the shapes that show a step, to be drawn over the board as it was before that step.

    Args:
        layout: The layout of the step's puzzle.
        step: A hint, or one of `nonogram.steps`.
        links: In a contradiction, show so many of the steps that follow from the supposition.

    Raises:
        UnknownCellError: The step is about another board.
    """
    expect(step, Step, "step")
    geometry, changed = geometry_of(layout), [*step.forced, *step.ruled_out]
    if step.tactic is Tactic.CORRECTION:
        for cell in changed:
            yield from red_cross(geometry.plan.middle(geometry.board.index(cell)), on=RED)
    elif followed := step.because[:links]:
        for link in followed:
            yield from _suggested(geometry, link.forced, _SUPPOSED)
        yield from _suggested(geometry, dict.fromkeys(changed), _SUPPOSED)
        yield from _framed(geometry, followed[-1].line)
    else:
        yield from _suggested(geometry, {**dict.fromkeys(changed), **step.forced}, _CONCLUDED)
        yield from _framed(geometry, step.line)


def _suggested(geometry: Geometry[C], colors: Mapping[C, int | None], tint: str) -> Iterator[Shape]:
    """Tint some unmarked cells, with a small mark in each."""
    for cell, color in colors.items():
        index = geometry.board.index(cell)
        outline, (x, y) = geometry.plan.outlines[index], geometry.plan.middle(index)
        yield Polygon(outline, tint, RULE)
        if color is None:
            yield Label("?", (x, y), INK, 0.6)
        elif color == EMPTY:
            yield from cross((x, y))
        else:
            small = [(x + (px - x) * _SUGGESTION, y + (py - y) * _SUGGESTION) for px, py in outline]
            yield Polygon(small, geometry.puzzle.palette[color], INK)


def _framed(geometry: Geometry[C], line: Line[C] | None) -> Iterator[Shape]:
    if line is not None:
        strip = geometry.strips[geometry.board.place_of(line)].outline()
        yield from (Stroke(*edge, _LINE, 0.1) for edge in pairwise([*strip, strip[0]]))
        yield from _around(geometry, line.cells, _LINE)


def _around(geometry: Geometry[C], cells: Iterable[C], color: str) -> Iterator[Shape]:
    """Draw the edges that only one of the cells has."""
    indices = map(geometry.board.index, cells)
    edges = Counter(edge for index in indices for edge in geometry.plan.edges(index))
    return (Stroke(*edge, color, 0.1) for edge, cells_beside in edges.items() if cells_beside == 1)
