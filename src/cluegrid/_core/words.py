"""Small helpers for text that people read."""

import re
from collections.abc import Sequence
from enum import Enum
from html import escape

# Control codes other than tabs and line ends, undecoded bytes, and what XML forbids.
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def join_with_and(words: Sequence[str]) -> str:
    """Join one or more words, as in "a, b and c"."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, as in "1 cell" or "2 cells"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def member_repr(member: Enum) -> str:
    """Return an enum's member as a program would write it, such as `Status.WON`."""
    return f"{type(member).__name__}.{member.name}"


def clean_text(text: str) -> str:
    """Replace control codes, undecoded bytes and what XML forbids with U+FFFD.

    Tabs and line ends are kept.
    """
    return _NOT_TEXT.sub("\ufffd", text)


def one_line(text: str) -> str:
    """Return the text with a single space between its words, and U+FFFD for each control code."""
    return clean_text(" ".join(text.split()))


def xml_escaped(text: str) -> str:
    """Return the text escaped for XML or HTML, with U+FFFD for each character that XML forbids."""
    return escape(clean_text(text))
