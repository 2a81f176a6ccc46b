"""The files that the user names. What cannot be written is refused before the work."""

import argparse
import errno
import glob
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, Any, NamedTuple, TextIO, TypeVar

from cluegrid import FormatError, Puzzle, formats
from cluegrid._cli.arguments import Cell, reading
from cluegrid._cli.console import complain, printable

T = TypeVar("T")

_LINK_OR_ID = re.compile(r"://|\?nonogram|^[0-9]+(x[0-9]+)?[:#]|^[0-9.]*(/[0-9.]*){3,}$")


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


def puzzles_in(argument: str, **options: Any) -> list[Puzzle[Cell]]:
    """Read a file, a link or a game ID, with the options of `formats.read_all`."""
    read = partial(formats.read_all, **options)
    if _LINK_OR_ID.search(argument) and not os.path.lexists(argument):
        try:
            return read(io.StringIO(argument))
        except FormatError as error:
            raise type(error)(error.reason, file=argument) from None
    return read_file(read, argument)


def is_same_file(target: str | Path, file: str | int) -> bool:
    """Whether a name, a descriptor or `-` for standard input leads to `target`, by any link."""
    with suppress(OSError):
        return os.path.samestat(os.stat(target), os.stat(0 if file == "-" else file))  # noqa: PTH116
    return False


def _is_among(target: str | Path, inputs: Iterable[str]) -> bool:
    return Path(target).is_file() and any(is_same_file(target, file) for file in expanded(inputs))


def check_target(target: str | Path, *, sparing: Iterable[str] = ()) -> None:
    """Refuse a file that cannot be written, or that is one of the inputs in `sparing`."""
    if _is_among(target, sparing):
        raise FormatError("the output would overwrite the input", file=str(target))
    formats.check_writable(target)


def text_beside(svg: str | None, *, sparing: list[str]) -> TextIO:
    """Check the target of `--svg`, and return a stream for text that does not mix into it."""
    if svg and svg != "-":
        check_target(svg, sparing=sparing)
    return sys.stderr if svg and (svg == "-" or is_same_file(svg, 1)) else sys.stdout


def write_svg(drawing: str, target: str) -> None:
    if target != "-":
        formats.write_file(drawing, target)
    elif sys.stdout:
        sys.stdout.buffer.write(drawing.encode())  # UTF-8, whatever the terminal has


class Output:
    """The file of puzzles that `--output` and `--format` ask for, or standard output."""

    def __init__(self, options: argparse.Namespace, *, sparing: Iterable[str] = ()) -> None:
        self._target: str = options.output
        self._format: formats.Format | None = options.format
        self._limits: formats.Limits = options.limits
        if self._target == "-":
            self._format = self._format or "non"
        else:
            check_target(self._target, sparing=sparing)
            if _is_among(self._target, getattr(options, "files", ())):
                formats.check_rewrite(self._target, to=self._format, **reading(options))

    def expect(self, **what: Any) -> None:
        """Let the format refuse now, and not after a long batch, what it has no place for."""
        name = "<stdout>" if self._target == "-" else self._target
        formats.check_format(name, format=self._format, **what)

    def write(self, puzzles: Sequence[Puzzle[Cell]], *, is_whole: bool) -> None:
        """Write the puzzles. A result that is not whole never replaces a file, but goes beside."""
        if not puzzles:
            return
        write = partial(formats.write, puzzles, format=self._format, limits=self._limits)
        if self._target == "-":
            if sys.stdout is None:
                raise OSError(errno.EBADF, "standard output is closed")
            write(sys.stdout.buffer)
        elif is_whole:
            write(self._target)
        else:
            path = Path(self._target)
            path = _beside(path) if path.is_file() and not self._is_stdout() else path
            write(path)
            complain(f"{path} holds the {len(puzzles)} that got done")

    def report(self, message: str) -> None:
        """Say how it went, but never in the midst of a puzzle on standard output."""
        if self._is_stdout():
            complain(message)
        else:
            print(printable(message))

    def _is_stdout(self) -> bool:
        return self._target == "-" or is_same_file(self._target, 1)


def _beside(path: Path) -> Path:
    """Return a.partial.non for a.non, or a.partial-2.non if that is taken too, and so on."""
    ending = "".join(path.suffixes[-2 if path.suffix.lower() == ".gz" else -1 :])
    marks = (".partial" if number == 1 else f".partial-{number}" for number in count(1))
    paths = (path.with_name(path.name.removesuffix(ending) + mark + ending) for mark in marks)
    return next(each for each in paths if not os.path.lexists(each))
