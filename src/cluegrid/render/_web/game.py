"""A game as one web page.

The page's scripts read the game from JSON. There, a cell is its index, a line is its position among
the board's lines, and lengths are in the units of an SVG document.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import Any, TypeAlias

import attrs

from cluegrid._core.cells import Point
from cluegrid._core.checks import expect
from cluegrid._core.words import xml_escaped
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper import Cover, Minefield
from cluegrid.minesweeper._internal import layout_of
from cluegrid.nonogram import Puzzle
from cluegrid.nonogram._internal import EMPTY, look_alike
from cluegrid.render._geometry.clue_strips import Strip
from cluegrid.render._geometry.layout import Geometry, corners_of
from cluegrid.render._geometry.plan import MARGIN, Bounds, Plan, plan_with_margin, shift
from cluegrid.render._scenes.boards import backdrop
from cluegrid.render._scenes.credits import credit_line
from cluegrid.render._scenes.nonogram import heavy_edges
from cluegrid.render._scenes.scene import is_like_paper, text_color_on
from cluegrid.render._svg import units
from cluegrid.topology._internal import Numbering, board_of

_JsonObject: TypeAlias = dict[str, Any]

# An import statement of one of our scripts. The group is the name of the imported file.
_IMPORT = re.compile(r'^import [^;]+ from "\./(.+)";\n', re.MULTILINE)
_DIGEST_LENGTH = 16


def html(value: Puzzle[Any] | Minefield[Any]) -> str:
    """Make a self-contained web page on which a nonogram or a minefield can be played offline.

    A puzzle is played freely, as on a `Worksheet`, and its page holds no solution.

    A minefield goes on from the given snapshot, under its own rules. Its page holds the mines,
    which anyone can read in the source. The button "New game" lays the same number of mines at
    random, with a safe first click. Such a board may need a guess. If the snapshot has no open
    cell and the first click is on a mine, the page lays the mines again in the same way.

    >>> page = html(Minefield.from_rows(["*..", "..."]).reveal((0, 2)))
    >>> "<title>Minesweeper</title>" in page
    True

    Args:
        value: The puzzle or the minefield to play. A puzzle's page shows its title and credits.

    Returns:
        The page as an HTML document that loads no other file. It has only ASCII characters, so it
        can be written in any common encoding.

    Raises:
        InvalidPuzzleError: The topology has no outlines, or a clue has no place that is clear of
            the cells and of the other clues.
    """
    expect(value, (Puzzle, Minefield), "value")
    if isinstance(value, Puzzle):
        return _page("nonogram", _puzzle_data(value), value.metadata)
    return _page("minesweeper", _minefield_data(value), {})


def _page(game: str, data: _JsonObject, metadata: Mapping[str, str]) -> str:
    # Without any "<", nothing in the data can end the element that holds the data.
    json_text = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
    # The browser stores a player's moves under this key, so the same game must keep the same JSON.
    digest = sha256(json_text.encode()).hexdigest()[:_DIGEST_LENGTH]
    title = metadata.get("title", "").strip() or game.capitalize()
    page = Template(read_asset("page.html")).substitute(
        game=game,
        title=xml_escaped(title),
        credits=xml_escaped(credit_line(metadata)),
        controls=read_asset(f"{game}.html"),
        help=read_asset(f"{game}-help.html"),
        styles=read_asset("page.css") + "\n" + read_asset(f"{game}.css"),
        digest=digest,
        data=json_text,
        script="\n".join(_script_with_imports(f"{game}.js").values()),
    )
    # ASCII comes out right in whatever encoding the caller writes the page.
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _script_with_imports(name: str) -> dict[str, str]:
    """Return the source of a script and of all that it imports, by file name.

    Each script comes after its imports, and loses its import statements, so they can be joined.
    """
    source = read_asset(f"scripts/{name}")
    sources: dict[str, str] = {}
    for imported in _IMPORT.findall(source):
        sources |= _script_with_imports(imported)
    sources[name] = _IMPORT.sub("", source)
    return sources


def read_asset(name: str) -> str:
    """Return the text of a template, a style sheet or a script, by its path in `render/_web`."""
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _minefield_data(field: Minefield[Any]) -> _JsonObject:
    board = board_of(field.view)
    plan = plan_with_margin(field.topology).plan
    return {
        **_board_data(board, plan, plan.bounds),
        "neighbors": [list(board.neighbors(cell)) for cell in range(board.size)],
        "mines": [cell for cell, is_mine in enumerate(layout_of(field)) if is_mine],
        "shown": [
            shown.name.lower() if isinstance(shown, Cover) else shown
            for shown in field.view.values()
        ],
        "rules": attrs.asdict(field.rules),
    }


def _puzzle_data(puzzle: Puzzle[Any]) -> _JsonObject:
    geometry = Geometry(puzzle)
    board = geometry.board
    plan = geometry.plan
    extent = Bounds.around([*plan.bounds.corners, *corners_of(geometry.strips)])
    lines = [
        {
            "name": str(line),
            "cells": list(line.cells),
            "clue": [{"length": run.length, "color": run.color} for run in clue],
            "strip": _strip_data(strip, plan.middle(line.cells[0])),
        }
        for line, clue, strip in zip(board.lines, puzzle.clues, geometry.strips, strict=True)
    ]
    return {
        **_board_data(board, plan, extent),
        "lines": lines,
        "givens": [puzzle.givens.get(board.cell(cell)) for cell in range(board.size)],
        "colors": [_color_data(puzzle.palette, color) for color in range(len(puzzle.palette))],
        "backdrop": backdrop(puzzle.palette),
        "heavyEdges": [_points(edge) for edge in heavy_edges(geometry, range(board.size))],
    }


def _board_data(board: Numbering[Any], plan: Plan, extent: Bounds) -> _JsonObject:
    """Return the JSON for a page's cells, and for its bounds, which are `extent` with a margin."""
    cells = []
    for cell, name in enumerate(_cell_names(board)):
        x, y = plan.middle(cell)
        outline = shift(plan.outlines[cell], (-x, -y))  # measured from the cell's own middle
        cells.append({"name": name, "middle": _point((x, y)), "outline": _points(outline)})
    return {
        "origin": _point((extent.left - MARGIN, extent.top - MARGIN)),
        "size": _point((extent.width + 2 * MARGIN, extent.height + 2 * MARGIN)),
        "cells": cells,
    }


