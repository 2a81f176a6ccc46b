"""How puzzles, nonogram games and worksheets look.

A *rule* is a line that is drawn between cells. Some rules are *heavy*, to help with counting.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, cast

from cluegrid._core.cells import C, Point
from cluegrid._core.status import Status
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram import Mark, Nonogram, Origin, Puzzle, Worksheet
from cluegrid.nonogram._internal import BLACK, EMPTY, opening_view
from cluegrid.render._geometry.clue_strips import Strip
from cluegrid.render._geometry.drawable import Marks, is_line_broken, mark_at
from cluegrid.render._geometry.layout import Geometry
from cluegrid.render._geometry.plan import Bounds, Edge, shrink
from cluegrid.render._scenes.scene import (
    INK,
    PAPER,
    RED,
    RULE,
    Label,
    Polygon,
    Shape,
    Stroke,
    blend,
    dot,
    draw_sign,
    fitted_label,
    is_like_paper,
    text_color_on,
)

_UNMARKED_FILL = "#f3efe4"
_STRIP_FILL = "#e8ecf3"
_BROKEN_STRIP_FILL = "#ffb3b3"
_FINISHED_RUN_COLOR = "#9ba2af"
_CROSS_COLOR = "#7d8aa0"
_PRINTED_RULE_COLOR = "#7d8aa0"
_PRAISE_COLOR = "#13854b"

_CROSS_SIGN = (((-1, -1), (1, 1)), ((-1, 1), (1, -1)))
_LETTER_H_SIGN = (((-0.8, -1), (-0.8, 1)), ((0.8, -1), (0.8, 1)), ((-0.8, 0), (0.8, 0)))
_SQUARE_SIGN = (((-1, -1), (1, -1)), ((1, -1), (1, 1)), ((1, 1), (-1, 1)), ((-1, 1), (-1, -1)))

_LINES_BETWEEN_HEAVY_RULES = 5
_TALLEST_SCORE = 0.7  # as a share of the score's width
# In a colour puzzle, each number of a clue lies on a *tile* of its run's colour.
_FINISHED_TILE_FADING = 0.9  # the share of the strip's colour that is mixed in
_BROKEN_TILE_SIZE = 0.7  # as a share of the slot's size, so that the red strip shows around it


def game_shapes(
    geometry: Geometry[C],
    game: Nonogram[C] | Worksheet[C],
    since: Nonogram[C] | Worksheet[C] | None = None,
) -> Iterator[Shape]:
    """Draw a nonogram game or a worksheet, or only what has changed since an earlier snapshot.

    Only a won game shows a score. Raise `InvalidPuzzleError` if `geometry` is another puzzle's.
    """
    if game.puzzle is not geometry.puzzle and game.puzzle != geometry.puzzle:
        raise InvalidPuzzleError("the layout is that of another puzzle")
    changed_cells = None
    if since is not None:
        # The cast is safe: a game's `changes_since` refuses a worksheet, and the other way round.
        changes = game.changes_since(cast("Any", since))
        changed_cells = [geometry.board.index(cell) for cell in changes]
    yield from marks_shapes(geometry, game.view, changed_cells)

    if since is not None and since.status is Status.WON:
        yield Polygon(geometry.corner.corners, PAPER)  # paints over the earlier score
    if game.status is Status.WON:
        mistakes = None if isinstance(game, Worksheet) else game.mistakes
        yield from _draw_score(geometry.corner, mistakes)


def puzzle_shapes(geometry: Geometry[C], puzzle: Puzzle[C]) -> Iterator[Shape]:
    """Draw a puzzle with its clues and its givens, to be solved on paper."""
    return marks_shapes(geometry, opening_view(puzzle), on_paper=True)


def marks_shapes(
    geometry: Geometry[C],
    marks: Marks[C],
    cells: Sequence[int] | None = None,
    *,
    on_paper: bool = False,
) -> Iterator[Shape]:
    """Draw some cells of a nonogram, by default all, with their thick edges and their clues.

    `on_paper` draws for print: unmarked cells are white, no number is greyed, and an empty clue
    shows 0.
    """
    if cells is None:
        cells = range(geometry.board.size)
    palette = marks.puzzle.palette
    for cell in cells:
        mark = mark_at(marks, geometry.board.cell(cell))
        yield from nonogram_cell(geometry, cell, mark, on_paper=on_paper)
        if isinstance(marks, Worksheet) and mark is not None and mark.origin is Origin.GIVEN:
            dot_color = text_color_on(palette[mark.color])
            yield dot(geometry.plan.middle(cell), dot_color, diameter=0.16)

    yield from heavy_rules(geometry, cells)

    lines = {line for cell in cells for line in geometry.lines_at[cell]}
    for line in sorted(lines):
        yield from _draw_clue(geometry.strips[line], marks, line, on_paper)


def nonogram_cell(
    geometry: Geometry[Any], cell: int, mark: Mark | None, *, on_paper: bool
) -> Iterator[Shape]:
    """Draw one cell with its mark, if it has one."""
    palette = geometry.puzzle.palette
    outline = geometry.plan.outlines[cell]
    rule_color = _PRINTED_RULE_COLOR if on_paper else RULE
    if mark is None:
        yield Polygon(outline, PAPER if on_paper else _UNMARKED_FILL, rule_color, index=cell)
        return
    fill = palette[mark.color]
    middle = geometry.plan.middle(cell)
    yield Polygon(outline, fill, rule_color, index=cell)
    looks_empty = mark.color != EMPTY and fill == palette[EMPTY]
    if looks_empty:
        yield from draw_sign(middle, _SQUARE_SIGN, _CROSS_COLOR, reach=0.36, width=0.05)
    if mark.origin is Origin.CORRECTED:
        yield from red_cross(middle, background=fill)
    elif mark.origin is Origin.UNCOVERED:
        yield from _red_sign(middle, _LETTER_H_SIGN, background=fill)
    elif mark.origin is Origin.UNPROVEN:
        yield Label("?", middle, blend(text_color_on(fill), _CROSS_COLOR, 0.5), size=0.62)
    elif mark.color == EMPTY:
        yield from draw_sign(middle, _CROSS_SIGN, _CROSS_COLOR, reach=0.12, width=0.05)


def bold_cross(middle: Point) -> list[Shape]:
    """Draw a dark cross, which shows on any tint."""
    return draw_sign(middle, _CROSS_SIGN, INK, reach=0.16, width=0.08)


def red_cross(middle: Point, *, background: str) -> Iterator[Shape]:
    """Draw the red cross that marks a mistake.

    `background` is the colour under it. On any but white or black, the cross gets a white outline.
    """
    return _red_sign(middle, _CROSS_SIGN, background=background)


def _red_sign(middle: Point, sign: Sequence[Edge], *, background: str) -> Iterator[Shape]:
    if background not in (PAPER, BLACK):  # a white outline makes the sign show even on red
        yield from draw_sign(middle, sign, PAPER, reach=0.22, width=0.22)
    yield from draw_sign(middle, sign, RED, reach=0.22, width=0.13)


def heavy_rules(geometry: Geometry[Any], cells: Iterable[int]) -> list[Shape]:
    """Draw these cells' thick edges: the border, and after every fifth line of a two-axis grid."""
    return [Stroke(start, end, INK, width=0.07) for start, end in heavy_edges(geometry, cells)]


