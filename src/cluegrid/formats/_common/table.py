"""A table of signs, as people draw, print and export one: a picture, or a minesweeper position.

    table = notes, [size], rows, notes

A note has words in it. Every line between the notes is a row or a part of the frame, so a slip in
a row is refused, and never skipped.
"""

import csv
import re
from collections.abc import Callable, Collection, Sequence
from string import ascii_uppercase
from typing import NamedTuple

from cluegrid.errors import FormatError
from cluegrid.formats._common.lines import WORD, TextLine

_PUNCTUATION = " \t,;|\"'[]"
_RESPELLED = str.maketrans("\xa0│┃║", " |||", "\ufe0f\u20e3")  # the last two trail an emoji
_FRAME = re.compile(r"```\w*|(?=.*(?:\+[-=]|-:? ?\| ?:?--))[-=+|: ]+|(?=.*[─━═])[─-╿| ]+")
_ENCLOSED = re.compile(r'^\s*+(?:[\[({](.*)[\])}]|"([^"]{2,})"),?\s*$')
_VALUE = re.compile(r"(-?(?:0|[1-9][0-9]{0,2}))(?:\.0*)?(?:e\+00)?|(true)|false", re.IGNORECASE)
_COUNTS = [*("".join(map(str, range(start, 20))) for start in (0, 1)), ascii_uppercase]


class Row(NamedTuple):
    """The sign in each cell, which is "" for an empty one."""

    line: int
    cells: Sequence[str]
    text: str = ""


class Alphabet(NamedTuple):
    """What a table may be drawn with."""

    letters: Collection[str]  # that are signs, and so make no word
    greatest: int  # a line that counts beyond this number labels the cells
    has_blanks: Callable[[Sequence[str]], bool]  # whether the spaces in these lines are cells


class Table(NamedTuple):
    """The parts of a file that holds a table."""

    notes: Sequence[TextLine]
    size: Sequence[int]  # as stated: the width, the height, and perhaps the mines
    size_line: int
    rows: Sequence[Row]


def table_in(lines: Sequence[TextLine], alphabet: Alphabet) -> Table:
    lines = [TextLine(n, text.translate(_RESPELLED)) for n, text in lines]
    lines = [line for line in lines if not _FRAME.fullmatch(line.text.strip())]
    if any("|" in line.text for line in lines):
        lines = [line for line in lines if not line.is_divider]
    notes = _notes(lines, alphabet.letters)
    lines = _between(notes, lines)
    if lines and (stated := lines[0].sides)[1:]:
        rows = rows_of(_between(notes, lines[1:]), alphabet)
        sides = [len(rows[0].cells), len(rows)] if rows else []
        if any(stated) and set(lines[0].text) & set("xX\u00d7"):
            return Table(sorted(notes), stated, lines[0].number, rows)
        if sorted(stated[:2]) == sorted(sides):
            return Table(sorted(notes), sides + stated[2:], lines[0].number, rows)
    return Table(sorted(notes), (), 1, rows_of(lines, alphabet))


def _notes(lines: Sequence[TextLine], letters: Collection[str]) -> set[TextLine]:
    """Find the lines with words, but for those that are drawn much as the others are."""
    worded = {
        line
        for line in lines
        if any(set(w).difference(letters) and not _VALUE.match(w) for w in WORD.findall(line.text))
    }
    signs = set().union(*(line.text for line in lines if line not in worded)) - set(_PUNCTUATION)

    def is_drawn(text: str) -> bool:
        first, *cells = re.split("[\t,;|]", text)  # a key may have a number in the second cell
        has_a_cell = cells and any(
            cell.strip(_PUNCTUATION) in signs for cell in [first, *cells[1:]]
        )
        marks = [mark in signs for mark in text if mark not in _PUNCTUATION]
        return has_a_cell or 2 * sum(marks) > len(marks)

    return {line for line in worded if not is_drawn(line.text)}


def _between(notes: Collection[TextLine], lines: Sequence[TextLine]) -> Sequence[TextLine]:
    """Return the lines from the first row to the last. A title's underline is none."""
    others = {at: line.text for at, line in enumerate(lines) if line.text and line not in notes}
    width = max(map(len, others.values()), default=0)
    drawn = [at for at, text in others.items() if text.strip(" ") or len(text) == width]
    if drawn and drawn[0] and lines[drawn[0] - 1] in notes:
        title, text, *below = (line.text.strip(" ") for line in lines[drawn[0] - 1 :])
        is_a_key = any(map(str.isdigit, title))  # as `Mines: 7` is, which nobody underlines
        is_a_row = any(len(row) == len(text) and (is_a_key or "-" in row) for row in below)
        fits_the_title = len(text) == len(title) and not is_a_key
        drawn = drawn[1:] if not text.strip("-=") and (fits_the_title or not is_a_row) else drawn
    return lines[drawn[0] : drawn[-1] + 1] if drawn else []


