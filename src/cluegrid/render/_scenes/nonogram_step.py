"""How a step of a nonogram looks. Its shapes are drawn over the board before the step.

A *suggestion* is a tinted cell with a small mark, which cannot be taken for a mark of the player's.
"""

from collections.abc import Iterator, Mapping, Sequence

from cluegrid._core.cells import C, Point
from cluegrid.nonogram import Step, Tactic
from cluegrid.nonogram._internal import EMPTY
from cluegrid.render._geometry.layout import Geometry
from cluegrid.render._geometry.plan import shift, shrink
from cluegrid.render._scenes.highlights import (
    CONCLUSION_COLOR,
    FOCUS_COLOR,
    FRAME_WIDTH,
    LINK_COLOR,
    LINK_SIGN_OFFSET,
    REASON_COLOR,
    SUPPOSITION_COLOR,
    Stage,
    evidence_dots,
    frame_cells,
    link_numbers,
)
from cluegrid.render._scenes.nonogram import bold_cross, red_cross
from cluegrid.render._scenes.scene import INK, RED, RULE, Polygon, Shape, frame
from cluegrid.topology import Line

_SUGGESTION_SIZE = 0.46  # as a share of the cell's size


def draw_step(
    geometry: Geometry[C], step: Step[C], stage: Stage, links: int | None = None
) -> Iterator[Shape]:
    """Yield the shapes that show a nonogram's step over its board, without checking arguments.

    The stage "line" frames the step's line, if it has one. "reason" adds its runs, room and
    evidence, except in a correction, and "cells" adds what it changes. If the step supposes
    something, "reason" shows that and the first `links` steps that follow from it, or with None,
    all of them and the line that breaks.
    """
    if stage == "cells":
        yield from draw_conclusion(geometry, step)
    elif stage == "reason" and step.breaks is not None:
        yield from _draw_contradiction(geometry, step, step.breaks, links)

    if step.line is not None:
        yield from _frame_line(geometry, step.line, FOCUS_COLOR)
        # The room of a correction is its wrong marks, which only the last stage gives away.
        if stage != "line" and step.tactic is not Tactic.CORRECTION:
            yield from _draw_reason(geometry, step, step.line)


def changes_of(step: Step[C]) -> Mapping[C, int | None]:
    """Return the colour that a step gives each cell, or None where it only rules colours out."""
    changes: dict[C, int | None] = dict.fromkeys(step.ruled_out)
    changes.update(step.forced)
    return changes


def draw_conclusion(geometry: Geometry[C], step: Step[C]) -> Iterator[Shape]:
    """Draw the cells that a step decides, or cross out the marks that a correction takes back."""
    if step.tactic is Tactic.CORRECTION:
        for cell in step.ruled_out:
            yield from red_cross(geometry.middle_of(cell), background=RED)
    else:
        yield from _draw_suggestions(geometry, changes_of(step), CONCLUSION_COLOR)


def draw_supposition(
    geometry: Geometry[C], step: Step[C], links: Sequence[Step[C]]
) -> Iterator[Shape]:
    """Draw the cell that a step supposes, and in a paler tint the cells that `links` change."""
    for link in links:
        yield from _draw_suggestions(geometry, changes_of(link), LINK_COLOR, LINK_SIGN_OFFSET)
    yield from _draw_suggestions(geometry, step.supposed, SUPPOSITION_COLOR)


def _draw_contradiction(
    geometry: Geometry[C], step: Step[C], broken_line: Line[C], links: int | None
) -> Iterator[Shape]:
    """Draw the supposed cell, and the numbered cells of the first `links` steps of `step.chain`.

    The line and the reason of the last step that is shown are drawn too. With None, all the steps
    are shown, and instead `broken_line` in a red frame, with the reason why it breaks.
    """
    shown_links = step.chain[:links]
    yield from draw_supposition(geometry, step, shown_links)
    if links is None:
        yield from _frame_line(geometry, broken_line, RED)
        yield from _draw_reason(geometry, step, broken_line)
    elif shown_links:
        last_link = shown_links[-1]
        if last_link.line is not None:
            yield from _frame_line(geometry, last_link.line, FOCUS_COLOR)
            yield from _draw_reason(geometry, last_link, last_link.line)
    yield from link_numbers(geometry, map(changes_of, shown_links))


def _draw_reason(geometry: Geometry[C], step: Step[C], line: Line[C]) -> Iterator[Shape]:
    """Frame a step's `runs` in a line's clue and the cells of its `room`, and dot its `evidence`.

    A room that is the whole line gets no frame.
    """
    strip = geometry.strip_of(line)
    for run in step.runs:
        yield from frame(strip.outline(run), REASON_COLOR, width=0.07)
    if len(step.room) < len(line.cells):
        yield from frame_cells(geometry, step.room, REASON_COLOR)
    yield from evidence_dots(geometry, step.evidence)


def _draw_suggestions(
    geometry: Geometry[C], colors: Mapping[C, int | None], tint: str, offset: Point = (0, 0)
) -> Iterator[Shape]:
    """Tint some unmarked cells, and draw a small mark in each cell that is given a colour."""
    dx, dy = offset
    for cell, color in colors.items():
        outline = geometry.outline_of(cell)
        x, y = geometry.middle_of(cell)
        yield Polygon(outline, tint, RULE)
        if color == EMPTY:
            yield from bold_cross((x + dx, y + dy))
        elif color is not None:
            small_outline = shrink(outline, (x, y), _SUGGESTION_SIZE)
            yield Polygon(shift(small_outline, offset), geometry.puzzle.palette[color], INK)


def _frame_line(geometry: Geometry[C], line: Line[C], color: str) -> Iterator[Shape]:
    """Draw a frame around a line's clue, and another around its cells."""
    yield from frame(geometry.strip_of(line).outline(), color, width=FRAME_WIDTH)
    yield from frame_cells(geometry, line.cells, color)
