"""How puzzles and nonogram games look."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, cast

from cluegrid._core.cells import C, Point
from cluegrid._core.checks import expect
from cluegrid._core.status import Status
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram import Mark, Nonogram, Origin, Puzzle, Worksheet
from cluegrid.nonogram._internal import BLACK, EMPTY, opening_view
from cluegrid.render._geometry.drawable import Marks, breaks, mark_at
from cluegrid.render._geometry.layout import Geometry, Layout, geometry_of
from cluegrid.render._geometry.plan import Edge
from cluegrid.render._scenes.scene import (
    INK,
    PAPER,
    RED,
    RULE,
    Label,
    Polygon,
    Shape,
    Stroke,
    blended,
    fitted,
    is_like_paper,
    legible_on,
    strokes,
)

_UNMARKED = "#f3efe4"
_STRIP = "#e8ecf3"
_BROKEN = "#ffb3b3"
_GREY = "#9ba2af"
_CROSS = "#7d8aa0"
_GREEN = "#13854b"

_X = (((-1, -1), (1, 1)), ((-1, 1), (1, -1)))
_H = (((-0.8, -1), (-0.8, 1)), ((0.8, -1), (0.8, 1)), ((-0.8, 0), (0.8, 0)))
_FRAME = (((-1, -1), (1, -1)), ((1, -1), (1, 1)), ((1, 1), (-1, 1)), ((-1, 1), (-1, -1)))
_BLOCK = 5  # lines between two heavy rules


def shapes(
    layout: Layout[C],
    game: Nonogram[C] | Worksheet[C],
    *,
    since: Nonogram[C] | Worksheet[C] | None = None,
) -> Iterator[Polygon | Stroke | Label]:
    """Yield the shapes of a game or a worksheet, from back to front, to be drawn on white.

    A worksheet has a dot on each given cell, and red behind the clue of a broken line.

    Args:
        layout: The layout of the game's puzzle.
        game: The snapshot to draw.
        since: An earlier snapshot that is drawn already. Then only what changed is painted over.

    Raises:
        InvalidPuzzleError: `layout` is that of another puzzle, or `since` is on another board.
    """
    if not isinstance(game, Worksheet):
        expect(game, Nonogram, "game")
    geometry = geometry_of(layout)
    if game.puzzle is not geometry.puzzle and game.puzzle != geometry.puzzle:
        raise InvalidPuzzleError("the layout is that of another puzzle")
    # `changes_since` refuses a snapshot of the other kind.
    changed = None if since is None else game.changes_since(cast("Any", since))
    cells = None if changed is None else map(geometry.board.index, changed)
    yield from view_shapes(geometry, game if isinstance(game, Worksheet) else game.view, cells)
    if since is not None and since.status is Status.WON:
        yield Polygon(geometry.corner.corners, PAPER)
    if game.status is Status.WON:
        yield from _score(geometry, None if isinstance(game, Worksheet) else game.mistakes)


def view_shapes(
    geometry: Geometry[C],
    view: Marks[C],
    only: Iterable[int] | None = None,
    *,
    on_paper: bool = False,
) -> Iterator[Shape]:
    cells = range(geometry.board.size) if only is None else list(only)
    for cell in cells:
        mark = mark_at(view, geometry.board.cell(cell))
        yield from _cell(geometry, cell, mark, view.puzzle.palette, on_paper)
        if isinstance(view, Worksheet) and mark and mark.origin is Origin.GIVEN:
            middle = geometry.plan.middle(cell)
            yield Stroke(middle, middle, legible_on(view.puzzle.palette[mark.color]), 0.16)
    yield from (Stroke(*edge, INK, 0.07) for edge in heavy_edges(geometry, cells))
    for line in sorted({line for cell in cells for line in geometry.lines_at[cell]}):
        # Paper greys nothing, whatever the givens show, and a blank there looks like a misprint.
        finished = () if on_paper else view.finished(line)
        yield from _clue(geometry, view.puzzle, line, finished, broken=breaks(view, line))
        if on_paper and not view.puzzle.clues[line]:
            strip = geometry.strips[line]
            yield Label("0", strip.center(0), INK, strip.size_of("0"))


def puzzle_shapes(geometry: Geometry[C], puzzle: Puzzle[C]) -> Iterator[Shape]:
    return view_shapes(geometry, opening_view(puzzle), on_paper=True)


def _cell(
    geometry: Geometry[Any], cell: int, mark: Mark | None, palette: Sequence[str], on_paper: bool
) -> Iterator[Shape]:
    unmarked, rule = (PAPER, _CROSS) if on_paper else (_UNMARKED, RULE)
    fill = unmarked if mark is None else palette[mark.color]
    yield Polygon(geometry.plan.outlines[cell], fill, rule, index=cell)
    if mark is None:
        return
    middle = geometry.plan.middle(cell)
    if mark.color != EMPTY and fill == palette[EMPTY]:  # it would pass for an empty cell
        yield from strokes(middle, _FRAME, _CROSS, reach=0.36, width=0.05)
    match mark.origin:
        case Origin.CORRECTED:
            yield from red_cross(middle, on=fill)
        case Origin.UNCOVERED:
            yield from _red_sign(middle, _H, on=fill)
        case Origin.UNPROVEN:
            yield Label("?", middle, blended(legible_on(fill), _CROSS, 0.5), 0.62)
        case _ if mark.color == EMPTY:
            yield from cross(middle)


def cross(middle: Point) -> list[Shape]:
    return strokes(middle, _X, _CROSS, reach=0.12, width=0.05)


def red_cross(middle: Point, *, on: str) -> Iterator[Shape]:
    return _red_sign(middle, _X, on=on)


def _red_sign(middle: Point, sign: Iterable[Edge], *, on: str) -> Iterator[Shape]:
    if on not in (PAPER, BLACK):  # an outline, so that it shows on red too
        yield from strokes(middle, sign, PAPER, reach=0.22, width=0.22)
    yield from strokes(middle, sign, RED, reach=0.22, width=0.13)


def heavy_edges(geometry: Geometry[Any], cells: Iterable[int]) -> list[Edge]:
    edges = dict.fromkeys(edge for cell in cells for edge in geometry.plan.edges(cell))
    return [edge for edge in edges if _is_heavy(geometry, edge)]


def _is_heavy(geometry: Geometry[Any], edge: Edge) -> bool:
    """The border is heavy, and so is every fifth rule where just two lines cross."""
    one, *others = (geometry.lines_at[cell] for cell in geometry.plan.sides[edge])
    if not others:
        return True
    lines = geometry.board.lines
    return len(one) == len(others[0]) == 2 and any(
        lines[ours].index // _BLOCK != lines[theirs].index // _BLOCK
        for ours, theirs in zip(one, others[0], strict=True)
    )


def _clue(
    geometry: Geometry[Any],
    puzzle: Puzzle[Any],
    line: int,
    finished: Sequence[bool],
    *,
    broken: bool,
) -> Iterator[Shape]:
    strip, palette = geometry.strips[line], puzzle.palette
    yield Polygon(strip.outline(), _BROKEN if broken else _STRIP)
    for slot, run in enumerate(puzzle.clues[line]):
        done = bool(finished) and finished[slot]
        ink = _GREY if done else INK
        if len(palette) > 2:
            tile = blended(palette[run.color], _STRIP, 0.9 if done else 0)
            ink = ink if done else legible_on(tile)
            corners = strip.outline(slot)
            if broken:  # smaller, so that the red shows around it
                x, y = strip.center(slot)
                corners = [(x + (px - x) * 0.7, y + (py - y) * 0.7) for px, py in corners]
            yield Polygon(corners, tile, INK if is_like_paper(tile) and not done else PAPER)
        number = str(run.length)
        yield Label(number, strip.center(slot), ink, strip.size_of(number))


def _score(geometry: Geometry[Any], mistakes: int | None) -> Iterator[Shape]:
    """Praise a win. Free play counts no mistakes, so it has None."""
    corner = geometry.corner
    (x, y), width = corner.center, corner.right - corner.left
    height = min(corner.bottom - corner.top, width * 0.7)
    if not mistakes:
        praise = "Solved!" if mistakes is None else "Perfect!"
        yield fitted(praise, (x, y), _GREEN, size=height * 0.4, room=width)
        return
    word = "mistake" if mistakes == 1 else "mistakes"
    yield fitted(str(mistakes), (x, y - height * 0.15), RED, size=height * 0.6, room=width)
    yield fitted(word, (x, y + height * 0.28), RED, size=height * 0.24, room=width)
