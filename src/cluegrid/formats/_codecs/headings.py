"""Clues under headings, one on each line: from spreadsheets, notes and Gnonograms."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Certainty, Codec, Reader, Sign
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._common.fields import (
    COLUMNS,
    ROWS,
    UNCLEAR,
    Field,
    draft_of,
    unread,
    without_decimals,
)
from cluegrid.formats._common.lines import Passage, TextLine, notes, passages, within_limits
from cluegrid.formats._limits import Limits

# All the clues beside their heading, as in `rows: 2 1, 3`. One number alone is their count.
INLINE = re.compile(
    rf"({ROWS}|{COLUMNS}) ?[:=][ \t]*+([0-9]++[ \t,;|/]++[0-9][0-9 \t,;|/]*+)", re.I
)
# One clue with its place, as in `Row 3: 2 1`.
NUMBERED = re.compile(r"(row|r|column|col|c) ?([0-9]{1,9}) ?[:=]([0-9 \t,;\[\]-]*+)", re.I)
_BULLET = re.compile(r"[-*•] ++(?=[\[0-9])")
_PLACE = re.compile(r"([0-9]{1,9})(?::|[.)](?= |$))")


def one_to_a_line(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    axis, count = None, 0
    for line in lines:
        if inline := INLINE.fullmatch(line.text):
            texts = [inline[1], *_clues_in(inline[2], line.number)]
        elif numbered := NUMBERED.fullmatch(line.text):
            name = "row" if numbered[1][0] in "Rr" else "column"
            texts, count = ([], count + 1) if name == axis else ([name], 1)
            if int(numbered[2]) != count:
                raise FormatError(f"expected {name} {count}, not {numbered[2]}", line=line.number)
            texts, axis = [*texts, numbered[3].strip() or "0"], name
        else:
            texts = [line.text]
        yield from (TextLine(line.number, text) for text in texts)


def _clues_in(text: str, line: int) -> list[str]:
    """Part the clues at the strongest separator. Weaker ones part the runs."""
    text = text.rstrip(" \t,;|/")
    if separator := re.search("[;|/]", text) or re.search(",[ \t]", text):
        return [clue.strip() or "0" for clue in text.split(separator[0])]
    if "," in text and len(text.split()) > 1:
        raise FormatError("either commas or spaces could part the clues; use ';'", line=line)
    return text.replace(",", " ").split()


def without_list_marks(lines: Sequence[TextLine]) -> list[TextLine]:
    """Take off bullets, and numbers that count the lines, unless some clues have none."""
    if any(line.text[:1].isdigit() and not _PLACE.match(line.text) for line in lines):
        return list(lines)
    bare, count = [], 0
    for number, text in lines:
        place = _PLACE.match(text)
        mark = place if place and int(place[1]) == count + 1 else _BULLET.match(text)
        count += mark is not None
        bare.append(TextLine(number, text[mark.end() :].strip() or "0" if mark else text))
    return bare


_EMPTY_CELLS = r'(?:[,; \t]|""(?!"))*+'
_OPEN = rf'{_EMPTY_CELLS}(?:[\["]|[-=*]++ ?)?'
_CLOSE = rf'(?: \([a-z -]++\))?[\]"]?[ \t]*+(?::"?)?[-=*]*+:?{_EMPTY_CELLS}'
_AXES = f"{ROWS}|{COLUMNS}|{UNCLEAR}"
_HEADING = re.compile(
    rf"[#*/ ]*+{_OPEN}({_AXES}|solution|goal|content)(?:[ \t:=,;(]++([0-9]++)\)?)?{_CLOSE}", re.I
)
_KEY = re.compile(
    r"(title|grid|author|copyright|license|width|height|(?:name|size)(?=:))[ \t:=,;]++(.*)", re.I
)
_KNOWN_CELLS = re.compile(r"(givens?|known)(?: cells)?(?:[ \t]*+[:=,;].*)?", re.IGNORECASE)
_RULE = re.compile(r"-{2,}+|={2,}+")
_SECTION = re.compile(r"\[\s*+([a-z]{3})[a-z ]*+\]", re.I)  # of Gnonograms
_GRID = re.compile(r"(?m)^GRID\b")  # which opens each puzzle of a file
_PROGRESS = ("wor", "sta", "loc", "ori", "his")  # the sections in which Gnonograms saves a game
_QUOTED = re.compile(r'"([^"]*+)"')
_COMMENT = re.compile(r"#(?![#.]).*|^\*.*|//.*|^```.*")


def bare_clue(text: str) -> str:
    """Take the comment, quotes and brackets off a line. A row of empty cells is a blank line."""
    text = _QUOTED.sub(r" \1 ", _COMMENT.sub("", text)).strip(" \t,;")
    text = without_decimals(text)
    if text[:1] + text[-1:] in ("[]", "()", "{}"):
        return text[1:-1].strip() or "0"
    return "0" if text == "-" else text


def parse(passage: Passage, limits: Limits) -> Draft:
    passage.check_width(limits)
    return draft_of(_fields(passage, limits, []), limits)


def has_both(text: str, before: str = "") -> bool:
    """Tell whether there are headings for both rows and columns, each after the sign `before`."""
    heading = rf"(?im)^[ \t]*+{before}{_OPEN}(?:%s)(?:[ \t:=,;(]++[0-9]++\)?)?{_CLOSE}$"
    return all(re.search(heading % f"{axis}|{UNCLEAR}", text) for axis in (ROWS, COLUMNS))


def _split(text: str, limits: Limits) -> Iterable[Passage]:
    later = (match.start() for match in islice(_GRID.finditer(text), 1, None))
    return passages(text, pairwise(chain([0], later, [len(text)])))


def _fields(passage: Passage, limits: Limits, skipped: list[str]) -> Iterator[Field]:
    """Yield the fields, and add to `skipped` the text that belongs to none."""
    lines = within_limits(one_to_a_line(passage.lines(limits)), limits)
    starts = [
        place
        for place, (_, text) in enumerate(lines)
        if _SECTION.fullmatch(text) or _HEADING.fullmatch(text)
    ]
    for start, end in pairwise([-1, *starts, len(lines)]):
        heading, body = lines[start], lines[start + 1 : end]
        if start >= 0 and (section := _SECTION.fullmatch(heading.text)):
            yield from _gnonograms(section[1].lower(), heading, body)
            continue
        items = []
        for line in without_list_marks(body):
            if key := _KEY.fullmatch(line.text):
                label = "title" if key[1].lower() == "grid" else key[1]
                yield Field(label, line.number, key[2].rstrip(" \t,;").strip('"'))
            elif known := _KNOWN_CELLS.fullmatch(line.text):
                yield Field(known[1], line.number, line.text)
            elif start < 0 or _COMMENT.match(line.text) or _RULE.fullmatch(line.text):
                skipped.append(line.text.strip(",;"))
            else:
                items.append(line._replace(text=bare_clue(line.text)))
        if start >= 0 and (match := _HEADING.fullmatch(heading.text)):
            if match[2]:
                yield Field(match[1], heading.number, match[2])
            if not match[2] or any(item.text for item in items):
                yield Field(match[1], heading.number, items=items)


def _gnonograms(name: str, heading: TextLine, body: Sequence[TextLine]) -> Iterator[Field]:
    """Read a section of a `.gno` file, which the first three letters of its heading name."""
    texts, line = [each.text for each in body], heading.number
    if name in ("row", "col"):
        yield Field(name, line, items=[each._replace(text=bare_clue(each.text)) for each in body])
    elif name == "des":
        for label, text in zip(("title", "author", "date"), texts, strict=False):
            yield Field(label, line, text)
    elif name == "dim":
        for label, text in zip(("height", "width"), filter(None, texts), strict=False):
            yield Field(label, line, text)
    elif name == "lic":
        yield Field("license", line, " ".join(filter(None, texts)))
    elif name == "sol" and not any("0" in text for text in texts):  # 0 is a cell not yet solved
        empty_and_filled = str.maketrans("12", "01")
        rows = [each._replace(text=each.text.translate(empty_and_filled)) for each in body]
        yield Field("goal", line, items=rows)
    else:
        yield Field(heading.text, line, items=None if name in ("sol", *_PROGRESS) else body)


def _dropped(text: str, limits: Limits) -> Iterator[str]:
    for passage in _split(text, limits):
        skipped: list[str] = []
        yield from unread(list(_fields(passage, limits, skipped)))
        yield from notes(skipped)


# `.non` has plain headings too, but never a bracket, a rule or a list's mark below them.
_UNLIKE_NON = r"[\[({][0-9 \t,;]*+[\])}]|--|==|[-*•] [\[0-9]|1[:.)] "
_SIGNS = [
    Sign.lines(Certainty.SURE, rf"(?:{_AXES}){_CLOSE}\n\s*+(?:{_UNLIKE_NON}).*+"),
    Sign.lines(Certainty.LIKELY, f"{INLINE.pattern}|{NUMBERED.pattern}", count=2, needs=":="),
    Sign(Certainty.LIKELY, has_both),
    Sign.lines(Certainty.TRACE, r"\[(?:dim|row|col|sol)[a-z ]*+\]", count=2),
    Sign.lines(Certainty.TRACE, rf"(?:{ROWS}|{COLUMNS}){_CLOSE}\n\s*+[0-9][0-9 \t,;]*+"),
]
HEADINGS = Codec("headings", Reader(_SIGNS, _split, parse, _dropped, defers=True))
