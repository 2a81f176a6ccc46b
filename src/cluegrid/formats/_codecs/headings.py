"""Clues under headings, as people type them and spreadsheets export them.

    file    = notes, section, section, ..., notes
    section = heading, a clue on each line  |  heading, its clues  |  `Row 1:` clue, `Row 2:` ...

A key such as `Title:`, a rule or a comment may stand anywhere.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from cluegrid.errors import FormatError
from cluegrid.formats._codecs._fields import AXES, Field, draft_of
from cluegrid.formats._common.codec import Parsed, Reader
from cluegrid.formats._common.lines import WORD, Passage, TextLine, bare_lines, passages
from cluegrid.formats._limits import Limits

_HEADING = re.compile(
    rf"[\W_]*+(?P<label>{AXES}|(?P<cells>solution|goal|content))(?: ?\([a-z][^)]*+\))?"
    r"[*_\"\]]*+ *+(?P<sign>[:=,;\t]?)(?P<rest>[\W\d_]*+)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"\W*+(r|row|c|col|column) ?([0-9]{1,9})\"? ?[:=,;\t]([\W\d]*+)", re.I)
_KEY = re.compile(
    r'"?(title|grid|author|copyright|license|width|height|(?:name|size|givens?|known)(?=[:,]))'
    r'"?[ \t:=,;]++(.*)',
    re.IGNORECASE,
)
_LIST_MARK = re.compile(r"[-*•] ++(?=[\[0-9])|([0-9]{1,9})(?::|[.)](?= |$))")
_GRID = re.compile(r"(?m)^GRID\b")  # which opens each puzzle of a file


def has_a_heading(head: str) -> bool:
    """`Rows: 4` is none, as it may stand above a picture, and nor is one comment `# rows`."""
    lines = [line.strip() for line in head.split("\n")]
    found = [each for each in map(_HEADING.fullmatch, lines) if each and not each["cells"]]
    found = [each for each in found if not (each["sign"] and each["rest"].strip().isdecimal())]
    is_a_comment = len(found) == 1 and found[0][0].startswith("#")
    return (bool(found) and not is_a_comment) or any(map(_NUMBERED.fullmatch, lines))


def _split(text: str, limits: Limits) -> Iterable[Passage]:
    later = (match.start() for match in islice(_GRID.finditer(text), 1, None))
    return passages(text, pairwise(chain([0], later, [len(text)])))


def _parse(passage: Passage, limits: Limits) -> Parsed:
    fields: list[Field] = []
    sections: list[tuple[int, re.Match[str], list[TextLine]]] = []
    for number, text in _one_to_a_line(passage.lines(limits)):
        if key := _KEY.fullmatch(text):
            label = "title" if key[1].lower() == "grid" else key[1]
            fields.append(Field(label, number, key[2].strip(' \t,;"')))
        elif heading := _HEADING.fullmatch(text):
            sections.append((number, heading, []))
        elif sections:
            sections[-1][2].append(TextLine(number, text))
        elif TextLine(number, text).sides:
            fields.append(Field("size", number, text))
    for _, _, body in sections[-1:]:
        while body and WORD.match(body[-1].text.lstrip('("')):
            body.pop()  # a closing note
    return draft_of(fields + [field for each in sections for field in _section(*each)], limits)


def _one_to_a_line(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """Respell `Row 1: 2` as `1: 2`, below a heading."""
    axis = ""
    for line in lines:
        if numbered := _NUMBERED.fullmatch(line.text):
            if axis != (axis := "rows" if numbered[1][0] in "Rr" else "columns"):
                yield TextLine(line.number, axis)
            line = TextLine(line.number, f"{numbered[2]}: {numbered[3]}")
        yield line


def _section(line: int, heading: re.Match[str], body: Sequence[TextLine]) -> Iterator[Field]:
    label, rest = heading["label"], heading["rest"].replace('"', " ").strip(" \t*_:")
    if heading["cells"]:
        yield Field(label, line, list(filter(None, [rest.strip(",;"), *(t for _, t in body)])))
        return
    if len(numbers := re.findall("[0-9]+", rest)) == 1:
        yield Field(label, line, numbers[0])  # the count
    elif numbers:
        yield Field(label, line, rest.replace(",", ";") if heading["sign"] == "," else rest)
    clues = _clues(body, label)
    if any(text for _, text in clues):
        yield Field(label, line, clues)


def _clues(body: Sequence[TextLine], label: str) -> list[TextLine]:
    """Take off the bullets, or the numbers that count the lines."""
    clues, due = [], None
    for number, text in body:
        if mark := _LIST_MARK.match(text):
            if mark[1] and int(mark[1]) not in ((0, 1) if due is None else (due,)):
                axis = "row" if "row" in label.lower() else "column"
                raise FormatError(f"expected {axis} {due or 1}, not {mark[1]}", line=number)
            due = int(mark[1]) + 1 if mark[1] else None
            text = text[mark.end() :].strip(" \t,;") or "0"
        clues.append(TextLine(number, text))
    return [line for line in bare_lines(clues) if not line.is_divider]


READER = Reader(_split, _parse)
