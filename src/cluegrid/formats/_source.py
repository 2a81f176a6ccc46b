"""From a path or an open file to its text, however it was saved."""

import codecs
import gzip
import io
import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple, TypeAlias

from cluegrid.errors import FormatError
from cluegrid.formats._limits import Limits, check_limit

Source: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

_GZIP_MAGIC = b"\x1f\x8b"


class TextLine(NamedTuple):
    """A line of a file, with no white space around it."""

    number: int  # from 1
    text: str


def name_of(source: Source) -> str | None:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) else None


def text_of(source: Source, limits: Limits) -> str:
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            return text_of(file, limits)
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not a {type(source).__name__}")
    try:
        content = source.read(limits.file_bytes + 1)
    except UnicodeDecodeError as error:
        raise FormatError(f"the file is not {error.encoding}; open it in binary mode") from None
    if isinstance(content, bytes) and content.startswith(_GZIP_MAGIC):
        content = _unzipped(content, limits)
    check_limit(len(content), limits.file_bytes, "bytes")
    text = content if isinstance(content, str) else _decoded(content)
    if "\0" in text:
        raise FormatError("the file is not text")
    # Files that were joined end to end have a byte order mark each. Ctrl-Z ends a DOS file.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def lines_of(text: str) -> Iterator[TextLine]:
    # Unlike str.splitlines, this breaks only where an editor would.
    for number, line in enumerate(io.StringIO(text), start=1):
        yield TextLine(number, line.strip())


def _unzipped(content: bytes, limits: Limits) -> bytes:
    try:
        with gzip.open(io.BytesIO(content)) as file:
            return file.read(limits.file_bytes + 1)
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
    declared = re.match(rb"<\?xml[^>]{0,60}encoding=[\"']([\w-]+)", content)
    for encoding in ("utf-8", declared[1].decode() if declared else "cp1252", "cp1252"):
        try:
            return content.decode(encoding)
        except (UnicodeError, LookupError):
            continue
    return content.decode("latin-1")
