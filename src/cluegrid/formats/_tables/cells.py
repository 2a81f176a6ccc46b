"""The ways to cut lines of text into cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from cluegrid.formats._common.lines import TextLine

EMPTY = ""  # the sign of a cell that is left blank
DELIMITERS = "|;,\t"  # if a text has several, the first of these parts its cells

_WIDEST_PITCH = 4  # the most characters from the start of one cell to the start of the next
# A row in brackets or in quotes, perhaps with a comma after it.
_ENCLOSED_ROW = re.compile(r"""\s*+(?:[\[({](.*)[\])}]|"([^"]*+)"|'([^']*+)'),?\s*+""")
_WHOLE_NUMBER = re.compile(r"(-?(?:0|[1-9][0-9]{0,2}))(?:\.0*+)?(?:[eE]\+00)?")
_BOOLEANS = {"true": "1", "false": "0"}


class Cut(Enum):
    """What parts the cells of a row."""

    DELIMITED = auto()  # X,,X
    PACKED = auto()  # X.X
    SPACED = auto()  # X . X
    PACKED_WITH_BLANKS = auto()  # X X
    SPACED_WITH_BLANKS = auto()  # X   X

    @property
    def has_blanks(self) -> bool:
        """Whether a space can be a cell."""
        return self in (Cut.PACKED_WITH_BLANKS, Cut.SPACED_WITH_BLANKS)


class Row(NamedTuple):
    """The sign in each cell of a row. A blank line has no cells at all."""

    line: int
    cells: Sequence[str]


def signs_in(rows: Sequence[Row]) -> set[str]:
    """Return the distinct texts in the rows' cells, such as "#", "10" or "" for a blank."""
    return set().union(*(row.cells for row in rows))


def cuts(lines: Sequence[TextLine]) -> Iterator[tuple[Cut, list[Row]]]:
    """Yield each way to cut the lines into cells, with the rows that it gives.

    Blank lines above and below are dropped. Double-spaced rows come with and without their gaps.
    """
    for cut, grid in _grids(_unenclosed([line.text for line in lines])):
        signs = {cell: _sign(cell) for cell in set().union(*grid)}
        rows = [
            Row(line.number, [signs[cell] for cell in cells])
            for line, cells in zip(lines, grid, strict=True)
        ]
        used = [index for index, row in enumerate(rows) if row.cells]
        if not used:
            continue
        rows = rows[used[0] : used[-1] + 1]
        yield cut, rows
        is_double_spaced = len(rows) > 1 and not any(row.cells for row in rows[1::2])
        if is_double_spaced:
            yield cut, rows[::2]


def without_side_bars(lines: Sequence[TextLine]) -> Iterator[list[TextLine]]:
    """Yield one or two versions of a table's lines, as a `|` at their sides may be a frame.

    If all lines that are not blank have a bar on the same side, the first version is without those
    bars. Spaces outside the bars are allowed, and go too, only if all lines have a bar on both
    sides, or all end in a bar that has spaces on both sides of it.

    The lines also come unchanged, unless a bar is the very first character of them all, or the very
    last, and a space stands beside some bar.
    """
    texts = [line.text for line in lines if line.text.strip()]
    if not texts:
        yield list(lines)
        return
    is_framed = all(re.fullmatch(r" *+\|.*\| *+", text) for text in texts)
    has_left_bar = all(text.startswith("|") for text in texts)
    has_right_bar = all(text.endswith("|") for text in texts)

    def inside(text: str) -> str:
        if is_framed or has_left_bar:
            text = text.partition("|")[2]
        if is_framed or has_right_bar:
            text = text.rpartition("|")[0]
        return text

    if is_framed or has_left_bar or has_right_bar:
        yield [TextLine(number, inside(text)) for number, text in lines]
    elif all(re.search(r" \| ++$", text) for text in texts):  # spaces after a frame, or a last cell
        yield [TextLine(number, text.rpartition("|")[0]) for number, text in lines]
    # The row `|X|` may be three cells. But where cells are padded, an empty one has spaces too.
    is_padded = any(" |" in text or "| " in text for text in texts)
    if not (is_padded and (has_left_bar or has_right_bar)):
        yield list(lines)


