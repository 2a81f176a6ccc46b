"""Writing files."""

import gzip
import io
import os
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any, cast, get_args

import attrs

from cluegrid._core.atomic import check_replaceable, replace_file, write_all
from cluegrid._core.cells import Pair
from cluegrid._core.checks import expect
from cluegrid._core.words import join_with_and
from cluegrid.errors import FormatError
from cluegrid.formats._codecs import CODECS, Format, mine, png
from cluegrid.formats._common.codec import PuzzleParts, Writer
from cluegrid.formats._limits import DEFAULT_LIMITS, Limits
from cluegrid.formats._reading import read_all
from cluegrid.formats._saves.save import Saveable, dumps
from cluegrid.formats._source import (
    Source,
    content_of,
    extension_of,
    known_encoding,
    name_of,
    text_of,
)
from cluegrid.minesweeper import View
from cluegrid.nonogram import Puzzle
from cluegrid.nonogram._internal import is_line_solvable
from cluegrid.topology import Hexagon, Rectangle, Topology

_MARK = re.compile(r'[^\W\d]+|\d+|[^\s,;"]')  # all that a text says, without its layout
_COLOR_LETTER = re.compile(r"(?m)^color ([a-z]) ")
_XML_DECLARATION = re.compile(r"\A(\s*)<\?xml [^>\n]*>")
_WRITERS = {codec.name: codec.writer for codec in CODECS if codec.writer}
_NAMES_BY_EXTENSION = {
    extension: codec.name
    for codec in CODECS
    for extension in (codec.name, *codec.other_extensions)
    if codec.writer
}


def write(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]],
    target: Source,
    /,
    *,
    format: Format | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> None:
    """Write one puzzle or several, in `format` or in the format of the target's extension.

    A failure leaves a file at that path as it was. If the format has no place for some credits,
    or for a goal that line logic would not find again, a `UserWarning` says so. Another says if
    the file is past the `limits`, so that reading it back will take higher ones.

    Args:
        puzzles: A puzzle, or several.
        target: A path or an open file. A path that ends in `.gz` is gzipped.
        format: By default, that of the target's extension.
        limits: The limits under which the file is to be read back.

    Raises:
        FormatError: The format is unknown, or cannot hold the puzzles.
        OSError: The file cannot be written.
    """
    puzzles = [puzzles] if isinstance(puzzles, Puzzle) else list(puzzles)
    for puzzle in puzzles:
        expect(puzzle, Puzzle, "each puzzle")
    file = name_of(target)
    name = _format_for(file, format)
    with _refusals_of(name, file):
        content = _composed(puzzles, _WRITERS[name])
    lost = _lost(puzzles, _WRITERS[name], file)
    if lost:
        warnings.warn(f"the {name} format has no place for the {join_with_and(lost)}", stacklevel=2)
    _write(content, target)
    _warn_past(limits, _needed(puzzles, content))


def check_format(
    target: Source,
    /,
    *,
    format: Format | None = None,
    count: int = 1,
    topology: Topology[Any] | None = None,
    is_colored: bool = False,
    has_givens: bool = False,
) -> None:
    """Refuse now, and not after long work, the puzzles that `write` has no place for.

    Args:
        target: The file, which is not touched.
        format: By default, that of the target's extension.
        count: How many puzzles there will be.
        topology: Their board, if it is known.
        is_colored: Whether they use any colour but black on white.
        has_givens: Whether they have given cells.

    Raises:
        FormatError: The format is unknown, or cannot hold such puzzles.
    """
    file = name_of(target)
    name = _format_for(file, format)
    with _refusals_of(name, file):
        _check_place(_WRITERS[name], count, topology, is_colored, has_givens)


def check_writable(path: str | os.PathLike[str], /) -> None:
    """Refuse now, and not after long work, a path that no file can be written to.

    Args:
        path: The file, which is not touched.

    Raises:
        OSError: The path is a folder, lies in no folder, is write-protected, or is another user's
            file with an ACL.
    """
    check_replaceable(path)


