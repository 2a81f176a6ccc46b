"""The outer syntax of `.non`: its keys, and the lines under each."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import attrs

from cluegrid.formats._common.dropped import COMMENTS, notes
from cluegrid.formats._common.lines import Passage, TextLine, passages
from cluegrid.formats._limits import Limits, check_limit, most_lines

METADATA = ("title", "author", "copyright", "license", "catalogue")
_SPELLINGS = {"by": "author", "licence": "license", "colour": "color"}
_PUZZLE_KEYS = ("width", "height", "rows", "columns", "color", "colour", "goal", "saved")
_KEYS = "|".join([*METADATA, *_SPELLINGS, *_PUZZLE_KEYS])

# A note that happens to begin with a key, such as "Width is odd".
_PROSE = r"(?:width|height|rows|columns|colou?r) [a-z]{2,}+ [a-z]"
# Nonny's declaration of a colour can look like such a note, so it counts only if a clue uses it.
_NAMED_COLOR = re.compile(r"colou?r (([a-z]{2,}+) [0-9a-f]{6}(?:\s.*)?)", re.I)
_BEFORE_A_NUMBER = re.compile(r"\b([a-z]{2,}+)[ \t,]++[0-9]")
_AFTER_A_KEY = r'(?:\s*[:=]\s*|\s+|$|(?="))'
_KEY = re.compile(rf"(?!{_PROSE})({_KEYS}){_AFTER_A_KEY}(.*)", re.I | re.A | re.S)
_PUZZLE_KEY = rf"(?!{_PROSE})(?:{'|'.join(_PUZZLE_KEYS)}){_AFTER_A_KEY}"
_RULE = r"={4,}+[^\S\n]*+"
_SEPARATOR = re.compile(_RULE + "$")
_QUOTED = re.compile(r'"([^"]*)"\s*#.*|"(.*)"', re.S)
_LONGEST_CREDIT = 1_000_000
_CELLS = re.compile(r'"?[0-9a-z?]*"?$', re.I)
_ENTITY = re.compile(r"&(?:\w+|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")


@attrs.define
class Entry:
    """A line with a key that we know, and the lines up to the next one, without the comments."""

    line: TextLine
    value: str
    body: list[TextLine] = attrs.Factory(list)


Entries: TypeAlias = defaultdict[str, list[Entry]]  # by key


def bundled(text: str, limits: Limits) -> Iterator[Passage]:
    return passages(text, _spans(text, limits) if "====" in text else [(0, len(text))])


def _spans(text: str, limits: Limits) -> Iterator[tuple[int, int]]:
    """Find the puzzles of a bundle. Above a puzzle's first key, ==== only underlines a heading."""
    some_lines = rf"(?:.*+\n){{0,{most_lines(limits)}}}?[^\S\n]*+"
    puzzle = re.compile(rf"(?im)(?>{some_lines}(?={_PUZZLE_KEY})){some_lines}(?P<end>{_RULE})$\n?")
    start = 0
    while match := puzzle.match(text, start):
        yield start, text.rfind("\n", 0, match.start("end")) + 1
        start = match.end()
    has_a_key = re.compile(rf"(?im){some_lines}(?!{_PROSE})(?:{_KEYS}){_AFTER_A_KEY}")
    if has_a_key.match(text, start) or text.count("\n", start) > most_lines(limits):
        yield start, len(text)


def entries_of(lines: Sequence[TextLine]) -> Entries:
    """Sort a puzzle's lines under their keys. Text above the first key belongs to none."""
    entries: Entries = defaultdict(list)
    body: list[TextLine] = []
    named: list[tuple[str, Entry]] = []
    for line in lines:
        if line.text[:1].isdigit():
            body.append(line)
        elif match := _KEY.fullmatch(line.text):
            key, entry = match[1].lower(), Entry(line, match[2])
            entries[_SPELLINGS.get(key, key)].append(entry)
            body = entry.body
        elif not line.text.startswith("#") and not _SEPARATOR.match(line.text):
            body.append(line)
            if color := _NAMED_COLOR.fullmatch(line.text):
                named.append((color[2].lower(), Entry(line, color[1])))
    if named:
        used = {word[1] for line in lines for word in _BEFORE_A_NUMBER.finditer(line.text.lower())}
        entries["color"] += [entry for name, entry in named if name in used]
        entries["color"].sort(key=lambda entry: entry.line.number)
    return entries


def dropped(text: str, limits: Limits) -> Iterator[str]:
    """Name the comments, the keys that are not read, and the notes."""
    key = None
    for line in map(str.strip, text.split("\n")):
        if match := _KEY.fullmatch(line):
            key = match[1].lower()
            is_text = _SPELLINGS.get(key, key) in METADATA
            if key == "saved":
                yield "the key 'saved'"
            elif re.search(r'"\s*#[^"]*$' if is_text else r"#(?![0-9a-fA-F]{3,6}\b)", line):
                yield COMMENTS
        elif key in ("rows", "columns") and re.match('"?[0-9]', line):
            yield from notes(["".join(line.partition("#")[1:])])
        elif key in ("goal", "saved") and _CELLS.match(line):
            continue
        elif not _SEPARATOR.match(line) and not _NAMED_COLOR.fullmatch(line):
            yield from notes([line])


def unquoted(value: str) -> str:
    match = _QUOTED.fullmatch(value)
    return value if match is None else match[1] or match[2] or ""


def metadata_of(entries: Entries) -> dict[str, str]:
    metadata = {}
    for key in METADATA:
        if not (written := [entry.value for entry in entries[key]]):
            continue
        # A note such as "By the way" looks like a key, so bare text counts only if it is first.
        meant = written[:1] + [value for value in written[1:] if value.startswith('"')]
        if text := "; ".join(filter(None, dict.fromkeys(map(unquoted, meant)))):
            check_limit(
                len(text), _LONGEST_CREDIT, f"characters in the {key}", entries[key][0].line.number
            )
            # Only whole entities: html.unescape would also find &copy in a link's query.
            metadata[key] = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return metadata
