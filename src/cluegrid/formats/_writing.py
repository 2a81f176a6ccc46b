"""The public functions that write files, and that check a file before it is written."""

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
from cluegrid._core.checks import expect, whole_number
from cluegrid._core.words import clean_text, join_with_and
from cluegrid.errors import FormatError
from cluegrid.formats._codecs import CODECS, Format, mine, png
from cluegrid.formats._common.codec import Writer
from cluegrid.formats._common.parts import PuzzleParts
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
from cluegrid.minesweeper import Minefield, View
from cluegrid.nonogram import Puzzle
from cluegrid.nonogram._internal import is_line_solvable
from cluegrid.topology import Hexagon, Rectangle, Topology

# A word, a number or a sign. The tokens are all that a text says, without its layout.
_TOKEN = re.compile(r'[^\W\d]+|\d+|[^\s,;"]')
_COLOR_LETTER = re.compile(r"(?m)^color ([a-z]) ")  # as `.non` declares a colour
_XML_DECLARATION = re.compile(r"\A(\s*)<\?xml [^>\n]*>")
_WRITERS = {codec.name: codec.writer for codec in CODECS if codec.writer}


def write(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]],
    target: Source,
    /,
    *,
    format: Format | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> None:
    """Write one nonogram or several to a file.

    If writing fails, an old file at that path stays as it was. A `UserWarning` names any credits
    that the format cannot hold, and says so if the format drops a goal that line logic would not
    find again.

    >>> import sys
    >>> puzzle = Puzzle.from_clues(rows=[[2], [1]], columns=[[1], [2]])
    >>> write(puzzle, sys.stdout, format="puzzlink")
    https://puzz.link/p?nonogram/2/2/1221

    Args:
        puzzles: One puzzle, or an iterable of puzzles.
        target: A path or an open file. A path that ends in `.gz` is gzipped. A PNG needs a path, or
            a file that is open in binary mode.
        format: The format to write. With None, the target's extension decides.
        limits: The limits under which the file will be read back. If the file exceeds them, it is
            still written, and a `UserWarning` says which limits to raise.

    Raises:
        FormatError: There is no puzzle, the format is unknown, or the format cannot hold the
            puzzles. The formats "text" and "png" hold a solution, so they also refuse a puzzle
            without a goal if no solution is found within 10 seconds.
        OSError: The file cannot be written.
        ModuleNotFoundError: The format is "png", and the `image` extra is not installed.
    """
    expect(limits, Limits, "limits")
    puzzles = [puzzles] if isinstance(puzzles, Puzzle) else list(puzzles)
    for puzzle in puzzles:
        expect(puzzle, Puzzle, "each puzzle")
    file = name_of(target)
    name = _format_for(file, format)
    writer = _WRITERS[name]
    with _naming_the_format(name, file):
        content = _compose(puzzles, writer)
    losses = _losses(puzzles, writer, file)
    if losses:
        message = f"the {name} format has no place for the {join_with_and(losses)}"
        warnings.warn(message, stacklevel=2)
    _write(content, target)
    _warn_of_limits(limits, _needed_limits(puzzles, content))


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
    """Check that a file's format can hold puzzles which are yet to be made.

    Call this before long work, to get at once the error that `write` would raise at the end.

    >>> check_format("cats.non", count=3)
    >>> check_format("cats.nin", count=3)
    Traceback (most recent call last):
    cluegrid.errors.FormatError: cats.nin: cannot write this as nin: it holds one puzzle, not 3

    Args:
        target: The path or the open file that will be written. It is not touched.
        format: The format to write. With None, the target's extension decides.
        count: How many puzzles there will be.
        topology: The board of the puzzles. With None, the board is not checked.
        is_colored: Whether the puzzles will use any colours but black on white.
        has_givens: Whether the puzzles will have given cells.

    Raises:
        FormatError: The format is unknown, or cannot hold such puzzles.
        ValueError: `count` is negative, or is not an integer.
    """
    count = whole_number(count, "count", error=ValueError)
    file = name_of(target)
    name = _format_for(file, format)
    with _naming_the_format(name, file):
        _check_can_hold(_WRITERS[name], count, topology, is_colored, has_givens)


