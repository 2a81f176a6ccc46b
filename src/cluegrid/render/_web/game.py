"""A game as one web page.

The scripts are told the game as JSON, in which a cell is its index, and a line its place.
"""

import json
import re
from collections.abc import Iterable, Sequence
from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import Any, TypeAlias

import attrs

from cluegrid._core.cells import Point
from cluegrid._core.words import xml_escaped
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper import Cover, Minefield
from cluegrid.minesweeper._internal import layout_of
from cluegrid.nonogram import Puzzle
from cluegrid.nonogram._internal import EMPTY, look_alike
from cluegrid.render._geometry.clue_strips import SLOT, Strip
from cluegrid.render._geometry.layout import Geometry
from cluegrid.render._geometry.plan import MARGIN, Bounds, Plan, framed, shifted
from cluegrid.render._scenes.boards import backdrop
from cluegrid.render._scenes.nonogram import heavy_edges
from cluegrid.render._scenes.scene import UNITS, is_like_paper, legible_on
from cluegrid.topology._internal import Numbering, board_of

_IMPORT = re.compile(r'^import [^;]+ from "\./(.+)";\n', re.MULTILINE)


def html(value: Puzzle[Any] | Minefield[Any]) -> str:
    """Make one web page on which a puzzle or a minefield is played. It loads nothing.

    A puzzle is free play, as on a `Worksheet`, and its page holds no solution. A minefield goes
    on from this snapshot under its rules, so its page has to hold the layout. "New game" there lays
    as many mines at random, with a safe first click; such a board may need a guess.

    Raises:
        InvalidPuzzleError: The topology has no outlines.
    """
    match value:
        case Puzzle():
            game, data, metadata = "nonogram", puzzle_data(value), value.metadata
        case Minefield():
            game, data, metadata = "minesweeper", minefield_data(value), {}
        case _:
            raise TypeError(f"a page plays a Puzzle or a Minefield, not a {type(value).__name__}")
    author, *rights = (metadata.get(key) for key in ("author", "copyright", "license"))
    # With no "<", nothing in the data can end the element that holds it.
    text = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
    page = Template(_source("page.html")).substitute(
        game=game,
        title=xml_escaped(metadata.get("title", "").strip() or game.capitalize()),
        credits=xml_escaped(" · ".join(filter(None, [author and f"by {author}", *rights]))),
        controls=_source(f"{game}.html"),
        help=_source(f"{game}-help.html"),
        styles=_source("page.css") + "\n" + _source(f"{game}.css"),
        digest=sha256(text.encode()).hexdigest()[:16],
        data=text,
        script="\n".join(_modules(f"{game}.js").values()),
    )
    # ASCII comes out right in whatever encoding the caller writes it.
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _modules(name: str) -> dict[str, str]:
    """Return a script after all that it imports. Joined, they need no import statements."""
    source = _source(f"scripts/{name}")
    modules: dict[str, str] = {}
    for imported in _IMPORT.findall(source):
        modules |= _modules(imported)
    return modules | {name: _IMPORT.sub("", source)}


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


Data: TypeAlias = dict[str, Any]


def minefield_data(field: Minefield[Any]) -> Data:
    board, plan = board_of(field.view), framed(field.topology).plan
    return {
        **_board(board, plan, plan.bounds.corners),
        "neighbors": [list(board.neighbors(cell)) for cell in range(board.size)],
        "mines": [cell for cell, is_mine in enumerate(layout_of(field)) if is_mine],
        "shown": [
            shown.name.lower() if isinstance(shown, Cover) else shown
            for shown in field.view.values()
        ],
        "rules": attrs.asdict(field.rules),
    }


def puzzle_data(puzzle: Puzzle[Any]) -> Data:
    geometry = Geometry(puzzle)
    board, plan, strips = geometry.board, geometry.plan, geometry.strips
    clue_corners = (corner for strip in strips for corner in strip.outline())
    return {
        **_board(board, plan, [*plan.bounds.corners, *clue_corners]),
        "lines": [
            {
                "name": str(line),
                "cells": list(line.cells),
                "clue": [{"length": run.length, "color": run.color} for run in clue],
                "strip": _strip(strip, plan.middle(line.cells[0])),
            }
            for line, clue, strip in zip(board.lines, puzzle.clues, strips, strict=True)
        ],
        "givens": [puzzle.givens.get(board.cell(cell)) for cell in range(board.size)],
        "colors": [_color(puzzle.palette, color) for color in range(len(puzzle.palette))],
        "backdrop": backdrop(puzzle.palette),
        "heavyEdges": list(map(_points, heavy_edges(geometry, range(board.size)))),
    }


def _board(board: Numbering[Any], plan: Plan, extent: Iterable[Point]) -> Data:
    """Describe the cells, each around its own middle, and the bounds of the whole drawing."""
    left, top, right, bottom = Bounds.around(extent)
    cells = []
    for cell, name in enumerate(_names(board)):
        x, y = middle = plan.middle(cell)
        outline = shifted(plan.outlines[cell], (-x, -y))
        cells.append({"name": name, "middle": _point(middle), "outline": _points(outline)})
    return {
        "origin": _point((left - MARGIN, top - MARGIN)),
        "size": _point((right - left + 2 * MARGIN, bottom - top + 2 * MARGIN)),
        "cells": cells,
    }


def _names(board: Numbering[Any]) -> list[str]:
    """Say how a screen reader calls each cell: by its lines, if the board has any."""
    cells = range(board.size)
    try:
        lines = list(map(str, board.lines))
    except InvalidPuzzleError:
        return [f"cell {cell + 1}" for cell in cells]
    return [", ".join(lines[line] for line in board.lines_through(cell)) for cell in cells]


def _strip(strip: Strip, line_start: Point) -> Data:
    """Describe a clue's place from its foot, the end that faces the board."""
    (x, y), (dx, dy) = strip.origin, strip.direction
    is_before = (line_start[0] - x) * dx + (line_start[1] - y) * dy > 0
    inward = 1 if is_before else -1
    return {
        "foot": _point(strip.point(strip.slots * SLOT if is_before else 0, 0)),
        "inward": [round(inward * dx, 4), round(inward * dy, 4)],
        "outline": _points(strip.outline()),
        "slots": [
            {"middle": _point(strip.center(slot)), "outline": _points(strip.outline(slot))}
            for slot in range(strip.slots)
        ],
    }


def _color(palette: Sequence[str], color: int) -> Data:
    fill = palette[color]
    # Paint that could pass for an unmarked or an empty cell gets a frame.
    is_faint = color != EMPTY and (is_like_paper(fill) or look_alike(fill, palette[EMPTY]))
    return {"fill": fill, "ink": legible_on(fill), "isFaint": is_faint}


def _point(point: Point) -> list[int]:
    return [round(length * UNITS) for length in point]


def _points(points: Iterable[Point]) -> list[list[int]]:
    return list(map(_point, points))
