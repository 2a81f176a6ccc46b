"""The nonogram formats: how to tell each from its content, and what it can hold."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice
from typing import Literal, TypeAlias

import attrs

from cluegrid.errors import FormatError
from cluegrid.formats._codecs import (
    non,
    non_entries,
    olsak,
    pattern,
    plain,
    puzzlink,
    taai,
    xml,
)
from cluegrid.formats._draft import Draft
from cluegrid.formats._limits import Limits, check_limit
from cluegrid.formats._sheet import Sheet
from cluegrid.formats._source import TextLine, lines_of

Format: TypeAlias = Literal[
    "non", "xml", "g", "nin", "mk", "cwd", "pattern", "puzzlink", "taai", "json"
]
"""The name of a nonogram format, for `write`."""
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
    "non": Writer(non.compose, "====\n".join, non_entries.METADATA, colors=True, goal=True),
    "xml": Writer(xml.compose, xml.joined, xml.METADATA, colors=True, goal=True),
    "g": Writer(olsak.compose, None, olsak.METADATA, colors=True),
    "nin": Writer(plain.compose_nin),
    "mk": Writer(plain.compose_mk),
    "cwd": Writer(plain.compose_cwd),
    "pattern": Writer(pattern.compose, "".join, givens=True),
    "puzzlink": Writer(puzzlink.compose, "".join),
    "taai": Writer(taai.compose, taai.joined),
}
EXTENSIONS = {**{name: name for name in (*WRITERS, "json")}, "nonpack": "non", "pbn": "xml"}


def parser_for(text: str) -> Parser:
    """Go from the formats with the surest signs to those that are nothing but numbers."""
    head = "\n".join(line[0] for line in islice(re.finditer(".+", text), _LINES_TO_TELL))

    def has(sign: str, lines: int) -> bool:
        found = re.finditer(rf"(?im)^[ \t]*+(?:{sign})[ \t]*$", head)
        return len(list(islice(found, lines))) == lines

    if re.match(r"\s*<([?!]|puzzle)", text, re.IGNORECASE):
        return xml.parse
    for sign, lines, parser in _SIGNS:
        if has(sign, lines):
            return parser
    raise FormatError("not a nonogram in any known format", line=1)


def _one_a_line(draft: Callable[[TextLine, Limits], Draft], form: re.Pattern[str]) -> Parser:
    def parse(text: str, limits: Limits) -> Iterator[Draft]:
        check_limit(text.count("\n"), 3 * limits.puzzles, "lines of puzzles")
        for number, line in lines_of(text):
            # Beside a title, a word with several slashes is a puzzle too, if a mangled one.
            for word in [] if line.startswith("#") else line.split():
                if word.count("/") > 2 or (form.fullmatch(word) and ("/" in word or word == line)):
                    yield draft(TextLine(number, word), limits)

    return parse


def _refuse_position(text: str, limits: Limits) -> Iterator[Draft]:
    raise FormatError("this is a minesweeper position, not a nonogram", line=1)


_LINES_TO_TELL = 50_000
_NON_HEADING = r"(rows|columns)\b[ \t:=]*+[0-9]*+[ \t]*+(#.*+)?"
_TITLE = r"(?:[^\s#]++[ \t]++)*?"

# A kind of line, and how many of them show a format.
_SIGNS: list[tuple[str, int, Parser]] = [
    (_NON_HEADING, 2, non.parse),
    (":.*+", 3, olsak.parse),
    (_NON_HEADING, 1, non.parse),
    (taai.HEADING.pattern, 1, taai.parse),
    (_TITLE + puzzlink.LINK.pattern, 1, _one_a_line(puzzlink.draft, puzzlink.LINK)),
    (pattern.GAME_ID.pattern, 1, _one_a_line(pattern.draft, pattern.GAME_ID)),
    (_TITLE + r"[0-9]+(x[0-9]+)?:[0-9.]*+/\S*+", 1, _one_a_line(pattern.draft, pattern.GAME_ID)),
    (r"[0-9]+ *x *[0-9]+ *x *[0-9]+", 1, _refuse_position),
    # A file that was cut short still gets the errors of its own format.
    (":.*+", 1, olsak.parse),
    (r"(width|height)\b.*+", 1, non.parse),
    (plain.SIZE.pattern, 1, plain.parse),
]
