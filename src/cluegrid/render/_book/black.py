"""The changes that a book needs for a press that has only black ink."""

from collections.abc import Iterable, Iterator

import attrs

from cluegrid.nonogram import Picture, Puzzle
from cluegrid.nonogram._internal import BLACK, EMPTY
from cluegrid.render._book.entries import Entry
from cluegrid.render._book.page import HAIRLINE
from cluegrid.render._scenes.scene import PAPER, RULE, Polygon, Shape, Stroke

_TINT = "#e6e6e6"  # a tenth of black, behind the clues
_MID_GREY = "#999999"  # between the cells of a solution, where black would hide the picture
_THINNEST_STROKE = 2.5 * HAIRLINE  # with one ink, only its width tells a heavy rule from a hairline


def entry_in_black(entry: Entry) -> Entry:
    """Return a book's entry, whose clues have one colour, recoloured as black on white."""
    puzzle = entry.puzzle
    if tuple(puzzle.palette) == (PAPER, BLACK):
        return entry
    filled_cells = [cell for cell, color in entry.solution.items() if color != EMPTY]
    clues = [[run.length for run in clue] for clue in puzzle.clues]
    givens = {cell: EMPTY if color == EMPTY else 1 for cell, color in puzzle.givens.items()}
    return entry._replace(
        puzzle=Puzzle(puzzle.topology, clues, givens=givens, metadata=puzzle.metadata),
        solution=Picture.from_cells(puzzle.topology, filled_cells),
    )


def shapes_in_black(shapes: Iterable[Shape]) -> Iterator[Shape]:
    """Yield the shapes with their text and lines in black, and their coloured areas in grey.

    White stays white, and a black area stays black. A polygon's edge in the colour `RULE` turns
    grey, and thin strokes are widened.
    """
    for shape in shapes:
        match shape:
            case Polygon(points, fill, edge):
                if fill not in (PAPER, BLACK):
                    fill = _TINT
                if edge == RULE:
                    edge = _MID_GREY
                elif edge is not None:
                    edge = _black_unless_white(edge)
                yield Polygon(points, fill, edge)
            case Stroke(start, end, color, width):
                yield Stroke(start, end, _black_unless_white(color), max(width, _THINNEST_STROKE))
            case label:
                yield attrs.evolve(label, color=_black_unless_white(label.color))


def _black_unless_white(color: str) -> str:
    return PAPER if color == PAPER else BLACK