def check_rewrite(
    path: str | os.PathLike[str], /, *, to: Format | None = None, **reading: Any
) -> None:
    """Refuse to write a file's puzzles over it, if that would lose anything else that it holds.

    Each word, number and sign of its text must survive being read and written back. So comments,
    unknown keys and credits that the format lacks are refused, and an image always is. So is a
    file whose encoding can only be guessed, unless `encoding` names it.

    Args:
        path: The file, which is not touched.
        to: The format to write. By default, that of its extension.
        **reading: The options of `read_all`.

    Raises:
        FormatError: Something would be lost, the encoding is a guess, or the file is malformed.
        OSError: The file cannot be opened.
    """
    file = name_of(path)
    name = _format_for(file, to)
    puzzles = read_all(path, **reading)
    content = content_of(path, reading.get("limits", DEFAULT_LIMITS))
    stored = _encoded(content.raw)
    if name == "png" or stored.startswith(png.MAGIC):
        raise FormatError("the output would overwrite the input; write to another file", file=file)
    encoding = reading.get("encoding")
    if not encoding and known_encoding(stored) is None:
        raise FormatError(
            "the file's encoding is only a guess, so writing over it could garble its text; "
            "give --encoding (encoding=), or write to another file",
            file=file,
        )
    with _refusals_of(name, file):
        rewritten = str(_composed(puzzles, _WRITERS[name]))
    _check_nothing_lost(text_of(content, encoding), rewritten, file)


def _check_nothing_lost(original: str, rewritten: str, file: str | None) -> None:
    """Refuse the first line of `original` with a word, number or sign that `rewritten` lacks."""
    # The writer chooses the encoding and the letters of the colours anew, so those are no loss.
    original = _XML_DECLARATION.sub(r"\1", original)
    letters = set(_COLOR_LETTER.findall(original.casefold()))
    unmatched = Counter(_MARK.findall(rewritten.casefold()))
    for number, line in enumerate(original.split("\n"), start=1):
        marks = [mark for mark in _MARK.findall(line.casefold()) if not letters.issuperset(mark)]
        unmatched.subtract(marks)
        if any(unmatched[mark] < 0 for mark in marks):
            excerpt = line.strip()[:40]
            fault = f"writing over the input would lose {excerpt!r}; write to another file"
            raise FormatError(fault, file=file, line=number)


def write_view(view: View[Pair], target: Source, /, *, limits: Limits = DEFAULT_LIMITS) -> None:
    """Write a minesweeper position as `.mine`. A failure leaves a file at that path as it was.

    A `UserWarning` says if the file is past the `limits`.

    Args:
        view: The position.
        target: A path or an open file.
        limits: The limits under which the file is to be read back.

    Raises:
        FormatError: The board is no `Rectangle`, or shows a mine.
        OSError: The file cannot be written.
    """
    text = mine.compose(view)
    _write(text, target)
    needed = Limits(side=_side(view.topology), colors=0, puzzles=0, file_bytes=len(text))
    _warn_past(limits, needed)


def save(value: Saveable, target: Source, /) -> None:
    """Write what `dumps` returns. A failure leaves a file at that path as it was.

    Args:
        value: What to save.
        target: A path or an open file.

    Raises:
        FormatError: `dumps` refuses the value.
        OSError: The file cannot be written.
    """
    _write(dumps(value) + "\n", target)


def _format_for(file: str | None, format: Format | None) -> str:
    name = _NAMES_BY_EXTENSION.get(format or extension_of(file))
    if name is None:
        fault = f"there is no format {format!r}" if format else "the extension names no format"
        raise FormatError(f"{fault}; choose from {', '.join(get_args(Format))}", file=file)
    return name


@contextmanager
def _refusals_of(name: str, file: str | None) -> Iterator[None]:
    """Put the format and the file's name into an error."""
    try:
        yield
    except FormatError as error:
        raise FormatError(f"cannot write this as {name}: {error.reason}", file=file) from None


