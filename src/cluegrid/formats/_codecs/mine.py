"""A minesweeper position on a rectangle: JSMinesweeper's `.mine`, or a table as people paste it.

Programs agree on the numbers, and on little else. So the other signs are told by their company: a
`.` is hidden, unless something else is and no cell shows 0.
"""

import re
from collections.abc import Sequence
from itertools import product
from statistics import mode
from typing import Any, NoReturn

from cluegrid._core.cells import Pair
from cluegrid._core.checks import expect
from cluegrid.errors import FormatError
from cluegrid.formats._codecs import literals
from cluegrid.formats._codecs._fields import rows_in, sign_of
from cluegrid.formats._common.codec import Codec, Reader, has_line, whole
from cluegrid.formats._common.lines import Passage, TextLine
from cluegrid.formats._common.table import Alphabet, Row, Table, check_widths, table_in, trimmed
from cluegrid.formats._limits import Limits, check_side
from cluegrid.minesweeper import Cover, View
from cluegrid.topology import Rectangle

_COUNT = re.compile(
    r'(?i)(?:mine|bomb)s?(?:[ _]?count)?"?[ \t:=,;"]++([0-9]{1,9})\b(?! ?x)'
    r"|\b([0-9]{1,9}) (?:mine|bomb)s?\b(?! (?:left|remain))"
)
_LETTERS = {Cover.HIDDEN: "H", Cover.FLAG: "F"}
_NUMBERS = frozenset("012345678")
_FLAGS = frozenset("FMP!⚑🚩")
_HIDDEN = frozenset("H?#■█▓▒⬛🟦")  # JSMinesweeper writes ? for the mines of a lost game
_FAINT = frozenset(["", *".·_-□▢░⬜"])  # hidden, or 0
_SPARE = {*"*XU", *map(str, range(-9, 100))} - _NUMBERS  # hidden, if nothing else is
_FLAGS_BESIDE = {"-1": "-2", "10": "11"}  # as in `View.to_rows` and in ms-toollib
_OF_JSMINESWEEPER = {"I": ".", "O": "F"}
_NO_NUMBER = _FLAGS | _HIDDEN | _FAINT | _SPARE


def _has_blanks(texts: Sequence[str]) -> bool:
    """Spaces are cells if the rows are even only with them."""
    with_them, without = ({len(t.replace(" ", gap)) for t in texts if t} for gap in (" ", ""))
    return len(with_them) == 1 < len(without) and not any("0" in text for text in texts)


_ALPHABET = Alphabet("HFMPXUIOhfxu", 3, _has_blanks)  # an edge that is all open shows at most 3


def parse(text: str, mines: int | None, limits: Limits) -> View[Pair]:
    notes, size, top, rows = _table(Passage(1, text), limits)
    rows = [row for row in rows if row.cells]
    used = [set(map(str.upper, set(row.cells))) for row in rows]
    if "0" in (every := set().union(*used)) and every - _NUMBERS - _FLAGS - {""}:
        rows = trimmed(rows)
    if not size and not any(set() < signs - _NUMBERS <= _NO_NUMBER for signs in used):
        raise FormatError("not a minesweeper position in any known format", line=1)
    width, height = size[:2] if size else (mode(len(row.cells) for row in rows), len(rows))
    for side in (width, height):
        check_side(side, limits, top)
    check_widths(rows[:height], width, f"the width is {width}")
    if len(rows) < height:
        raise FormatError(f"rows: {height} declared, {len(rows)} found", line=top)
    if len(rows) > height:
        raise FormatError(f"rows: {height} declared, but more follow", line=rows[height].line)
    signs = _signs(rows, is_mine_file=len(size) == 3)
    counts = [(int(m[1] or m[2]), line) for line, note in notes if (m := _COUNT.search(note))]
    for count, line in [(size[2], top)] if size[2:] else counts:
        if mines not in (None, count):
            raise FormatError(f"the file says {count} mines, not {mines}", line=line)
        mines = count
    if mines is None:
        fault = "no line like 30x16x99 says how many mines there are; give --mines (mines=)"
        raise FormatError(fault, line=1)
    if mines > width * height:
        raise FormatError(f"{mines} mines do not fit on {width * height} cells", line=top)
    return View.from_rows(signs, mines=mines)


