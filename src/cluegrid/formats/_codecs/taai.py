"""The text of the TAAI, TCGA and ICGA tournaments: square puzzles, columns first."""

import re
from collections.abc import Iterator, Sequence

from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Certainty, Codec, Reader, Sign, Writer
from cluegrid.formats._common.draft import Draft, written_clue
from cluegrid.formats._common.lines import TextLine, lines_of
from cluegrid.formats._common.parts import PuzzleParts, clue_texts
from cluegrid.formats._limits import Limits, check_limit, check_line_count

_HEADING = re.compile(r"\$[ \t]*[0-9]+")


def _split(text: str, limits: Limits) -> Iterator[list[TextLine]]:
    check_limit(text.count("$"), limits.puzzles, "puzzles")
    block: list[TextLine] = []
    for line in lines_of(text):
        if _HEADING.fullmatch(line.text):
            if block:
                yield block
            block = [line]
        elif block:
            block.append(line)
            check_line_count(len(block), limits, line.number)
    yield block


def _compose(parts: PuzzleParts) -> str:
    if len(parts.rows) != len(parts.columns):
        raise FormatError("it holds only square puzzles")
    return "\n".join([*clue_texts([*parts.columns, *parts.rows], "\t", ""), ""])


def _join(puzzles: Sequence[str]) -> str:
    return "".join(f"${number}\n{text}" for number, text in enumerate(puzzles, start=1))


def _parse(block: Sequence[TextLine], limits: Limits) -> Draft:
    """Blank lines at the end are empty rows, as far as the totals and the count ask for them."""
    heading, *lines = block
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


TAAI = Codec(
    "taai",
    Reader([Sign.lines(Certainty.LIKELY, _HEADING.pattern)], _split, _parse),
    Writer(_compose, _join),
)
