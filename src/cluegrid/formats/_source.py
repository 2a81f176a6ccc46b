"""From a path or an open file to its text, however it was saved."""

import codecs
import gzip
import io
import os
import re
import zlib
from typing import IO, Any, NamedTuple, TypeAlias

from cluegrid.errors import FormatError
from cluegrid.formats._limits import Limits, check_limit, check_unzipped_json

Source: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

_PART_BYTES = 2**16
_DOS_END = "\x1a"
_CONTROL_CODES = b"\x1a\x1b"  # one Ctrl-Z or ESC makes a short file look binary
_GZIP_MAGIC = b"\x1f\x8b"
# A title is too little text to tell more encodings apart.
_USUAL_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "latin-1")
# The XML parser would heed this too, but knows no encoding of Japanese, Chinese or Korean.
_DECLARATION = re.compile(
    rb"""\s*+<\?xml[^>]{0,60}encoding *= *["'](?!utf-16)([\w.:-]{1,40})""", re.I
)


def name_of(source: Source) -> str | None:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) else None


def extension_of(file: str | None) -> str:
    return os.path.splitext((file or "").lower().removesuffix(".gz"))[1][1:]  # noqa: PTH122


class Content(NamedTuple):
    """What a file holds, once it is unzipped."""

    raw: str | bytes
    zipped_bytes: int  # 0 unless it was zipped


def content_of(source: Source, limits: Limits) -> Content:
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:  # noqa: PTH123 - a `Path` would take a tenth longer
            return content_of(file, limits)
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not a {type(source).__name__}")
    try:
        content = _read(source, limits)
    except UnicodeDecodeError as error:
        raise FormatError(f"the file is not {error.encoding}; open it in binary mode") from None
    zipped_bytes = 0
    if isinstance(content, bytes) and content.startswith(_GZIP_MAGIC):
        zipped_bytes, content = len(content), _unzipped(content, limits)
    check_limit(len(content), limits.file_bytes, "bytes")
    return Content(content, zipped_bytes)


def _read(file: IO[Any] | gzip.GzipFile, limits: Limits) -> Any:
    """Read to the end, or past the limit. Asking for all at once sets that much memory aside."""
    parts = [file.read(_PART_BYTES)]
    while len(parts[-1]) == _PART_BYTES and len(parts) * _PART_BYTES <= limits.file_bytes:
        parts.append(file.read(_PART_BYTES))
    return parts[0][:0].join(parts)


def text_of(content: Content, encoding: str | None = None) -> str:
    text = content.raw if isinstance(content.raw, str) else _decoded(content.raw, encoding)
    if "\0" in text:
        raise FormatError("the file is not text")
    # Files that were joined end to end have a byte order mark each.
    text = text.replace("\ufeff", "").rstrip(_DOS_END)
    if not text or text.isspace():
        raise FormatError("the file is empty", line=1)
    if content.zipped_bytes:
        check_unzipped_json(text, content.zipped_bytes)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _unzipped(content: bytes, limits: Limits) -> bytes:
    try:
        with gzip.open(io.BytesIO(content)) as file:
            return bytes(_read(file, limits))
    except (OSError, EOFError, zlib.error) as error:
        raise FormatError(f"the gzip data is damaged: {error}") from None


def _decoded(content: bytes, encoding: str | None) -> str:
    declared, content = _DECLARATION.match(content), content.removeprefix(codecs.BOM_UTF8)
    encoding = encoding or (declared[1].decode() if declared else _detected(content))
    if encoding is None:
        raise FormatError("the file is not text")
    try:
        return content.decode(encoding)
    except LookupError:
        fault = f"there is no encoding {encoding!r}"
    except ValueError:
        fault = f"the file is not {encoding}, or is damaged"
    raise FormatError(f"{fault}; give --encoding (encoding=)")


def _detected(content: bytes) -> str | None:
    if content.isascii() and b"\0" not in content:  # loading chardet takes longer than a solve
        return "ascii"
    import chardet

    text = content.translate(None, _CONTROL_CODES)
    return chardet.detect(text, include_encodings=_USUAL_ENCODINGS, max_bytes=len(text))["encoding"]
