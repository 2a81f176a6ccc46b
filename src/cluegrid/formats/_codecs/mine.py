"""A minesweeper position on a rectangle: JSMinesweeper's `.mine`, or a table as people paste it.

Programs agree on the numbers, and on little else. A `.` is hidden in one program and a 0 in the
next, and a `*` is hidden or a flag. So each meaning of a *faint* sign such as `.` is a reading of
its own, and a *spare* sign such as `*` takes the meaning that no other sign has.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, product
from typing import Any, NoReturn

import attrs

from cluegrid._core.cells import Pair
from cluegrid.errors import BudgetExceededError, FormatError, InvalidPuzzleError
from cluegrid.formats._codecs._minefields import board_tables, either_case, mine_count
from cluegrid.formats._common.codec import Codec, Reader, as_one_passage, has_line
from cluegrid.formats._common.lines import Passage
from cluegrid.formats._common.readings import (
    ORDINARY,
    PICTURE_OPTION,
    UNLIKELY,
    MisfitError,
    Progress,
    Reading,
    Size,
    choose,
)
from cluegrid.formats._limits import Limits
from cluegrid.formats._tables.cells import EMPTY, Cut, Row, signs_in, trimmed, without_blank_lines
from cluegrid.formats._tables.table import Alphabet, Table, is_crossed, read_tables, stray_sign
from cluegrid.minesweeper import Cover, View, probabilities
from cluegrid.topology import Rectangle

_NUMBERS = frozenset("012345678")
_FLAGS = frozenset("FMP!⚑🚩")
_HIDDEN = frozenset("H?#■█▓▒⬛🟦")  # JSMinesweeper writes ? for the mines of a lost game
_FAINT = frozenset([EMPTY, *".·_-□▢░⬜"])
# If no other sign means hidden, the first of these spare signs that a table has does.
_SPARE = ("-1", "9", "10", "99", "-3", "-4", "-5", "-6", "-7", "-8", "-9", "U", "X", "*", "-2")
_SPARE_FLAGS = frozenset(["X", "*", "-2", "11"])  # `View.to_rows` has -2, and ms-toollib 11
_OF_JSMINESWEEPER = {"I": ".", "O": "F"}
_WRITTEN_LETTERS = {Cover.HIDDEN: "H", Cover.FLAG: "F"}


def _outlines(rows: Sequence[Row], cut: Cut) -> list[Sequence[Row]]:
    """Return a minesweeper table's rows for each way to treat the blank cells at its edges.

    They may be a margin to trim, or cells. If the `cut` takes spaces for cells, but the table has
    signs for both a 0 and a hidden cell, there is no way.
    """
    signs = {sign.upper() for sign in signs_in(rows)}
    needs_no_blank = "0" in signs and bool(signs - _NUMBERS - _FLAGS - {EMPTY})
    if cut.has_blanks:
        return [] if needs_no_blank else [rows]
    if needs_no_blank:
        return [without_blank_lines(trimmed(rows))]
    if EMPTY not in signs or signs == {EMPTY}:
        return [rows]
    inner = trimmed(rows)
    return [rows] if EMPTY in signs_in(inner) else [rows, inner]


_ALPHABET = Alphabet(
    noun="position",
    signs={*_NUMBERS, *_FAINT, *_OF_JSMINESWEEPER}
    | either_case(_FLAGS | _HIDDEN | _SPARE_FLAGS | set(_SPARE)),
    legend="a cell is 0 to 8, H or F",
    unknown="not a minesweeper position in any known format",
    outlines=_outlines,
)


def parse(text: str, mines: int | None, size: Size | None, limits: Limits) -> View[Pair]:
    """Return the minesweeper view in a `.mine` file or a pasted table, or raise `FormatError`.

    `mines` and `size` are what the caller requires. With None, the text alone decides.
    """
    tables = board_tables(text, _ALPHABET, limits)
    as_position = partial(_interpret, given_mines=mines)
    return choose(read_tables(tables, _ALPHABET, as_position, limits), size=size)


def _interpret(table: Table, given_mines: int | None) -> Iterator[Reading[View[Pair]]]:
    """Yield each minesweeper view that a table may be, as `.` or a blank may be 0 or hidden.

    `given_mines` is the caller's total of mines, if any. A table that can be no view is refused.
    """
    # Calling `upper` for each cell would make millions of strings for a large board.
    capitals = {sign: sign.upper() for sign in signs_in(table.rows)}
    rows = [Row(line, [capitals[cell] for cell in cells]) for line, cells in table.rows]
    table = attrs.evolve(table, rows=rows)
    counts = Counter(chain.from_iterable(row.cells for row in rows))
    if not table.size_line and counts.keys() <= _NUMBERS and counts.keys() != {"0"}:
        raise MisfitError(Progress.NOWHERE, _ALPHABET.unknown, line=1)
    mines = _mines(table, given_mines)
    faint = sorted(_FAINT.intersection(counts))
    zeros = []
    if "0" not in counts:
        zeros = [sign for sign in faint if _may_be_zero(sign, table, mines)]
    for zero in zeros:
        yield _position(table, counts, mines, zero)
    has_two_hidden_signs = bool(faint) and len((_HIDDEN | _FAINT).intersection(counts)) > 1
    if not has_two_hidden_signs or "0" in counts:
        yield _position(table, counts, mines, zero=None)
    elif _is_mine_file(table) and not table.cut.has_blanks:
        yield _position(table, counts, mines, zero=None, weight=UNLIKELY)
    elif not zeros:
        raise MisfitError(Progress.SIGNS, _zero_or_hidden(faint[0]), table.line)


def _is_mine_file(table: Table) -> bool:
    """Return whether a table is below a line such as `30x16x99`, as JSMinesweeper writes it."""
    return table.size_line is not None and len(table.size_line.sides) == 3


def _mines(table: Table, given_mines: int | None) -> int:
    """Return the total of mines, from the caller's `given_mines` or else from the table's text.

    Raise `FormatError` if neither gives a total, if they disagree, if there are more mines than
    cells, or if a line such as `30x16x99` does not give the width first.
    """
    size_line = table.size_line
    if size_line and is_crossed(size_line) and size_line.sides[0] != table.size.width:
        fault = f"the position is {table.size}, and this line must give its width first"
        raise FormatError(fault, line=size_line.number)
    mines = mine_count(table, given_mines)
    if mines is None:
        fault = "no line like 30x16x99 says how many mines there are; give --mines (mines=)"
        raise FormatError(fault, line=1)
    cells = table.size.width * table.size.height
    if mines > cells:
        line = size_line.number if size_line else 1
        raise FormatError(f"{mines} mines do not fit on {cells} cells", line=line)
    return mines


def _may_be_zero(faint: str, table: Table, mines: int) -> bool:
    """Return whether the sign `faint`, such as `.` or a blank, could be a 0 in a minesweeper table.

    A 0 must have no covered neighbour, and any other number must have enough covered neighbours.
    The covered cells must also have room for all the `mines`.
    """
    open_signs = {faint, *_NUMBERS}
    grid = [row.cells for row in table.rows]

    def count_covered(rows: Sequence[Sequence[str]]) -> int:
        return sum(1 for sign in chain.from_iterable(rows) if sign not in open_signs)

    if count_covered(grid) < max(mines, 1):
        return False
    for row, column in product(range(len(grid)), range(len(grid[0]))):
        sign = grid[row][column]
        if sign in open_signs:
            nearby_rows = grid[max(row - 1, 0) : row + 2]
            around = [cells[max(column - 1, 0) : column + 2] for cells in nearby_rows]
            covered = count_covered(around)
            is_borne_out = covered == 0 if sign == faint else covered >= int(sign)
            if not is_borne_out:
                return False
    return True


def _position(
    table: Table, counts: Counter[str], mines: int, zero: str | None, weight: int = ORDINARY
) -> Reading[View[Pair]]:
    """Read a table as a minesweeper view, and refuse a sign that can have no meaning.

    Of the signs such as `.` or a blank, `zero` is a 0 and the others are hidden. `counts` says how
    often each sign occurs, and `weight` how likely this reading is beside its rivals.
    """
    meanings = _meanings(counts, mines, zero)
    if _is_mine_file(table):
        meanings |= _OF_JSMINESWEEPER
    strays = counts.keys() - meanings.keys()
    if strays:
        raise stray_sign(table, strays, f"; {_ALPHABET.legend}")
    rows = ["".join(meanings[cell] for cell in row.cells) for row in table.rows]
    view = View.from_rows(rows, mines=mines)
    reading = attrs.evolve(
        table.reading(view, "position", weight), is_possible=partial(_has_a_layout, view)
    )
    faint = _FAINT.intersection(counts)
    if faint:
        sign = min(faint) if zero is None else zero
        meaning = "hidden" if zero is None else "a 0"
        description = f"{reading.description}, where {_name(sign)} is {meaning}"
        return attrs.evolve(reading, description=description, way_out=_zero_or_hidden(sign))
    return reading


def _meanings(counts: Counter[str], mines: int, zero: str | None) -> dict[str, str]:
    """Return how `View.from_rows` spells each sign. A sign that can have no meaning is left out.

    `counts` says how often each sign occurs in the table. `zero` is the sign, such as `.`, to read
    as a 0, if any.
    """
    hidden = (_HIDDEN | _FAINT).intersection(counts) - {zero}
    # A sign that occurs more often than the mines do is not a flag.
    flags = _FLAGS | {sign for sign in _SPARE_FLAGS if counts[sign] <= mines}
    # A program that writes -1 or 10 for a hidden cell always means a flag by -2 or 11.
    if "-1" in counts or "10" in counts:
        flags |= {"-2", "11"}
    if not hidden:
        spare = [sign for sign in _SPARE if sign in counts]
        if "-2" in spare and "-2" in flags:
            spare.remove("-2")
        hidden = frozenset(spare[:1])
    meanings = {number: number for number in _NUMBERS}
    meanings |= dict.fromkeys(flags, "F")
    meanings |= dict.fromkeys(hidden, ".")
    if zero is not None:
        meanings[zero] = "0"
    return meanings


def _has_a_layout(view: View[Pair]) -> bool:
    """Return False if no layout of mines explains a view, and True if one does or in doubt."""
    try:
        probabilities(view)
    except InvalidPuzzleError:
        return False
    except BudgetExceededError:  # too wide to count, so it is not ruled out
        pass
    return True


def _name(sign: str) -> str:
    return repr(sign) if sign else "a blank"


def _zero_or_hidden(faint: str) -> str:
    """Return the advice for a sign, such as `.` or a blank, that could be a 0 or a hidden cell."""
    return f"{_name(faint)} could be a 0 or a hidden cell, so write 0 or H for it"


def compose(view: View[Any]) -> str:
    """Return the text of a view in the `.mine` format.

    Refuse a board that is not a `Rectangle`, and a view that shows a mine or a number above 8.
    """
    board = view.topology
    if type(board) is not Rectangle:
        raise FormatError(f".mine holds only a Rectangle, not {board!r}")
    signs = []
    for cell, shown in view.items():
        if shown is Cover.MINE or (isinstance(shown, int) and shown > 8):
            raise FormatError(f".mine has no sign for the {shown!r} at {cell!r}")
        signs.append(_WRITTEN_LETTERS[shown] if isinstance(shown, Cover) else str(shown))
    starts = range(0, len(signs), board.width)
    rows = ["".join(signs[start : start + board.width]) for start in starts]
    return "\n".join([f"{board.width}x{board.height}x{view.mines}", *rows, ""])


def _refuse(passage: Passage, limits: Limits) -> NoReturn:
    # A picture's row can look like the signature, as `2X23X3` does.
    reason = f"this is a minesweeper position, not a nonogram; for a picture, give {PICTURE_OPTION}"
    raise FormatError(reason, line=1)


# `.mine` is among the nonogram formats only so that a mix-up gets a clear error. Its signature is a
# line such as `30x16x99` or `Mines: 99`.
_SIGNATURE = has_line(r"[1-9][0-9]*+( *+[x\u00d7] *+[0-9]++){2} *+$|mines *+[:=] *+[0-9]++ *+$")
MINE = Codec("mine", Reader(as_one_passage, _refuse, _SIGNATURE))
