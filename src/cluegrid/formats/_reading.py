"""Reading files."""

from collections.abc import Callable
from itertools import islice
from typing import TypeVar

from cluegrid._core.cells import Pair
from cluegrid.errors import FormatError
from cluegrid.formats._codecs import mine
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._detection import reader_for
from cluegrid.formats._limits import DEFAULT_LIMITS, Limits, check_limit
from cluegrid.formats._saves.save import S, loads
from cluegrid.formats._source import Source, name_of, text_of
from cluegrid.minesweeper import View
from cluegrid.nonogram import Puzzle

T = TypeVar("T")


def read(source: Source, /, *, limits: Limits = DEFAULT_LIMITS) -> Puzzle[Pair]:
    """Read the one puzzle in a file, given as a path or open. The content decides the format.

    Raises:
        FormatError: The file is malformed, past the `limits`, or holds several puzzles.
        OSError: The file cannot be opened.
    """
    first, *others = read_all(source, limits=limits)
    if others:
        raise FormatError(
            f"the file holds {len(others) + 1} puzzles; use read_all", file=name_of(source)
        )
    return first


def read_all(source: Source, /, *, limits: Limits = DEFAULT_LIMITS) -> list[Puzzle[Pair]]:
    """Read every puzzle in a file, given as a path or open. The content decides the format.

    Raises:
        FormatError: The file is malformed, past the `limits`, or holds no puzzle.
        OSError: The file cannot be opened.
    """
    return _parsed(source, limits, lambda text: _puzzles(text, limits))


def read_view(source: Source, /, *, limits: Limits = DEFAULT_LIMITS) -> View[Pair]:
    """Read a minesweeper position from a `.mine` file, given as a path or open.

    Raises:
        FormatError: The file is malformed or past the `limits`.
        OSError: The file cannot be opened.
    """
    return _parsed(source, limits, lambda text: mine.parse(text, limits))


def load(source: Source, kind: type[S], /, *, limits: Limits = DEFAULT_LIMITS) -> S:
    """Do what `loads` does, from a file given as a path or open.

    Raises:
        FormatError: `loads` refuses the text, or the file is larger than `limits.file_bytes`.
        OSError: The file cannot be opened.
    """
    return _parsed(source, limits, lambda text: loads(text, kind))


def _parsed(source: Source, limits: Limits, parse: Callable[[str], T]) -> T:
    try:
        text = text_of(source, limits)
        if not text.strip():
            raise FormatError("the file is empty", line=1)
        return parse(text)
    except FormatError as error:
        raise FormatError(error.reason, file=name_of(source), line=error.line) from None


def _puzzles(text: str, limits: Limits) -> list[Puzzle[Pair]]:
    reader = reader_for(text)
    pieces = list(islice(reader.split(text, limits), limits.puzzles + 1))
    check_limit(len(pieces), limits.puzzles, "puzzles")
    if not pieces:
        raise FormatError("the file holds no puzzle", line=1)
    found = (reader.parse(piece, limits) for piece in pieces)
    return [each.puzzle(limits) if isinstance(each, Draft) else each for each in found]
