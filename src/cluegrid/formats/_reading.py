"""Reading files."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from cluegrid._core.cells import Pair
from cluegrid._core.words import listed
from cluegrid.errors import FormatError
from cluegrid.formats._codecs import mine, png
from cluegrid.formats._common.codec import Piece, Reader
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._detection import reader_for
from cluegrid.formats._limits import DEFAULT_LIMITS, Limits, check_limit
from cluegrid.formats._saves.record import Options
from cluegrid.formats._saves.save import S, loaded
from cluegrid.formats._source import Source, content_of, name_of, text_of
from cluegrid.minesweeper import View
from cluegrid.nonogram import Puzzle
from cluegrid.topology import Topology

_MOST_NAMED = 5


def read(
    source: Source, /, *, limits: Limits = DEFAULT_LIMITS, columns_first: bool = False
) -> Puzzle[Pair]:
    """Read the one puzzle in a file, given as a path or open. The content decides the format.

    The options are those of `read_all`.

    Raises:
        FormatError: The file is malformed, past the `limits`, or holds several puzzles.
        OSError: The file cannot be opened.
    """
    first, *others = read_all(source, limits=limits, columns_first=columns_first)
    if others:
        raise FormatError(
            f"the file holds {len(others) + 1} puzzles; use read_all", file=name_of(source)
        )
    return first


def read_all(
    source: Source,
    /,
    *,
    limits: Limits = DEFAULT_LIMITS,
    columns_first: bool = False,
    on_error: Callable[[int, FormatError], object] | None = None,
    warn_dropped: bool = False,
) -> list[Puzzle[Pair]]:
    """Read every puzzle in a file, given as a path or open. The content decides the format.

    Args:
        source: The file.
        limits: The most that it may hold.
        columns_first: Take the first clues for the columns, where a file does not say which come
            first. Without it they are the rows, and a `UserWarning` says so, except for `.nin`.
        on_error: Is called for each malformed puzzle, with its place in the file, from 0, and its
            error. That puzzle is then left out, and the others are read.
        warn_dropped: Name in a `UserWarning` what the file holds beside its puzzles, such as
            comments and unknown keys. Writing the puzzles over the file would lose it.

    Raises:
        FormatError: The file is malformed, past the `limits`, or holds no puzzle.
        OSError: The file cannot be opened.
    """
    with _faults_in(source):
        content = content_of(source, limits)
        if isinstance(content.raw, bytes) and content.raw.startswith(png.MAGIC):
            return [png.parse(content.raw, name_of(source), limits)]
        text = text_of(content)
        reader = reader_for(text, limits)
        pieces = list(islice(reader.split(text, limits), limits.puzzles + 1))
        check_limit(len(pieces), limits.puzzles, "puzzles")
        if not pieces:
            raise FormatError("the file holds no puzzle", line=1)
    puzzles, is_assumed = [], False
    for place, piece in enumerate(pieces):
        try:
            with _faults_in(source):
                found = _parsed(reader, piece, limits, columns_first)
                puzzles.append(found.puzzle(limits) if isinstance(found, Draft) else found)
                is_assumed |= isinstance(found, Draft) and found.order_is_assumed
        except FormatError as error:
            if on_error is None:
                raise
            on_error(place, error)
    if is_assumed:
        warnings.warn(
            f"{name_of(source) or 'the file'} does not say whether its rows or its columns come "
            "first; taking rows, for want of --columns-first (columns_first=True)",
            stacklevel=2,
        )
    if warn_dropped and len(puzzles) == len(pieces):
        _warn_of_dropped(reader.dropped(text, limits))
    return puzzles


def read_view(
    source: Source, /, *, limits: Limits = DEFAULT_LIMITS, mines: int | None = None
) -> View[Pair]:
    """Read a minesweeper position from a `.mine` file, given as a path or open.

    A position with no header needs `mines`: how many the whole board holds.

    Raises:
        FormatError: The file is malformed or past the `limits`, or `mines` is missing or
            disagrees with the header.
        InvalidPuzzleError: `mines` is negative.
        OSError: The file cannot be opened.
    """
    with _faults_in(source):
        return mine.parse(text_of(content_of(source, limits)), mines, limits)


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


def _parsed(
    reader: Reader[Piece], piece: Piece | FormatError, limits: Limits, columns_first: bool
) -> Draft | Puzzle[Pair]:
    if isinstance(piece, FormatError):
        raise piece
    found = reader.parse(piece, limits)
    if columns_first and isinstance(found, Draft) and found.columns_first:
        return found.columns_first()
    return found


def _warn_of_dropped(dropped: Iterable[str]) -> None:
    names = list(dict.fromkeys(dropped))
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED:,} more"]
    if names:
        warnings.warn(f"writing over this file drops {listed(names)}", stacklevel=3)