def _table(passage: Passage, limits: Limits) -> Table:
    passage.check_size(limits, for_table=True)
    if not literals.signature(passage.text[:100_000]):
        return table_in(passage.numbered(), _ALPHABET)
    fields, *others = literals.puzzles_in(passage, limits)
    lists = [field for field in fields if isinstance(field.value, list)]
    widths = [value for label, _, value in fields if label == "width" and type(value) is int]
    rows = rows_in(lists[0], max([0, *widths]), limits) if len(lists) == 1 and not others else []
    notes = [TextLine(f.line, f"{f.label} {sign_of(f.value)}") for f in fields if f not in lists]
    return Table(notes, (), 1, rows)


def _signs(rows: Sequence[Row], *, is_mine_file: bool) -> list[str]:
    """Respell the cells as `View.from_rows` takes them."""
    upper = {sign: sign.upper() for sign in set().union(*(row.cells for row in rows))}
    grid, used = [list(map(upper.__getitem__, row.cells)) for row in rows], set(upper.values())
    flags = _FLAGS | {flag for hidden, flag in _FLAGS_BESIDE.items() if hidden in used}
    faint, covered = used & _FAINT, used - _NUMBERS - flags
    zeros = []
    if faint and len(covered) > 1 and "0" not in used:
        zeros = [sign for sign in sorted(faint) if _may_be_zero(sign, grid)]
        if (len(zeros) > 1 and "" not in zeros) or not (zeros or is_mine_file):
            fault = f"{min(faint)!r} could be a 0 or a hidden cell; write 0 or H for it"
            raise FormatError(fault, line=rows[0].line)
    hidden = (covered & (_HIDDEN | _FAINT)) - set(zeros[:1]) or sorted(covered & _SPARE)[-1:]
    meanings = dict.fromkeys([*flags, "*"], "F") | dict.fromkeys(hidden, ".")
    meanings |= {number: number for number in _NUMBERS} | dict.fromkeys(zeros[:1], "0")
    meanings |= _OF_JSMINESWEEPER if is_mine_file else {}
    for number, (row, cells) in enumerate(zip(rows, grid, strict=True), start=1):
        for stray in sorted(set(cells) - meanings.keys()):
            fault = f"row {number} holds {stray[:40]!r}; a cell is 0 to 8, H or F"
            raise FormatError(fault, line=row.line)
    return ["".join(map(meanings.__getitem__, cells)) for cells in grid]


def _may_be_zero(faint: str, grid: Sequence[Sequence[str]]) -> bool:
    """A 0 leaves nothing covered around it, and a number has at least as many covered cells."""
    open_signs = {faint, *_NUMBERS}
    for y, x in product(range(len(grid)), range(len(grid[0]))):
        around = [row[max(x - 1, 0) : x + 2] for row in grid[max(y - 1, 0) : y + 2]]
        covered, sign = sum(cell not in open_signs for row in around for cell in row), grid[y][x]
        if (sign == faint and covered) or (sign in _NUMBERS and covered < int(sign)):
            return False
    return True


def compose(view: View[Any]) -> str:
    expect(view, View, "view")
    board = view.topology
    if type(board) is not Rectangle:
        raise FormatError(f".mine holds only a Rectangle, not {board!r}")
    signs = []
    for cell, shown in view.items():
        if shown is Cover.MINE or (isinstance(shown, int) and shown > 8):
            raise FormatError(f".mine has no sign for the {shown!r} at {cell!r}")
        signs.append(_LETTERS[shown] if isinstance(shown, Cover) else str(shown))
    rows = ("".join(signs[at : at + board.width]) for at in range(0, len(signs), board.width))
    return "\n".join([f"{board.width}x{board.height}x{view.mines}", *rows, ""])


def _refuse(passage: Passage, limits: Limits) -> NoReturn:
    raise FormatError("this is a minesweeper position, not a nonogram", line=1)


# It is among the nonogram formats only so that a mix-up gets a clear error.
_SIGNATURE = has_line(r"[1-9][0-9]*+( *+[x\u00d7] *+[0-9]++){2} *+$|mines *+[:=] *+[0-9]++ *+$")
MINE = Codec("mine", Reader(whole, _refuse, _SIGNATURE))
