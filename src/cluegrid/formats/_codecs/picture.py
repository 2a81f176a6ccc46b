"""A picture as text, with a sign for each cell. Its clues follow from it."""

import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise
from string import ascii_letters
from typing import NamedTuple

from cluegrid._core.words import one_line
from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import (
    UNKNOWN_FORMAT,
    Certainty,
    Codec,
    PuzzleParts,
    Reader,
    Sign,
    Writer,
)
from cluegrid.formats._common.colors import color_of
from cluegrid.formats._common.draft import BARE, Draft
from cluegrid.formats._common.lines import Passage, TextLine, notes, passages, within_limits
from cluegrid.formats._limits import Limits, check_limit, check_side
from cluegrid.nonogram._internal import BLACK, WHITE, stock_colors

INK = "#XxOo1*@█▓■◼▪●⬛⚫"
PAPER = ".-·0_□◻▫○⬜⚪░"
_SQUARES = {
    "🟥": "#dd2e44",
    "🟧": "#f4900c",
    "🟨": "#fdcb58",
    "🟩": "#78b159",
    "🟦": "#55acee",
    "🟪": "#aa8ed6",
    "🟫": "#c1694f",
}
# Other blocks and triangles make a row too, so that they are refused by name.
SIGN = rf"[{re.escape(INK + PAPER)}{''.join(_SQUARES)}2-9\u2580-\u25ff]"
ROW = re.compile(rf"[ \t,;]*+{SIGN}(?:{SIGN}++|[ \t,;?]++)*+")
_ENCLOSED = re.compile(r"""\[([^\[\]"']++)\]|"([^"]++)"|'([^']++)'|^\s*+\|(.+)\|\s*+$""")
_PUNCTUATION = re.compile(
    r"""(?:[\s{]*+"?\w++"? ?[:=] ?(?=\[))?[\s\[\]{},;]*+|\s*+(?:```\w*+|\+[-+]++)\s*+"""
)
_LONGEST_WRAPPED = 100_000
_DECIMALS = re.compile(r"[0-9]\.0(?:[ \t,;]++[0-9]\.0)++\s*+")  # as a table of numbers is exported
_COLOR_NUMBER = re.compile("[2-9]|[1-9][0-9]{1,2}")


def unwrapped(line: TextLine) -> list[TextLine]:
    """Return the rows in a line of code, of an exported sheet or between bars, or else the line."""
    if _DECIMALS.fullmatch(line.text):
        return [line._replace(text=line.text.replace(".0", ""))]
    if len(line.text) > _LONGEST_WRAPPED or not re.search(r"""[\[\]{}"'|`+]""", line.text):
        return [line]
    text = re.sub(r"""(["'])(.?)\1""", r"\2", line.text)  # quoted cells
    if ROW.fullmatch(text):
        return [line._replace(text=text)]
    rows: list[TextLine] = []

    def take(match: re.Match[str]) -> str:
        row = match[match.lastindex or 0].replace("|", ",")
        if not ROW.fullmatch(row):
            return match[0]
        rows.append(line._replace(text=row))
        return ""

    return rows if _PUNCTUATION.fullmatch(_ENCLOSED.sub(take, text)) else [line]


def cells_of(rows: Sequence[TextLine], legend: Collection[str]) -> list[Sequence[str]]:
    """Part the rows into cells: at commas or tabs, at spaces, or else at each character."""
    texts = [row.text for row in rows]
    used = set().union(*texts)
    if used & set(PAPER):  # then empty cells that end every row are only spare separators
        texts = [text.rstrip() for text in texts]
        spare = min(len(text) - len(text.rstrip(",;")) for text in texts)
        texts = [text[: len(text) - spare] for text in texts]
        used = set().union(*texts)
    for separator in ",;":
        if separator in used:
            return [[cell.strip() or " " for cell in text.split(separator)] for text in texts]
    if any("\t" in text.strip() for text in texts) and not used & set(PAPER):
        return _padded([[cell.strip() or " " for cell in text.split("\t")] for text in texts])
    if (
        not legend
        and used <= {" ", *INK, *_SQUARES} - {"1"}
        and any(" " in t.rstrip() for t in texts)
    ):
        is_even = len(set(map(len, texts))) == 1  # so the spaces at the ends were meant
        return _padded(texts if is_even else [text.rstrip() for text in texts])
    words = [text.split() for text in texts]
    is_spaced = any(len(row) > 1 for row in words) and all(
        len(word) == 1 or _COLOR_NUMBER.fullmatch(word) for word in set().union(*words)
    )
    return [row if is_spaced else "".join(row) for row in words]


