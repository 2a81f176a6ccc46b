"""The outer syntax of `.non`: which lines are keys, and which belong to the key above them."""

import re
from collections.abc import Iterable, Iterator

import attrs

from cluegrid.formats._source import TextLine

# One letter is no key: it is more likely a slip in a clue, such as l for 1.
_KEY = re.compile(r"([a-z][a-z_-]+)(?:\s*[:=]\s*|\s+|$|(?=\"))(.*)", re.IGNORECASE | re.DOTALL)
_SEPARATOR = re.compile("={4,}")


@attrs.define
class Entry:
    """A line `key value`, and the lines up to the next key, without the comments."""

    key: str
    value: str
    line: TextLine
    body: list[TextLine] = attrs.Factory(list)


def bundled_entries(lines: Iterable[TextLine]) -> Iterator[list[Entry]]:
    """Yield the entries of each puzzle. Text above the first key belongs to none."""
    entries: list[Entry] = []
    for line in lines:
        if _SEPARATOR.fullmatch(line.text):
            yield entries
            entries = []
        elif match := _KEY.fullmatch(line.text):
            entries.append(Entry(match[1].lower(), match[2], line))
        elif entries and not line.text.startswith("#"):
            entries[-1].body.append(line)
    yield entries
