"""From a path or an open file to its text, however it was saved."""

import codecs
import gzip
import io
import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias

from cluegrid.errors import FormatError
from cluegrid.formats._limits import MOST_BYTES

Source: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

_GZIP_MAGIC = b"\x1f\x8b"


class TextLine(NamedTuple):
    """A line of a file, with no white space around it."""

    number: int  # from 1
    text: str


def name_of(source: Source) -> str | None:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) else None


def text_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            return text_of(file)
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not a {type(source).__name__}")
    try:
        content = source.read(MOST_BYTES + 1)
    except UnicodeDecodeError as error:
        raise FormatError(f"the file is not {error.encoding}; open it in binary mode") from None
    if isinstance(content, bytes) and content.startswith(_GZIP_MAGIC):
        content = _unzipped(content)
    if len(content) > MOST_BYTES:
        raise FormatError(f"the file is over the limit of {MOST_BYTES >> 20} MiB")
    text = content if isinstance(content, str) else _decoded(content)
    if "\0" in text:
        raise FormatError("the file is not text")
    # Files that were joined end to end have a byte order mark each. Ctrl-Z ends a DOS file.
    return text.replace("\ufeff", "").rstrip("\x1a")


def lines_of(text: str) -> Iterator[TextLine]:
    # Unlike str.splitlines, this breaks only where an editor would.
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        yield TextLine(number, line.strip())


def _unzipped(content: bytes) -> bytes:
    try:
        with gzip.open(io.BytesIO(content)) as file:
            return file.read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise FormatError(f"the gzip data is damaged: {error}") from None


def _decoded(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        try:
            return content.decode("utf-16")
        except UnicodeDecodeError:
            raise FormatError("the file begins as UTF-16, but is damaged") from None
    content = content.removeprefix(codecs.BOM_UTF8)
    # Windows-1252 is Latin-1 with curly quotes and the euro in place of control codes.
    for encoding in ("utf-8", "cp1252"):
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    return content.decode("latin-1")
