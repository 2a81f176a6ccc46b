"""Puzzles in cluegrid's own save format, which holds everything: one save, or one on each line."""

import re
from collections.abc import Iterable
from typing import Any

from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Codec, PuzzleParts, Reader, Writer
from cluegrid.formats._common.lines import Passage, passages
from cluegrid.formats._limits import Limits, check_json_size
from cluegrid.formats._saves.save import dumps, puzzle_within
from cluegrid.nonogram import Puzzle


def _split(text: str, limits: Limits) -> Iterable[Passage]:
    if '\n{"format"' in text or re.search(r"\}[ \t]*+\n\s*+\{", text):
        return passages(text, (line.span() for line in re.finditer(r"\S.*", text)))
    return [Passage(1, text)]


def _parse(save: Passage, limits: Limits) -> Puzzle[Any]:
    try:
        check_json_size(save.text, limits)
        return puzzle_within(save.text, limits)
    except FormatError as error:
        raise type(error)(error.reason, line=save.first_line + (error.line or 1) - 1) from None


def _compose(parts: PuzzleParts) -> str:
    return dumps(parts.puzzle) + "\n"


has_signature = re.compile(r'(?s)\s*+\{.*?"(format"\s*+:\s*+"cluegrid"|topology"\s*+:)').match
JSON = Codec(
    "json",
    Reader(_split, _parse, has_signature),
    Writer(_compose, "".join, credits=None, colors=True, givens=True, goal=True, any_board=True),
)
