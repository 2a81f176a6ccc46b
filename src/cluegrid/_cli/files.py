"""Reading and writing the files that the user names.

The name `-` stands for standard input or standard output. An output that cannot be written is
refused before the work starts.
"""

import argparse
import errno
import glob
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple, TextIO, TypeVar

from cluegrid import FormatError, Puzzle, formats
from cluegrid._cli import progress
from cluegrid._cli.arguments import Cell, reading_options
from cluegrid._cli.console import complain, counted, printable

T = TypeVar("T")

_STDIN_DESCRIPTOR = 0
_STDOUT_DESCRIPTOR = 1

_LINK_OR_GAME_ID = re.compile(
    r"""
    ://                             # a URL
    | \?nonogram                    # a puzz.link URL without its scheme
    | ^[0-9]+ (x[0-9]+)? [:\#]      # a game ID or a seed, which begins with the size: 3x2:
    | ^[0-9.]* (/[0-9.]*){3,}$      # the clues of a game ID alone: 1/2//2/1
    """,
    re.VERBOSE,
)


class Input(NamedTuple):
    """A puzzle, and where it came from. Its `str` names the puzzle in messages.

    Attributes:
        file: The argument that named the file.
        place: The puzzle's index in the file, from 0.
        is_alone: Whether the file holds no other puzzle.
        puzzle: The puzzle.
    """

    file: str
    place: int
    is_alone: bool
    puzzle: Puzzle[Cell]

    def __str__(self) -> str:
        return self.file if self.is_alone else f"{self.file}, puzzle {self.place + 1}"


def expand_wildcards(arguments: Iterable[str]) -> list[str]:
    """Expand `*` and `?`, which the shells of Windows leave to the program.

    An argument that names an existing file, or matches none, is kept as it is.
    """
    files = []
    for argument in arguments:
        if os.path.lexists(argument):
            files.append(argument)
            continue
        pattern = argument.replace("[", "[[]")  # a bracket stands for itself
        matches = sorted(glob.glob(pattern))  # noqa: PTH207
        files += matches or [argument]
    return files


def read_file(read: Callable[[str | IO[bytes]], T], file: str) -> T:
    """Call `read` on a path, or on standard input for `-`. Turn `OSError` into `FormatError`."""
    if file == "-" and sys.stdin is None:
        raise FormatError("standard input is closed", file=file)
    try:
        if file == "-":
            return _read_stdin(read)
        with progress.showing(f"reading {file}"):
            return read(file)
    except OSError as error:
        raise FormatError(error.strerror or str(error), file=file) from None


def _read_stdin(read: Callable[[IO[bytes]], T]) -> T:
    stream = sys.stdin.buffer
    # Until the input comes, the screen belongs to the person or the program that makes it.
    with progress.hidden():
        if stream.isatty():
            return read(stream)
        if isinstance(stream, io.BufferedReader):
            stream.peek()
    with progress.showing("reading standard input"):
        return read(stream)


def read_puzzles(argument: str, **options: Any) -> list[Puzzle[Cell]]:
    """Read a file, a link or a game ID, with the options of `formats.read_all`."""
    read = partial(formats.read_all, **options)
    if os.path.lexists(argument) or not _LINK_OR_GAME_ID.search(argument):
        return read_file(read, argument)
    try:
        return read(io.StringIO(argument))
    except FormatError as error:
        raise type(error)(error.reason, file=argument) from None


def _is_same_file(target: str | Path, file: str | int) -> bool:
    """Return whether a name, a descriptor or `-` (standard input) is `target`, or links to it."""
    if file == "-":
        file = _STDIN_DESCRIPTOR
    try:
        return os.path.samestat(os.stat(target), os.stat(file))  # noqa: PTH116
    except OSError:
        return False


def _is_stdout(target: str) -> bool:
    """Return whether an output is standard output, also by a name such as `/dev/stdout`."""
    return target == "-" or _is_same_file(target, _STDOUT_DESCRIPTOR)


def _is_an_input(target: str | Path, inputs: Iterable[str]) -> bool:
    if not Path(target).is_file():
        return False
    return any(_is_same_file(target, file) for file in expand_wildcards(inputs))


