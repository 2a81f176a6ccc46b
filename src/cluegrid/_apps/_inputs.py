"""Reading what the user names: files, wildcards, links and standard input."""

import argparse
import glob
import io
import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

from cluegrid import FormatError, Puzzle, formats
from cluegrid._apps import _png
from cluegrid._apps._options import Cell

T = TypeVar("T")

INPUT_HELP = "a puzzle file, a PNG, a puzz.link or Pattern link, a game ID, or - for standard input"
_LINK_OR_ID = re.compile(r"://|\?nonogram|^[0-9]+(x[0-9]+)?[:#]|^[0-9.]*(/[0-9.]*){3,}$")


class Input(NamedTuple):
    """A puzzle, and where it came from. Its `str` names it in messages."""

    file: str
    place: int  # in the file, from 0
    is_alone: bool
    puzzle: Puzzle[Cell]

    def __str__(self) -> str:
        return self.file if self.is_alone else f"{self.file}, puzzle {self.place + 1}"


def add_columns_first(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--columns-first",
        action="store_true",
        help="take the first clues for the columns, in a file that does not say",
    )


def expanded(arguments: Iterable[str]) -> list[str]:
    """Expand `*` and `?`, which the shells of Windows leave to the program."""
    files = []
    for argument in arguments:
        pattern = argument.replace("[", "[[]")
        matches = [] if os.path.lexists(argument) else sorted(glob.glob(pattern))  # noqa: PTH207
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


def puzzles_in(argument: str, **wishes: Any) -> list[Puzzle[Cell]]:
    """Read a file, a link or a game ID, with the options of `formats.read_all`."""
    if _png.is_png(argument):
        return [_png.read(argument)]
    read = partial(formats.read_all, **wishes)
    if _LINK_OR_ID.search(argument) and not os.path.lexists(argument):
        try:
            return read(io.StringIO(argument))
        except FormatError as error:
            raise FormatError(error.reason, file=argument) from None
    return read_file(read, argument)


def is_same_file(target: str | Path, file: str | int) -> bool:
    """Whether a name, a descriptor or `-` for standard input leads to `target`, by any link."""
    with suppress(OSError):
        return os.path.samestat(os.stat(target), os.stat(0 if file == "-" else file))  # noqa: PTH116
    return False
