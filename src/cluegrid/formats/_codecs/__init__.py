"""The file formats, a module to each, and the choice among them.

Each module ends in a `Codec`, the record that says how the format is recognised, read and written.
To add a format, write its module and list its record here. Text that is in none of these formats
goes to `headings` if it has a heading, and otherwise to `unsigned`.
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

# A large file is recognised by its start, and by the beginnings of the lines that follow.
_START_LENGTH = 100_000
_LATER_LINES = 20_000
_LINE_BEGINNING = re.compile(r"\n\s*+(.{0,40}).*")


def reader_for(text: str, format: Format | None, file: str | None) -> Reader[Any]:
    """Choose a reader: by the `format`, else by a signature, else by the file's extension."""
    if format:
        candidates = _readers_named(format)
        if not candidates:
            raise FormatError(f"there is no text format {format!r}")
        return _signed_reader(text, candidates) or candidates[-1]
    if signed := _signed_reader(text, [reader for reader, _ in _READERS]):
        return signed
    extension = extension_of(file)
    candidates = _readers_named(extension)
    if candidates and extension != "txt":  # a `.txt` may hold anything
        return candidates[-1]
    start = text if len(text) <= _START_LENGTH else text[:_START_LENGTH].rpartition("\n")[0]
    return headings.READER if headings.has_a_heading(start) else unsigned.READER


def _readers_named(name: str) -> list[Reader[Any]]:
    """Return the readers for a format or an extension. JSON has two, and the last is for any."""
    return [reader for reader, names in _READERS if name in names]


def _signed_reader(text: str, readers: list[Reader[Any]]) -> Reader[Any] | None:
    later_lines = islice(_LINE_BEGINNING.finditer(text, _START_LENGTH), _LATER_LINES)
    head = "\n".join([text[:_START_LENGTH], *(line[1] for line in later_lines)])
    return next((reader for reader in readers if reader.signature(head)), None)
