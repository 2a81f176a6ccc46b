"""The files that the user names. What cannot be written is refused before the work."""

import argparse
import errno
import glob
import io
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar, get_args

from cluegrid import FormatError, LinedTopology, Picture, Puzzle, Rectangle, formats
from cluegrid._cli import _png
from cluegrid._cli.console import complain, printable
from cluegrid._cli.options import Cell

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


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=get_args(formats.Format), help="by default, that of OUT's extension"
    )


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", default="-", metavar="OUT", help="by default, .non on standard output"
    )
    add_format(parser)


def check_target(target: str | Path, *, sparing: Iterable[str] = ()) -> None:
    """Refuse a file that cannot be written, or that is one of the inputs in `sparing`."""
    path = Path(target)
    if path.is_file() and any(is_same_file(path, file) for file in expanded(sparing)):
        raise FormatError("the output would overwrite the input", file=str(target))
    if path.is_dir():
        raise OSError(errno.EISDIR, "this is a folder", str(target))
    if path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise OSError(errno.EACCES, "the file is write-protected", str(target))
    if path.exists() and (path.is_symlink() or not path.is_file()):
        return  # a device, or a link such as /dev/stdout, asks nothing of this folder
    if not path.parent.is_dir():
        raise OSError(errno.ENOENT, f"there is no folder {path.parent}", str(target))
    if not os.access(path.parent, os.W_OK):  # even an old file is replaced by a new one
        raise OSError(errno.EACCES, "the folder is write-protected", str(target))


class Output:
    """The file of puzzles that `--output` and `--format` ask for, or standard output."""

    def __init__(self, options: argparse.Namespace, *, sparing: Iterable[str] = ()) -> None:
        self._target: str = options.output
        self._format: formats.Format | None = options.format
        self._limits: formats.Limits = options.limits
        if self._target == "-":
            self._format = self._format or "non"
        else:
            # A large image is read as a small picture, which must never replace it.
            images = filter(_png.is_png, expanded([options.input] if "input" in options else []))
            check_target(self._target, sparing=[*sparing, *images])
        self._is_png = self._format is None and _png.is_named_png(self._target)

    def expect(self, stand_ins: Sequence[Puzzle[Cell]]) -> None:
        """Let the format refuse now, and not after a long batch, by writing it these."""
        if not stand_ins:
            return
        with warnings.catch_warnings(action="ignore"):
            if self._is_png:
                _png.encoded(stand_ins, self._target)
            else:
                scrap = io.StringIO()
                scrap.name = "<stdout>" if self._target == "-" else self._target
                formats.write(stand_ins, scrap, format=self._format)

    def write(self, puzzles: Sequence[Puzzle[Cell]], *, is_whole: bool) -> None:
        """Write the puzzles. A result that is not whole never replaces a file, but goes beside."""
        if not puzzles:
            return
        write = partial(formats.write, puzzles, format=self._format, limits=self._limits)
        write_file = partial(_png.write, puzzles) if self._is_png else write
        if self._target == "-":
            if sys.stdout is None:
                raise OSError(errno.EBADF, "standard output is closed")
            write(sys.stdout.buffer)
        elif is_whole:
            write_file(self._target)
        else:
            path = Path(self._target)
            path = _beside(path) if path.is_file() and not self._is_stdout() else path
            write_file(path)
            complain(f"{path} holds the {len(puzzles)} that got done")

    def report(self, message: str) -> None:
        """Say how it went, but never in the midst of a puzzle on standard output."""
        if self._is_stdout():
            complain(message)
        else:
            print(printable(message))

    def _is_stdout(self) -> bool:
        return self._target == "-" or is_same_file(self._target, 1)


def stand_in(
    board: LinedTopology[Cell], palette: Sequence[str] | None = None, *, givens: bool = False
) -> Puzzle[Cell]:
    """Return a cheap puzzle that a format refuses if it refuses such a board, colours or givens."""
    if type(board) is Rectangle:
        board = Rectangle(width=2, height=2 if board.width == board.height else 1)
    inked = dict(zip(board.cells(), range(1, len(palette or ())), strict=False))
    picture = Picture.from_cells(board, inked, palette=palette)
    first = board.cells()[0]
    return Puzzle.from_picture(picture, givens={first: picture[first]} if givens else {})


def _beside(path: Path) -> Path:
    """Return a.partial.non for a.non, or a.partial-2.non if that is taken too, and so on."""
    ending = "".join(path.suffixes[-2 if path.suffix.lower() == ".gz" else -1 :])
    marks = (".partial" if number == 1 else f".partial-{number}" for number in count(1))
    paths = (path.with_name(path.name.removesuffix(ending) + mark + ending) for mark in marks)
    return next(each for each in paths if not os.path.lexists(each))