def trimmed(rows: Sequence[Row]) -> list[Row]:
    """Return the rows without the rows and columns of blank cells around them.

    If no cell is blank, even rows with no cells stay. At least one cell must not be blank.
    """
    used_rows = [index for index, row in enumerate(rows) if any(row.cells)]
    if not any(EMPTY in row.cells for row in rows):
        return list(rows)
    used_columns: set[int] = set()
    for row in rows:
        used_columns.update([index for index, cell in enumerate(row.cells) if cell])
    columns = slice(min(used_columns), max(used_columns) + 1)
    return [Row(line, cells[columns]) for line, cells in rows[used_rows[0] : used_rows[-1] + 1]]


def without_blank_lines(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row.cells]


def _unenclosed(texts: Sequence[str]) -> Sequence[str]:
    """Remove the brackets or quotes, if every row stands in them."""
    if not any(text.strip(" ") for text in texts):
        return texts
    insides = []
    for text in texts:
        if not text.strip(" "):
            insides.append("")
            continue
        match = _ENCLOSED_ROW.fullmatch(text)
        if match is None:
            return texts
        insides.append(match[1] or match[2] or match[3] or " ")
    return insides


def _grids(texts: Sequence[str]) -> Iterator[tuple[Cut, Sequence[Sequence[str]]]]:
    """Yield each plausible way to cut lines into cells, with the rows of cells that it gives."""
    whole = "".join(texts)
    if not whole:
        return
    delimiter = next((sign for sign in DELIMITERS if sign in whole), None)
    if delimiter is None and '"' not in whole:
        yield from _undelimited(texts)
        return
    yield Cut.DELIMITED, [_delimited(text, delimiter or ",") for text in texts]
    # A spreadsheet may hold each whole row in its first column, and empty cells after it.
    first_column = [text.rstrip(DELIMITERS + " ") for text in texts]
    if not set(DELIMITERS).intersection("".join(first_column)):
        for cut, grid in _undelimited(first_column):
            if not cut.has_blanks and any(len(cells) > 1 for cells in grid):
                yield cut, grid


def _delimited(text: str, delimiter: str) -> list[str]:
    if not text.strip(" "):
        return []
    try:
        return next(csv.reader([text], delimiter=delimiter))
    except csv.Error:  # a cell is far too long, and will be refused as an unknown sign
        return [text]


def _undelimited(texts: Sequence[str]) -> Iterator[tuple[Cut, Sequence[Sequence[str]]]]:
    """Yield each way to cut lines into cells at spaces or between characters, with the cells."""
    stripped = [text.strip() for text in texts]
    if not any(" " in text for text in stripped):
        yield Cut.PACKED, stripped
    yield Cut.SPACED, [text.split() for text in texts]
    has_spaces = any(" " in text for text in texts)
    if has_spaces or _differ_in_length(texts):
        packed = _with_blanks(texts)
        yield Cut.PACKED_WITH_BLANKS, packed
        yield from _spaced_with_blanks(packed)


def _with_blanks(texts: Sequence[str]) -> list[str]:
    """Return rows in which a space is a cell, each cut off at the width of the table.

    If the lines that are not blank are equally long, that is the width. Otherwise it is the length
    of the longest without its trailing spaces. No line is padded, and a blank line that is shorter
    than the width becomes "".
    """
    drawn = [text for text in texts if text.strip()] or [max(texts, key=len)]
    width = len(drawn[0])
    if _differ_in_length(drawn):
        # Spaces at the end do not make the rows even, so they are there by accident.
        width = max(len(text.rstrip()) for text in drawn)
    return [text[:width] if text.strip() or len(text) >= width else "" for text in texts]


def _spaced_with_blanks(texts: Sequence[str]) -> Iterator[tuple[Cut, Sequence[str]]]:
    """Yield the cells of rows that are written only in every second, third or fourth column.

    A spacing counts only if it leaves some cell blank, or rows of different lengths.
    """
    columns: set[int] = set()
    for text in texts:
        columns.update(index for index, sign in enumerate(text) if sign != " ")
    for pitch in range(2, _WIDEST_PITCH + 1):
        starts = {column % pitch for column in columns} or {0}
        if len(starts) == 1:
            grid = [text[min(starts) :: pitch] for text in texts]
            if any(" " in cells for cells in grid) or _differ_in_length(grid):
                yield Cut.SPACED_WITH_BLANKS, grid


def _differ_in_length(texts: Sequence[str]) -> bool:
    return len({len(text) for text in texts}) > 1


def _sign(cell: str) -> str:
    """Return a cell without its padding and quotes, and spell both `1.0` and `TRUE` as `1`."""
    sign = cell.strip().strip("\"'`").strip()
    number = _WHOLE_NUMBER.fullmatch(sign)
    if number:
        return number[1]
    return _BOOLEANS.get(sign.lower(), sign)
