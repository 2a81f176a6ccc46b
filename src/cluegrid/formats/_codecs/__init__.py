"""The file formats, each in a module of its own, and the choice of a reader for a text.

Each module ends in a `Codec`, the record that says how the format is recognised, read and written.
To add a format, write its module and list its record here. Text that is in none of these formats
is read by `headings` if it has a heading, and otherwise by `unsigned`.
"""

import re
from itertools import islice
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
    unsigned,
    xml,
)
from cluegrid.formats._common.codec import Reader
from cluegrid.formats._source import extension_of

Format: TypeAlias = Literal[
    "non", "xml", "g", "nin", "mk", "cwd", "pattern", "puzzlink", "taai", "json", "text", "png"
]
"""The name of a file format for nonograms, as the argument `format` takes it."""

# The signatures are tried in this order. A note in one file may happen to match the signature of
# another format, so the signatures that a note is least likely to match come first.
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
_READERS = [codec.reader for codec in CODECS if codec.reader]

# The head of a large file is its start, and the beginnings of some of the lines that follow.
_START_LENGTH = 100_000
_MOST_LATER_LINES = 20_000
_LINE_BEGINNING = re.compile(r"\n\s*+(?P<beginning>.{0,40}).*")


def reader_for(text: str, format: Format | None, file: str | None) -> Reader[Any]:
    """Return the reader for the text of a nonogram file, whose name is `file` if it has one.

    `format` decides, or else telltale text such as `<?xml` (a signature), or else an extension
    other than `.txt`. Failing those, the reader is one for pasted clues or pictures. A `format`
    that is unknown or is not text is refused.

    Two readers have the name "json": the first is for saves, and the last for any other JSON. So
    where a name has several readers and no signature matches, the last reader is taken.
    """
    if format:
        candidates = _readers_named(format)
        if not candidates:
            raise FormatError(f"there is no text format {format!r}")
        return _reader_by_signature(text, candidates) or candidates[-1]

    reader = _reader_by_signature(text, _READERS)
    if reader is not None:
        return reader
    extension = extension_of(file)
    candidates = _readers_named(extension)
    if candidates and extension != "txt":  # a `.txt` may hold anything
        return candidates[-1]
    if headings.has_a_heading(_first_lines(text)):
        return headings.READER
    return unsigned.READER


def _readers_named(name: str) -> list[Reader[Any]]:
    """Return the readers of the formats that have this name or this extension."""
    return [codec.reader for codec in CODECS if codec.reader and codec.is_called(name)]


def _reader_by_signature(text: str, readers: list[Reader[Any]]) -> Reader[Any] | None:
    """Return the first of the readers that recognises the text as its format, if any does."""
    head = _head(text)
    for reader in readers:
        if reader.signature(head):
            return reader
    return None


def _head(text: str) -> str:
    """Return a sample by which to recognise a text's format: its start, and later lines' starts."""
    if len(text) <= _START_LENGTH:
        return text
    later_lines = islice(_LINE_BEGINNING.finditer(text, _START_LENGTH), _MOST_LATER_LINES)
    beginnings = [line["beginning"] for line in later_lines]
    return "\n".join([text[:_START_LENGTH], *beginnings])


def _first_lines(text: str) -> str:
    """Return the whole lines that lie within the first `_START_LENGTH` characters of a text."""
    if len(text) <= _START_LENGTH:
        return text
    whole_lines, _, _ = text[:_START_LENGTH].rpartition("\n")
    return whole_lines
