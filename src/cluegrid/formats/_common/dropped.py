"""Naming what a file holds beside its puzzles, which is lost when they are written over it."""

from collections.abc import Iterable, Iterator

COMMENTS = "comments"


def notes(lines: Iterable[str]) -> Iterator[str]:
    """Name lines that no reader uses."""
    for line in filter(None, map(str.strip, lines)):
        yield COMMENTS if line.startswith("#") else f"the text {line[:40]!r}"
