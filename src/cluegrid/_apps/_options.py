"""The kinds of argument that several commands take."""

import argparse
import io
import re
import sys
from collections.abc import Callable, Sequence
from os.path import lexists
from typing import NamedTuple, TypeAlias, get_args

from cluegrid import FormatError, Puzzle, formats
from cluegrid._apps._console import complain, printable, read_file

Cell: TypeAlias = tuple[int, int]
AddParser: TypeAlias = Callable[..., argparse.ArgumentParser]

INPUT_HELP = "a puzzle file, a puzz.link or Pattern link, a game ID, or - for standard input"
_LINK_OR_ID = re.compile(r"://|\?nonogram|^[0-9]+(x[0-9]+)?[:#]")


class Input(NamedTuple):
    """A puzzle, and where it came from."""

    file: str
    place: int  # in the file, from 0
    name: str
    puzzle: Puzzle[Cell]


def puzzles_in(argument: str) -> list[Puzzle[Cell]]:
    if _LINK_OR_ID.search(argument) and not lexists(argument):
        try:
            return formats.read_all(io.StringIO(argument))
        except FormatError as error:
            raise FormatError(error.reason, file=argument) from None
    return read_file(formats.read_all, argument)


def inputs_in(arguments: Sequence[str]) -> tuple[list[Input], bool]:
    """Return the puzzles of the good arguments, and whether it complained of a bad one."""
    inputs, any_bad = [], False
    for file in arguments:
        try:
            puzzles = puzzles_in(file)
        except FormatError as error:
            complain(str(error))
            any_bad = True
        else:
            inputs += [
                Input(
                    file, place, f"{file}, puzzle {place + 1}" if len(puzzles) > 1 else file, puzzle
                )
                for place, puzzle in enumerate(puzzles)
            ]
    return inputs, any_bad


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format", choices=get_args(formats.Format), help="by default, that of OUT's extension"
    )


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", default="-", metavar="OUT", help="by default, .non on standard output"
    )
    add_format(parser)


def add_timeout(parser: argparse.ArgumentParser, default: float | None = None) -> None:
    usually = f" (default: {default})" if default else ""
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=default,
        metavar="SECONDS",
        help=f"give up on a puzzle after this{usually}",
    )


def write(puzzles: Sequence[Puzzle[Cell]], options: argparse.Namespace) -> None:
    if options.output == "-":
        formats.write(puzzles, sys.stdout.buffer, format=options.format or "non")
    else:
        formats.write(puzzles, options.output, format=options.format)


def report(message: str, options: argparse.Namespace) -> None:
    """Say how it went, but never in the midst of a puzzle on standard output."""
    if options.output == "-":
        complain(message)
    else:
        print(printable(message))


def count(text: str, most: int = 10**9) -> int:
    if not (re.fullmatch("[0-9]{1,10}", text) and 1 <= int(text) <= most):
        raise argparse.ArgumentTypeError(f"must be an integer from 1 to {most}, not {text!r}")
    return int(text)


def _seconds(text: str) -> float:
    try:
        if (seconds := float(text)) >= 0:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"must be a number of seconds, 0 or more, not {text!r}")
