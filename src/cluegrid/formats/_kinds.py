"""The nonogram formats: how to tell each from its content, and what it can hold."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice
from typing import Literal, TypeAlias

import attrs

from cluegrid.errors import FormatError
from cluegrid.formats import (
    _non,
    _non_entries,
    _olsak,
    _pattern,
    _plain,
    _puzzlink,
    _taai,
    _xml,
)
from cluegrid.formats._draft import Draft
from cluegrid.formats._limits import Limits, check_limit
from cluegrid.formats._sheet import Sheet
from cluegrid.formats._source import TextLine, lines_of

Format: TypeAlias = Literal[
    "non", "xml", "g", "nin", "mk", "cwd", "pattern", "puzzlink", "taai", "json"
]
Parser: TypeAlias = Callable[[str, Limits], Iterator[Draft]]


@attrs.frozen
class Writer:
    """How a format is written. `joined` makes one file of several puzzles, if it can hold them."""

    compose: Callable[[Sheet], str]
    joined: Callable[[Sequence[str]], str] | None = None
    credits: Collection[str] = ()
    colors: bool = False
    givens: bool = False
    goal: bool = False


WRITERS = {
    "non": Writer(_non.compose, "====\n".join, _non_entries.METADATA, colors=True, goal=True),
    "xml": Writer(_xml.compose, _xml.joined, _xml.METADATA, colors=True, goal=True),
    "g": Writer(_olsak.compose, None, _olsak.METADATA, colors=True),
    "nin": Writer(_plain.compose_nin),
    "mk": Writer(_plain.compose_mk),
    "cwd": Writer(_plain.compose_cwd),
    "pattern": Writer(_pattern.compose, "".join, givens=True),
    "puzzlink": Writer(_puzzlink.compose, "".join),
    "taai": Writer(_taai.compose, _taai.joined),
}
EXTENSIONS = {**{name: name for name in (*WRITERS, "json")}, "nonpack": "non", "pbn": "xml"}


def parser_for(text: str) -> Parser:
    """Go from the formats with the surest signs to those that are nothing but numbers."""

    def has(pattern: str, lines: int) -> bool:
        found = re.finditer(rf"(?im)^[ \t]*(?:{pattern})[ \t]*$", text)
        return len(list(islice(found, lines))) == lines

    if re.match(r"\s*<[?!a-zA-Z]", text):
        return _xml.parse
    for pattern, lines, parser in _SIGNS:
        if has(pattern, lines):
            return parser
    raise FormatError("not a nonogram in any known format", line=1)


def _one_a_line(draft: Callable[[TextLine, Limits], Draft], form: re.Pattern[str]) -> Parser:
    def parse(text: str, limits: Limits) -> Iterator[Draft]:
        check_limit(text.count("\n"), 3 * limits.puzzles, "lines of puzzles")
        lines = (line for line in lines_of(text) if line.text)
        # A line whose first word has a slash is no title or note, but a mangled puzzle.
        wanted = (
            line for line in lines if form.fullmatch(line.text) or re.match(r"[^#\s]*/", line.text)
        )
        return (draft(line, limits) for line in wanted)

    return parse


def _refuse_position(text: str, limits: Limits) -> Iterator[Draft]:
    raise FormatError("this is a minesweeper position, not a nonogram", line=1)


# A kind of line, and how many of them show a format.
_SIGNS: list[tuple[str, int, Parser]] = [
    (":.*", 3, _olsak.parse),
    (r"(rows|columns)\b[ \t:=]*[0-9]*[ \t]*(#.*)?", 1, _non.parse),
    (_taai.HEADING.pattern, 1, _taai.parse),
    (_puzzlink.LINK.pattern, 1, _one_a_line(_puzzlink.draft, _puzzlink.LINK)),
    (_pattern.GAME_ID.pattern, 1, _one_a_line(_pattern.draft, _pattern.GAME_ID)),
    (r"[0-9]+ *x *[0-9]+ *x *[0-9]+", 1, _refuse_position),
    # A file that was cut short still gets the errors of its own format.
    (":.*", 1, _olsak.parse),
    (r"(width|height)\b.*", 1, _non.parse),
    (_plain.SIZE.pattern, 1, _plain.parse),
]
