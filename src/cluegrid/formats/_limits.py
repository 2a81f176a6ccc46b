"""The largest input that is read."""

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
