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
from cluegrid.formats._common.table import Alphabet, Row, Table, check_widths, table_in
from cluegrid.formats._limits import Limits, check_side
from cluegrid.minesweeper import Cover, View
from cluegrid.topology import Rectangle

_COUNT = re.compile(
    r'(?i)(?:mine|bomb)s?(?:[ _]?count)?"?[ \t:=,;"]++([0-9]{1,9})\b(?! ?x)'
    r"|\b([0-9]{1,9}) (?:mine|bomb)s?\b(?! (?:left|remain))"
)
_LETTERS = {Cover.HIDDEN: "H", Cover.FLAG: "F"}
_NUMBERS = frozenset("012345678")
_FLAGS = frozenset(["F", "!", "🚩", "⚑", "11"])
_HIDDEN = frozenset("H?#■□▢█▓▒░⬜⬛🟦")  # JSMinesweeper writes ? for the mines of a lost game
_FAINT = ("", ".", "·", "_", "-")  # hidden or 0, and the likeliest to be 0 first
_LAST_RESORTS = frozenset(["*", "X", "U", "-1", "9", "10"])  # hidden only if nothing else is
_NO_NUMBER = _FLAGS.union(_HIDDEN, _FAINT, _LAST_RESORTS)
_OF_JSMINESWEEPER = {"I": ".", "O": "F"}


def _has_blanks(texts: Sequence[str]) -> bool:
    """Spaces are cells if the rows are even only with them."""
    with_them, without = ({len(t.replace(" ", gap)) for t in texts if t} for gap in (" ", ""))
    return len(with_them) == 1 < len(without) and not any("0" in text for text in texts)


_ALPHABET = Alphabet("HFXUIOhfxuio", 3, _has_blanks)  # an edge that is all open shows at most 3


def parse(text: str, mines: int | None, limits: Limits) -> View[Pair]:
    notes, size, top, rows = _table(Passage(1, text), limits)
    rows = [row for row in rows if row.cells]
    signs_by_row = ({sign.upper() for sign in set(row.cells)} - _NUMBERS for row in rows)
    if not size and not any(signs and signs <= _NO_NUMBER for signs in signs_by_row):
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
    rows = rows_in(lists[0], None, limits) if len(lists) == 1 and not others else []
    notes = [TextLine(f.line, f"{f.label} {sign_of(f.value)}") for f in fields if f not in lists]
    return Table(notes, (), 1, rows)


def _signs(rows: Sequence[Row], *, is_mine_file: bool) -> list[str]:
    """Respell the cells as `View.from_rows` takes them."""
    used = {sign.upper() for sign in set().union(*(row.cells for row in rows))}
    meanings = {sign: sign for sign in _NUMBERS} | dict.fromkeys(_FLAGS, "F")
    meanings |= _OF_JSMINESWEEPER if is_mine_file else {}
    faint = [sign for sign in _FAINT if sign in used]
    covers = (used & _HIDDEN) | set(faint[1:]) or used & _LAST_RESORTS
    if faint and covers and "0" not in used:
        if (line := _line_where(faint[0], covers, rows)) is None:
            meanings[faint.pop(0)] = "0"
        elif not is_mine_file:
            fault = f"{faint[0]!r} could be a 0 or a hidden cell; write 0 for one, or H"
            raise FormatError(fault, line=line)
    hidden = (used & _HIDDEN) | set(faint) or set(sorted(used & _LAST_RESORTS)[-1:])
    if "*" in used - hidden and "F" not in used:
        meanings["*"] = "F"
    meanings |= dict.fromkeys(hidden, ".")
    meanings |= {sign.lower(): meaning for sign, meaning in meanings.items()}
    for number, (line, cells, _) in enumerate(rows, start=1):
        if strays := set(cells) - meanings.keys():
            fault = f"row {number} holds {min(strays).upper()[:40]!r}; a cell is 0 to 8, H or F"
            raise FormatError(fault, line=line)
    return ["".join(map(meanings.__getitem__, row.cells)) for row in rows]


def _line_where(faint: str, covers: set[str], rows: Sequence[Row]) -> int | None:
    """Find a `faint` sign beside a hidden cell. A 0 would have opened that."""
    grid = {(y, x): sign.upper() for y, row in enumerate(rows) for x, sign in enumerate(row.cells)}
    for (y, x), sign in grid.items():
        around = product(range(y - 1, y + 2), range(x - 1, x + 2)) if sign == faint else ()
        if any(grid.get(cell) in covers for cell in around):
            return rows[y].line
    return None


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
