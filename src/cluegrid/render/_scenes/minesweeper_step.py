"""How a step of minesweeper looks. Its shapes are drawn over the board before the step.

A step does not hold the numbers that it reads, so nothing here covers a revealed cell.
"""

from collections.abc import Iterable, Iterator, Mapping

from cluegrid._core.cells import C, Point
from cluegrid.minesweeper import Step
from cluegrid.render._geometry.layout import PlacedBoard
from cluegrid.render._geometry.plan import shrink
from cluegrid.render._scenes.boards import mine_sign, tick_sign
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
from cluegrid.render._scenes.scene import PAPER, RED, Polygon, Shape, frame

_NUMBER_FRAME_SIZE = 0.86  # as a share of the cell's size, so that neighbours' frames stay apart


def draw_step(
    placed: PlacedBoard[C], step: Step[C], stage: Stage, links: int | None = None
) -> Iterator[Shape]:
    """Yield the shapes that show a minesweeper step over its board, without checking arguments.

    The stage "line" frames the step's numbers, "reason" adds the cells around them, and "cells"
    adds what it decides. If the step supposes something, "reason" shows that and the first `links`
    steps that follow from it, or with None, all of them and the number that breaks.
    """
    if stage == "reason" and step.supposed is not None:
        yield from _draw_chain(placed, step, step.supposed, links)
        return
    if stage == "cells":
        yield from _draw_suggestions(placed, step.forced, CONCLUSION_COLOR)
    if stage != "line":
        yield from _draw_reason(placed, step.because, step.evidence)
    yield from _frame_numbers(placed, step.because, FOCUS_COLOR)


def _draw_chain(
    placed: PlacedBoard[C], step: Step[C], supposed: Mapping[C, bool], links: int | None
) -> Iterator[Shape]:
    """Draw the supposed cells, and the numbered cells of the first `links` steps of `step.chain`.

    The reason of the last step that is shown is drawn too. With None, all the steps are shown, and
    instead the reason of `step` itself, with a red frame on the number that breaks.
    """
    shown_links = step.chain[:links]
    for link in shown_links:
        yield from _draw_suggestions(placed, link.forced, LINK_COLOR, LINK_SIGN_OFFSET)
    yield from _draw_suggestions(placed, supposed, SUPPOSITION_COLOR)

    if links is None:
        broken = [] if step.breaks is None else [step.breaks]
        yield from _draw_reason(placed, broken, step.evidence)
        yield from _frame_numbers(placed, step.because, FOCUS_COLOR)
        yield from _frame_numbers(placed, broken, RED)
    elif shown_links:
        yield from draw_step(placed, shown_links[-1], "reason")
    yield from link_numbers(placed, (link.forced for link in shown_links))


def _draw_reason(
    placed: PlacedBoard[C], numbers: Iterable[C], evidence: Iterable[C]
) -> Iterator[Shape]:
    """Frame some numbers together with the cells that they touch, and dot the evidence."""
    board = placed.board
    around: set[int] = set()
    for number in map(board.index, numbers):
        around.update([number, *board.neighbors(number)])
    yield from frame_cells(placed, map(board.cell, sorted(around)), REASON_COLOR)
    yield from evidence_dots(placed, evidence)


def _draw_suggestions(
    placed: PlacedBoard[C], cells: Mapping[C, bool], tint: str, offset: Point = (0, 0)
) -> Iterator[Shape]:
    """Tint some hidden cells, and draw a mine on each mine and a tick on each safe cell."""
    dx, dy = offset
    for cell, is_mine in cells.items():
        x, y = placed.middle_of(cell)
        sign = mine_sign if is_mine else tick_sign
        yield Polygon(placed.outline_of(cell), tint, PAPER)
        yield from sign((x + dx, y + dy))


def _frame_numbers(placed: PlacedBoard[C], numbers: Iterable[C], color: str) -> Iterator[Shape]:
    for cell in numbers:
        outline = shrink(placed.outline_of(cell), placed.middle_of(cell), _NUMBER_FRAME_SIZE)
        yield from frame(outline, color, width=FRAME_WIDTH)
