"""Reading the puzzles in a file."""

from cluegrid.errors import FormatError
from cluegrid.formats import _non
from cluegrid.formats._source import Source, name_of, text_of
from cluegrid.nonogram import Puzzle
from cluegrid.topology._protocols import Pair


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
    try:
        text = text_of(source)
        if not text.strip():
            raise FormatError("the file is empty", line=1)
        return _non.parse(text)
    except FormatError as error:
        raise FormatError(error.reason, file=name_of(source), line=error.line) from None