def heavy_edges(geometry: Geometry[Any], cells: Iterable[int]) -> list[Edge]:
    """Return the edges of these cells that are drawn thick, such as the border, each edge once."""
    edges = dict.fromkeys(edge for cell in cells for edge in geometry.plan.edges(cell))
    return [edge for edge in edges if _is_heavy(geometry, edge)]


def _is_heavy(geometry: Geometry[Any], edge: Edge) -> bool:
    """Return whether an edge is on the border, or after every fifth line of a two-axis grid."""
    cells = geometry.plan.cells_beside[edge]
    if len(cells) == 1:
        return True
    lines_here = geometry.lines_at[cells[0]]
    lines_there = geometry.lines_at[cells[1]]
    if len(lines_here) != 2 or len(lines_there) != 2:
        return False
    lines = geometry.board.lines
    for here, there in zip(lines_here, lines_there, strict=True):
        group_here = lines[here].index // _LINES_BETWEEN_HEAVY_RULES
        group_there = lines[there].index // _LINES_BETWEEN_HEAVY_RULES
        if group_here != group_there:
            return True
    return False


def _draw_clue(strip: Strip, marks: Marks[Any], line: int, on_paper: bool) -> Iterator[Shape]:
    clue = marks.puzzle.clues[line]
    palette = marks.puzzle.palette
    is_colored = len(palette) > 2
    is_broken = is_line_broken(marks, line)
    # On paper no number is grey, even if the givens finish its run.
    finished = [False] * len(clue) if on_paper else marks.finished(line)

    yield Polygon(strip.outline(), _BROKEN_STRIP_FILL if is_broken else _STRIP_FILL)
    for slot, (run, is_finished) in enumerate(zip(clue, finished, strict=True)):
        ink = INK
        if is_colored:
            tile = _tile(strip, slot, palette[run.color], is_finished, is_broken)
            ink = text_color_on(tile.fill)
            yield tile
        yield _clue_number(strip, slot, run.length, _FINISHED_RUN_COLOR if is_finished else ink)
    if on_paper and not clue:  # a blank strip would look like a misprint
        yield _clue_number(strip, 0, 0, INK)


def _tile(strip: Strip, slot: int, color: str, is_finished: bool, is_broken: bool) -> Polygon:
    """Draw the patch of colour behind one number of a clue.

    It is faded if the run is finished, and smaller if the line's marks break its clue. `slot` is
    the number's index in the clue.
    """
    fill = blend(color, _STRIP_FILL, _FINISHED_TILE_FADING if is_finished else 0)
    outline = strip.outline(slot)
    if is_broken:
        outline = shrink(outline, strip.center(slot), _BROKEN_TILE_SIZE)
    needs_dark_edge = is_like_paper(fill) and not is_finished
    return Polygon(outline, fill, INK if needs_dark_edge else PAPER)


def _clue_number(strip: Strip, slot: int, length: int, color: str) -> Label:
    text = str(length)
    return Label(text, strip.center(slot), color, strip.font_size(text))


def _draw_score(corner: Bounds, mistakes: int | None) -> Iterator[Shape]:
    """Draw the count of a won game's mistakes in `corner`, or "Perfect!" if it is 0.

    `mistakes` is None for a worksheet, which gets "Solved!".
    """
    x, y = corner.center
    width = corner.width
    height = min(corner.height, width * _TALLEST_SCORE)
    if not mistakes:
        praise = "Solved!" if mistakes is None else "Perfect!"
        yield fitted_label(praise, (x, y), _PRAISE_COLOR, size=height * 0.4, room=width)
        return
    word = "mistake" if mistakes == 1 else "mistakes"
    number_center = (x, y - height * 0.15)
    word_center = (x, y + height * 0.28)
    yield fitted_label(str(mistakes), number_center, RED, size=height * 0.6, room=width)
    yield fitted_label(word, word_center, RED, size=height * 0.24, room=width)
