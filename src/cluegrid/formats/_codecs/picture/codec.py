"""From the lines of a file to a picture, and from a puzzle to the text of its picture."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from string import ascii_letters
from typing import Any

from cluegrid._core.words import one_line
from cluegrid.errors import BudgetExceededError, FormatError
from cluegrid.formats._codecs.picture.signs import PAPER, ROW, SIGN, cells_of, meanings, unwrapped
from cluegrid.formats._common.codec import UNKNOWN_FORMAT, Certainty, Codec, Reader, Sign, Writer
from cluegrid.formats._common.colors import color_of
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._common.dropped import notes
from cluegrid.formats._common.lines import Passage, TextLine, passages
from cluegrid.formats._common.parts import PuzzleParts
from cluegrid.formats._limits import Limits, check_limit, check_side, most_lines
from cluegrid.nonogram import Picture, Puzzle, solve
from cluegrid.nonogram._internal import WHITE

METADATA = ("title", "author", "copyright", "license")

_CREDIT = re.compile(rf"({'|'.join(METADATA)}):\s*+(.*)", re.IGNORECASE | re.ASCII)
_LEGEND = re.compile(r"(\S) ?= ?(#?\w++)")
# What `cluegrid solve` and `cluegrid check` print above a picture.
_VERDICT = r": (?:solved|unique|ambiguous|undecided|unsolvable)(?: \(.*\))?[ \t]*+$"
_VERDICT_LINE = re.compile(rf"(?m)^.{{1,50000}}?{_VERDICT}")
_SIZE = re.compile(r"([0-9]{1,4})[ x,]++([0-9]{1,4})")
_MOST_NOTES = 3  # lines of other text around a picture. With more, it is no picture's file
_WRITTEN_SIGNS = "#23456789" + ascii_letters + "".join(map(chr, range(0x100, 0x200)))
_SECONDS_TO_SOLVE = 10


def split(text: str, limits: Limits) -> Iterable[Passage]:
    """Give each picture that a command printed a passage of its own."""
    if not _VERDICT_LINE.match(text):
        return [Passage(1, text)]
    starts = (
        text.rfind("\n", 0, each.start()) + 1 for each in re.finditer(f"(?m){_VERDICT}", text)
    )
    return passages(text, pairwise(chain(starts, [len(text)])))


def parse(passage: Passage, limits: Limits) -> Draft | None:
    """Read a picture, or return None if the text does not look like one."""
    passage.check_length(limits)
    text = passage.text.replace("\ufe0f", "")  # which follows an emoji unseen
    lines = _lines(Passage(passage.first_line, text), limits)
    start = next((at for at in range(len(lines)) if _opens_the_rows(lines, at)), len(lines))
    above = [line._replace(text=line.text.strip()) for line in lines[:start] if line.text.strip()]
    legend = dict(filter(None, (_legend_entry(line.text) for line in above)))
    rows, below = _rows(lines[start:], legend)
    is_announced = bool(legend or _VERDICT_LINE.match(text))
    other = [line for line in above if not is_read(line.text) and line.text[0] != "#"]
    if not is_announced and (len(other) + below > _MOST_NOTES or not _look_drawn(rows, other)):
        return None
    if not rows:
        raise FormatError("no picture follows", line=above[-1].number)
    draft = _draft(rows, legend, limits)
    credits = filter(None, (_CREDIT.fullmatch(line.text) for line in above))
    draft.metadata = {match[1].lower(): match[2] for match in credits if match[2]}
    return draft


def _lines(passage: Passage, limits: Limits) -> list[TextLine]:
    """Return the lines with their spaces, which may be cells, and with a line for each row."""
    check_limit(passage.text.count("["), most_lines(limits), "lists", passage.first_line)
    lines = map(TextLine._make, enumerate(passage.text.split("\n"), start=passage.first_line))
    return [row for line in lines for row in unwrapped(line)]


def may_be_in(text: str) -> bool:
    row = rf"""(?m)(?:^|[\["'|]){ROW.pattern}(?:$|[\]"'|])"""
    return bool(_VERDICT_LINE.match(text) or re.search(row, text))


def is_read(line: str) -> bool:
    return bool(ROW.fullmatch(line) or _CREDIT.fullmatch(line) or _legend_entry(line))


def _legend_entry(line: str) -> tuple[str, str] | None:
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
    if _VERDICT_LINE.match(before):
        return True
    if any(_legend_entry(line.text.strip()) for line in lines[max(at - 2, 0) : at]):
        return not text.startswith("# ") or bool(ROW.fullmatch(text))
    if not ROW.fullmatch(text):
        is_mostly_signs = len(text) == len(after) and 2 * len(re.findall(SIGN, text)) > len(text)
        return is_mostly_signs and bool(ROW.fullmatch(after))
    if before and set(text) == {"-"} and not any("-" in line.text for line in lines[at + 1 :]):
        return False
    size = _SIZE.fullmatch(text)
    count = size and sum(bool(line.text.strip()) for line in lines[at + 1 :])
    return not (size and count and count > 1 and str(count) in size.groups())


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
    signs = {".", " ", *(entry[0] for entry in map(_legend_entry, lines) if entry)}
    return notes(line for line in lines if not is_read(line) and not set(line) <= signs)


def _compose(parts: PuzzleParts) -> str:
    signs = {0: ".", **parts.named(_WRITTEN_SIGNS)}
    lines = [f"{key}: {one_line(parts.credits[key])}" for key in METADATA if key in parts.credits]
    if lines or not parts.is_black_and_white:
        lines += [*(f"{sign} = {parts.puzzle.palette[color]}" for color, sign in signs.items()), ""]
    rows = _picture(parts.puzzle).to_rows()
    return "\n".join([*lines, *("".join(map(signs.__getitem__, row)) for row in rows), ""])


def _picture(puzzle: Puzzle[Any]) -> Picture[Any]:
    """Return the goal, or else any solution: each gives the same clues."""
    try:
        picture = puzzle.goal or solve(puzzle, timeout=_SECONDS_TO_SOLVE)
    except BudgetExceededError:
        fault = f"none was found in {_SECONDS_TO_SOLVE} seconds"
        raise FormatError(f"it holds only a solution, and {fault}") from None
    if picture is None:
        raise FormatError("it holds only a solution, and the puzzle has none")
    return picture


# A picture with neither sign is found last, among the files with no label.
_SIGNS = [
    Sign.lines(Certainty.SURE, r"\. ?= ?#[0-9a-f]{3,6}", needs="="),
    Sign.opening(rf"(?m:[^\s/]*+/\S*?{_VERDICT})\n{ROW.pattern}\n"),  # a link or an ID, once solved
]
TEXT = Codec(
    "text",
    Reader(_SIGNS, split, _parse, _dropped, defers=True),
    Writer(_compose, credits=METADATA, colors=True, goal=True),
    other_extensions=["txt"],
)
