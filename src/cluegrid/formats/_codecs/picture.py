"""A picture as text, with a sign for each cell. Its clues follow from it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice, pairwise
from statistics import mode
from string import ascii_letters

from cluegrid._core.words import one_line
from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Codec, PuzzleParts, Reader, Writer
from cluegrid.formats._common.colors import color_of
from cluegrid.formats._common.draft import BARE, Draft
from cluegrid.formats._common.lines import WORD, Passage, TextLine, bare_lines, passages
from cluegrid.formats._common.table import Alphabet, Row, Table, check_widths, table_in, trimmed
from cluegrid.formats._limits import Limits, check_side
from cluegrid.nonogram._internal import BLACK, WHITE, stock_colors

METADATA = ("title", "author", "copyright", "license")
INK = frozenset("#XxOo1*@█▓■◼▪●⬛⚫✓✔")
PAPER = frozenset([*".-·0_□◻▫○⬜⚪░", "-1"])
_SQUARES = {"🟥": "#dd2e44", "🟧": "#f4900c", "🟨": "#fdcb58", "🟩": "#78b159"}
_SQUARES |= {"🟦": "#55acee", "🟪": "#aa8ed6", "🟫": "#c1694f"}
_NUMBERED = frozenset(map(str, range(2, 1000)))
_WRITTEN_SIGNS = "#23456789" + ascii_letters + "".join(map(chr, range(0x100, 0x200)))
ALPHABET = Alphabet(INK, 1, lambda texts: set().union(*texts) <= {" ", *INK, *_SQUARES} - {"1"})

_CREDIT = re.compile(rf"(?im)^({'|'.join(METADATA)}):[ \t]*+(.*)")
_LEGEND = re.compile(r"(?m)^[ \t]*+(\S) ?= ?(#\w++|[a-zA-Z]\w++)[ \t]*+$")
# What `cluegrid solve` and `cluegrid check` print above a picture.
_VERDICT = re.compile(r"(?m)^.+?: (solved|unique|ambiguous|undecided|unsolvable)( \(.*\))? *$")
# No clue has a 0 between its runs or before a digit, or a run as long as 1011.
_NO_CLUE = re.compile(r"[1-9]([ \t,;]++0)++[ \t,;]++[1-9]|1[\t,;]{2,}+1|\b0[0-9]|\b[01]{4}")
_WHAT_A_CELL_IS = "; a cell is '.', '#' or a digit"
_MOST_NOTES = 5  # with more, it is a document that has a drawing in it


def _signature(head: str) -> bool:
    return bool(_VERDICT.match(head)) or any(color_of(name) for _, name in _LEGEND.findall(head))


def looks_drawn(head: str) -> bool:
    """Tell a picture from lines of clues, from a table of figures and from a document."""
    notes, size, _, rows = table_in(Passage(1, head).numbered(), ALPHABET)
    cells = [cell for row in rows for cell in row.cells]
    used, signs = set(cells), {"", *INK, *PAPER, *_SQUARES, *_NUMBERED}
    titles = [text for _, text in notes if not text.startswith("#")]
    if 2 * sum(map(signs.__contains__, cells)) <= len(cells) or cells == [""]:
        return False
    if notes and (len(titles) > _MOST_NOTES or len(rows) == len(used) == 1 or used <= {"", *PAPER}):
        return False
    return not any(map(str.isdecimal, used)) or _digits_are_cells(rows, used, size)


def _digits_are_cells(rows: Sequence[Row], used: set[str], size: Sequence[int]) -> bool:
    """They are if most lines can be no clue, or else on two of three weaker grounds."""
    is_binary = used.isdisjoint(_NUMBERED)
    is_figures = not is_binary and all(row.cells[:1] != ["0"] for row in rows)
    if "".join(used).isdecimal() and (is_figures or len(rows) == sum(size)):
        return False
    lines = [TextLine(n, text) for n, cells, text in rows if any(cells) and not WORD.search(text)]
    clues = [line for line in lines if not line.is_divider]
    unlike = len(clues) - sum(
        c.is_numbers and not _NO_CLUE.search(c.text) for c in bare_lines(clues)
    )
    last = max(row.line for row in rows if any(row.cells))
    is_even = len({len(row.cells) for row in rows if row.line <= last}) == 1 and clues == lines
    is_even &= len(rows) > 1 or not unlike
    return 2 * unlike > max(len(clues), 2) or is_even + is_binary + bool(unlike) > 1


def _split(text: str, limits: Limits) -> Iterable[Passage]:
    """Give each picture that a command printed a passage of its own."""
    starts = (each.start() for each in _VERDICT.finditer(text)) if _VERDICT.match(text) else [0]
    return passages(text, pairwise(chain(starts, [len(text)])))


def _parse(passage: Passage, limits: Limits) -> Draft:
    passage.check_size(limits, for_table=True)
    line, text = passage
    legend = {sign: look for sign, name in _LEGEND.findall(text) if (look := color_of(name))}
    credits = {key.lower(): value.strip() for key, value in _CREDIT.findall(text) if value.strip()}
    text = _LEGEND.sub(lambda entry: "" if entry[1] in legend else entry[0], text)
    text = _VERDICT.sub("", _CREDIT.sub("", text))
    alphabet = Alphabet({*INK, *legend}, 1, lambda texts: False) if legend else ALPHABET
    table = table_in(Passage(line, text).numbered(), alphabet)
    if not table.rows:
        raise FormatError("no picture follows", line=line)
    rows = _rectangle(table.rows)
    _check_doubts(table, [row.cells for row in rows])
    draft = drawn(rows, legend, limits)
    draft.metadata = credits
    return draft


def _rectangle(rows: Sequence[Row]) -> list[Row]:
    if any(PAPER.intersection(row.cells) for row in rows):
        return trimmed(rows)
    width = max(len(row.cells) for row in rows)  # empty cells are paper, and may be left off
    return [Row(n, cells and [*cells, *[""] * (width - len(cells))]) for n, cells, _ in rows]


def _check_doubts(table: Table, grid: Sequence[Sequence[str]]) -> None:
    """Refuse what could be either spacing or paper, and a size that the picture belies."""
    first, used, sides = table.rows[0], set().union(*grid), [len(grid[0]), len(grid)]
    is_sheet = any(sign in first.text for sign in "\t,;") or first.text.count("|") > 2
    is_doubled = len(used) > 1 and all(cells[::2] == cells[1::2] for cells in grid)
    is_stretched = is_doubled or not any(any(cells[1::2]) for cells in grid)
    if table.size and sorted(table.size) != sorted(sides):
        fault = "the picture is {}x{}, not the size above it".format(*sides)
    elif is_sheet and not any(grid[0]) and any(note.number < first.line for note in table.notes):
        fault = "this row may be empty or only spacing; delete the title, or this row"
    elif is_stretched and used & {"", "█"} and not is_sheet and sides[0] > 4 and sides[1] > 2:
        fault = "each cell may be two signs wide; write one '#' or '.' for each"
    else:
        return
    raise FormatError(fault, line=first.line)


def drawn(rows: Sequence[Row], legend: Mapping[str, str], limits: Limits) -> Draft:
    """Make the puzzle of a picture. The `legend` says how signs look, and `.` is its paper."""
    width = mode(len(row.cells) for row in rows)
    check_side(max(width, len(rows)), limits, rows[0].line)
    check_widths(rows, width, f"the picture is {width} wide")
    names: dict[str, str | None] = {"": None}
    first: dict[str, str] = {}  # a second sign for ink or paper may well mean something else
    for number, (line, cells, _) in enumerate(rows, start=1):
        for sign in (each for each in dict.fromkeys(cells) if each not in names):
            kind = "ink" if sign in INK else "paper" if sign in PAPER else None
            if sign != "." and (sign in legend or sign in _SQUARES or sign in _NUMBERED):
                names[sign] = sign
            elif kind and first.setdefault(kind, sign).lower() == sign.lower():
                names[sign] = BARE if kind == "ink" else None
            else:
                but = f", but the {kind} is {first[kind]!r}" if kind else _WHAT_A_CELL_IS
                raise FormatError(f"row {number} holds {sign[:40]!r}{but}", line=line)
    numbers = sorted(map(int, _NUMBERED.intersection(names)))
    stock = list(islice(stock_colors(), max(numbers, default=0) + 1))
    others = {str(number): stock[number] for number in numbers} | _SQUARES
    looks = {BARE: BLACK, **legend} | {k: v for k, v in others.items() if k not in legend}
    draft = Draft.of_picture(rows[0].line, [[names[s] for s in row.cells] for row in rows], limits)
    draft.background, draft.looks = looks.pop(".", WHITE), looks
    return draft


def _compose(parts: PuzzleParts) -> str:
    signs = {0: ".", **parts.named(_WRITTEN_SIGNS)}
    lines = [f"{key}: {one_line(parts.credits[key])}" for key in METADATA if key in parts.credits]
    if lines or not parts.is_black_and_white:
        lines += [*(f"{sign} = {parts.puzzle.palette[color]}" for color, sign in signs.items()), ""]
    rows = parts.picture.to_rows()
    return "\n".join([*lines, *("".join(map(signs.__getitem__, row)) for row in rows), ""])


READER = Reader(_split, _parse, _signature)
TEXT = Codec("text", READER, Writer(_compose, credits=METADATA, colors=True, goal=True), ["txt"])
