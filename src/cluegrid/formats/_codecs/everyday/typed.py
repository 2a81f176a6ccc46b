"""Lists of clues as people type them, brought to the plain form: a heading, then a clue a line."""

import re
from collections.abc import Iterable, Iterator, Sequence

from cluegrid.errors import FormatError
from cluegrid.formats._codecs.everyday.fields import COLUMNS, ROWS
from cluegrid.formats._common.lines import TextLine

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