def check_writable(path: str | os.PathLike[str], /) -> None:
    """Check that a file can be written at a path, without writing it.

    Call this before long work, so that a mistyped path does not lose the result.

    >>> check_writable("missing/cat.non")
    Traceback (most recent call last):
    FileNotFoundError: [Errno 2] there is no folder missing: 'missing/cat.non'

    Args:
        path: The path of the file, which need not exist yet.

    Raises:
        OSError: The path is a folder, its folder does not exist, the file or its folder is
            write-protected, or the file belongs to another user and has an ACL.
    """
    check_replaceable(path)


def check_rewrite(
    path: str | os.PathLike[str], /, *, to: Format | None = None, **reading: Any
) -> None:
    r"""Check that nothing is lost if a file's puzzles are read and then written over that file.

    Every word, number and sign in the file must survive. So a file is refused if it has comments,
    unknown keys, or credits that the format cannot hold. An image is always refused. So is a file
    whose encoding can only be guessed, unless `encoding` is among the options.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "dot.non")
    ...     _ = path.write_text("# my first\nrows\n1\ncolumns\n1\n")
    ...     try:
    ...         check_rewrite(path)
    ...     except FormatError as error:
    ...         print(error.reason)
    writing over the input would lose '# my first'; write to another file

    Args:
        path: The path of the file, which is read but not changed.
        to: The format to write. With None, the file's extension decides.
        **reading: Keyword arguments for `read_all`, which reads the file: `format`, `encoding`,
            `columns_first`, `size`, `limits` or `on_error`.

    Raises:
        FormatError: Something would be lost, the encoding is a guess, the file is malformed, or
            the format is unknown or cannot hold the puzzles.
        InvalidPuzzleError: A side in `size` is not a positive integer.
        OSError: The file cannot be opened.
        ModuleNotFoundError: The file is a PNG, and the `image` extra is not installed.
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
    with _naming_the_format(name, file):
        rewritten = str(_compose(puzzles, _WRITERS[name]))
    _check_nothing_lost(text_of(content, encoding), rewritten, file)


def _check_nothing_lost(original: str, rewritten: str, file: str | None) -> None:
    """Refuse the first line of `original` with a word, number or sign that `rewritten` lacks.

    Each must occur as often in `rewritten`, in any order and any case. Commas, semicolons, double
    quotes, an XML declaration and the letters that name colours in `.non` do not count.
    """
    # The writer chooses the encoding and the letters of the colours anew, so those are no loss.
    original = _XML_DECLARATION.sub(r"\1", original)
    color_letters = set(_COLOR_LETTER.findall(original.casefold()))
    unmatched = Counter(_TOKEN.findall(rewritten.casefold()))
    for number, line in enumerate(original.split("\n"), start=1):
        all_tokens = _TOKEN.findall(line.casefold())
        tokens = [token for token in all_tokens if not color_letters.issuperset(token)]
        unmatched.subtract(tokens)
        if any(unmatched[token] < 0 for token in tokens):
            excerpt = line.strip()[:40]
            fault = f"writing over the input would lose {excerpt!r}; write to another file"
            raise FormatError(fault, file=file, line=number)


def write_view(
    position: View[Pair] | Minefield[Pair], target: Source, /, *, limits: Limits = DEFAULT_LIMITS
) -> None:
    """Write what a minesweeper player sees to a file, in the `.mine` format.

    The file has the numbers, the flags and the total of mines, but not where the mines are. If
    writing fails, an old file at that path stays as it was.

    >>> import sys
    >>> game = Minefield.from_rows(["*.."]).reveal((0, 1))
    >>> write_view(game, sys.stdout)
    3x1x1
    H1H

    Args:
        position: A view, or a game. Of a game, only the view is written.
        target: A path or an open file. A path that ends in `.gz` is gzipped.
        limits: The limits under which the file will be read back. If the file exceeds them, it is
            still written, and a `UserWarning` says which limits to raise.

    Raises:
        FormatError: The board is not a `Rectangle`, or the view shows a number above 8, or shows a
            mine, as the view of a lost game does.
        OSError: The file cannot be written.
    """
    expect(position, (View, Minefield), "position")
    expect(limits, Limits, "limits")
    view = position.view if isinstance(position, Minefield) else position
    text = mine.compose(view)
    _write(text, target)
    needed = Limits(side=_longest_side(view.topology), colors=0, puzzles=0, file_bytes=len(text))
    _warn_of_limits(limits, needed)


def save(value: Saveable, target: Source, /) -> None:
    """Save a puzzle, a game or a history to a file, as JSON that `load` reads back.

    If writing fails, an old file at that path stays as it was. The save of a game holds the mines
    or a solution, so do not send it to a player.

    >>> import pathlib, tempfile
    >>> from cluegrid import formats
    >>> game = Minefield.from_rows(["*.."]).reveal((0, 1))
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "game.json")
    ...     save(game, path)
    ...     formats.load(path, Minefield) == game
    True

    Args:
        value: A `Puzzle`, `Minefield`, `Nonogram`, `Worksheet` or `Replay`, or a `History` of such
            values. A history is saved with the snapshots that were undone.
        target: A path or an open file. A path that ends in `.gz` is gzipped.

    Raises:
        FormatError: A history has a snapshot on a topology of your own, and another snapshot on a
            different board or of the other game.
        OSError: The file cannot be written.
    """
    _write(dumps(value) + "\n", target)


def _format_for(file: str | None, format: Format | None) -> str:
    """Return the name of the format to write: `format`, or else that of the file's extension.

    Raise `FormatError` if no such format can be written.
    """
    wanted = format or extension_of(file)
    for codec in CODECS:
        if codec.writer and codec.is_called(wanted):
            return codec.name
    fault = f"there is no format {format!r}" if format else "the extension names no format"
    raise FormatError(f"{fault}; choose from {', '.join(get_args(Format))}", file=file)


@contextmanager
def _naming_the_format(name: str, file: str | None) -> Iterator[None]:
    """Add the names of the format and of the file to any `FormatError`."""
    try:
        yield
    except FormatError as error:
        raise FormatError(f"cannot write this as {name}: {error.reason}", file=file) from None


def _check_can_hold(
    writer: Writer, count: int, board: Topology[Any] | None, is_colored: bool, has_givens: bool
) -> None:
    """Raise `FormatError` if a format cannot hold `count` puzzles with these properties.

    A `board` of None is not checked.
    """
    if count > 1 and writer.join is None:
        raise FormatError(f"it holds one puzzle, not {count}")
    if board is not None and type(board) is not Rectangle and not writer.holds_any_board:
        raise FormatError(f"it holds only a Rectangle, not {board!r}")
    if is_colored and not writer.holds_colors:
        raise FormatError("it holds no colours but black and white")
    if has_givens and not writer.holds_givens:
        raise FormatError("it holds no given cells, unlike json and pattern")
    if writer.holds_only_squares and isinstance(board, Rectangle) and board.width != board.height:
        raise FormatError("it holds only square puzzles")


def _compose(puzzles: Sequence[Puzzle[Any]], writer: Writer) -> str | bytes:
    """Return the whole content of a file of these puzzles.

    Raise `FormatError` if there is no puzzle, or if the format cannot hold them.
    """
    if not puzzles:
        raise FormatError("there is no puzzle")
    pieces = []
    for puzzle in puzzles:
        parts = PuzzleParts(puzzle)
        is_colored = not parts.is_black_and_white
        has_givens = bool(puzzle.givens)
        _check_can_hold(writer, len(puzzles), puzzle.topology, is_colored, has_givens)
        pieces.append(writer.compose(parts))
    return writer.join(pieces) if writer.join else pieces[0]


def _losses(puzzles: Sequence[Puzzle[Any]], writer: Writer, file: str | None) -> list[str]:
    """Return the names of the credits, and of anything else, that the format would drop.

    `file` is the target's name, which keeps the title of a PNG if the two match.
    """
    losses = []
    if writer.credits is not None:
        keys = dict.fromkeys(key for puzzle in puzzles for key in puzzle.metadata)
        title = puzzles[0].metadata.get("title", "")
        if writer.is_titled_by_name and title.casefold() == png.title_of(file).casefold():
            keys.pop("title", None)
        losses += [key for key in keys if key not in writer.credits]
        for key in _keys_with_control_characters(puzzles):
            if key in writer.credits:
                losses.append(f"control characters in the {key}")
    if not writer.holds_goal:
        # A goal that line logic finds again is no loss.
        with_goals = [puzzle for puzzle in puzzles if puzzle.goal is not None]
        if not all(is_line_solvable(puzzle) for puzzle in with_goals):
            losses.append("goal")
    return losses


def _keys_with_control_characters(puzzles: Sequence[Puzzle[Any]]) -> list[str]:
    """Return each key of the metadata whose text a writer would have to change."""
    keys = []
    for puzzle in puzzles:
        for key, text in puzzle.metadata.items():
            if clean_text(text) != text:
                keys.append(key)
    return list(dict.fromkeys(keys))


def _needed_limits(puzzles: Sequence[Puzzle[Any]], content: str | bytes) -> Limits:
    """Return the lowest limits under which a file can be read."""
    return Limits(
        side=max(_longest_side(puzzle.topology) for puzzle in puzzles),
        colors=max(len(puzzle.palette) - 1 for puzzle in puzzles),
        puzzles=len(puzzles),
        file_bytes=len(_encoded(content)),
    )


def _longest_side(board: object) -> int:
    """Return the most cells across a `Rectangle` or a `Hexagon`, or 0 for any other board."""
    if isinstance(board, Rectangle):
        return max(board.width, board.height)
    if isinstance(board, Hexagon):
        return 2 * board.radius + 1
    return 0


def _warn_of_limits(limits: Limits, needed: Limits) -> None:
    """Warn the caller of `write` or `write_view` of each limit that is lower than is needed."""
    too_low = []
    for name, least in attrs.asdict(needed).items():
        limit = getattr(limits, name)
        if limit < least:
            too_low.append(f"{name} from {limit:,} to {least:,}")
    if too_low:
        warnings.warn(
            f"to read this file back, raise the limit of {join_with_and(too_low)}", stacklevel=3
        )


def _encoded(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def _write(content: str | bytes, target: Source) -> None:
    """Write to an open file, or replace the file at a path, gzipped if the path ends in `.gz`.

    Bytes are refused with `TypeError` if the file is open in text mode.
    """
    if isinstance(target, str | os.PathLike):
        stored = _encoded(content)
        if os.fspath(target).lower().endswith(".gz"):
            stored = gzip.compress(stored, mtime=0)  # with no date, equal content gives equal bytes
        replace_file(target, stored)
    elif _is_binary(target):
        write_all(cast("IO[bytes]", target), _encoded(content))
    elif isinstance(content, str):
        cast("IO[str]", target).write(content)
    else:
        raise TypeError("an image needs a path, or a file that is open in binary mode")


def _is_binary(file: object) -> bool:
    return isinstance(file, io.BufferedIOBase | io.RawIOBase) or "b" in getattr(file, "mode", "")


def write_file(content: str | bytes, path: str | os.PathLike[str], /) -> None:
    """Write any text or bytes to a file safely, such as a drawing that `render` returned.

    If writing fails, an old file at that path stays as it was. A file that is replaced keeps its
    mode and, on Linux, its ACL and its extended attributes. If the file cannot keep its owner, or
    an attribute that gives no rights, a `UserWarning` says so.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "empty.svg")
    ...     write_file("<svg/>", path)
    ...     path.read_text()
    '<svg/>'

    Args:
        content: The whole content of the file. Text is written as UTF-8.
        path: The path of the file.

    Raises:
        OSError: The file cannot be written, is write-protected, or cannot keep its access rights.
        UnicodeEncodeError: The text has a lone surrogate, which UTF-8 cannot hold.
    """
    replace_file(path, content.encode() if isinstance(content, str) else content)
