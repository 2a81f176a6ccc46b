"""Telling a file's format from its content, by the signs that each format lists."""

import re
from itertools import islice
from typing import Any

from cluegrid.formats._codecs import CODECS
from cluegrid.formats._common.codec import Reader

# A large file is told by its head, and by the beginnings of the lines that follow.
_LARGE, _HEAD, _LINES_TO_TELL = 300_000, 100_000, 50_000
_BEGINNING = re.compile(r"\n\s*+(.{1,40}).*")
_SUREST_FIRST = sorted(
    ((sign, codec.reader) for codec in CODECS if codec.reader for sign in codec.reader.signs),
    key=lambda pair: pair[0].certainty,
)


def reader_for(text: str) -> Reader[Any]:
    head = text
    if len(text) > _LARGE:
        lines = islice(_BEGINNING.finditer(text, _HEAD), _LINES_TO_TELL)
        head = "\n".join([text[:_HEAD], *(line[1] for line in lines)])
    return next(reader for sign, reader in _SUREST_FIRST if sign.is_in(head))
