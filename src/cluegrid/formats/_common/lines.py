"""A file's text as numbered lines."""

import io
from collections.abc import Iterator
from typing import NamedTuple


class TextLine(NamedTuple):
    """A line of a file, with no white space around it."""

    number: int  # from 1
    text: str


def lines_of(text: str) -> Iterator[TextLine]:
    # Unlike str.splitlines, this breaks only where an editor would.
    for number, line in enumerate(io.StringIO(text), start=1):
        yield TextLine(number, line.strip())
