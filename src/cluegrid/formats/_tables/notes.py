"""What stands around a table: its frame, its title and other notes, and its size."""

import re
from collections.abc import Collection, Iterator, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from cluegrid.formats._common.lines import WORD, TextLine
from cluegrid.formats._tables.cells import DELIMITERS

# Other spaces and bars become plain ones. The two deleted marks only style the emoji before them.
_RESPELLED = str.maketrans("\xa0│┃║", " |||", "\ufe0f\u20e3")
_FRAME_LINE = re.compile(
    r"""```\w*                           # a fence of Markdown
      | ={2,}                            # an underline
      | (?=.*\+[-=]) [-=+|:\ ]+          # +---+---+
      | (?=.*-:?\ ?\|\ ?:?--) [-|:\ ]+   # |---|---|
      | (?=.*[─━═]) [─-╿|\ ]+            # the same in box-drawing signs
    """,
    re.VERBOSE,
)
_DASHES = re.compile(r"\s*+-{2,}+\s*+")
_EMPTY_SHEET_ROW = re.compile(r'(?=.*[,;\t])[,;\t" ]++')
_CELL_WORDS = frozenset(["true", "false", "nan", "none", "null"])
# A note that states a number, such as `Mines: 10`.
_KEY = re.compile(r"""(?i)[\W_]*+(?:mine|bomb|width|height|row|col|size)[a-z_ ]*+\W++[0-9]""")
_SIDE = re.compile(
    r"""(?i)(?<![a-z]) (?:(?P<width>width|columns|cols)|height|rows)
        "?\ *+[:=,;\t][\ "]*+ (?P<cells>[0-9]{1,9})\b""",
    re.VERBOSE,
)


class StatedSide(NamedTuple):
    """A width or a height that a note states."""

    line: int
    name: str
    cells: int


def unframed(lines: Sequence[TextLine]) -> list[TextLine]:
    """Remove the horizontal lines of a frame, and spell its vertical ones as `|`."""
    lines = [TextLine(number, text.translate(_RESPELLED)) for number, text in lines]
    lines = [line for line in lines if not _FRAME_LINE.fullmatch(line.text.strip())]
    if any("|" in line.text and not WORD.search(line.text) for line in lines):
        return [line for line in lines if not _DASHES.fullmatch(line.text)]
    return lines


def notes_among(lines: Sequence[TextLine], letters: Collection[str]) -> set[TextLine]:
    """Return the lines of prose, such as a title, in the text of a table.

    These are the lines with a word. One that mostly holds the table's own signs is taken for a row
    with a typo and left out, unless it states a number as `Mines: 10` does.

    Args:
        lines: The lines of the text.
        letters: The letters that are signs of cells. A stretch of such letters is not a word.
    """
    with_words = {line for line in lines if _has_a_word(line.text, letters)}
    if not with_words:
        return set()
    drawn = "\n".join(line.text for line in lines if line not in with_words)
    # A sign may be one character, or a whole word such as `10`.
    signs = {*drawn, *re.split(r'[\s|;,"]++', drawn)}
    signs -= {*DELIMITERS, " ", '"', ""}
    return {line for line in with_words if _KEY.match(line.text) or not _is_drawn(line.text, signs)}


def _has_a_word(text: str, letters: Collection[str]) -> bool:
    """Return whether a line has a word, other than column labels or a value such as `true`.

    A stretch made only of `letters`, which stand for cells, is not a word.
    """
    is_packed_labels = text.startswith(" ") and ascii_uppercase.startswith(text.strip().upper())
    if is_packed_labels:
        return False
    words = set(WORD.findall(text))
    return any(set(word).difference(letters) and word.lower() not in _CELL_WORDS for word in words)


def _is_drawn(text: str, signs: Collection[str]) -> bool:
    """Return whether some way to cut a line into cells leaves most of them in `signs` or blank.

    At least one cell must be in `signs`.
    """
    words = text.split()
    characters = [sign for sign in "".join(words) if sign not in DELIMITERS]
    delimited = [cell.strip(' "') for cell in re.split(f"[{DELIMITERS}]", text)]
    for cells in (words, characters, delimited):
        known_count = sum(1 for cell in cells if cell in signs)
        empty_count = cells.count("")
        if known_count > 0 and known_count + empty_count > len(cells) / 2:
            return True
    return False


def stated_sides(notes: Sequence[TextLine]) -> list[StatedSide]:
    """Return each width or height that the notes state, as in `Width: 5` or `rows = 4`."""
    return [
        StatedSide(note.number, "width" if side["width"] else "height", int(side["cells"]))
        for note in notes
        for side in _SIDE.finditer(note.text)
    ]


def bodies(lines: Sequence[TextLine], notes: Collection[TextLine]) -> Iterator[Sequence[TextLine]]:
    """Yield each stretch of `lines` that may be a table, between the `notes` of prose around it.

    Beside a note, a spreadsheet's empty row may be only spacing. Below a title, a line of dashes
    may be only an underline. The lines are then yielded both with and without such a line.
    """
    drawn = [index for index, line in enumerate(lines) if line.text and line not in notes]
    written = [index for index in drawn if lines[index].text.strip(" ")] or drawn
    if not written:
        return
    above = [index for index in range(written[0]) if lines[index] in notes]
    below = [index for index in range(written[-1], len(lines)) if lines[index] in notes]
    start = above[-1] + 1 if above else 0
    end = below[0] if below else len(lines)
    not_empty = [index for index in written if not _EMPTY_SHEET_ROW.fullmatch(lines[index].text)]
    starts = {start}
    ends = {end}
    if above and not_empty and not_empty[0] > written[0]:
        starts.add(not_empty[0])
    if below and not_empty and not_empty[-1] < written[-1]:
        ends.add(not_empty[-1] + 1)
    if above and is_underline(lines[start]) and not _KEY.match(lines[above[-1]].text):
        starts.add(start + 1)
    for first in sorted(starts):
        for last in sorted(ends):
            yield lines[first:last]


def is_underline(line: TextLine) -> bool:
    """Return whether a line is all dashes, perhaps between bars, as in a Markdown table."""
    return bool(_DASHES.fullmatch(line.text.strip(" |:")))
