"""Reading files."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, Literal

from cluegrid._core.cells import Pair
from cluegrid._core.checks import whole_number
from cluegrid.errors import FormatError, IllegalMoveError, InvalidPuzzleError, UnknownCellError
from cluegrid.formats import _replays
from cluegrid.formats._codecs import Format, mine, png, reader_for
from cluegrid.formats._common.codec import UNKNOWN_FORMAT, Piece, Reader
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._common.readings import Size, choose, wrong_size
from cluegrid.formats._limits import DEFAULT_LIMITS, Limits, check_limit
from cluegrid.formats._saves.record import Options
from cluegrid.formats._saves.save import S, loaded
from cluegrid.formats._source import Source, content_of, extension_of, name_of, text_of
from cluegrid.minesweeper import Replay, View
from cluegrid.nonogram import Puzzle
from cluegrid.topology import Rectangle, Topology


def read(
    source: Source,
    /,
    *,
    format: Format | None = None,
    encoding: str | None = None,
    columns_first: bool | None = None,
    size: tuple[int, int] | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Puzzle[Pair]:
    r"""Read the one nonogram in a file.

    >>> import io
    >>> read(io.StringIO("##.\n.#."))
    <Puzzle on Rectangle(width=3, height=2)>

    Args:
        source: A path, or a file that is open in text or binary mode.
        format: The file's format. By default its signature, its extension or its shape decides.
        encoding: The text's encoding. By default, the one that the file declares or seems to have.
        columns_first: Whether the first block of bare clue lines is the columns.
        size: The width and the height, for a file that could be read at several sizes. A puzzle
            of any other size is refused.
        limits: The most that the file may hold.

    Returns:
        The puzzle, with its goal and its credits if the file has them.

    Raises:
        FormatError: The file is malformed, is past the `limits`, holds several puzzles, or can be
            read in several ways. In that last case the message names the option to pass.
        OSError: The file cannot be opened.
    """
    first, *others = read_all(
        source,
        format=format,
        encoding=encoding,
        columns_first=columns_first,
        size=size,
        limits=limits,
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
    size: tuple[int, int] | None = None,
    limits: Limits = DEFAULT_LIMITS,
    on_error: Callable[[int, FormatError], object] | None = None,
) -> list[Puzzle[Pair]]:
    """Read every nonogram in a file.

    A PNG is read with one pixel to a cell. If it is enlarged pixel art, a smooth drawing or a
    photo, a `UserWarning` gives the size that it got.

    Args:
        source: A path, or a file that is open in text or binary mode.
        format: The file's format. By default its signature, its extension or its shape decides.
        encoding: The text's encoding. By default, the one that the file declares or seems to have.
        columns_first: Whether the first block of bare clue lines is the columns.
        size: The width and the height, for a file that could be read at several sizes. A puzzle
            of any other size is refused.
        limits: The most that the file may hold.
        on_error: A function to call for each malformed puzzle, with its place in the file, from 0,
            and its error. That puzzle is then left out, and the others are read.

    Returns:
        The puzzles, in the order of the file.

    Raises:
        FormatError: The file is malformed, is past the `limits`, holds no puzzle, or can be read
            in several ways. In that last case the message names the option to pass.
        OSError: The file cannot be opened.
    """
    given_size = _as_size(size)
    with _faults_in(source):
        content = content_of(source, limits)
        is_image = isinstance(content.raw, bytes) and content.raw.startswith(png.MAGIC)
        if isinstance(content.raw, bytes) and (format == "png" if format else is_image):
            puzzle = png.parse(content.raw, name_of(source), limits)
            _check_size(puzzle.topology, given_size)
            return [puzzle]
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
                puzzles.append(_puzzle(reader, piece, limits, columns_first, given_size))
        except FormatError as error:
            is_no_puzzle = len(pieces) == 1 and error.reason.startswith(UNKNOWN_FORMAT)
            if on_error is None or is_no_puzzle:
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
    size: tuple[int, int] | None = None,
) -> View[Pair]:
    r"""Read a minesweeper position: a `.mine` file, or a table as people paste one.

    >>> import io
    >>> print(read_view(io.StringIO("1 ? ?\n1 ? ?"), mines=2))
    1..
    1..

    Args:
        source: A path, or a file that is open in text or binary mode.
        encoding: The text's encoding. By default, the one that the file seems to have.
        limits: The most that the file may hold.
        mines: How many mines the whole board holds. It is needed unless the file says so.
        size: The width and the height, for a file that could be read at several sizes. A position
            of any other size is refused.

    Returns:
        What the player sees.

    Raises:
        FormatError: The file is malformed, is past the `limits`, or can be read in several ways;
            or `mines` is missing, or disagrees with the file.
        InvalidPuzzleError: `mines` is negative.
        OSError: The file cannot be opened.
    """
    given_size = _as_size(size)
    given_mines = None if mines is None else whole_number(mines, "mines")
    with _faults_in(source):
        text = text_of(content_of(source, limits), encoding)
        return mine.parse(text, given_mines, given_size, limits)


def read_replay(
    source: Source,
    /,
    *,
    format: Literal["avf", "evf", "rmv", "mvf", "mbf"] | None = None,
    size: tuple[int, int] | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Replay[Pair]:
    """Read a game of minesweeper, or a board as a game with no moves.

    The file may be a recording, an MBF board, a game ID or link of Simon Tatham's Mines, a layout
    in text, or the save of a replay. Recordings need the `replays` extra. A child process parses
    them.

    Args:
        source: A path, or an open file. A binary format needs binary mode.
        format: The format of a binary file. By default, its extension.
        size: The width and the height, for a layout that could be read at several sizes. A board
            of any other size is refused.
        limits: The most that the file may hold.

    Returns:
        The game. The replay of a recording ends as the recording did.

    Raises:
        FormatError: The file is malformed, is past the `limits`, or can be read in several ways;
            or a recording's mode or question marks keep its clicks from showing how it ended.
        OSError: The file cannot be opened. It is a `TimeoutError` if the child process takes too
            long, and a `ChildProcessError` if that cannot start, fails or is killed.
    """
    given_size = _as_size(size)
    with _faults_in(source):
        if format is not None and format not in _replays.BINARY_FORMATS:
            raise FormatError(f"there is no format of replays {format!r}")
        content = _replays.content_in(source, limits)
        name = format or extension_of(name_of(source))
        try:
            replay = _replays.parse(content, name, given_size, limits)
        except (InvalidPuzzleError, IllegalMoveError, UnknownCellError) as error:
            raise FormatError(str(error)) from None
        _check_size(replay.start.topology, given_size)
        return replay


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
    reader: Reader[Piece],
    piece: Piece | FormatError,
    limits: Limits,
    columns_first: bool | None,
    size: Size | None,
) -> Puzzle[Pair]:
    if isinstance(piece, FormatError):
        raise piece
    parsed = reader.parse(piece, limits)
    if not isinstance(parsed, Draft | Puzzle):
        parsed = choose(parsed, size=size, columns_first=columns_first)
    puzzle = parsed.puzzle(limits) if isinstance(parsed, Draft) else parsed
    _check_size(puzzle.topology, size)
    return puzzle


def _as_size(size: tuple[int, int] | None) -> Size | None:
    if size is None:
        return None
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise TypeError(f"size must be a width and a height, such as (5, 4), not {size!r}")
    width = whole_number(size[0], "the width in size", least=1)
    height = whole_number(size[1], "the height in size", least=1)
    return Size(width, height)


def _check_size(board: Topology[Any], size: Size | None) -> None:
    """Refuse a board that is not of the size that the caller gave."""
    if size is None:
        return
    found = Size(board.width, board.height) if isinstance(board, Rectangle) else board
    if found != size:
        raise FormatError(wrong_size(found, size))
