"""The file formats, a module to each, and the choice among them.

Each ends in a `Codec`, the record that says how the format is recognised, read and written. To add
a format, write its module and list its record here. Text with no signature is told by its shape.
The shapes and formats that label their values all end in `_fields`.
"""

import re
from itertools import chain, islice
from typing import Any, Literal, TypeAlias

from cluegrid.errors import FormatError
from cluegrid.formats._codecs import (
    gnonograms,
    headings,
    literals,
    mine,
    non,
    olsak,
    pattern,
    picture,
    plain,
    png,
    puzzlink,
    saved,
    taai,
    xml,
)
from cluegrid.formats._common.codec import UNKNOWN_FORMAT, Reader
from cluegrid.formats._source import extension_of

Format: TypeAlias = Literal[
    "non", "xml", "g", "nin", "mk", "cwd", "pattern", "puzzlink", "taai", "json", "text", "png"
]
"""The name of a nonogram format."""

# A note may hold another format's signature, so those that a note can least fake come first.
CODECS = (
    saved.JSON,
    xml.XML,
    non.NON,
    olsak.G,
    taai.TAAI,
    picture.TEXT,
    literals.LITERALS,
    gnonograms.GNO,
    puzzlink.PUZZLINK,
    pattern.PATTERN,
    mine.MINE,
    plain.NIN,
    plain.MK,
    plain.CWD,
    png.PNG,
)
_READERS = [(each.reader, {each.name, *each.other_extensions}) for each in CODECS if each.reader]

_SHAPES = (
    (headings.has_a_heading, headings.READER),
    (picture.looks_drawn, picture.READER),
    (plain.is_mostly_numbers, plain.BARE_CLUES),
)

# A large file is told by its start, and by the beginnings of the lines that follow.
_START, _LINES_TO_TELL = 100_000, 20_000
_BEGINNING = re.compile(r"\n\s*+(.{0,40}).*")


def reader_for(text: str, format: Format | None, file: str | None) -> Reader[Any]:
    """Choose once: by the `format`, else by a signature, else by the extension, else by shape."""
    extension = extension_of(file)
    name = format or ("" if extension == "txt" else extension)  # a `.txt` may hold anything
    named = [reader for reader, names in _READERS if name in names]
    if format and not named:
        raise FormatError(f"there is no text format {format!r}")
    later = islice(_BEGINNING.finditer(text, _START), _LINES_TO_TELL)
    head = "\n".join([text[:_START], *(line[1] for line in later)])
    start = text if len(text) <= _START else text[:_START].rpartition("\n")[0]
    signed = (r for r, names in _READERS if (not format or name in names) and r.signature(head))
    shaped = (reader for has_its_shape, reader in _SHAPES if has_its_shape(start))
    if reader := next(chain(signed, reversed(named), shaped), None):
        return reader
    raise FormatError(UNKNOWN_FORMAT, line=1)
