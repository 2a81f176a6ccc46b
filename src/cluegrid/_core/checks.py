"""Checks on what callers pass in, and on what they have installed."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager
from enum import StrEnum
from operator import index
from typing import Any, TypeVar

from cluegrid.errors import IllegalMoveError, InvalidPuzzleError

Row = TypeVar("Row", bound=Sequence[object])
Action = TypeVar("Action", bound=StrEnum)


def whole_number(value: Any, name: str, *, least: int = 0) -> int:
    """Return `value` as a plain int; NumPy's integers pass too."""
    try:
        if (number := index(value)) >= least:
            return int(number)
    except TypeError:
        pass
    raise InvalidPuzzleError(f"{name} must be an integer of at least {least}, not {shown(value)}")


def shown(value: object) -> str:
    """Return a caller's value for a message. Python refuses to print a very long integer."""
    try:
        return repr(value)
    except ValueError:
        return "a number with thousands of digits"


def expect(value: object, kind: type, name: str, *, optional: bool = False) -> None:
    """Name a wrong type now, before it fails somewhere inside."""
    if not isinstance(value, kind) and not (optional and value is None):
        raise TypeError(f"{name} must be a {kind.__name__}, not a {type(value).__name__}")


def action_among(actions: type[Action], name: str) -> Action:
    try:
        return name if isinstance(name, actions) else actions(name)
    except ValueError:
        raise IllegalMoveError(f"an action is one of {', '.join(actions)}, not {name!r}") from None


def equal_rows(rows: Iterable[Row]) -> list[Row]:
    """Return the rows of a rectangle, once it is certain that they make one."""
    if isinstance(rows, str):
        raise InvalidPuzzleError("rows must be a list of rows, not one string")
    listed = list(map(_plain, rows))
    if not listed:
        raise InvalidPuzzleError("there must be at least one row")
    for number, row in enumerate(listed, start=1):
        if not isinstance(row, Sized):
            raise TypeError(f"row {number} must be a list of cells, not {row!r}")
        if len(row) != (width := len(listed[0])):
            raise InvalidPuzzleError(f"row {number} has {len(row)} cells, but row 1 has {width}")
    return listed


def _plain(value: Any) -> Any:
    """Turn NumPy's arrays and scalars into lists and numbers. Its booleans are no integers."""
    if isinstance(value, list | tuple) and value and hasattr(value[0], "tolist"):
        return list(map(_plain, value))
    return value.tolist() if hasattr(value, "tolist") else value


# The message names an extra's own packages, as that works however cluegrid was installed.
PACKAGES = {
    "hypothesis": "hypothesis",
    "image": "pillow",
    "pdf": "pymupdf-fonts reportlab",
    "replays": "ms-toollib",
}


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into one line that says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{purpose} needs the {extra} extra: pip install {PACKAGES[extra]}", name=error.name
        ) from None
