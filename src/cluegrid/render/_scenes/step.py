"""How a step of a nonogram's solve looks. Its shapes are drawn over the board before the step.

A step is shown in three *stages*, which give more and more away: its line, its reason, and the
cells that it decides. In a contradiction, a *link* is one of the steps that lead from the
supposition to the line that breaks.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, TypeAlias, get_args

from cluegrid._core.cells import C
from cluegrid._core.checks import expect, whole_number
from cluegrid.nonogram import Step, Tactic
from cluegrid.nonogram._internal import EMPTY
from cluegrid.render._geometry.layout import Geometry, Layout, geometry_of
from cluegrid.render._geometry.plan import Edge, shrink
from cluegrid.render._scenes.nonogram import cross, red_cross
from cluegrid.render._scenes.scene import (
    INK,
    PAPER,
    RED,
    RULE,
    Label,
    Polygon,
    Shape,
    Stroke,
    dot,
    frame,
)
from cluegrid.topology import Line

Stage: TypeAlias = Literal["line", "reason", "cells"]

LINE_COLOR = "#f59e0b"
REASON_COLOR = "#1a6fe0"
CONCLUSION_COLOR = "#ffdf7e"
SUPPOSITION_COLOR = "#b06ef0"
LINK_COLOR = "#e6d4fa"

_FRAME_WIDTH = 0.1
_SUGGESTION_SIZE = 0.5  # as a share of the cell's size, so that it cannot be taken for a mark
# These two are offsets from the middle of a cell.
_LINK_NUMBER_OFFSET = (0.32, -0.3)
_EVIDENCE_DOT_OFFSET = (0.24, 0.24)


def step_shapes(
    layout: Layout[C],
    step: Step[C],
    *,
    stage: Literal["line", "reason", "cells"] = "cells",
    links: int | None = None,
) -> Iterator[Polygon | Stroke | Label]:
    """Yield the shapes that show a hint or a step, to be painted over the board before that step.

    The step's line is framed in amber. Its reason is blue: there are frames around `step.runs` and
    `step.room`, and a dot on each cell of `step.evidence`. The cells that it decides are yellow.

    A contradiction's reason has the supposed cell in violet, the cells that follow from it in pale
    violet, and the line that breaks in red. The `"cells"` stage leaves those three out again.

    >>> from cluegrid import Picture, Puzzle, nonogram
    >>> puzzle = Puzzle.from_picture(Picture.from_rows(["##", "#."]))
    >>> drawn = step_shapes(Layout(puzzle), nonogram.hint(puzzle), stage="line")
    >>> {type(shape).__name__ for shape in drawn}
    {'Stroke'}

    Args:
        layout: The layout of the step's puzzle.
        step: A step from `nonogram.hint` or `nonogram.steps`.
        stage: How much to give away. `"line"` shows only the line, `"reason"` adds the reason, and
            `"cells"` adds the cells that the step decides.
        links: In the `"reason"` stage of a contradiction, how many of the steps in `step.chain`
            to show. None shows them all, and then the line that breaks.

    Yields:
        The shapes, from back to front.

    Raises:
        InvalidPuzzleError: `layout` is a minefield's, or a line of the step is not on its board.
        UnknownCellError: A cell of the step is not on the layout's board.
        ValueError: There is no such `stage`, or `links` is not None or an integer of at least 0.
    """
    expect(step, Step, "step")
    if stage not in get_args(Stage):
        raise ValueError(f"stage must be one of {get_args(Stage)}, not {stage!r}")
    if links is not None:
        links = whole_number(links, "links", error=ValueError)
    return draw_step(geometry_of(layout), step, stage, links)


def draw_step(
    geometry: Geometry[C], step: Step[C], stage: Stage, links: int | None = None
) -> Iterator[Shape]:
    """Yield the shapes of `step_shapes`, for arguments that need no checking."""
    if stage == "cells" and step.tactic is Tactic.CORRECTION:
        for cell in step.ruled_out:
            yield from red_cross(geometry.middle_of(cell), background=RED)
    elif stage == "cells":
        yield from _draw_suggestions(geometry, _changes(step), CONCLUSION_COLOR)
    elif stage == "reason" and step.breaks is not None:
        yield from _draw_contradiction(geometry, step, step.breaks, links)

    if step.line is not None:
        yield from _frame_line(geometry, step.line, LINE_COLOR)
        if stage != "line":
            yield from _draw_reason(geometry, step, step.line)


def _changes(step: Step[C]) -> Mapping[C, int | None]:
    """Return the colour that a step gives each cell, or None where it only rules colours out."""
    changes: dict[C, int | None] = dict.fromkeys(step.ruled_out)
    changes.update(step.forced)
    return changes


def _draw_contradiction(
    geometry: Geometry[C], step: Step[C], broken_line: Line[C], links: int | None
) -> Iterator[Shape]:
    """Draw a supposition and its first `links` links, or with None, all up to the broken line."""
    shown_links = step.chain[:links]
    dx, dy = _LINK_NUMBER_OFFSET
    for number, link in enumerate(shown_links, start=1):
        changes = _changes(link)
        yield from _draw_suggestions(geometry, changes, LINK_COLOR)
        for cell in changes:
            x, y = geometry.middle_of(cell)
            yield Label(str(number), (x + dx, y + dy), INK, size=0.34)
    yield from _draw_suggestions(geometry, step.supposed, SUPPOSITION_COLOR)

    if links is None:
        yield from _frame_line(geometry, broken_line, RED)
        yield from _draw_reason(geometry, step, broken_line)
    elif shown_links:
        last_link = shown_links[-1]
        if last_link.line is not None:
            yield from _frame_line(geometry, last_link.line, LINE_COLOR)
            yield from _draw_reason(geometry, last_link, last_link.line)


def _draw_reason(geometry: Geometry[C], step: Step[C], line: Line[C]) -> Iterator[Shape]:
    """Frame the runs and the room that a step speaks of in a line, and dot its evidence."""
    strip = geometry.strips[geometry.board.place_of(line)]
    for run in step.runs:
        yield from frame(strip.outline(run), REASON_COLOR, width=0.07)
    if len(step.room) < len(line.cells):
        yield from _frame_cells(geometry, step.room, REASON_COLOR)
    dx, dy = _EVIDENCE_DOT_OFFSET
    for cell in sorted(step.evidence, key=geometry.board.index):
        x, y = geometry.middle_of(cell)
        yield dot((x + dx, y + dy), PAPER, diameter=0.28)
        yield dot((x + dx, y + dy), REASON_COLOR, diameter=0.2)


def _draw_suggestions(
    geometry: Geometry[C], colors: Mapping[C, int | None], tint: str
) -> Iterator[Shape]:
    """Tint some unmarked cells, and draw a small mark in each cell that is given a colour."""
    for cell, color in colors.items():
        outline = geometry.outline_of(cell)
        middle = geometry.middle_of(cell)
        yield Polygon(outline, tint, RULE)
        if color == EMPTY:
            yield from cross(middle)
        elif color is not None:
            small_outline = shrink(outline, middle, _SUGGESTION_SIZE)
            yield Polygon(small_outline, geometry.puzzle.palette[color], INK)


def _frame_line(geometry: Geometry[C], line: Line[C], color: str) -> Iterator[Shape]:
    """Draw a frame around a line's clue, and another around its cells."""
    strip = geometry.strips[geometry.board.place_of(line)]
    yield from frame(strip.outline(), color, width=_FRAME_WIDTH)
    yield from _frame_cells(geometry, line.cells, color)


def _frame_cells(geometry: Geometry[C], cells: Iterable[C], color: str) -> Iterator[Shape]:
    """Draw the border of a group of cells, which is the edges that only one of the cells has."""
    edges: list[Edge] = []
    for cell in cells:
        edges += geometry.plan.edges(geometry.board.index(cell))
    for (start, end), cell_count in Counter(edges).items():
        if cell_count == 1:
            yield Stroke(start, end, color, _FRAME_WIDTH)
