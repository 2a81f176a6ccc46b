"""Checks on what callers pass in, and on what they have installed."""

import operator
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, TypeVar

from cluegrid._core.words import counted
from cluegrid.errors import IllegalMoveError, InvalidPuzzleError

Row = TypeVar("Row", bound=Sequence[object])
Action = TypeVar("Action", bound=StrEnum)


def as_integer(value: Any) -> int | None:
    """Return a Python or NumPy integer as a plain int, and None for any other value.

    A bool is no integer here, although Python treats it as one: `mines=True` is a mistake.
    """
    if type(value) is int:  # by far the commonest case, and a picture has one for each cell
        return value
    if isinstance(value, bool):
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def whole_number(
    value: Any,
    name: str,
    *,
    least: int = 0,
    most: int | None = None,
    error: type[ValueError] = InvalidPuzzleError,
) -> int:
    """Return a whole-number argument as a plain int, or raise `error` with a message that names it.

    It must lie from `least` to `most`, where None means no upper limit. The default error suits a
    number that describes a board. For an option, pass `ValueError`.
    """
    number = as_integer(value)
    if number is not None and number >= least and (most is None or number <= most):
        return number
    allowed = f"of at least {least}" if most is None else f"from {least} to {most}"
    raise error(f"{name} must be an integer {allowed}, not {safe_repr(value)}")


def safe_repr(value: object) -> str:
    """Return `repr(value)` for a message, even where Python refuses to print a long integer."""
    try:
        return repr(value)
    except ValueError:
        return "a number with thousands of digits"


def expect(
    value: object, kinds: type | tuple[type, ...], name: str, *, optional: bool = False
) -> None:
    """Raise a `TypeError` that names the argument, unless its value is of one of `kinds`.

    With `optional`, None is allowed too.
    """
    if not isinstance(value, kinds) and not (optional and value is None):
        raise wrong_type(value, kinds, name)


def wrong_type(value: object, kinds: type | tuple[type, ...], name: str) -> TypeError:
    """Return the error for the argument `name`, whose value is of none of `kinds`."""
    if isinstance(kinds, type):
        kinds = (kinds,)
    *others, last = map(_describe_type, kinds)
    wanted = f"{', '.join(others)} or {last}" if others else last
    return TypeError(f"{name} must be {wanted}, not {_describe_type(type(value))}")


def _describe_type(kind: type) -> str:
    """Return a type's name with its article, as in "an int" or "a nonogram.View"."""
    if kind is type(None):
        return "None"
    name = kind.__name__
    # Both games have a View, a Move and a Step, so a game's classes carry its name.
    for game in ("minesweeper", "nonogram"):
        if kind.__module__.startswith(f"cluegrid.{game}."):
            name = f"{game}.{name}"
    article = "an" if name[0].lower() in "aeio" else "a"
    return f"{article} {name}"


def as_action(actions: type[Action], name: str) -> Action:
    """Return the member of the enum `actions` that has this value, or raise `IllegalMoveError`."""
    if isinstance(name, actions):
        return name
    try:
        return actions(name)
    except ValueError:
        raise IllegalMoveError(f"an action is one of {', '.join(actions)}, not {name!r}") from None


def equal_rows(rows: Iterable[Row]) -> list[Row]:
    """Return the rows as a list, with any NumPy arrays converted to lists.

    Raise `InvalidPuzzleError` for no rows, rows of different lengths, or a lone string.
    """
    if isinstance(rows, str):
        raise InvalidPuzzleError("rows must be a list of rows, not one string")
    plain_rows = [_without_numpy(row) for row in rows]
    if not plain_rows:
        raise InvalidPuzzleError("there must be at least one row")
    for number, row in enumerate(plain_rows, start=1):
        if not isinstance(row, Sized):
            raise TypeError(f"row {number} must be a list of cells, not {row!r}")
        width = len(plain_rows[0])
        if len(row) != width:
            found = counted(len(row), "cell")
            raise InvalidPuzzleError(f"row {number} has {found}, but row 1 has {width}")
    return plain_rows


def _without_numpy(value: Any) -> Any:
    """Convert NumPy's arrays and scalars to Python's own lists, numbers and bools.

    A list or a tuple has its items converted only if the first item is NumPy's.
    """
    if isinstance(value, list | tuple) and value and hasattr(value[0], "tolist"):
        return [_without_numpy(item) for item in value]
    if hasattr(value, "tolist"):
        return value.tolist()
    return value


# The message names an extra's own packages, as that works however cluegrid was installed.
PACKAGES = {
    "hypothesis": "hypothesis",
    "image": "numpy pillow scipy",
    "pdf": "pymupdf-fonts reportlab",
    "replays": "ms-toollib",
}


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Reword a `ModuleNotFoundError` in the block, to say that `purpose` needs the `extra`.

    The message ends with the pip command that installs the extra's packages.
    """
    try:
        yield
    except ModuleNotFoundError as error:
        message = f"{purpose} needs the {extra} extra: pip install {PACKAGES[extra]}"
        raise ModuleNotFoundError(message, name=error.name) from None
