"""Small helpers for text that people read."""

import re
from collections.abc import Sequence
from html import escape


def listed(words: Sequence[str]) -> str:
    """Join words as in `a, b and c`."""
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def xml_escaped(text: str) -> str:
    """Escape markup, and replace the control characters that XML cannot hold at all."""
    return escape(re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text))
