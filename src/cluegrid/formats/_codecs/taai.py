"""The text of the TAAI, TCGA and ICGA tournaments: square puzzles, columns first."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from cluegrid.errors import BudgetExceededError, FormatError
from cluegrid.formats._common.codec import (
    Codec,
    PuzzleParts,
    Reader,
    Writer,
    clue_texts,
)
from cluegrid.formats._common.draft import Draft, written_clues
from cluegrid.formats._common.lines import Passage, passages
from cluegrid.formats._limits import Limits
from cluegrid.nonogram import solve

_HEADING_LINE = re.compile(r"(?m)^[^\S\n]*+\$[ \t]*+[0-9]++[^\S\n]*+$")
_END = "$"  # our own last line, for a file that could be taken for one that is cut off
_TOURNAMENT_SIDE = 25
_SECONDS_TO_SOLVE = 1


class _Block(NamedTuple):
    """A heading and its clues."""

    passage: Passage
    is_last: bool = False
    usual_side: int | None = None  # if all the puzzles before the last have one size


def _split(text: str, limits: Limits) -> list[_Block]:
    starts = [each.start() for each in islice(_HEADING_LINE.finditer(text), limits.puzzles + 1)]
    if not starts:
        return []
    if text.rstrip().endswith(f"\n{_END}"):
        return list(map(_Block, passages(text, pairwise([*starts, text.rindex(_END)]))))
    *others, last = passages(text, pairwise([*starts, len(text)]))
    sides = {(each.text.count("\n") - 1) // 2 for each in others}
    return [*map(_Block, others), _Block(last, True, sides.pop() if len(sides) == 1 else None)]


def _seems_cut(block: _Block, draft: Draft, limits: Limits) -> bool:
    """No size is stated, so a last puzzle that is cut off may pass for a smaller one."""
    if block.usual_side is not None:
        return len(draft.rows) < block.usual_side
    # A tournament's puzzle gets totals that agree only if it has lost just a few lines.
    smallest = _TOURNAMENT_SIDE - 4 if block.passage.text.endswith("\n") else 0
    if not block.is_last or not smallest <= len(draft.rows) < _TOURNAMENT_SIDE:
        return False
    if len(draft.rows) == 1:  # the mere beginnings of two clues
        return True
    try:  # a cut turns columns into rows, which seldom leaves a solution
        return solve(draft.puzzle(limits), timeout=_SECONDS_TO_SOLVE) is None
    except BudgetExceededError:
        return True


def _compose(parts: PuzzleParts) -> str:
    return "\n".join([*clue_texts([*parts.columns, *parts.rows], "\t", ""), ""])


def _join(puzzles: Sequence[str]) -> str:
    *others, last = (text.count("\n") for text in puzzles)
    end = f"{_END}\n" if last < min(others, default=0) else ""
    return "".join(f"${number}\n{text}" for number, text in enumerate(puzzles, start=1)) + end


def _parse(block: _Block, limits: Limits) -> Draft:
    """Blank lines at the end are empty rows, as far as the totals and the count ask for them."""
    heading, *lines = block.passage.lines(limits)
    clues = written_clues(lines, f"{heading.text}, clue", limits)
    totals = [sum(length for length, _ in clue.runs) for clue in clues]
    written = max((index + 1 for index, line in enumerate(lines) if line.text), default=1)
    sides = range((written + 1) // 2, len(lines) // 2 + 1)
    if not sides:
        raise FormatError(
            f"{heading.text} has {len(lines)} clues, which make no square", line=heading.number
        )
    agreeing = (side for side in reversed(sides) if 2 * sum(totals[:side]) == sum(totals))
    side = next(agreeing, sides[-1])
    draft = Draft(rows=clues[side : 2 * side], columns=clues[:side])
    if _seems_cut(block, draft, limits):
        raise FormatError(
            f"{heading.text} is only {side}x{side}, so the file seems cut off; "
            f"if it is whole, end it with a line {_END!r}",
            line=heading.number,
        )
    return draft


TAAI = Codec(
    "taai",
    Reader(_split, _parse, _HEADING_LINE.search),
    Writer(_compose, _join, only_squares=True),
)
