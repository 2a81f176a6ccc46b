"""Reading what the user names: files, wildcards, links and standard input."""

import glob
import io
import re
import sys
from collections.abc import Callable, Iterable
from functools import partial
from os.path import lexists
from typing import IO, NamedTuple, TypeVar

from cluegrid import FormatError, Puzzle, formats
from cluegrid._apps._options import Cell

T = TypeVar("T")

INPUT_HELP = "a puzzle file, a puzz.link or Pattern link, a game ID, or - for standard input"
_LINK_OR_ID = re.compile(r"://|\?nonogram|^[0-9]+(x[0-9]+)?[:#]")
_USUAL_LIMITS = formats.Limits()


class Input(NamedTuple):
    """A puzzle, and where it came from. Its `str` names it in messages."""

    file: str
    place: int  # in the file, from 0
    is_alone: bool
    puzzle: Puzzle[Cell]

    def __str__(self) -> str:
        return self.file if self.is_alone else f"{self.file}, puzzle {self.place + 1}"


def expanded(arguments: Iterable[str]) -> list[str]:
    """Expand `*` and `?`, which the shells of Windows leave to the program."""
    files = []
    for argument in arguments:
        pattern = argument.replace("[", "[[]")
        matches = [] if lexists(argument) else sorted(glob.glob(pattern))  # noqa: PTH207
        files += matches or [argument]
    return files


def read_file(read: Callable[[str | IO[bytes]], T], file: str) -> T:
    """Read a file that the user named, with `-` for standard input. Any failure is a bad file."""
    if file == "-" and sys.stdin is None:
        raise FormatError("standard input is closed", file=file)
    try:
        return read(sys.stdin.buffer if file == "-" else file)
    except OSError as error:
        raise FormatError(error.strerror or str(error), file=file) from None


def puzzles_in(argument: str, limits: formats.Limits = _USUAL_LIMITS) -> list[Puzzle[Cell]]:
    read = partial(formats.read_all, limits=limits)
    if _LINK_OR_ID.search(argument) and not lexists(argument):
        try:
            return read(io.StringIO(argument))
        except FormatError as error:
            raise FormatError(error.reason, file=argument) from None
    return read_file(read, argument)
