"""The outer syntax of `.non`: its keys, and the lines under each."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeAlias

import attrs

from cluegrid.formats._common.lines import TextLine
from cluegrid.formats._limits import Limits, check_line_count

METADATA = ("title", "author", "copyright", "license", "catalogue")
_SPELLINGS = {"by": "author", "licence": "license", "colour": "color"}
_KEYS = (*METADATA, *_SPELLINGS, "width", "height", "rows", "columns", "color", "goal", "saved")

_KEY = re.compile(rf"({'|'.join(_KEYS)})(?:\s*[:=]\s*|\s+|$|(?=\"))(.*)", re.I | re.A | re.S)
# A note that happens to begin with a key, such as "Width is odd".
_PROSE = re.compile(r"(width|height|rows|columns|colou?r) [a-z]{2,}+ [a-z]", re.I)
_SEPARATOR = re.compile("={4,}")
_QUOTED = re.compile(r'"([^"]*)"\s*#.*|"(.*)"', re.S)
_ENTITY = re.compile(r"&(?:\w+|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")


@attrs.define
class Entry:
    """A line with a key that we know, and the lines up to the next one, without the comments."""

    line: TextLine
    value: str
    body: list[TextLine] = attrs.Factory(list)


Entries: TypeAlias = defaultdict[str, list[Entry]]  # by key


def bundled_entries(lines: Iterable[TextLine], limits: Limits) -> Iterator[Entries]:
    """Yield the entries of each puzzle. Text above the first key belongs to none."""
    entries: Entries = defaultdict(list)
    body: list[TextLine] = []
    top = 0
    for line in lines:
        check_line_count(line.number - top, limits, line.number)
        if _SEPARATOR.fullmatch(line.text):
            if entries.keys() - METADATA:  # or else it only underlines a heading
                yield entries
                entries, body, top = defaultdict(list), [], line.number
        elif (match := _KEY.fullmatch(line.text)) and not _PROSE.match(line.text):
            key, entry = match[1].lower(), Entry(line, match[2])
            entries[_SPELLINGS.get(key, key)].append(entry)
            body = entry.body
        elif not line.text.startswith("#"):
            body.append(line)
    if entries:
        yield entries


def unquoted(value: str) -> str:
    match = _QUOTED.fullmatch(value)
    return value if match is None else match[1] or match[2] or ""


def metadata_of(entries: Entries) -> dict[str, str]:
    metadata = {}
    for key in METADATA:
        written = [entry.value for entry in entries[key]]
        # A note such as "By the way" looks like a key, so bare text counts only if it is first.
        meant = written[:1] + [value for value in written[1:] if value.startswith('"')]
        if text := "; ".join(filter(None, dict.fromkeys(map(unquoted, meant)))):
            # Only whole entities: html.unescape would also find &copy in a link's query.
            metadata[key] = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return metadata
