"""Reading and writing files."""

from collections.abc import Callable
from typing import TypeVar

from cluegrid.errors import FormatError
from cluegrid.formats import _mine, _non
from cluegrid.formats._source import Source, name_of, text_of
from cluegrid.formats._target import write_text
from cluegrid.minesweeper import View
from cluegrid.nonogram import Puzzle
from cluegrid.topology._protocols import Pair

T = TypeVar("T")


def read(source: Source, /) -> Puzzle[Pair]:
    """Read the one puzzle in a `.non` file, given as a path or as an open file.

    Raises:
        FormatError: The file is malformed, or holds several puzzles.
        OSError: The file cannot be opened.
    """
    first, *others = read_all(source)
    if others:
        raise FormatError(
            f"the file holds {len(others) + 1} puzzles; use read_all", file=name_of(source)
        )
    return first


def read_all(source: Source, /) -> list[Puzzle[Pair]]:
    """Read every puzzle in a `.non` file or bundle, given as a path or as an open file.

    Raises:
        FormatError: The file is malformed, or holds no puzzle.
        OSError: The file cannot be opened.
    """
    return _parsed(source, _non.parse)


def read_position(source: Source, /) -> View[Pair]:
    """Read a minesweeper position from a `.mine` file, given as a path or as an open file.

    Raises:
        FormatError: The file is malformed.
        OSError: The file cannot be opened.
    """
    return _parsed(source, _mine.parse)


def write_position(view: View[Pair], target: Source, /) -> None:
    """Write a minesweeper position as `.mine`. A failure leaves a file at that path as it was.

    Raises:
        FormatError: The board is no `Rectangle`, or shows a mine.
        OSError: The file cannot be written.
    """
    write_text(_mine.compose(view), target)


def _parsed(source: Source, parse: Callable[[str], T]) -> T:
    try:
        text = text_of(source)
        if not text.strip():
            raise FormatError("the file is empty", line=1)
        return parse(text)
    except FormatError as error:
        raise FormatError(error.reason, file=name_of(source), line=error.line) from None
