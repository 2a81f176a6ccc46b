"""Small helpers for text that people read."""

import re
from collections.abc import Sequence
from enum import Enum
from html import escape

_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def listed(words: Sequence[str]) -> str:
    """Join words as in `a, b and c`."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def member_repr(member: Enum) -> str:
    """Write a member as a program would, such as `Status.WON`."""
    return f"{type(member).__name__}.{member.name}"


def plain(text: str) -> str:
    """Replace what is no text: control codes but for tabs and line ends, and undecoded bytes."""
    return _NOT_TEXT.sub("\ufffd", text)


def one_line(text: str) -> str:
    """Return plain text with a single space between its words."""
    return plain(" ".join(text.split()))


def xml_escaped(text: str) -> str:
    return escape(plain(text))
