"""The arguments that several commands take."""

import argparse
import re
from contextlib import suppress
from typing import Any, TypeAlias, get_args

import attrs

from cluegrid import FormatError, formats

Cell: TypeAlias = tuple[int, int]

READING = ("--from", "--encoding", "--rows-first", "--columns-first", "--size")
_LIMITS = ", ".join(attrs.fields_dict(formats.Limits))
_INPUT = "a puzzle file, a PNG, a puzz.link or Pattern link, a game ID, or - for standard input"
# Control codes, and the stand-ins that Python gives for bytes that it cannot decode.
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def add_inputs(parser: argparse.ArgumentParser, *, many: bool = True) -> None:
    parser.add_argument("files", nargs="+" if many else 1, metavar="FILE", help=_INPUT)
    add_shared(parser, *READING)


def reading(options: argparse.Namespace) -> dict[str, Any]:
    """Return the options of `formats.read_all` that the user gave."""
    given = vars(options).keys() & {"from", "encoding", "columns_first", "size", "limits"}
    return {name.replace("from", "format"): getattr(options, name) for name in given}


def add_output(parser: argparse.ArgumentParser, about: str = "") -> None:
    usually = "by default, .non on standard output"
    parser.add_argument("-o", "--output", default="-", metavar="OUT", help=about or usually)


def add_shared(parser: argparse.ArgumentParser, *flags: str, **defaults: float) -> None:
    for flag in flags:
        details, about = _SHARED[flag]
        if default := defaults.get(flag.lstrip("-")):
            details, about = {**details, "default": default}, f"{about} (default: {default})"
        parser.add_argument(flag, help=about, **details)


def count(text: str, most: int = 10**9) -> int:
    if not (re.fullmatch("[0-9]{1,19}", text) and 1 <= int(text) <= most):
        raise argparse.ArgumentTypeError(f"must be an integer from 1 to {most}, not {text!r}")
    return int(text)


class _NotTextError(FormatError, argparse.ArgumentTypeError):
    """A title is wrong, whether it was typed or taken from the name of a file."""


def plain_text(typed: str) -> str:
    if _NOT_TEXT.search(typed):
        raise _NotTextError(f"{typed!r} has control codes, or is not UTF-8; give a plain --title")
    return typed


def _limit(text: str) -> tuple[str, int]:
    name, _, number = text.partition("=")
    if name not in attrs.fields_dict(formats.Limits):
        raise argparse.ArgumentTypeError(f"must be NAME=N for one of {_LIMITS}")
    return name, count(number, most=10**12)


def _size(text: str) -> tuple[int, int]:
    sides = re.fullmatch("([1-9][0-9]{0,8})[xX]([1-9][0-9]{0,8})", text)
    if sides is None:
        raise argparse.ArgumentTypeError(f"must be a width and a height, as in 5x4, not {text!r}")
    return int(sides[1]), int(sides[2])


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if (seconds := float(text)) >= 0:
            return seconds
    raise argparse.ArgumentTypeError(f"must be a number of seconds, 0 or more, not {text!r}")


_SWITCH = {"action": "store_true"}
_ORDER: dict[str, Any] = {"action": "store_const", "dest": "columns_first"}
_FORMAT = {"choices": get_args(formats.Format)}
_COUNT = {"type": count, "default": 1, "metavar": "N"}
_SETTING = {"type": _limit, "action": "append", "metavar": "NAME=N"}
_SHARED: dict[str, tuple[dict[str, Any], str]] = {
    "--columns-first": (_ORDER | {"const": True}, "if a file does not say, columns come first"),
    "--rows-first": (_ORDER | {"const": False}, "if a file does not say, rows come first"),
    "--encoding": ({"metavar": "NAME"}, "the encoding of the input, such as shift_jis"),
    "--from": (_FORMAT, "the format of the input; by default, the one that it shows"),
    "--format": (_FORMAT, "by default, that of OUT's extension"),
    "--jobs": (_COUNT, "work on N at once"),
    "--json": (_SWITCH, "print one JSON object a puzzle or game"),
    "--limit": (_SETTING, f"change a limit on files: {_LIMITS}"),
    "--seed": ({"type": int, "metavar": "N"}, "make the result repeatable"),
    "--size": (
        {"type": _size, "metavar": "WxH"},
        "the size of the board, if a file leaves it open",
    ),
    "--threads": (_COUNT, "race this many searches on each hard puzzle"),
    "--timeout": ({"type": _seconds, "metavar": "SECONDS"}, "give up on a puzzle after this"),
}
