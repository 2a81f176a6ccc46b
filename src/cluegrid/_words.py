"""Bits of English for the hints."""

from collections.abc import Sequence


def listed(words: Sequence[str]) -> str:
    """Join words as in `a, b and c`."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
