"""Clues under headings, as people type them and spreadsheets export them.

A file is a series of *sections*, perhaps with notes above and below. A section has one of three
forms:

    Rows            Rows: 2 1; 3            Row 1: 2 1
    2 1                                     Row 2: 3
    3

A heading such as `Solution` has cells below it in place of clues. A key such as `Title:`, a divider
or a comment may stand anywhere. This module turns the sections and the keys into fields, and
`_fields` makes the puzzle.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

from cluegrid.errors import FormatError
from cluegrid.formats._codecs._fields import AXES, Field, draft_of
from cluegrid.formats._common.clue_lines import bare_lines
from cluegrid.formats._common.codec import Parsed, Reader
from cluegrid.formats._common.lines import WORD, Passage, TextLine, passages
from cluegrid.formats._limits import Limits

_HEADING = re.compile(
    r"[\W_]*+"  # markup before the label, such as `## ` or `[`
    rf"(?P<label>{AXES}|(?P<cells_label>solution|goal|content))"
    r"(?: ?\([a-z][^)]*+\))?"  # a remark, such as `(top to bottom)`
    r"[*_\"\]]*+ *+"  # markup after the label
    r"(?P<separator>[:=,;\t]?)"
    r"(?P<rest>[\W\d_]*+)",  # a count or the clues, with no letters
    re.IGNORECASE,
)
# A clue with a label of its own, as in `Row 1: 2 1` or `C1,2,1`.
_LABELLED_CLUE = re.compile(
    r"\W*+(?P<axis>r|row|c|col|column) ?(?P<number>[0-9]{1,9})"
    r"\"? ?[:=,;\t](?P<clue>[\W\d]*+)",
    re.IGNORECASE,
)
_KEY = re.compile(
    r'"?(?P<key>title|grid|author|copyright|license|width|height'
    r"|(?:name|size|givens?|known)(?=[:,]))"  # these words could also begin a note
    r'"?[ \t:=,;]++(?P<value>.*)',
    re.IGNORECASE,
)
_LIST_MARK = re.compile(
    r"[-*•] ++(?=[\[0-9])"  # a bullet
    r"|(?P<number>[0-9]{1,9})(?::|[.)](?= |$))"  # `1:`, `1.` or `1)`
)
_START_OF_A_PUZZLE = re.compile(r"(?m)^GRID\b")


class _Section(NamedTuple):
    """A heading with the number of its line, and the lines below it."""

    line: int
    heading: re.Match[str]
    body: list[TextLine]


def has_a_heading(head: str) -> bool:
    """Return whether a text has a heading such as `Rows`, or a labelled clue such as `Row 1: 2`.

    A mere size such as `Rows: 4` does not count. Nor does a lone heading that begins with `#`.
    """
    headings = []
    for line in head.split("\n"):
        text = line.strip()
        if _LABELLED_CLUE.fullmatch(text):
            return True
        if _is_heading_of_clues(text):
            headings.append(text)
    # A lone `# rows` is more likely to be a comment.
    if len(headings) == 1 and headings[0].startswith("#"):
        return False
    return bool(headings)


def _is_heading_of_clues(text: str) -> bool:
    heading = _HEADING.fullmatch(text)
    if heading is None or heading["cells_label"]:
        return False
    # `Rows: 4` only states a size, and may stand above a picture.
    states_a_size = heading["separator"] and heading["rest"].strip().isdecimal()
    return not states_a_size


def _split(text: str, limits: Limits) -> Iterable[Passage]:
    """Cut a file into its puzzles, before each line that begins with `GRID` except the first."""
    starts = (match.start() for match in _START_OF_A_PUZZLE.finditer(text))
    later_starts = islice(starts, 1, None)
    bounds = chain([0], later_starts, [len(text)])
    return passages(text, pairwise(bounds))


def _parse(passage: Passage, limits: Limits) -> Parsed:
    fields: list[Field] = []
    sections: list[_Section] = []
    for line in _labels_as_headings(passage.lines(limits)):
        key = _KEY.fullmatch(line.text)
        heading = _HEADING.fullmatch(line.text)
        if key:
            # The name after `GRID` is the puzzle's title.
            label = "title" if key["key"].lower() == "grid" else key["key"]
            fields.append(Field(label, line.number, key["value"].strip(' \t,;"')))
        elif heading:
            sections.append(_Section(line.number, heading, body=[]))
        elif sections:
            sections[-1].body.append(line)
        elif line.sides:
            fields.append(Field("size", line.number, line.text))
    if sections:
        _drop_closing_notes(sections[-1].body)
    for section in sections:
        fields += _fields_of(section)
    return draft_of(fields, limits)


def _labels_as_headings(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """Respell `Row 1: 2` as `1: 2`, and put a heading above the first such line of each axis."""
    current_axis = None
    for line in lines:
        labelled = _LABELLED_CLUE.fullmatch(line.text)
        if labelled is None:
            yield line
            continue
        axis = "rows" if labelled["axis"].lower().startswith("r") else "columns"
        if axis != current_axis:
            current_axis = axis
            yield TextLine(line.number, axis)
        yield TextLine(line.number, f"{labelled['number']}: {labelled['clue']}")


def _drop_closing_notes(body: list[TextLine]) -> None:
    """Remove the lines at the end of a section that begin with a word."""
    while body and WORD.match(body[-1].text.lstrip('("')):
        body.pop()


def _fields_of(section: _Section) -> Iterator[Field]:
    """Yield the values under a heading such as `Rows`: those on its own line, and those below.

    Under `Solution`, `Goal` or `Content`, the two are joined in one field.
    """
    heading = section.heading
    label = heading["label"]
    rest = heading["rest"].replace('"', " ").strip(" \t*_:")
    if heading["cells_label"]:
        texts = [rest.strip(",;")] + [line.text for line in section.body]
        yield Field(label, section.line, [text for text in texts if text])
        return

    numbers = re.findall("[0-9]+", rest)
    if len(numbers) == 1:  # the count of the clues, as in `Rows (4)`
        yield Field(label, section.line, numbers[0])
    elif numbers:
        if heading["separator"] == ",":  # a spreadsheet's row, with a clue in each cell
            rest = rest.replace(",", ";")
        yield Field(label, section.line, rest)

    axis = "row" if "row" in label.lower() else "column"
    lines = bare_lines(_without_list_marks(section.body, axis))
    clues = [line for line in lines if not line.is_divider]
    if any(clue.text for clue in clues):
        yield Field(label, section.line, clues)


def _without_list_marks(lines: Iterable[TextLine], axis: str) -> Iterator[TextLine]:
    """Yield lines of clues without their bullets or their numbering, such as `1.`.

    Refuse numbering that does not count up from 0 or 1. `axis` is "row" or "column", for the error.
    """
    expected = None
    for line in lines:
        mark = _LIST_MARK.match(line.text)
        if mark is None:
            yield line
            continue
        if mark["number"]:
            number = int(mark["number"])
            allowed = [0, 1] if expected is None else [expected]
            if number not in allowed:
                raise FormatError(
                    f"expected {axis} {allowed[-1]}, not {mark['number']}", line=line.number
                )
            expected = number + 1
        else:
            expected = None
        clue = line.text[mark.end() :].strip(" \t,;")
        yield TextLine(line.number, clue or "0")


READER = Reader(_split, _parse)