def _check_place(
    writer: Writer, count: int, board: Topology[Any] | None, is_colored: bool, has_givens: bool
) -> None:
    if count > 1 and writer.join is None:
        raise FormatError(f"it holds one puzzle, not {count}")
    if board is not None and not (writer.any_board or type(board) is Rectangle):
        raise FormatError(f"it holds only a Rectangle, not {board!r}")
    if is_colored and not writer.colors:
        raise FormatError("it holds no colours but black and white")
    if has_givens and not writer.givens:
        raise FormatError("it holds no given cells, unlike json and pattern")
    if writer.only_squares and isinstance(board, Rectangle) and board.width != board.height:
        raise FormatError("it holds only square puzzles")


def _composed(puzzles: Sequence[Puzzle[Any]], writer: Writer) -> str | bytes:
    if not puzzles:
        raise FormatError("there is no puzzle")
    pieces = []
    for parts in map(PuzzleParts, puzzles):
        is_colored = not parts.is_black_and_white
        has_givens = bool(parts.puzzle.givens)
        _check_place(writer, len(puzzles), parts.puzzle.topology, is_colored, has_givens)
        pieces.append(writer.compose(parts))
    return writer.join(pieces) if writer.join else pieces[0]


def _lost(puzzles: Sequence[Puzzle[Any]], writer: Writer, file: str | None) -> list[str]:
    """Return the names of what the puzzles hold and the format has no place for."""
    keys = dict.fromkeys(key for puzzle in puzzles for key in puzzle.metadata)
    title = puzzles[0].metadata.get("title", "")
    if writer.is_titled_by_name and title.casefold() == png.title_of(file).casefold():
        keys.pop("title", None)
    lost = []
    if writer.credits is not None:
        lost += [key for key in keys if key not in writer.credits]
        changed = (
            key
            for parts in map(PuzzleParts, puzzles)
            for key, text in parts.credits.items()
            if key in writer.credits and text != parts.puzzle.metadata[key]
        )
        lost += [f"control characters in the {key}" for key in dict.fromkeys(changed)]
    if not writer.goal and not all(is_line_solvable(each) for each in puzzles if each.goal):
        lost.append("goal")
    return lost


def _needed(puzzles: Sequence[Puzzle[Any]], content: str | bytes) -> Limits:
    """Return the lowest limits under which a file can be read."""
    return Limits(
        side=max(_side(puzzle.topology) for puzzle in puzzles),
        colors=max(len(puzzle.palette) - 1 for puzzle in puzzles),
        puzzles=len(puzzles),
        file_bytes=len(_encoded(content)),
    )


def _side(board: object) -> int:
    if isinstance(board, Rectangle):
        return max(board.width, board.height)
    if isinstance(board, Hexagon):
        return 2 * board.radius + 1
    return 0


def _warn_past(limits: Limits, needed: Limits) -> None:
    raised = [
        f"{name} from {getattr(limits, name):,} to {least:,}"
        for name, least in attrs.asdict(needed).items()
        if least > getattr(limits, name)
    ]
    if raised:
        warnings.warn(
            f"to read this file back, raise the limit of {join_with_and(raised)}", stacklevel=3
        )


def _encoded(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def _write(written: str | bytes, target: Source) -> None:
    content = _encoded(written)
    if isinstance(target, str | os.PathLike):
        is_zipped = os.fspath(target).lower().endswith(".gz")
        replace_file(target, gzip.compress(content, mtime=0) if is_zipped else content)
    elif isinstance(target, io.BufferedIOBase | io.RawIOBase) or "b" in getattr(target, "mode", ""):
        write_all(cast("IO[bytes]", target), content)
    elif isinstance(written, str):
        cast("IO[str]", target).write(written)
    else:
        raise TypeError("an image needs a path, or a file that is open in binary mode")


def write_file(content: str | bytes, path: str | os.PathLike[str], /) -> None:
    """Write bytes, or text as UTF-8, as safely as `write` does: for what `render` returns.

    A failure leaves a file at `path` as it was. A file that is replaced keeps its mode and, on
    Linux, its ACL and extended attributes. If it cannot keep its owner, or an attribute that gives
    no rights, a `UserWarning` says so.

    Args:
        content: What the file is to hold.
        path: The file.

    Raises:
        OSError: The file cannot be written, is write-protected, or cannot keep its access rights.
    """
    replace_file(path, content.encode() if isinstance(content, str) else content)
