"""The public functions that read files."""

from collections.abc import Callable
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
from cluegrid.formats._saves.record import LoadOptions
from cluegrid.formats._saves.save import S, parse_save
from cluegrid.formats._source import Source, content_of, extension_of, name_of, text_of
from cluegrid.minesweeper import Replay, View
from cluegrid.nonogram import Puzzle
from cluegrid.topology import Rectangle, Topology
from cluegrid.topology._internal import board_of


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
    r"""Read the nonogram in a file that holds exactly one.

    The file may be in any `Format`, or be clues or a picture as people paste them. For a file of
    several puzzles, use `read_all`.

    >>> import io
    >>> read(io.StringIO("##.\n.#."))
    <Puzzle on Rectangle(width=3, height=2)>

    Args:
        source: A path, or a file that is open in text or binary mode. It may be gzipped.
        format: The file's format. With None, a signature in the text decides, or else the file's
            extension, or else the shape of the text.
        encoding: The text's encoding. With None, it is the encoding that the file declares, or else
            it is guessed.
        columns_first: Whether the first block of clues is the columns, in a file that does not say.
            With None, such a file is refused, unless its format has a convention.
        size: The width and the height, for a file that could be read at several sizes. A puzzle
            of any other size is refused. With None, any size is accepted.
        limits: The most that the file may hold.

    Returns:
        The puzzle, with its goal and its credits if the file has them.

    Raises:
        FormatError: The file is malformed, exceeds the `limits`, holds several puzzles or none, or
            can be read in several ways; in that last case, the message names the option to pass.
            Or `format` or `encoding` is unknown, or the puzzle is not of the given `size`.
        InvalidPuzzleError: A side in `size` is not a positive integer.
        OSError: The file cannot be opened.
        ModuleNotFoundError: The file is a PNG, and the `image` extra is not installed.
    """
    puzzles = read_all(
        source,
        format=format,
        encoding=encoding,
        columns_first=columns_first,
        size=size,
        limits=limits,
    )
    if len(puzzles) > 1:
        raise FormatError(
            f"the file holds {len(puzzles)} puzzles; use read_all", file=name_of(source)
        )
    return puzzles[0]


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
    r"""Read every nonogram in a file.

    A PNG is read with one pixel to a cell. If the image is enlarged pixel art, a smooth drawing or
    a photo, it is reduced, and a `UserWarning` gives the size of the puzzle. But a large image in
    few colours, which may be a puzzle's own cells, is refused instead: use `image.read` for that.

    >>> import io
    >>> game_ids = io.StringIO("2x1:1/1/2\n1x1:1/1")
    >>> read_all(game_ids)
    [<Puzzle on Rectangle(width=2, height=1)>, <Puzzle on Rectangle(width=1, height=1)>]

    Args:
        source: A path, or a file that is open in text or binary mode. It may be gzipped.
        format: The file's format. With None, a signature in the text decides, or else the file's
            extension, or else the shape of the text.
        encoding: The text's encoding. With None, it is the encoding that the file declares, or else
            it is guessed.
        columns_first: Whether the first block of clues is the columns, in a file that does not say.
            With None, such a file is refused, unless its format has a convention.
        size: The width and the height, for a file that could be read at several sizes. A puzzle
            of any other size is refused. With None, any size is accepted.
        limits: The most that the file may hold.
        on_error: A function to call for each malformed puzzle, with the puzzle's index in the file,
            from 0, and its error. That puzzle is then left out, and the others are read. With None,
            the first error is raised.

    Returns:
        The puzzles, in the order of the file.

    Raises:
        FormatError: The file is malformed, exceeds the `limits`, holds no puzzle, or can be read
            in several ways; in that last case, the message names the option to pass. Or `format`
            or `encoding` is unknown, or a puzzle is not of the given `size`.
        InvalidPuzzleError: A side in `size` is not a positive integer.
        OSError: The file cannot be opened.
        ModuleNotFoundError: The file is a PNG, and the `image` extra is not installed.
    """
    given_size = _as_size(size)
    try:
        content = content_of(source, limits)
        if isinstance(content.raw, bytes) and _is_png(content.raw, format):
            puzzle = png.parse(content.raw, name_of(source), limits)
            _check_size(puzzle.topology, given_size)
            return [puzzle]
        text = text_of(content, encoding)
        reader = reader_for(text, format, name_of(source))
        pieces = list(islice(reader.split(text, limits), limits.puzzles + 1))
        check_limit(len(pieces), limits.puzzles, "puzzles")
        if not pieces:
            raise FormatError("the file holds no puzzle", line=1)
    except FormatError as error:
        raise _naming_the_file(error, source) from None
    puzzles = []
    for index, piece in enumerate(pieces):
        try:
            puzzles.append(_parse_piece(reader, piece, limits, columns_first, given_size))
        except FormatError as error:
            # A file in no known format is a fault of the whole file, and not a malformed puzzle.
            is_unknown_format = len(pieces) == 1 and error.reason.startswith(UNKNOWN_FORMAT)
            if on_error is None or is_unknown_format:
                raise _naming_the_file(error, source) from None
            on_error(index, _naming_the_file(error, source))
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
        source: A path, or a file that is open in text or binary mode. It may be gzipped.
        encoding: The text's encoding. With None, it is the encoding that the file declares, or else
            it is guessed.
        limits: The most that the file may hold.
        mines: How many mines the whole board holds. With None, the file must state the number.
        size: The width and the height, for a file that could be read at several sizes. A position
            of any other size is refused. With None, any size is accepted.

    Returns:
        The view of the position, which holds only what the player sees.

    Raises:
        FormatError: The file is malformed, exceeds the `limits`, or can be read in several ways.
            Or `encoding` is unknown, the position is not of the given `size`, or the number of
            mines is missing, disagrees with the file or does not fit the board.
        InvalidPuzzleError: `mines` is negative or is not an integer, or a side in `size` is not a
            positive integer.
        OSError: The file cannot be opened.
    """
    given_size = _as_size(size)
    given_mines = None if mines is None else whole_number(mines, "mines")
    try:
        text = text_of(content_of(source, limits), encoding)
        return mine.parse(text, given_mines, given_size, limits)
    except FormatError as error:
        raise _naming_the_file(error, source) from None


def read_replay(
    source: Source,
    /,
    *,
    format: Literal["avf", "evf", "rmv", "mvf", "mbf"] | None = None,
    size: tuple[int, int] | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Replay[Pair]:
    r"""Read a recorded game of minesweeper, or read a layout of mines as a game with no moves.

    The file may be a recording (AVF, EVF, RMV or MVF), an MBF board, a game ID or link of Simon
    Tatham's Mines, a layout in text, or the save of a replay. A recording needs the `replays`
    extra, and is parsed in a child process.

    >>> import io
    >>> replay = read_replay(io.StringIO("*..\n..."))
    >>> sorted(replay.start.mine_cells()), replay.moves
    ([(0, 0)], ())

    Args:
        source: A path, or an open file. A recording or an MBF board must be open in binary mode.
        format: The format of a recording or an MBF board. With None, the file's extension decides,
            or else its content.
        size: The width and the height, for a layout that could be read at several sizes. A board
            of any other size is refused. With None, any size is accepted.
        limits: The most that the file may hold.

    Returns:
        The game's start and its moves. The replay of a recording ends as the recording did.

    Raises:
        FormatError: The file is malformed, exceeds the `limits`, or can be read in several ways.
            Or `format` is unknown, or the board is not of the given `size`. Or a recording's mode
            or its question marks keep its clicks from showing how the game ended.
        InvalidPuzzleError: A side in `size` is not a positive integer.
        OSError: The file cannot be opened. The error is a `TimeoutError` if the child process takes
            too long, and a `ChildProcessError` if that process cannot start, fails or is killed.
        ModuleNotFoundError: The file is a recording, and the `replays` extra is not installed.
    """
    given_size = _as_size(size)
    try:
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
    except FormatError as error:
        raise _naming_the_file(error, source) from None


def load(
    source: Source,
    kind: type[S],
    /,
    *,
    limits: Limits | None = None,
    topology: Topology[Any] | None = None,
) -> S:
    """Read a puzzle, a game or a history from a file that `save` wrote.

    >>> import io
    >>> from cluegrid import Minefield, formats
    >>> game = Minefield.from_rows(["*.."]).reveal((0, 1))
    >>> file = io.StringIO(formats.dumps(game))
    >>> load(file, Minefield) == game
    True

    Args:
        source: A path, or a file that is open in text or binary mode. It may be gzipped.
        kind: The class that the save must hold: `Puzzle`, `Minefield`, `Nonogram`, `Worksheet`,
            `Replay` or `History`, or a union of these classes. For type checkers, a class may have
            its type argument, as in `History[Minefield[tuple[int, int]]]`.
        limits: The most that the file may hold. With None, only the size of the file is limited,
            so that a board of any size comes back.
        topology: The board that the value was saved on. A topology of your own must be passed.
            With None, a built-in board is rebuilt from the save.

    Returns:
        A value equal to the value that was saved.

    Raises:
        WrongKindError: The save holds a value of another class than `kind`.
        FormatError: The save is damaged, exceeds the `limits`, holds a game that no play leads to,
            or is from a newer release; or `topology` is missing, or differs from the saved board.
        OSError: The file cannot be opened.
    """
    file_limits = limits or DEFAULT_LIMITS
    try:
        check_limit(1, file_limits.puzzles, "puzzles")  # a save counts as one puzzle
        text = text_of(content_of(source, file_limits))
        return parse_save(text, kind, LoadOptions(topology, limits))
    except FormatError as error:
        raise _naming_the_file(error, source) from None


def _naming_the_file(error: FormatError, source: Source) -> FormatError:
    """Return a copy of an error, of the same class, that has the file's name."""
    return type(error)(error.reason, file=name_of(source), line=error.line)


