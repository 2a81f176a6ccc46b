"""The kinds of argument that several commands take."""

import argparse
import re
import warnings
from typing import TypeAlias

import attrs

from cluegrid import formats

Cell: TypeAlias = tuple[int, int]

_LIMITS = [field.name for field in attrs.fields(formats.Limits)]
# Control codes, and the stand-ins that Python gives for bytes that it cannot decode.
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def add_timeout(parser: argparse.ArgumentParser, default: float | None = None) -> None:
    usually = f" (default: {default})" if default else ""
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=default,
        metavar="SECONDS",
        help=f"give up on a puzzle after this{usually}",
    )


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help="make the result repeatable")


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=count, default=1, metavar="N", help="work on N at once")


def add_limits(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--limit",
        type=_limit,
        action="append",
        metavar="NAME=N",
        help=f"change a limit on files: {', '.join(_LIMITS)}",
    )


def limits_of(options: argparse.Namespace) -> formats.Limits:
    return formats.Limits(**dict(options.limit or ()))


def count(text: str, most: int = 10**9) -> int:
    if not (re.fullmatch("[0-9]{1,19}", text) and 1 <= int(text) <= most):
        raise argparse.ArgumentTypeError(f"must be an integer from 1 to {most}, not {text!r}")
    return int(text)


def plain_text(typed: str) -> str:
    """Take a title or a name, from an argument or from the name of a file."""
    text = _NOT_TEXT.sub("\ufffd", typed)
    if text != typed:
        warnings.warn(f"{typed!r} has control codes, or bytes that are not UTF-8", stacklevel=1)
    return text


def _limit(text: str) -> tuple[str, int]:
    name, _, number = text.partition("=")
    if name not in _LIMITS:
        raise argparse.ArgumentTypeError(f"must be NAME=N for one of {', '.join(_LIMITS)}")
    return name, count(number, most=10**12)


def _seconds(text: str) -> float:
    try:
        if (seconds := float(text)) >= 0:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"must be a number of seconds, 0 or more, not {text!r}")
