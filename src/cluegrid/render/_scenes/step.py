"""How a step looks, drawn from its facts over the board that it speaks of."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Literal, TypeAlias, get_args

from cluegrid._core.cells import C, Point
from cluegrid._core.checks import expect
from cluegrid.nonogram import Step, Tactic
from cluegrid.nonogram._internal import EMPTY
from cluegrid.render._geometry.layout import Geometry, Layout, geometry_of
from cluegrid.render._scenes.nonogram import cross, red_cross
from cluegrid.render._scenes.scene import INK, PAPER, RED, RULE, Label, Polygon, Shape, Stroke
from cluegrid.topology import Line

Stage: TypeAlias = Literal["line", "reason", "cells"]

LINE = "#f59e0b"
REASON = "#1a6fe0"
CONCLUDED = "#ffdf7e"
SUPPOSED = "#b06ef0"
FOLLOWING = "#e6d4fa"
_SUGGESTION = 0.5  # of a cell's size, so that it cannot pass for a mark


def step_shapes(
    layout: Layout[C],
    step: Step[C],
    *,
    stage: Literal["line", "reason", "cells"] = "cells",
    links: int | None = None,
) -> Iterator[Polygon | Stroke | Label]:
    """Yield the shapes that show a step, to be drawn over the board as it was before that step.

    The line is framed in amber. The reason is blue: frames around its runs and its room, and a dot
    on its evidence. A contradiction's reason is its supposition in violet, what follows in pale
    violet, and the line that breaks in red; its last stage takes those back.

    Args:
        layout: The layout of the step's puzzle.
        step: A hint, or one of `nonogram.steps`.
        stage: How much to give away: the line, also the reason, or also the cells.
        links: In a contradiction's reason, stop after so many of the steps in `because`.

    Raises:
        UnknownCellError: The step is about another board.
        ValueError: There is no such stage.
    """
    expect(step, Step, "step")
    if stage not in get_args(Stage):
        raise ValueError(f"stage must be one of {get_args(Stage)}, not {stage!r}")
    return shapes_of(geometry_of(layout), step, stage, links)


def shapes_of(
    geometry: Geometry[C], step: Step[C], stage: Stage, links: int | None = None
) -> Iterator[Shape]:
    if stage == "cells" and step.tactic is Tactic.CORRECTION:
        for cell in step.ruled_out:
            yield from red_cross(_middle(geometry, cell), on=RED)
    elif stage == "cells":
        concluded = {**dict.fromkeys(step.ruled_out), **step.forced}
        yield from _suggested(geometry, concluded, CONCLUDED)
    elif stage == "reason" and step.breaks:
        yield from _supposition(geometry, step, step.breaks, links)
    if step.line:
        yield from _framed(geometry, step.line, LINE)
        yield from _reason(geometry, step, step.line) if stage != "line" else ()


def _supposition(
    geometry: Geometry[C], step: Step[C], broken: Line[C], links: int | None
) -> Iterator[Shape]:
    followed = step.because[:links]
    for number, link in enumerate(followed, start=1):
        changed = {**dict.fromkeys(link.ruled_out), **link.forced}
        yield from _suggested(geometry, changed, FOLLOWING)
        for x, y in (_middle(geometry, cell) for cell in changed):
            yield Label(str(number), (x + 0.32, y - 0.3), INK, 0.34)
    yield from _suggested(geometry, step.supposed, SUPPOSED)
    if links is None:
        yield from _framed(geometry, broken, RED)
        yield from _reason(geometry, step, broken)
    elif followed and (line := followed[-1].line):
        yield from _framed(geometry, line, LINE)
        yield from _reason(geometry, followed[-1], line)


def _reason(geometry: Geometry[C], step: Step[C], line: Line[C]) -> Iterator[Shape]:
    strip = geometry.strips[geometry.board.place_of(line)]
    for run in step.runs:
        yield from _closed(strip.outline(run), REASON, 0.07)
    if len(step.room) < len(line.cells):
        yield from _around(geometry, step.room, REASON)
    for x, y in (
        _middle(geometry, cell) for cell in sorted(step.evidence, key=geometry.board.index)
    ):
        corner = x + 0.24, y + 0.24
        yield from (Stroke(corner, corner, PAPER, 0.28), Stroke(corner, corner, REASON, 0.2))


def _suggested(geometry: Geometry[C], colors: Mapping[C, int | None], tint: str) -> Iterator[Shape]:
    """Tint some unmarked cells, with a small mark in each that has a colour."""
    for cell, color in colors.items():
        outline = geometry.plan.outlines[geometry.board.index(cell)]
        x, y = _middle(geometry, cell)
        yield Polygon(outline, tint, RULE)
        if color == EMPTY:
            yield from cross((x, y))
        elif color is not None:
            small = [(x + (px - x) * _SUGGESTION, y + (py - y) * _SUGGESTION) for px, py in outline]
            yield Polygon(small, geometry.puzzle.palette[color], INK)


def _framed(geometry: Geometry[C], line: Line[C], color: str) -> Iterator[Shape]:
    yield from _closed(geometry.strips[geometry.board.place_of(line)].outline(), color, 0.1)
    yield from _around(geometry, line.cells, color)


def _closed(corners: Sequence[Point], color: str, width: float) -> Iterator[Shape]:
    return (Stroke(*edge, color, width) for edge in pairwise([*corners, corners[0]]))


def _around(geometry: Geometry[C], cells: Iterable[C], color: str) -> Iterator[Shape]:
    """Draw the edges that only one of the cells has."""
    indices = map(geometry.board.index, cells)
    edges = Counter(edge for index in indices for edge in geometry.plan.edges(index))
    return (Stroke(*edge, color, 0.1) for edge, cells_beside in edges.items() if cells_beside == 1)


def _middle(geometry: Geometry[C], cell: C) -> Point:
    return geometry.plan.middle(geometry.board.index(cell))
