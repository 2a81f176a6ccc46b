"""A picture as text, with a sign for each cell. The puzzle's clues follow from the picture.

A *legend* is a set of lines such as `g = #008000` above the picture. It gives signs their colours.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice, pairwise
from string import ascii_letters

import attrs

from cluegrid._core.words import one_line
from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Codec, Reader, Writer
from cluegrid.formats._common.colors import color_of
from cluegrid.formats._common.draft import BARE, Draft
from cluegrid.formats._common.lines import Passage, passages
from cluegrid.formats._common.parts import PuzzleParts
from cluegrid.formats._common.readings import (
    ORDINARY,
    UNLIKELY,
    Outcome,
    Reading,
)
from cluegrid.formats._limits import Limits
from cluegrid.formats._tables.cells import EMPTY, Cut, Row, signs_in, trimmed
from cluegrid.formats._tables.table import Alphabet, Table, read_tables, stray_sign, tables_in
from cluegrid.nonogram._internal import BLACK, WHITE, stock_colors

METADATA = ("title", "author", "copyright", "license")
INK = frozenset("#XxOo1*@█▓■◼▪●⬛⚫✓✔")
PAPER = frozenset([*".-·0_□◻▫○⬜⚪░", "-1"])
NUMBERED = frozenset(map(str, range(2, 1000)))  # colours, by their numbers
_SQUARES = {
    "🟥": "#dd2e44",
    "🟧": "#f4900c",
    "🟨": "#fdcb58",
    "🟩": "#78b159",
    "🟦": "#55acee",
    "🟪": "#aa8ed6",
    "🟫": "#c1694f",
}
_ACCENTED_LETTERS = "".join(chr(code) for code in range(0x100, 0x200))
_WRITTEN_SIGNS = "#23456789" + ascii_letters + _ACCENTED_LETTERS

_CREDIT = re.compile(rf"(?im)^({'|'.join(METADATA)}):[ \t]*+(.*)")
_LEGEND_ENTRY = re.compile(r"(?m)^[ \t]*+(\S) ?= ?(#\w++|[a-zA-Z]\w++)[ \t]*+$")
# What `cluegrid solve` and `cluegrid check` print above a picture.
_VERDICT = re.compile(r"(?m)^.+?: (solved|unique|ambiguous|undecided|unsolvable)( \(.*\))? *$")


def alphabet_with(legend: Mapping[str, str]) -> Alphabet:
    """Return the signs that a picture in text may use: the usual ones, and the keys of `legend`."""
    return Alphabet(
        noun="picture",
        signs={EMPTY, *INK, *PAPER, *NUMBERED, *_SQUARES, *legend},
        legend="a cell is '.', '#' or a digit",
        unknown="expected a picture, in which a cell is '.', '#' or a digit",
        outlines=_outlines,
    )


def _outlines(rows: Sequence[Row], cut: Cut) -> list[Sequence[Row]]:
    """Return a list that holds a picture's rows once, or nothing if the `cut` cannot be right.

    If the picture has a sign such as `.` for its background, blank cells around it are trimmed.
    Otherwise short rows are filled up with blank cells, if the `cut` allows those. A cut that takes
    spaces for cells is ruled out by a sign for the background, or by a colour's number.
    """
    signs = signs_in(rows)
    if signs & PAPER:  # then empty cells at the edge are only a margin
        return [] if cut.has_blanks else [trimmed(rows)]
    if cut.has_blanks and signs & NUMBERED:  # spaces between numbers only part them
        return []
    if cut.has_blanks or cut is Cut.DELIMITED:
        return [_padded(rows, fills_blank_lines=cut.has_blanks)]
    return [rows]


def _padded(rows: Sequence[Row], *, fills_blank_lines: bool) -> list[Row]:
    """Put back the empty cells that were left off the right ends of the rows.

    A blank line becomes a row of empty cells only with `fills_blank_lines`.
    """
    width = max(len(row.cells) for row in rows)
    padded = []
    for line, cells in rows:
        missing = width - len(cells) if cells or fills_blank_lines else 0
        padding = [EMPTY] * missing
        padded.append(Row(line, [*cells, *padding]))
    return padded


def interpret(
    table: Table, legend: Mapping[str, str], line: int, limits: Limits
) -> Iterator[Reading[Draft]]:
    """Yield a table read as the picture of a nonogram, with one sign to a cell.

    If each cell may have been printed twice, also yield the picture of half the width.

    Args:
        table: A rectangle of known signs.
        legend: The colour of each sign that the file declares. `.` gives the paper's colour.
        line: The line to name if the puzzle is refused later.
        limits: The most that the picture may hold.
    """
    signs = signs_in(table.rows)
    has_two_papers = EMPTY in signs and bool(signs & PAPER)
    # The lines `10` and `11` are far likelier to be bits than to be two colours.
    has_long_numbers = any(len(sign) > 1 for sign in signs & NUMBERED)
    is_a_column_of_numbers = has_long_numbers and table.size.width == 1
    weight = UNLIKELY if has_two_papers or is_a_column_of_numbers else ORDINARY
    yield table.reading(_draft(table, legend, line, limits), "picture", weight)
    if _may_be_doubled(table, signs):
        halved = [Row(row.line, row.cells[::2]) for row in table.rows]
        table = attrs.evolve(table, rows=halved, cut=Cut.SPACED_WITH_BLANKS)
        yield table.reading(_draft(table, legend, line, limits), "picture", weight)


def _may_be_doubled(table: Table, signs: set[str]) -> bool:
    """Return whether each cell may be printed twice, as programs do to make blocks look square.

    The rows must be pairs of equal characters, with nothing between the cells. The table's `signs`
    must include a blank or `█`, and it must have no line for its size and no column labels.
    """
    if table.cut not in (Cut.PACKED, Cut.PACKED_WITH_BLANKS) or signs.isdisjoint([EMPTY, "█"]):
        return False
    if table.size_line or table.top_labels:
        return False
    return all(row.cells[::2] == row.cells[1::2] for row in table.rows)


def _draft(table: Table, legend: Mapping[str, str], line: int, limits: Limits) -> Draft:
    names = _color_names(table, legend)
    grid = [[names[sign] for sign in row.cells] for row in table.rows]
    draft = Draft.of_picture(line, grid, limits)
    numbers = sorted(map(int, NUMBERED.intersection(names)))
    stock = list(islice(stock_colors(), max(numbers, default=0) + 1))
    undeclared = {str(number): stock[number] for number in numbers} | _SQUARES
    looks = {BARE: BLACK, **legend}
    for sign, look in undeclared.items():
        looks.setdefault(sign, look)
    draft.background = looks.pop(".", WHITE)
    draft.looks = looks
    return draft


def _color_names(table: Table, legend: Mapping[str, str]) -> dict[str, str | None]:
    """Return a colour's name for each sign of a picture: `BARE` for ink, and None for background.

    A digit from 2 up, a coloured square or a key of `legend` is its own name. A second sign for
    plain ink, or for the background, is refused.
    """
    names: dict[str, str | None] = {EMPTY: None}
    first_signs: dict[str, str] = {}
    for sign in dict.fromkeys(chain.from_iterable(row.cells for row in table.rows)):
        if sign != "." and (sign in legend or sign in _SQUARES or sign in NUMBERED):
            names[sign] = sign
        elif sign != EMPTY:
            kind = "ink" if sign in INK else "paper"
            first = first_signs.setdefault(kind, sign)
            if first.lower() != sign.lower():  # a second sign may well mean something else
                raise stray_sign(table, [sign], f", but the {kind} is {first!r}")
            names[sign] = BARE if kind == "ink" else None
    return names


def split_credits(passage: Passage) -> tuple[dict[str, str], Passage]:
    """Return the credits in lines such as `Title: Cat`, and the text with those lines blanked."""
    entries = _CREDIT.findall(passage.text)
    credits = {key.lower(): value.strip() for key, value in entries if value.strip()}
    return credits, passage._replace(text=_CREDIT.sub("", passage.text))


def _signature(head: str) -> bool:
    has_a_legend = any(color_of(name) for _, name in _LEGEND_ENTRY.findall(head))
    return has_a_legend or bool(_VERDICT.match(head))


def _split(text: str, limits: Limits) -> Iterable[Passage]:
    """Cut the output of `cluegrid solve` or `check` into its puzzles. Keep other text whole."""
    if not _VERDICT.match(text):
        return [Passage(1, text)]
    starts = (verdict.start() for verdict in _VERDICT.finditer(text))
    return passages(text, pairwise(chain(starts, [len(text)])))


def _parse(passage: Passage, limits: Limits) -> Iterator[Outcome[Draft]]:
    """Yield the outcome of each way to read a text as a picture. Refuse a text with no cells."""
    passage.check_size(limits, for_table=True)
    credits, (line, text) = split_credits(passage)
    entries = {sign: color_of(name) for sign, name in _LEGEND_ENTRY.findall(text)}
    legend = {sign: look for sign, look in entries.items() if look}
    text = _LEGEND_ENTRY.sub(lambda entry: "" if entry[1] in legend else entry[0], text)
    text = _VERDICT.sub("", text)
    if not text.strip():
        raise FormatError("no picture follows", line=line)
    alphabet = alphabet_with(legend)
    tables = tables_in(Passage(line, text).table_lines(limits), alphabet)
    as_picture = partial(interpret, legend=legend, line=line, limits=limits)
    for outcome in read_tables(tables, alphabet, as_picture, limits, line=line):
        if isinstance(outcome, Reading):
            outcome.value.metadata = credits
        yield outcome


def _compose(parts: PuzzleParts) -> str:
    signs = {0: ".", **parts.color_signs(_WRITTEN_SIGNS)}
    lines = [f"{key}: {one_line(parts.credits[key])}" for key in METADATA if key in parts.credits]
    if lines or not parts.is_black_and_white:
        lines += [f"{sign} = {parts.puzzle.palette[color]}" for color, sign in signs.items()]
        lines.append("")
    lines += ["".join(signs[color] for color in row) for row in parts.picture().to_rows()]
    return "\n".join([*lines, ""])


TEXT = Codec(
    "text",
    Reader(_split, _parse, _signature),
    Writer(_compose, credits=METADATA, holds_colors=True, holds_goal=True),
    other_extensions=["txt"],
)
