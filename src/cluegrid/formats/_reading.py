"""Reading files."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, Literal

from cluegrid._core.cells import Pair
from cluegrid.errors import FormatError, IllegalMoveError, InvalidPuzzleError, UnknownCellError
from cluegrid.formats import _replays
from cluegrid.formats._codecs import Format, mine, png, reader_for
from cluegrid.formats._common.codec import Piece, Reader
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._limits import DEFAULT_LIMITS, Limits, check_limit
from cluegrid.formats._saves.record import Options
from cluegrid.formats._saves.save import S, loaded
from cluegrid.formats._source import Source, content_of, extension_of, name_of, text_of
from cluegrid.minesweeper import Replay, View
from cluegrid.nonogram import Puzzle
from cluegrid.topology import Topology


def read(
    source: Source,
    /,
    *,
    format: Format | None = None,
    encoding: str | None = None,
    columns_first: bool | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Puzzle[Pair]:
    """Read the one puzzle in a file, given as a path or open, with the options of `read_all`.

    Raises:
        FormatError: The file is malformed, past the `limits`, or holds several puzzles.
        OSError: The file cannot be opened.
    """
    first, *others = read_all(
        source, format=format, encoding=encoding, columns_first=columns_first, limits=limits
    )
    if others:
        raise FormatError(
            f"the file holds {len(others) + 1} puzzles; use read_all", file=name_of(source)
        )
    return first


def read_all(
    source: Source,
    /,
    *,
    format: Format | None = None,
    encoding: str | None = None,
    columns_first: bool | None = None,
    limits: Limits = DEFAULT_LIMITS,
    on_error: Callable[[int, FormatError], object] | None = None,
) -> list[Puzzle[Pair]]:
    """Read every puzzle in a file, given as a path or open.

    Args:
        source: The file.
        format: By default, the one that its signature, its extension or else its shape shows.
        encoding: By default, the one that it declares or seems to have.
        columns_first: Whether the first clues are the columns, where a file does not say.
        limits: The most that it may hold.
        on_error: Is called for each malformed puzzle, with its place in the file, from 0, and its
            error. That puzzle is then left out, and the others are read.

    Raises:
        FormatError: The file is malformed, past the `limits`, or holds no puzzle; or it needs
            `columns_first`.
        OSError: The file cannot be opened.
    """
    with _faults_in(source):
        content = content_of(source, limits)
        is_image = isinstance(content.raw, bytes) and content.raw.startswith(png.MAGIC)
        if isinstance(content.raw, bytes) and (format == "png" if format else is_image):
            return [png.parse(content.raw, name_of(source), limits)]
        text = text_of(content, encoding)
        reader = reader_for(text, format, name_of(source))
        pieces = list(islice(reader.split(text, limits), limits.puzzles + 1))
        check_limit(len(pieces), limits.puzzles, "puzzles")
        if not pieces:
            raise FormatError("the file holds no puzzle", line=1)
    puzzles = []
    for place, piece in enumerate(pieces):
        try:
            with _faults_in(source):
                puzzles.append(_puzzle(reader, piece, limits, columns_first))
        except FormatError as error:
            if on_error is None:
                raise
            on_error(place, error)
    return puzzles


def read_view(
    source: Source,
    /,
    *,
    encoding: str | None = None,
    limits: Limits = DEFAULT_LIMITS,
    mines: int | None = None,
) -> View[Pair]:
    """Read a minesweeper position, as `.mine` or as people paste one, from a path or an open file.

    Unless the file says so, it needs `mines`: how many the whole board holds.

    Raises:
        FormatError: The file is malformed or past the `limits`, or `mines` is missing or
            disagrees with the header.
        InvalidPuzzleError: `mines` is negative.
        OSError: The file cannot be opened.
    """
    with _faults_in(source):
        return mine.parse(text_of(content_of(source, limits), encoding), mines, limits)


def read_replay(
    source: Source,
    /,
    *,
    format: Literal["avf", "evf", "rmv", "mvf", "mbf"] | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Replay[Pair]:
    """Read a game of minesweeper, or a board as a game with no moves, from a path or an open file.

    It takes a recording, an MBF board, a game ID or link of Simon Tatham's Mines, a layout in text,
    and the save of a replay. Recordings need the `replays` extra. A child process parses them.

    Args:
        source: The file.
        format: That of a binary file. By default, its extension.
        limits: The most that it may hold.

    Returns:
        The game. That of a recording ends as the recording did.

    Raises:
        FormatError: The file is malformed, or past the `limits`; or a recording's mode or question
            marks keep its clicks from showing how it ended.
        OSError: The file cannot be opened. It is a `TimeoutError` if the child process takes too
            long, and a `ChildProcessError` if that cannot start, fails or is killed.
    """
    with _faults_in(source):
        if format is not None and format not in _replays.BINARY_FORMATS:
            raise FormatError(f"there is no format of replays {format!r}")
        content = _replays.content_in(source, limits)
        try:
            return _replays.parse(content, format or extension_of(name_of(source)), limits)
        except (InvalidPuzzleError, IllegalMoveError, UnknownCellError) as error:
            raise FormatError(str(error)) from None


def load(
    source: Source,
    kind: type[S],
    /,
    *,
    limits: Limits | None = None,
    topology: Topology[Any] | None = None,
) -> S:
    """Do what `loads` does, from a file given as a path or open.

    Without `limits` only the file's size is bounded, so that a board of any size comes back.

    Raises:
        FormatError: `loads` refuses the text, or the file is past the `limits`.
        OSError: The file cannot be opened.
    """
    bounds = limits or DEFAULT_LIMITS
    with _faults_in(source):
        check_limit(1, bounds.puzzles, "puzzles")
        return loaded(text_of(content_of(source, bounds)), kind, Options(topology, limits))


@contextmanager
def _faults_in(source: Source) -> Iterator[None]:
    """Put the file's name into an error."""
    try:
        yield
    except FormatError as error:
        raise type(error)(error.reason, file=name_of(source), line=error.line) from None


def _puzzle(
    reader: Reader[Piece], piece: Piece | FormatError, limits: Limits, columns_first: bool | None
) -> Puzzle[Pair]:
    if isinstance(piece, FormatError):
        raise piece
    found = reader.parse(piece, limits)
    if not isinstance(found, Draft):
        return found
    puzzle = ((columns_first and found.if_columns_first) or found).puzzle(limits)
    if found.needs_an_order and columns_first is None:
        raise FormatError(
            "the file does not say whether its rows or its columns come first; "
            "give --rows-first or --columns-first (columns_first=False or True)",
            line=found.rows[0].line,
        )
    return puzzle
