"""A layout as text: a table that shows where the mines are."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from cluegrid._core.cells import Pair
from cluegrid.errors import FormatError, InvalidPuzzleError
from cluegrid.formats._codecs._minefields import board_tables, either_case, mine_count
from cluegrid.formats._common.readings import MARKED, ORDINARY, Reading, Size, choose
from cluegrid.formats._limits import Limits
from cluegrid.formats._tables.cells import EMPTY, Cut, Row, signs_in, trimmed, without_blank_lines
from cluegrid.formats._tables.table import Alphabet, Table, read_tables, stray_sign
from cluegrid.minesweeper import Minefield

_MINES = either_case({"*", "M", "B", "X", "#", "💣", "9", "-1"})
_SAFE = frozenset(".-_·")
_NUMBERS = frozenset("012345678")
# The layouts of exercism have only these signs, and each of their spaces is a cell.
_EXERCISM = re.compile(r"(?=[^*]*+\*)[*1-8 \n]++")


def _outlines(rows: Sequence[Row], cut: Cut) -> list[Sequence[Row]]:
    """Return a layout's rows once, or not at all if the way they were `cut` cannot be right.

    Blank cells are safe cells, unless the table has a sign for those. Then blanks at the edges are
    trimmed, and a cut that takes spaces for cells is ruled out.
    """
    if signs_in(rows).isdisjoint(_SAFE | {"0"}):
        return [rows]
    return [] if cut.has_blanks else [without_blank_lines(trimmed(rows))]


_ALPHABET = Alphabet(
    noun="layout",
    signs={EMPTY, *_MINES, *_SAFE, *_NUMBERS},
    legend="a mine is '*', and a safe cell '.' or its number",
    unknown="not a minesweeper game or board in any known format",
    outlines=_outlines,
)


def parse(text: str, size: Size | None, limits: Limits) -> Minefield[Pair]:
    """Return the minefield whose mines a table of text shows, or raise `FormatError`.

    `size` is the size that the caller requires, or None for any size.
    """
    tables = board_tables(text, _ALPHABET, limits)
    as_layout = partial(_interpret, has_exercism_signs=bool(_EXERCISM.fullmatch(text)))
    return choose(read_tables(tables, _ALPHABET, as_layout, limits), size=size)


def _interpret(table: Table, has_exercism_signs: bool) -> Iterator[Reading[Minefield[Pair]]]:
    meanings = _meanings(table)
    rows = ["".join(meanings[cell] for cell in row.cells) for row in table.rows]
    try:
        field = Minefield.from_rows(rows)
    except InvalidPuzzleError as error:
        raise FormatError(str(error)) from None
    mine_count(table, known=len(field.mine_cells()))
    has_labels = bool(table.top_labels or table.left_labels)
    is_as_in_exercism = (
        has_exercism_signs and table.cut is Cut.PACKED_WITH_BLANKS and not has_labels
    )
    yield table.reading(field, "layout", MARKED if is_as_in_exercism else ORDINARY)


def _meanings(table: Table) -> dict[str, str]:
    """Return how `Minefield.from_rows` spells each sign of a table. Refuse signs that clash."""
    signs = signs_in(table.rows)
    meanings = dict.fromkeys([EMPTY, *_SAFE], ".")
    mines = sorted(signs & _MINES)
    if mines:
        strays = {sign for sign in mines if sign.upper() != mines[0].upper()}
        if strays:
            raise stray_sign(table, strays, f", but a mine is {mines[0]!r}")
        return meanings | dict.fromkeys(mines, "*") | {number: number for number in _NUMBERS}
    # With no sign for a mine, 1 is a mine. A second sign for safe cells would make it a position.
    safe_signs = sorted(signs & {*meanings, "0"})
    strays = signs - {"1", *safe_signs[:1]}
    if strays:
        raise stray_sign(table, strays, f"; {_ALPHABET.legend}")
    return meanings | {"0": ".", "1": "*"}
