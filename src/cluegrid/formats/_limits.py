"""The limits on what a file may hold, which keep a hostile file from using up time and memory.

A caller sets the four fields of `Limits`. Every other bound is derived from those fields, and is
far above what a real file needs.
"""

import re
from itertools import islice

import attrs

from cluegrid._core.checks import whole_number
from cluegrid.errors import FormatError


@attrs.frozen(kw_only=True)
class Limits:
    """The most that a file may hold. The defaults are well above the largest real files.

    The functions that read files take this as `limits`, and refuse a file that exceeds a limit.

    >>> import io
    >>> from cluegrid import formats
    >>> formats.read(io.StringIO("#.#.#"), limits=Limits(side=4))
    Traceback (most recent call last):
    cluegrid.errors.FormatError: line 1: over the limit of 4 cells a side

    Attributes:
        side: The most cells along one side of a board.
        colors: The most colours in a puzzle, not counting the background.
        puzzles: The most puzzles in a file.
        file_bytes: The most bytes in a file, after it is unzipped.

    Raises:
        ValueError: A limit is negative, or is not an integer.
    """

    side: int = 2000
    colors: int = 255
    puzzles: int = 100_000
    file_bytes: int = 64 * 2**20

    def __attrs_post_init__(self) -> None:
        for name in attrs.fields_dict(Limits):
            limit = whole_number(getattr(self, name), name, error=ValueError)
            object.__setattr__(self, name, limit)  # the class is frozen


DEFAULT_LIMITS = Limits()

_START_OF_JSON = re.compile(r"\s*+[\[{]")
# Pairs of numbers are left out. A coloured run and a given cell are such pairs, and an honest
# puzzle may have a pair for each cell.
_LIST_OBJECT_OR_STRING = re.compile(
    r"\[(?!\s*+[0-9]++\s*+,\s*+[0-9]++\s*+\])"  # the start of a list that is not a pair of numbers
    r"|\{"  # the start of an object
    r'|"(?:[^"\\]++|\\.)*+"?'  # a whole string, so that no bracket inside it is counted
)
_MOST_UNZIPPED_LISTS = 2_000_000
_VALUES_PER_LIST = 5  # leaves room for the runs and the goal of a 2000x2000 chequerboard


def check_limit(count: int, limit: int, what: str, line: int | None = None) -> None:
    """Raise `FormatError` if a count exceeds its limit. `what` names the things counted."""
    if count > limit:
        raise FormatError(f"over the limit of {limit:,} {what}", line=line)


def check_side(side: int, limits: Limits, line: int | None) -> None:
    """Raise `FormatError` if a board's width or height is 0, or exceeds the limit."""
    if side < 1:
        raise FormatError("a side must have at least 1 cell", line=line)
    check_limit(side, limits.side, "cells a side", line)


def most_lines(limits: Limits) -> int:
    """Return how many lines of text one puzzle may take, with its goal and its spacing."""
    return 10 * limits.side + 1000


def count_openings(text: str) -> int:
    """Return the number of opening brackets and braces, which bounds the lists and objects."""
    return text.count("[") + text.count("{")


def check_unzipped_json(text: str, zipped_bytes: int) -> None:
    """Refuse a small gzip file that unzips to a huge amount of JSON.

    A save may hold a board of any size, so this bound depends on the file's size, not on `Limits`.
    """
    if not _START_OF_JSON.match(text):
        return
    most_lists = max(_MOST_UNZIPPED_LISTS, zipped_bytes)
    check_limit(count_openings(text), most_lists, "lists in a small gzip file")
    check_limit(text.count(","), _VALUES_PER_LIST * most_lists, "values in a small gzip file")


def check_json_size(text: str, limits: Limits) -> None:
    """Refuse JSON with far more lists, objects and strings than the save of one puzzle needs."""
    limit = 50 * limits.side + limits.colors + 10_000
    # The quick count is never too low, and spares most files the exact count.
    quick_count = count_openings(text) + text.count('"')
    if quick_count > limit:
        matches = islice(_LIST_OBJECT_OR_STRING.finditer(text), limit + 1)
        exact_count = sum(1 for _ in matches)
        check_limit(exact_count, limit, "lists and strings in one puzzle")