def _padded(rows: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    width = max(map(len, rows))
    return [[*row, *" " * (width - len(row))] for row in rows]


def meanings(
    rows: Sequence[TextLine], cells: Sequence[Sequence[str]], legend: Mapping[str, str]
) -> tuple[dict[str, str | None], dict[str, str]]:
    """Return the name of each sign's colour, or None for paper, and how each colour looks."""
    names: dict[str, str | None] = {}
    ink = None
    for number, (row, signs) in enumerate(zip(rows, cells, strict=True), start=1):
        for sign in (each for each in dict.fromkeys(signs) if each not in names):
            if sign in {" ", *PAPER} and (sign not in legend or sign == "."):
                names[sign] = None
            elif sign in legend or sign in _SQUARES or _COLOR_NUMBER.fullmatch(sign):
                names[sign] = sign
            elif sign not in set(INK):
                raise FormatError(
                    f"row {number} holds {sign[:40]!r}; a cell is '.', '#' or a digit",
                    line=row.number,
                )
            elif (ink := ink or sign).lower() == sign.lower():
                names[sign] = BARE
            else:
                raise FormatError(
                    f"row {number} holds {sign!r}, but the ink is {ink!r}", line=row.number
                )
    numbers = sorted(int(sign) for sign in names if _COLOR_NUMBER.fullmatch(sign))
    stock = list(islice(stock_colors(), max(numbers, default=0) + 1))
    others = {str(number): stock[number] for number in numbers} | _SQUARES
    return names, {BARE: BLACK, **legend} | {k: v for k, v in others.items() if k not in legend}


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


_WRITTEN_SIGNS = "#23456789" + ascii_letters + "".join(map(chr, range(0x100, 0x200)))


def split(text: str, limits: Limits) -> Iterable[Passage]:
    """Give each picture that a command printed a passage of its own."""
    if not VERDICT_LINE.match(text):
        return [Passage(1, text)]
    starts = (text.rfind("\n", 0, each.start()) + 1 for each in re.finditer(f"(?m){VERDICT}", text))
    return passages(text, pairwise(chain(starts, [len(text)])))


def parse(passage: Passage, limits: Limits) -> Draft | None:
    """Read a picture, or return None if the text does not look like one."""
    if (found := drawing_in(passage, limits)) is None:
        return None
    draft = _draft(found.rows, found.legend, limits)
    draft.metadata = found.credits
    return draft


def _draft(rows: Sequence[TextLine], legend: dict[str, str], limits: Limits) -> Draft:
    for row in rows:
        check_limit(len(row.text), 4 * limits.side + 100, "characters in a row", row.number)
    if not any(row.text.strip() for row in rows[1::2]):  # the text is double-spaced
        rows = rows[::2]
    if any(set(row.text) & set(PAPER) for row in rows):  # then empty cells are no paper
        while not rows[-1].text.strip(" \t,;"):
            rows = rows[:-1]
    check_side(len(rows), limits, rows[-1].number)
    cells = cells_of(rows, legend)
    names, looks = meanings(rows, cells, legend)
    width = Counter(map(len, cells)).most_common(1)[0][0]
    for number, (row, signs) in enumerate(zip(rows, cells, strict=True), start=1):
        if len(signs) != width:
            raise FormatError(
                f"row {number} has {len(signs)} cells, but the picture is {width} wide",
                line=row.number,
            )
    grid = [list(map(names.__getitem__, signs)) for signs in cells]
    if names.keys() & {" ", "█"} and _looks_stretched(grid):
        warnings.warn(
            "every second column is blank, or repeats the one before; "
            "if that is only spacing, write one sign for each cell",
            stacklevel=2,
        )
    draft = Draft.of_picture(rows[0].number, grid, limits)
    draft.background, draft.looks = looks.pop(".", WHITE), looks
    return draft


def _looks_stretched(grid: Sequence[Sequence[str | None]]) -> bool:
    """Tell a picture that gives each cell two characters, so that it looks square."""
    if len(grid) < 4 or len(grid[0]) < 8:
        return False
    is_doubled = all(row[::2] == row[1::2] for row in grid)
    return is_doubled or all(set(row[1::2]) == {None} for row in grid)


def _parse(passage: Passage, limits: Limits) -> Draft:
    if (draft := parse(passage, limits)) is None:
        raise FormatError(UNKNOWN_FORMAT, line=1)
    return draft


def _dropped(text: str, limits: Limits) -> Iterator[str]:
    lines = [line.strip() for line in text.split("\n")]
    signs = {".", " ", *(entry[0] for entry in map(legend_entry, lines) if entry)}
    return notes(line for line in lines if not is_read(line) and not set(line) <= signs)


def _compose(parts: PuzzleParts) -> str:
    signs = {0: ".", **parts.named(_WRITTEN_SIGNS)}
    lines = [f"{key}: {one_line(parts.credits[key])}" for key in METADATA if key in parts.credits]
    if lines or not parts.is_black_and_white:
        lines += [*(f"{sign} = {parts.puzzle.palette[color]}" for color, sign in signs.items()), ""]
    rows = parts.picture.to_rows()
    return "\n".join([*lines, *("".join(map(signs.__getitem__, row)) for row in rows), ""])


# A picture with neither sign is found last, among the files with no label.
_SIGNS = [
    Sign.lines(Certainty.SURE, r"\. ?= ?#[0-9a-f]{3,6}", needs="="),
    Sign.opening(rf"(?m:[^\s/]*+/\S*?{VERDICT})\n{ROW.pattern}\n"),  # a link or an ID, once solved
]
TEXT = Codec(
    "text",
    Reader(_SIGNS, split, _parse, _dropped, defers=True),
    Writer(_compose, credits=METADATA, colors=True, goal=True),
    other_extensions=["txt"],
)
