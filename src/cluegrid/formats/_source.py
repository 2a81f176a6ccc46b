"""From a path or an open file to its text, however it was saved."""

import codecs
import gzip
import io
import os
import re
import zlib
from typing import IO, Any, NamedTuple, TypeAlias

from cluegrid._core.checks import expect
from cluegrid.errors import FormatError
from cluegrid.formats._limits import Limits, check_limit, check_unzipped_json

Source: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]

_PART_BYTES = 2**16
_DOS_END = "\x1a"
_CONTROL_CODES = b"\x1a\x1b"  # one Ctrl-Z or ESC makes a short file look binary
_GZIP_MAGIC = b"\x1f\x8b\x08"
_WESTERN = "cp1252"
# The XML parser would heed this too, but knows no encoding of Japanese, Chinese or Korean.
_DECLARATION = re.compile(
    rb"""\s*+<\?xml[^>]{0,60}encoding *= *["'](?!utf-16)([\w.:-]{1,40})""", re.I
)


def name_of(source: Source) -> str | None:
    """Return the path of a file as text, or None if an open file has no name."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) else None


def extension_of(file: str | None) -> str:
    """Return a file's extension in lower case, without its dot and without a final `.gz`."""
    name = (file or "").lower().removesuffix(".gz")
    _, extension = os.path.splitext(name)  # noqa: PTH122
    return extension.removeprefix(".")


class Content(NamedTuple):
    """What a file holds, once it is unzipped."""

    raw: str | bytes
    zipped_bytes: int  # 0 unless it was zipped


def content_of(source: Source, limits: Limits) -> Content:
    """Return what a file holds, unzipped if it is gzipped. Refuse more bytes than the limit."""
    return unzipped(stored_in(source, limits), limits)


def stored_in(source: Source, limits: Limits) -> str | bytes:
    """Return a file as it is stored, which may be zipped. Reading stops soon after the limit."""
    expect(limits, Limits, "limits")
    if isinstance(source, str | os.PathLike):
        # A `Path` or a buffer would make this slower.
        with open(source, "rb", buffering=0) as file:  # noqa: PTH123
            return bytes(_read(file, limits))
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not a {type(source).__name__}")
    try:
        stored: str | bytes = _read(source, limits)
    except UnicodeDecodeError as error:
        raise FormatError(f"the file is not {error.encoding}; open it in binary mode") from None
    return stored


def unzipped(stored: str | bytes, limits: Limits) -> Content:
    """Return a file's content, unzipped if it is gzipped. Refuse damage, or too many bytes."""
    if isinstance(stored, bytes) and stored.startswith(_GZIP_MAGIC):
        content = Content(_decompressed(stored, limits), zipped_bytes=len(stored))
    else:
        content = Content(stored, zipped_bytes=0)
    check_limit(len(content.raw), limits.file_bytes, "bytes")
    return content


def _decompressed(stored: bytes, limits: Limits) -> bytes:
    try:
        with gzip.open(io.BytesIO(stored)) as file:
            return bytes(_read(file, limits))
    except (OSError, EOFError, zlib.error) as error:
        raise FormatError(f"the gzip data is damaged: {error}") from None


def _read(file: IO[Any] | gzip.GzipFile, limits: Limits) -> Any:
    """Return a file's content, but stop reading soon after `limits.file_bytes`.

    It is read in parts, because asking for all at once sets that much memory aside.
    """
    # A buffered file gives a short part only at its end, and to ask again would make a terminal
    # wait for a second Ctrl-D. Any other stream may give short parts at any time.
    is_buffered = isinstance(file, io.BufferedIOBase | io.TextIOBase)
    parts: list[Any] = []
    size = 0
    while size <= limits.file_bytes:
        part = file.read(_PART_BYTES)
        parts.append(part)
        size += len(part)
        if not part or (is_buffered and len(part) < _PART_BYTES):
            break
    if isinstance(parts[0], str):
        return "".join(parts)
    return b"".join(parts)


def text_of(content: Content, encoding: str | None = None) -> str:
    """Return a file's text, with every line end as a line feed, and no byte order marks.

    Bytes are decoded as `encoding`, or with None as the file declares or suggests. A file that is
    empty, is not text or cannot be decoded is refused.
    """
    text = content.raw if isinstance(content.raw, str) else _decoded(content.raw, encoding)
    if "\0" in text:
        raise FormatError("the file is not text")
    # Files that were joined end to end have a byte order mark each.
    text = text.replace("\ufeff", "").rstrip(_DOS_END)
    if not text or text.isspace():
        raise FormatError("the file is empty", line=1)
    if content.zipped_bytes:
        check_unzipped_json(text, content.zipped_bytes)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text


def _decoded(content: bytes, encoding: str | None) -> str:
    encoding = encoding or known_encoding(content) or _guessed_encoding(content)
    if encoding is None:
        raise FormatError("the file is not text")
    try:
        return content.removeprefix(codecs.BOM_UTF8).decode(encoding)
    except LookupError:
        fault = f"there is no encoding {encoding!r}"
    except ValueError:
        fault = f"the file is not {encoding}, or is damaged"
    raise FormatError(f"{fault}; give --encoding (encoding=)")


def known_encoding(content: bytes) -> str | None:
    """Return the encoding that a file states by a byte order mark or an XML declaration.

    Failing that, return "UTF-8" if the file is valid UTF-8 with no zero byte, and otherwise None.
    """
    # UTF-32 comes first, because one of its marks begins with one of UTF-16.
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "UTF-32"
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "UTF-16"
    declaration = _DECLARATION.match(content)
    if declaration:
        return declaration[1].decode()
    # UTF-16 without a mark can be valid UTF-8 too, but has zero bytes.
    if b"\0" in content:
        return None
    try:
        content.decode("UTF-8")
    except UnicodeDecodeError:
        return None
    return "UTF-8"


def _guessed_encoding(content: bytes) -> str | None:
    import chardet  # loading it takes longer than a solve

    sample = content.removeprefix(codecs.BOM_UTF8)
    if b"\0" not in sample:  # in UTF-16, taking bytes out would split its characters
        # Lines of clues would drown out a short title.
        lines = sample.translate(None, _CONTROL_CODES).splitlines()
        sample = b"\n".join(line for line in lines if not line.isascii())
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
        compat_names=False,
        max_bytes=len(sample),
    )
    # One accented letter suits many encodings, so the commonest wins unless it is far behind.
    best = guesses[0]
    close = [each["encoding"] for each in guesses if each["confidence"] >= best["confidence"] / 2]
    return _WESTERN if _WESTERN in close else best["encoding"]
