"""Finding a picture's rows among the lines of a file, with its legend and credits."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from cluegrid.errors import FormatError
from cluegrid.formats._codecs.picture.signs import ROW, SIGN, unwrapped
from cluegrid.formats._common.colors import color_of
from cluegrid.formats._common.lines import Passage, TextLine, within_limits
from cluegrid.formats._limits import Limits

METADATA = ("title", "author", "copyright", "license")

_CREDIT = re.compile(rf"({'|'.join(METADATA)}):\s*+(.*)", re.IGNORECASE | re.ASCII)
_LEGEND = re.compile(r"(\S) ?= ?(#?\w++)")
# What `cluegrid solve` and `cluegrid check` print above a picture.
VERDICT = r": (?:solved|unique|ambiguous|undecided|unsolvable)(?: \(.*\))?[ \t]*+$"
VERDICT_LINE = re.compile(rf"(?m)^.{{1,50000}}?{VERDICT}")
_SIZE = re.compile(r"([0-9]{1,4})[ x,]++([0-9]{1,4})")
_MOST_NOTES = 3  # lines of other text around a picture. With more, it is no picture's file


class Drawing(NamedTuple):
    """What a file has of a picture."""

    rows: Sequence[TextLine]
    legend: dict[str, str]  # how each sign looks
    credits: dict[str, str]


def drawing_in(passage: Passage, limits: Limits) -> Drawing | None:
    """Return None if the text does not look like a picture."""
    lines = _lines(passage, limits)
    start = next((at for at in range(len(lines)) if _opens_the_rows(lines, at)), len(lines))
    above = [line._replace(text=line.text.strip()) for line in lines[:start] if line.text.strip()]
    legend = dict(filter(None, (legend_entry(line.text) for line in above)))
    rows, below = _rows(lines[start:], legend)
    is_announced = bool(legend or VERDICT_LINE.match(passage.text))
    other = [line for line in above if not is_read(line.text) and line.text[0] != "#"]
    if not is_announced and (len(other) + below > _MOST_NOTES or not _look_drawn(rows, other)):
        return None
    if not rows:
        raise FormatError("no picture follows", line=above[-1].number)
    credits = filter(None, (_CREDIT.fullmatch(line.text) for line in above))
    return Drawing(rows, legend, {match[1].lower(): match[2] for match in credits if match[2]})


def _lines(passage: Passage, limits: Limits) -> list[TextLine]:
    """Return the lines with their spaces, which may be cells, and with a line for each row."""
    passage.check_length(limits)
    text = passage.text.replace("\ufe0f", "")  # which follows an emoji unseen
    lines = map(TextLine._make, enumerate(text.split("\n"), start=passage.first_line))
    return within_limits(chain.from_iterable(map(unwrapped, lines)), limits)


def may_be_in(text: str) -> bool:
    row = rf"""(?m)(?:^|[\["'|]){ROW.pattern}(?:$|[\]"'|])"""
    return bool(VERDICT_LINE.match(text) or re.search(row, text))


def is_read(line: str) -> bool:
    return bool(ROW.fullmatch(line) or _CREDIT.fullmatch(line) or legend_entry(line))


def legend_entry(line: str) -> tuple[str, str] | None:
    match = _LEGEND.fullmatch(line)
    look = match and color_of(match[2])
    return (match[1], look) if match and look else None


def _opens_the_rows(lines: Sequence[TextLine], at: int) -> bool:
    """Tell the first row from a title, its underline and a size, even if it has a slip."""
    before, text, after = (
        lines[place].text.strip() if 0 <= place < len(lines) else ""
        for place in (at - 1, at, at + 1)
    )
    if not text or _LEGEND.fullmatch(text) or _CREDIT.fullmatch(text):
        return False
    if VERDICT_LINE.match(before):
        return True
    if any(legend_entry(line.text.strip()) for line in lines[max(at - 2, 0) : at]):
        return not text.startswith("# ") or bool(ROW.fullmatch(text))
    if not ROW.fullmatch(text):
        return _is_row_with_a_slip(text, after)
    if before and set(text) == {"-"} and not any("-" in line.text for line in lines[at + 1 :]):
        return False
    size = _SIZE.fullmatch(text)
    count = size and sum(bool(line.text.strip()) for line in lines[at + 1 :])
    return not (size and count and count > 1 and str(count) in size.groups())


def _is_row_with_a_slip(text: str, next_row: str) -> bool:
    cells, below = (
        re.split("[,;\t]", each) if re.search("[,;\t]", each) else each for each in (text, next_row)
    )
    signs = sum(bool(re.fullmatch(SIGN, cell.strip())) for cell in cells)
    return len(cells) == len(below) and 2 * signs > len(cells) and bool(ROW.fullmatch(next_row))


def _rows(lines: Sequence[TextLine], legend: dict[str, str]) -> tuple[Sequence[TextLine], int]:
    """Return the rows, and how many lines of text follow them after a blank one."""
    end = len(lines)
    for place in reversed(range(len(lines))):
        text = lines[place].text.strip()
        if not text:
            end = place
        elif ROW.fullmatch(text.replace("?", ".")) or set(text) <= {".", " ", *legend}:
            break
    return lines[:end], sum(bool(line.text.strip()) for line in lines[end:])


def _look_drawn(rows: Sequence[TextLine], titles: Sequence[TextLine]) -> bool:
    """Tell a picture from clues, from a column of figures and from the rules in a document."""
    texts = [text for row in rows if (text := row.text.strip())]
    drawn = [text for text in texts if ROW.fullmatch(text)]
    used = set().union(*drawn)
    if 2 * len(drawn) <= len(texts) or (titles and (len(texts) < 2 or used <= set(".-_ "))):
        return False
    signed = sum(bool(text.strip("0123456789 \t,;")) for text in drawn)
    width, times = Counter(map(len, drawn)).most_common(1)[0]
    # In a sheet of ones and empty cells, it is the separators that are as many in each row.
    separators = {len(re.findall("[\t,;]", row.text)) for row in rows}
    if used <= set("1\t,;") and len(rows) > 1 and len(separators) == 1 and separators != {0}:
        return True
    has_no_clue = used.isdisjoint("123456789") or (used.isdisjoint("23456789#") and "1" in used)
    if 2 * signed > len(drawn) or (signed and has_no_clue):
        return True
    if width < 2 or 2 * times <= len(drawn) or (len(drawn) < 2 and width < 5):
        return False
    if used <= set("01 \t,;"):
        return not used & set(" \t,;") or len(texts) == len(rows)
    return not used & set(" \t,;") and bool(signed or any(text[0] == "0" for text in drawn))