def check_target(target: str | Path, *, sparing: Iterable[str] = ()) -> None:
    """Refuse an output that cannot be written, or that is one of the inputs in `sparing`."""
    if _is_an_input(target, sparing):
        raise FormatError("the output would overwrite the input", file=str(target))
    formats.check_writable(target)


def text_beside(svg: str | None, *, sparing: list[str]) -> TextIO:
    """Return the stream for a command's text, given the target of its `--svg`, if any.

    That is standard output, unless the SVG goes there, and then it is standard error. A target
    that cannot be written, or is one of the inputs in `sparing`, is refused.
    """
    if not svg:
        return sys.stdout
    if svg != "-":
        check_target(svg, sparing=sparing)
    return sys.stderr if _is_stdout(svg) else sys.stdout


def writing(target: str | Path) -> AbstractContextManager[object]:
    """Return the task of writing to a path. A device may be the terminal, so it hides the line."""
    if os.path.exists(target) and not os.path.isfile(target):  # noqa: PTH110, PTH113
        return progress.hidden()
    return progress.showing(f"writing {target}")


def write_text(text: str, target: str | Path) -> None:
    with writing(target):
        formats.write_file(text, target)


def write_svg(drawing: str, target: str) -> None:
    if target != "-":
        write_text(drawing, target)
    elif sys.stdout:
        # An SVG is in UTF-8, whatever the encoding of the terminal is.
        sys.stdout.buffer.write(drawing.encode())


class Output:
    """Where a command writes its puzzles: the file that `--output` names, or standard output."""

    def __init__(self, options: argparse.Namespace, *, sparing: Iterable[str] = ()) -> None:
        """Take the output from the options, and refuse one that cannot be written.

        It may not be one of the inputs in `sparing`. It may replace another input only if that
        loses nothing, such as a comment.
        """
        self._target: str = options.output
        self._format: formats.Format | None = options.format
        self._limits: formats.Limits = options.limits
        if self._target == "-":
            self._format = self._format or "non"
            return
        check_target(self._target, sparing=sparing)
        if _is_an_input(self._target, getattr(options, "files", ())):
            formats.check_rewrite(self._target, to=self._format, **reading_options(options))

    def check_format(self, **features: Any) -> None:
        """Refuse, before the work, puzzles with `features` that the format cannot hold."""
        name = "<stdout>" if self._target == "-" else self._target
        formats.check_format(name, format=self._format, **features)

    def write(self, puzzles: Sequence[Puzzle[Cell]], *, is_whole: bool) -> None:
        """Write the puzzles, if there are any.

        Without `is_whole`, some are missing. Unless the output is `-`, a message then says so, and
        an existing file is kept: the puzzles go to a name such as a.partial.non.
        """
        if not puzzles:
            return
        write_to = partial(formats.write, puzzles, format=self._format, limits=self._limits)
        if self._target == "-":
            if sys.stdout is None:
                raise OSError(errno.EBADF, "standard output is closed")
            with progress.showing("writing to standard output"):
                write_to(sys.stdout.buffer)
        elif is_whole:
            with writing(self._target):
                write_to(self._target)
        else:
            path = Path(self._target)
            if path.is_file() and not _is_stdout(self._target):
                path = _path_for_partial_result(path)
            with writing(path):
                write_to(path)
            complain(f"{path} is incomplete: it holds only {counted(len(puzzles), 'puzzle')}")

    def report(self, message: str) -> None:
        """Print a line for the user. If the puzzles go to standard output, use standard error."""
        if _is_stdout(self._target):
            complain(message)
        else:
            print(printable(message))


def _path_for_partial_result(path: Path) -> Path:
    """Return a.partial.non for a.non, or a.partial-2.non if that name is taken, and so on."""
    suffix_count = 2 if path.suffix.lower() == ".gz" else 1
    extension = "".join(path.suffixes[-suffix_count:])
    stem = path.name.removesuffix(extension)
    candidate = path.with_name(f"{stem}.partial{extension}")
    number = 1
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_name(f"{stem}.partial-{number}{extension}")
    return candidate
