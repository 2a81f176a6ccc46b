"""Cutting a bundle into puzzles, and a puzzle into entries."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from string import digits
from typing import TypeAlias

import attrs

from cluegrid.formats._common.lines import NumberedText, Passage, passages
from cluegrid.formats._limits import Limits, most_lines

METADATA = ("title", "author", "copyright", "license", "catalogue")
_SYNONYMS = {"by": "author", "licence": "license", "colour": "color"}
_PUZZLE_KEYS = ("width", "height", "rows", "columns", "color", "colour", "goal", "saved")
_ALL_KEYS = (*METADATA, *_SYNONYMS, *_PUZZLE_KEYS)


def _key_pattern(keys: Sequence[str]) -> str:
    """Return a pattern for any of the keys, up to its value. Its one group is the key."""
    # A note may happen to begin with a key, as "Width is odd" does.
    prose = r"(?:width|height|rows|columns|colou?r) [a-z]{2,}+ [a-z]"
    # A key ends at a colon, an equals sign, a space, the end of the line or an opening quote.
    # With the flag u, a no-break space counts as a space.
    end_of_key = r'(?u:\s*[:=]\s*|\s+|$|(?="))'
    return rf"(?!{prose})({'|'.join(keys)}){end_of_key}"


_ANY_KEY = _key_pattern(_ALL_KEYS)
_PUZZLE_KEY = _key_pattern(_PUZZLE_KEYS)
_KEY_AND_VALUE = re.compile(rf"{_ANY_KEY}(.*)", re.IGNORECASE | re.ASCII | re.DOTALL)
_SEPARATOR = re.compile(r"={4,}+[^\S\n]*+$")

# Nonny declares a colour as in `color red ff0000`, and uses it as in `red 2`.
_NONNY_COLOR = re.compile(
    r"colou?r (?P<value>(?P<name>[a-z]{2,}+) [0-9a-f]{6}(?:\s.*)?)", re.IGNORECASE
)
_WORD_BEFORE_A_NUMBER = re.compile(r"\b([a-z]{2,}+)[ \t,]++[0-9]")

_QUOTED = re.compile(
    r"""
      '(.*)'             # in single quotes
    | "([^"]*+)"\s*\#.*  # in double quotes, before a comment
    | "(.*)"             # in double quotes, perhaps with more of them inside
    """,
    re.VERBOSE | re.DOTALL,
)


@attrs.define
class Entry:
    """A line with a known key, and the lines up to the next such line.

    Attributes:
        line: The number of the line with the key.
        text: That line.
        value: The rest of that line.
        body: The lines below it, without the comments.
        has_other_text: Whether any line of the body is not blank and starts with no digit.
    """

    line: int
    text: str
    value: str
    body: list[NumberedText]
    has_other_text: bool = False


Entries: TypeAlias = defaultdict[str, list[Entry]]  # by key, in the order of the file


def split_bundle(text: str, limits: Limits) -> Iterator[Passage]:
    """Return the text of each puzzle in a `.non` file, where a line `====` parts two puzzles."""
    if "====" not in text:
        return passages(text, [(0, len(text))])
    return passages(text, _puzzle_spans(text, limits))


def _puzzle_spans(text: str, limits: Limits) -> Iterator[tuple[int, int]]:
    """Yield the start and the end of each puzzle in a `.non` text, between its `====` lines."""
    # As few whole lines as will do, and then the indent of the next line.
    some_lines = rf"(?:.*+\n){{0,{most_lines(limits)}}}?[^\S\n]*+"
    flags = re.IGNORECASE | re.MULTILINE
    separated_puzzle = re.compile(
        # Above a puzzle's first key, ==== only underlines a heading.
        rf"(?>{some_lines}(?={_PUZZLE_KEY}))"
        rf"{some_lines}(?P<separator>{_SEPARATOR.pattern})\n?",
        flags,
    )
    start = 0
    while match := separated_puzzle.match(text, start):
        end = text.rfind("\n", 0, match.start("separator")) + 1
        yield start, end
        start = match.end()

    # Mere notes after the last separator are no puzzle. Text that is too long to search is passed
    # on, so that it is refused for its length.
    has_a_key = re.compile(some_lines + _ANY_KEY, flags).match(text, start)
    is_too_long = text.count("\n", start) > most_lines(limits)
    if has_a_key or is_too_long:
        yield start, len(text)


def entries_of(lines: Sequence[NumberedText]) -> Entries:
    """Group a `.non` puzzle's lines under their keys, such as `rows`.

    Comments, and any text above the first key, are dropped.
    """
    entries: Entries = defaultdict(list)
    entry = Entry(0, "", "", [])  # takes the text above the first key
    other_lines = []
    for line in lines:
        number, text = line
        if not text or text[0] in digits:  # most lines are clues, which need no search for a key
            entry.body.append(line)
            continue
        match = _KEY_AND_VALUE.fullmatch(text)
        if match:
            key = match[1].lower()
            entry = Entry(number, text, match[2], [])
            entries[_SYNONYMS.get(key, key)].append(entry)
        elif not text.startswith("#") and not _SEPARATOR.match(text):
            entry.body.append(line)
            entry.has_other_text = True
            other_lines.append(line)

    if other_lines:
        entries["color"] += _nonny_colors(other_lines, lines)
        entries["color"].sort(key=lambda entry: entry.line)
    return entries


def _nonny_colors(candidates: Sequence[NumberedText], lines: Sequence[NumberedText]) -> list[Entry]:
    """Return the lines among `candidates` that declare a colour as Nonny does: `color red ff0000`.

    Such a line can look like a note, so it counts only if one of the `lines` uses the colour.
    """
    declarations = []
    for number, text in candidates:
        match = _NONNY_COLOR.fullmatch(text)
        if match:
            declarations.append((match["name"].lower(), Entry(number, text, match["value"], [])))
    if not declarations:
        return []
    used = set()
    for _, text in lines:
        used.update(_WORD_BEFORE_A_NUMBER.findall(text.lower()))
    return [entry for name, entry in declarations if name in used]


def unquoted(value: str) -> str:
    """Return a value without any quotes around it, and without a comment after double quotes."""
    match = _QUOTED.fullmatch(value)
    if match is None:
        return value
    return match[1] or match[2] or match[3] or ""
