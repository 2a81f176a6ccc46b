"""The text of the TAAI, TCGA and ICGA tournaments: square puzzles, columns first."""

import re
from collections.abc import Iterator, Sequence

from cluegrid.errors import FormatError
from cluegrid.formats._draft import Draft, written_clue
from cluegrid.formats._limits import Limits, check_limit, check_line_count
from cluegrid.formats._sheet import Sheet, clue_texts
from cluegrid.formats._source import TextLine, lines_of

HEADING = re.compile(r"\$[ \t]*[0-9]+")


def parse(text: str, limits: Limits) -> Iterator[Draft]:
    check_limit(text.count("$"), limits.puzzles, "puzzles")
    block: list[TextLine] = []
    for line in lines_of(text):
        if HEADING.fullmatch(line.text):
            if block:
                yield _draft(block[0], block[1:], limits)
            block = [line]
        elif block:
            block.append(line)
            check_line_count(len(block), limits, line.number)
    yield _draft(block[0], block[1:], limits)


def compose(sheet: Sheet) -> str:
    if len(sheet.rows) != len(sheet.columns):
        raise FormatError("it holds only square puzzles")
    return "\n".join([*clue_texts([*sheet.columns, *sheet.rows], "\t", ""), ""])


def joined(puzzles: Sequence[str]) -> str:
    return "".join(f"${number}\n{text}" for number, text in enumerate(puzzles, start=1))


def _draft(heading: TextLine, lines: Sequence[TextLine], limits: Limits) -> Draft:
    """Blank lines at the end are empty rows, as far as the totals and the count ask for them."""
    clues = [written_clue(line.text, line.number, heading.text, limits) for line in lines]
    totals = [sum(length for length, _ in clue.runs) for clue in clues]
    written = max((index + 1 for index, line in enumerate(lines) if line.text), default=1)
    sides = range((written + 1) // 2, len(lines) // 2 + 1)
    if not sides:
        raise FormatError(
            f"{heading.text} has {len(lines)} clues, which make no square", line=heading.number
        )
    agreeing = (side for side in reversed(sides) if 2 * sum(totals[:side]) == sum(totals))
    side = next(agreeing, sides[-1])
    return Draft(rows=clues[side : 2 * side], columns=clues[:side])
