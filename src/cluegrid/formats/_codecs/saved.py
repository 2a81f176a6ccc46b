"""Puzzles in cluegrid's own save format, which can hold everything that a puzzle has.

A file is one save, which may span many lines, or several saves with one on each line.
"""

import re
from collections.abc import Iterable
from typing import Any

from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Codec, Reader, Writer
from cluegrid.formats._common.lines import Passage, passage_per_line
from cluegrid.formats._common.parts import PuzzleParts
from cluegrid.formats._limits import Limits, check_json_size
from cluegrid.formats._saves.record import LoadOptions
from cluegrid.formats._saves.save import dumps, parse_save
from cluegrid.nonogram import Puzzle

# A JSON object that has either of two keys which mark a save.
_START_OF_A_SAVE = re.compile(r'(?s)\s*+\{.*?"(format"\s*+:\s*+"cluegrid"|topology"\s*+:)')
_LINE_BREAK_BETWEEN_OBJECTS = re.compile(r"\}[ \t]*+\n\s*+\{")


def has_signature(text: str) -> bool:
    """Return whether a text looks like cluegrid's own JSON save, of any kind of value."""
    return _START_OF_A_SAVE.match(text) is not None


def _split(text: str, limits: Limits) -> Iterable[Passage]:
    # The first test finds a later save even if the save above it is cut off.
    if '\n{"format"' in text or _LINE_BREAK_BETWEEN_OBJECTS.search(text):
        return passage_per_line(text)
    return [Passage(1, text)]


def _parse(save: Passage, limits: Limits) -> Puzzle[Any]:
    try:
        check_json_size(save.text, limits)
        return parse_save(save.text, Puzzle, LoadOptions(limits=limits))
    except FormatError as error:
        line_in_save = error.line or 1
        line_in_file = save.first_line + line_in_save - 1
        # The error keeps its class, which may be `WrongKindError`.
        raise type(error)(error.reason, line=line_in_file) from None


def _compose(parts: PuzzleParts) -> str:
    return dumps(parts.puzzle) + "\n"


JSON = Codec(
    "json",
    Reader(_split, _parse, has_signature),
    Writer(
        _compose,
        "".join,
        credits=None,
        holds_colors=True,
        holds_givens=True,
        holds_goal=True,
        holds_any_board=True,
    ),
)
