"""What minesweeper positions and layouts share: their tables, and their count of mines."""

import re
from collections.abc import Iterator

import attrs

from cluegrid.errors import FormatError
from cluegrid.formats._codecs import literals
from cluegrid.formats._codecs._fields import sign_of, tables_of
from cluegrid.formats._common.lines import Passage, TextLine
from cluegrid.formats._limits import Limits
from cluegrid.formats._tables.notes import stated_sides
from cluegrid.formats._tables.table import Alphabet, Table, tables_in

_SIGNATURE_LENGTH = 100_000
_MINE_COUNT = re.compile(
    r"""(?:mine|bomb)s? (?:[\ _]?count)? "?[\ \t:=,;"]++ ([0-9]{1,9})\b (?!\ ?x)  # Mines: 10
      | \b([0-9]{1,9})\ (?:mine|bomb)s?\b (?!\ (?:left|remain))                   # 10 mines
    """,
    re.IGNORECASE | re.VERBOSE,
)


def either_case(signs: set[str] | frozenset[str]) -> set[str]:
    """Return the signs together with their lower-case forms."""
    return {*signs, *(sign.lower() for sign in signs)}


def board_tables(text: str, alphabet: Alphabet, limits: Limits) -> Iterator[Table]:
    """Yield each way to cut the text of a minesweeper board into cells.

    A text in JSON, TOML or code is refused unless it holds exactly one list.
    """
    passage = Passage(1, text)
    passage.check_size(limits, for_table=True)
    if not literals.signature(text[:_SIGNATURE_LENGTH]):
        yield from tables_in(passage.table_lines(limits), alphabet)
        return
    fields, *other_boards = literals.puzzles_in(passage, limits)
    lists = [field for field in fields if isinstance(field.value, list)]
    if other_boards or len(lists) != 1:
        raise FormatError(f"{alphabet.unknown}: expected one list, of the board's rows", line=1)
    notes = [
        TextLine(field.line, f"{field.label}: {sign_of(field.value)}")
        for field in fields
        if not isinstance(field.value, list)
    ]
    widths = [side.cells for side in stated_sides(notes) if side.name == "width"]
    width = widths[0] if widths else None
    for table in tables_of(lists[0], width, alphabet, limits):
        yield attrs.evolve(table, notes=notes)


def mine_count(table: Table, known: int | None) -> int | None:
    """Return the total of mines, from `known` or from a line such as `30x16x99` or `Mines: 99`.

    Return None if nothing gives the total, and raise `FormatError` if two totals disagree.
    """
    if table.size_line and len(table.size_line.sides) == 3:
        stated = [(table.size_line.number, table.size_line.sides[2])]
    else:
        stated = []
        for note in table.notes:
            match = _MINE_COUNT.search(note.text)
            if match:
                stated.append((note.number, int(match[1] or match[2])))
    for line, count in stated:
        if known not in (None, count):
            raise FormatError(f"the file says {count} mines, not {known}", line=line)
        known = count
    return known
