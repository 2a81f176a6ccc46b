"""Puts a page together."""

import json
import re
from hashlib import sha256
from importlib.resources import files
from string import Template
from typing import Any

from cluegrid._core.words import xml_escaped
from cluegrid.minesweeper import Minefield
from cluegrid.nonogram import Puzzle
from cluegrid.render._output.page.data import minefield_data, puzzle_data

_IMPORT = re.compile(r'^import [^;]+ from "\./(.+)";\n', re.MULTILINE)


def html(value: Puzzle[Any] | Minefield[Any]) -> str:
    """Make one web page on which a puzzle or a minefield is played. It loads nothing.

    A puzzle is free play, as on a `Worksheet`, and its page holds no solution. A minefield goes
    on from this snapshot under its rules, so its page has to hold the layout.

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