def rows_of(lines: Sequence[TextLine], alphabet: Alphabet) -> list[Row]:
    """Part the lines into cells: at a delimiter, or else at spaces, or else at each character."""
    texts = [_ENCLOSED.sub(r"\1\2", text) for _, text in lines]
    grid = _unlabelled(_at_delimiters(texts), alphabet.greatest)
    if any(cells[1:] for cells in grid):
        grid = [cells if cells[1:] or "".join(cells).strip() else [] for cells in grid]
    else:
        grid = _undelimited(["".join(cells) for cells in grid], alphabet)
    signs = {cell: _sign(cell.strip()) for cell in set().union(*grid)}
    lines = lines[len(lines) - len(grid) :]
    rows = [
        Row(at, [signs[c] for c in cells], text)
        for (at, text), cells in zip(lines, grid, strict=True)
    ]
    places = [at for at, row in enumerate(rows) if row.cells]
    rows = rows[places[0] : places[-1] + 1] if places else []
    may_be_blocks = len(rows) == 3 and "".join(rows[0].cells).isdecimal()  # of one clue each
    return rows if may_be_blocks or any(row.cells for row in rows[1::2]) else rows[::2]


def _at_delimiters(texts: Sequence[str]) -> list[list[str]]:
    barred = [text for text in texts if "|" in text]
    if all(text.startswith("|") or text.lstrip()[0] == text[-1] == "|" for text in barred):
        texts = [text.strip()[1:] if "|" in text else text for text in texts]
    if all(text.endswith("|") for text in texts if "|" in text):
        texts = [text.removesuffix("|") for text in texts]
    delimiter = next((sign for sign in "|;,\t" if any(sign in text for text in texts)), ",")
    try:
        return [next(csv.reader([text], delimiter=delimiter)) for text in texts]
    except csv.Error as error:
        raise FormatError(f"a row cannot be parted into cells: {error}") from None


def _undelimited(texts: Sequence[str], alphabet: Alphabet) -> list[list[str]]:
    words = [text.split() for text in texts]
    grid = _unlabelled(words, alphabet.greatest)
    if grid == words and alphabet.has_blanks(texts):
        # The spaces at the ends were meant if they make the rows even, and are not the only ones.
        if len(set(map(len, texts))) == 1 and any(" " in text.rstrip() for text in texts):
            return list(map(list, texts))
        return [list(text.rstrip() or " ") for text in texts]
    is_spaced = all(len(word) == 1 or _VALUE.fullmatch(word) for word in set().union(*grid))
    return grid if is_spaced and any(c[1:] for c in grid) else [list("".join(c)) for c in grid]


def _sign(cell: str) -> str:
    """Spell 1.0, TRUE and "1" as 1."""
    value = _VALUE.fullmatch(cell)
    return value[1] or str(int(bool(value[2]))) if value else cell.strip("\"'")


def _unlabelled(grid: list[list[str]], greatest: int) -> list[list[str]]:
    """Take off the numbers or letters that count the columns and the rows."""

    def counts(labels: Sequence[str]) -> bool:
        text = "".join(filter(str.isalnum, "".join(labels))).upper()[:26]
        return len(text) > 1 and any(series.startswith(text) for series in _COUNTS)

    def are_labels(labels: Sequence[str], rest: Sequence[Sequence[str]]) -> bool:
        cells = set().union(*rest)
        is_long = len(labels) > greatest + (labels[0].strip() == "0")
        stand_out = is_long or not labels[0].isdecimal() or max(map(len, cells)) > 5
        is_parted = len(labels[0].strip(" :.)")) == 1 and all(labels)
        return stand_out and is_parted and counts(labels) and not set(labels) <= cells

    if len(grid) < 2 or not all(grid[:2]):
        return grid
    top, *rest = grid
    side = [cells[0] for cells in rest if cells]
    if len(top) == len(rest[0]) > 1 and top[0].strip():
        grid = rest if are_labels(top, rest) else grid
    elif counts(top) and len(rest[0]) > 1 and (counts(side) or counts(side[::-1])):
        return [cells[1:] for cells in rest]
    inner = [cells[1:] for cells in grid]
    return inner if any(inner) and are_labels([c[0] for c in grid if c], inner) else grid


def trimmed(rows: Sequence[Row]) -> list[Row]:
    """Take off the empty cells around a table that has a sign for every kind of cell."""
    down = [at for at, row in enumerate(rows) if any(row.cells)]
    across = {at for row in rows for at, cell in enumerate(row.cells) if cell}
    inner = slice(min(across), max(across) + 1)
    return [row._replace(cells=row.cells[inner]) for row in rows[down[0] : down[-1] + 1]]


def check_widths(rows: Sequence[Row], width: int, but: str) -> None:
    for number, (line, cells, _) in enumerate(rows, start=1):
        if not cells:
            raise FormatError(f"row {number} is blank; fill it, or delete the line", line=line)
        if len(cells) != width:
            raise FormatError(f"row {number} has {len(cells)} cells, but {but}", line=line)
