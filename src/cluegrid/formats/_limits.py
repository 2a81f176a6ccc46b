"""The largest input that is read."""

import re
from itertools import islice

import attrs

from cluegrid.errors import FormatError


@attrs.frozen(kw_only=True)
class Limits:
    """What a file may hold. The defaults are well clear of the largest real files.

    Attributes:
        side: Cells along a side.
        colors: Colours in a puzzle, besides the background.
        puzzles: Puzzles in a file.
        file_bytes: Bytes in a file, after unzipping.
    """

    side: int = 2000
    colors: int = 255
    puzzles: int = 100_000
    file_bytes: int = 64 * 2**20


DEFAULT_LIMITS = Limits()


def check_limit(count: int, limit: int, what: str, line: int | None = None) -> None:
    if count > limit:
        raise FormatError(f"over the limit of {limit:,} {what}", line=line)


def check_side(side: int, limits: Limits, line: int | None) -> None:
    if side < 1:
        raise FormatError("a side must have at least 1 cell", line=line)
    check_limit(side, limits.side, "cells a side", line)


def most_lines(limits: Limits) -> int:
    """Return far more lines than any one puzzle has, with its goal and its spacing."""
    return 10 * limits.side + 1000


# A run in colour and a given cell are pairs of numbers, of which there may be one for each cell.
_COSTLY = re.compile(r'\[(?!\s*+[0-9]++\s*+,\s*+[0-9]++\s*+\])|\{|"(?:[^"\\]++|\\.)*+"?')
_MOST_LISTS = 2_000_000
_VALUES_A_LIST = 5  # leaves room for the runs and the goal of a 2000x2000 chequerboard


def check_unzipped_json(text: str, zipped_bytes: int) -> None:
    """Refuse a flood. A save may be of any size, so what counts as one goes by the file's size."""
    if re.match(r"\s*+[\[{]", text):
        most = max(_MOST_LISTS, zipped_bytes)
        check_limit(text.count("[") + text.count("{"), most, "lists in a small gzip file")
        check_limit(text.count(","), _VALUES_A_LIST * most, "values in a small gzip file")


def check_json_size(text: str, limits: Limits) -> None:
    """Refuse more lists, objects and strings than one puzzle has: a few for each of its lines."""
    most = 50 * limits.side + limits.colors + 10_000
    if sum(map(text.count, '[{"')) > most:
        count = sum(1 for _ in islice(_COSTLY.finditer(text), most + 1))
        check_limit(count, most, "lists and strings in one puzzle")
