"""Telling a file's format from its content, by the signs that each format lists."""

import re
from itertools import islice
from typing import Any

from cluegrid.errors import FormatError
from cluegrid.formats._codecs import CODECS
from cluegrid.formats._common.codec import Reader

_LINES_TO_TELL = 50_000
_SUREST_FIRST = sorted(
    ((sign, codec.reader) for codec in CODECS for sign in codec.reader.signs),
    key=lambda pair: pair[0].certainty,
)


def reader_for(text: str) -> Reader[Any]:
    head = text
    if text.count("\n") > _LINES_TO_TELL:
        head = "\n".join(line[0] for line in islice(re.finditer(".+", text), _LINES_TO_TELL))
    for sign, reader in _SUREST_FIRST:
        if sign.is_in(head):
            return reader
    raise FormatError("not a nonogram in any known format", line=1)
