"""The command-line arguments that several commands take, and the parsers of their values."""

import argparse
import re
from contextlib import suppress
from typing import Any, TypeAlias, get_args

import attrs

from cluegrid import formats

Cell: TypeAlias = tuple[int, int]

# The options that say how to read a puzzle file.
READING_FLAGS = ("--from", "--encoding", "--rows-first", "--columns-first", "--size")
# The keyword of the readers in `formats` for each attribute of the parsed options.
_READING_KEYWORDS = {
    "from": "format",
    "encoding": "encoding",
    "columns_first": "columns_first",
    "size": "size",
    "limits": "limits",
}
_LIMIT_NAMES = tuple(attrs.fields_dict(formats.Limits))
# Control codes, and the surrogates that Python gives for bytes that it cannot decode.
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def add_inputs(parser: argparse.ArgumentParser, *, many: bool = True) -> None:
    """Add the puzzle files as the list `files`, and the options that say how to read them.

    Without `many`, the command takes exactly one file.
    """
    parser.add_argument(
        "files",
        nargs="+" if many else 1,
        metavar="FILE",
        help="a puzzle file, a PNG with one pixel for each cell, a puzz.link URL, a link or game "
        "ID of Simon Tatham's Pattern, or - for standard input",
    )
    add_shared(parser, *READING_FLAGS)


def add_output(parser: argparse.ArgumentParser) -> None:
    """Add `--output` and `--format`, for a command that writes puzzles."""
    parser.add_argument(
        "-o",
        "--output",
        default="-",
        metavar="OUT",
        help="the file to write the puzzles to (default: standard output)",
    )
    add_shared(parser, "--format")


def add_shared(parser: argparse.ArgumentParser, *flags: str, **changes: Any) -> None:
    """Add the options that `flags` name, such as "--seed", as `_SHARED` defines them.

    `changes` replace their settings, such as `help`.
    """
    for flag in flags:
        settings = _SHARED[flag] | changes
        parser.add_argument(flag, **settings)


def reading_options(options: argparse.Namespace) -> dict[str, Any]:
    """Return the command's options for reading, as keywords for the readers in `formats`."""
    return {
        keyword: getattr(options, attribute)
        for attribute, keyword in _READING_KEYWORDS.items()
        if hasattr(options, attribute)
    }


def positive_integer(text: str, most: int = 10**9) -> int:
    # `int` alone would take signs, spaces and underscores, and fail on thousands of digits.
    if re.fullmatch("[0-9]{1,19}", text) and 1 <= int(text) <= most:
        return int(text)
    raise argparse.ArgumentTypeError(f"must be an integer from 1 to {most}, not {text!r}")


def is_plain_text(text: str) -> bool:
    """Return whether a text has no undecoded bytes, and no control codes but tabs and line ends."""
    return _NOT_TEXT.search(text) is None


def plain_text(text: str) -> str:
    if not is_plain_text(text):
        raise argparse.ArgumentTypeError(f"{text!r} has control codes, or is not UTF-8")
    return text


def _limit(text: str) -> tuple[str, int]:
    """Parse a value of `--limit`, such as `side=3000`. Refuse an unknown name or a bad number."""
    name, _, number = text.partition("=")
    if name not in _LIMIT_NAMES:
        names = ", ".join(_LIMIT_NAMES)
        raise argparse.ArgumentTypeError(f"must be NAME=N, where NAME is one of {names}")
    return name, positive_integer(number, most=10**12)


def _size(text: str) -> tuple[int, int]:
    """Parse a width and a height, such as `5x4`, or raise `ArgumentTypeError`."""
    match = re.fullmatch("(?P<width>[1-9][0-9]{0,8})[xX](?P<height>[1-9][0-9]{0,8})", text)
    if match is None:
        raise argparse.ArgumentTypeError(f"must be a width and a height, as in 5x4, not {text!r}")
    return int(match["width"]), int(match["height"])


def _seconds(text: str) -> float:
    with suppress(ValueError):
        seconds = float(text)
        if seconds >= 0:
            return seconds
    raise argparse.ArgumentTypeError(f"must be a number of seconds, 0 or more, not {text!r}")


# The keywords of `add_argument` for each shared option.
_SHARED: dict[str, dict[str, Any]] = {
    "--columns-first": {
        "action": "store_const",
        "dest": "columns_first",
        "const": True,
        "help": "in a file of unlabelled clues, the clues of the columns come first",
    },
    "--rows-first": {
        "action": "store_const",
        "dest": "columns_first",
        "const": False,
        "help": "in a file of unlabelled clues, the clues of the rows come first",
    },
    "--encoding": {
        "metavar": "NAME",
        "help": "the text encoding of the input, such as shift_jis (default: detect it)",
    },
    "--from": {
        "choices": get_args(formats.Format),
        "help": "the format of the input (default: detect it)",
    },
    "--format": {
        "choices": get_args(formats.Format),
        "help": "the format to write (default: the one that OUT's extension names, or .non on "
        "standard output)",
    },
    "--jobs": {
        "type": positive_integer,
        "default": 1,
        "metavar": "N",
        "help": "work on N puzzles at once, each in a process of its own (default: 1)",
    },
    "--json": {
        "action": "store_true",
        "help": "print each result as one line of JSON",
    },
    "--limit": {
        "type": _limit,
        "action": "append",
        "metavar": "NAME=N",
        "help": "change a limit on what a file may hold, as in --limit side=3000; NAME is one of "
        + ", ".join(_LIMIT_NAMES),
    },
    "--seed": {
        "type": int,
        "metavar": "N",
        "help": "seed the random choices, so that the same N gives the same result",
    },
    "--size": {
        "type": _size,
        "metavar": "WxH",
        "help": "the board's width and height, such as 5x4, for a file that can be read at "
        "several sizes",
    },
    "--threads": {
        "type": positive_integer,
        "default": 1,
        "metavar": "N",
        "help": "run N searches at once on a hard puzzle, and take the first answer (default: 1)",
    },
    "--timeout": {
        "type": _seconds,
        "metavar": "SECONDS",
        "help": "give up on a puzzle after this many seconds (default: no limit)",
    },
}
