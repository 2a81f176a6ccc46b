"""Telling a file's format from its content, by the signs that each format lists."""

import re
from itertools import islice
from typing import Any

from cluegrid.errors import FormatError
from cluegrid.formats._codecs import CODECS, plain
from cluegrid.formats._codecs.unlabelled import UNLABELLED
from cluegrid.formats._common.codec import Reader
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._limits import Limits

# A large file is told by its head, and by the beginnings of the lines that follow.
_LARGE, _HEAD, _LINES_TO_TELL = 300_000, 100_000, 50_000
_BEGINNING = re.compile(r"\n\s*+(.{1,40}).*")
_SUREST_FIRST = sorted(
    ((sign, codec.reader) for codec in CODECS if codec.reader for sign in codec.reader.signs),
    key=lambda pair: pair[0].certainty,
)


def reader_for(text: str, limits: Limits) -> Reader[Any]:
    """Return the reader with the surest sign, unless it defers to one that reads the file."""
    head = _head(text)
    claims = (reader for sign, reader in _SUREST_FIRST if sign.is_in(head))
    surest = next(claims, UNLABELLED)
    if not surest.defers:
        return surest
    rival = next((reader for reader in claims if not reader.defers), plain.READER)
    return rival if _reads(rival, text, limits) else surest


def _head(text: str) -> str:
    if len(text) <= _LARGE:
        return text
    lines = islice(_BEGINNING.finditer(text, _HEAD), _LINES_TO_TELL)
    return "\n".join([text[:_HEAD], *(line[1] for line in lines)])


def _reads(reader: Reader[Any], text: str, limits: Limits) -> bool:
    """Tell whether the first puzzle is sound."""
    try:
        piece = next(iter(reader.split(text, limits)), None)
        if piece is None or isinstance(piece, FormatError):
            return False
        found = reader.parse(piece, limits)
    except FormatError:
        return False
    return not isinstance(found, Draft) or found.is_sound(limits)
