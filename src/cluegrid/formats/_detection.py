"""Telling a file's format from its content, by the signs that each format lists."""

import re
from itertools import islice
from typing import Any

from cluegrid.errors import FormatError
from cluegrid.formats._codecs import CODECS
from cluegrid.formats._common.codec import Reader

# A large file is told by the beginnings of its first lines.
_LARGE, _LINES_TO_TELL, _WIDTH_TO_TELL = 500_000, 50_000, 200
_SUREST_FIRST = sorted(
    ((sign, codec.reader) for codec in CODECS for sign in codec.reader.signs),
    key=lambda pair: pair[0].certainty,
)


def reader_for(text: str) -> Reader[Any]:
    head = text
    if len(text) > _LARGE:
        lines = islice(re.finditer(rf"(\S.{{0,{_WIDTH_TO_TELL}}}).*", text), _LINES_TO_TELL)
        head = "\n".join(line[1] for line in lines)
    for sign, reader in _SUREST_FIRST:
        if sign.is_in(head):
            return reader
    raise FormatError("not a nonogram in any known format", line=1)