def _is_png(content: bytes, format: Format | None) -> bool:
    if format:
        return format == "png"
    return content.startswith(png.MAGIC)


def _parse_piece(
    reader: Reader[Piece],
    piece: Piece | FormatError,
    limits: Limits,
    columns_first: bool | None,
    size: Size | None,
) -> Puzzle[Pair]:
    """Return the puzzle in a piece that `reader` cut from a file, or raise `FormatError`.

    A piece that is an error is raised. `columns_first` and `size` are the options of `read_all`.
    """
    if isinstance(piece, FormatError):
        raise piece
    parsed = reader.parse(piece, limits)
    if not isinstance(parsed, Draft | Puzzle):
        parsed = choose(parsed, size=size, columns_first=columns_first)
    puzzle = parsed.puzzle(limits) if isinstance(parsed, Draft) else parsed
    _check_size(board_of(puzzle).topology, size)
    return puzzle


def _as_size(size: tuple[int, int] | None) -> Size | None:
    """Return the caller's `size` as a `Size`. Refuse all but two positive integers or None."""
    if size is None:
        return None
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise TypeError(f"size must be a width and a height, such as (5, 4), not {size!r}")
    width = whole_number(size[0], "the width in size", least=1)
    height = whole_number(size[1], "the height in size", least=1)
    return Size(width, height)


def _check_size(board: Topology[Any], size: Size | None) -> None:
    """Refuse a board that is not a rectangle of the caller's `size`, unless that is None."""
    if size is None:
        return
    found = Size(board.width, board.height) if isinstance(board, Rectangle) else board
    if found != size:
        raise FormatError(wrong_size(found, size))
