"""The colours and the signs with which a step of either game is shown over its board.

A step is shown in three *stages*, which give more and more away: where to look, the reason, and the
cells that the step decides. Some steps suppose something, and follow it until a line or a number
breaks. A *link* is one of the steps in such a chain.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

from cluegrid._core.cells import C
from cluegrid.render._geometry.layout import PlacedBoard
from cluegrid.render._geometry.plan import Edge, shift
from cluegrid.render._scenes.scene import INK, PAPER, Shape, Stroke, dot, fitted_label

Stage: TypeAlias = Literal["line", "reason", "cells"]

FOCUS_COLOR = "#f59e0b"
REASON_COLOR = "#1a6fe0"
CONCLUSION_COLOR = "#ffdf7e"
SUPPOSITION_COLOR = "#c08af5"
LINK_COLOR = "#ebdcfb"

FRAME_WIDTH = 0.1

# These three are offsets from the middle of a cell. They fit in a hexagon as in a square.
_LINK_NUMBER_OFFSET = (0.26, -0.25)
_EVIDENCE_DOT_OFFSET = (0.24, 0.24)
LINK_SIGN_OFFSET = (-0.1, 0.12)  # a sign makes way for the number of its link


def frame_cells(placed: PlacedBoard[C], cells: Iterable[C], color: str) -> Iterator[Shape]:
    """Draw the border of a group of cells, which is the edges that only one of the cells has."""
    edges: list[Edge] = []
    for cell in cells:
        edges += placed.plan.edges(placed.board.index(cell))
    for (start, end), cell_count in Counter(edges).items():
        if cell_count == 1:
            yield Stroke(start, end, color, FRAME_WIDTH)


def evidence_dots(placed: PlacedBoard[C], cells: Iterable[C]) -> Iterator[Shape]:
    """Put a dot on each of the known cells that a step relies on."""
    middles = map(placed.middle_of, sorted(cells, key=placed.board.index))
    centers = shift(middles, _EVIDENCE_DOT_OFFSET)
    for center in centers:
        yield dot(center, PAPER, diameter=0.28)
    for center in centers:
        yield dot(center, REASON_COLOR, diameter=0.2)


def link_numbers(placed: PlacedBoard[C], links: Iterable[Iterable[C]]) -> Iterator[Shape]:
    """Yield a label for each cell in `links`, with the number of its group, counted from 1.

    Each group holds the cells that one step of a chain changes. A cell in several has the last
    number.
    """
    numbers = {cell: number for number, cells in enumerate(links, start=1) for cell in cells}
    dx, dy = _LINK_NUMBER_OFFSET
    for cell, number in numbers.items():
        x, y = placed.middle_of(cell)
        yield fitted_label(str(number), (x + dx, y + dy), INK, size=0.42, room=0.52)