def _cell_names(board: Numbering[Any]) -> list[str]:
    """Return what a screen reader calls each cell: its lines, such as "row 2, column 3".

    On a board without lines, it is the cell's number from 1, such as "cell 7".
    """
    cells = range(board.size)
    try:
        line_names = [str(line) for line in board.lines]
    except InvalidPuzzleError:  # the board has no lines
        return [f"cell {cell + 1}" for cell in cells]
    return [", ".join(line_names[line] for line in board.lines_through(cell)) for cell in cells]


def _strip_data(strip: Strip, line_start: Point) -> _JsonObject:
    """Return the JSON that tells a web page where to draw a clue and each of its numbers.

    `line_start` is the middle of the line's first cell. In the result, `foot` is the clue's end
    that faces the board, and `inward` is the direction to the board.
    """
    x, y = strip.origin
    dx, dy = strip.direction
    is_before_line = (line_start[0] - x) * dx + (line_start[1] - y) * dy > 0
    if is_before_line:
        foot = strip.point(strip.length, 0)
        inward = (dx, dy)
    else:
        foot = strip.origin
        inward = (-dx, -dy)
    return {
        "foot": _point(foot),
        "inward": [round(component, 4) for component in inward],
        "outline": _points(strip.outline()),
        "slots": [
            {"middle": _point(strip.center(slot)), "outline": _points(strip.outline(slot))}
            for slot in range(strip.slot_count)
        ],
    }


def _color_data(palette: Sequence[str], color: int) -> _JsonObject:
    fill = palette[color]
    # The page draws a ring on *faint* paint, which could be taken for an unmarked or empty cell.
    is_faint = color != EMPTY and (is_like_paper(fill) or look_alike(fill, palette[EMPTY]))
    return {"fill": fill, "ink": text_color_on(fill), "isFaint": is_faint}


def _point(point: Point) -> list[int]:
    x, y = point
    return [units(x), units(y)]


def _points(points: Iterable[Point]) -> list[list[int]]:
    return [_point(point) for point in points]
