"""The text of the TAAI, TCGA and ICGA tournaments.

Each puzzle is a heading such as `$1`, the clues of its columns, and the clues of its rows. An empty
clue is a blank line. Puzzles are square and no size is stated, so the last puzzle of a file that
is cut off could pass for a smaller one.
"""

import re
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from cluegrid.errors import BudgetExceededError, FormatError
from cluegrid.formats._common.codec import Codec, Reader, Writer
from cluegrid.formats._common.draft import Draft, WrittenClue, written_clues
from cluegrid.formats._common.lines import Passage, TextLine, passages
from cluegrid.formats._common.parts import PuzzleParts, clue_texts
from cluegrid.formats._limits import Limits
from cluegrid.nonogram import solve

# A dollar sign and a number, alone on their line.
_HEADING = re.compile(r"^[^\S\n]*+\$[ \t]*+[0-9]++[^\S\n]*+$", re.MULTILINE)
_END_MARK = "$"  # our own last line, for a whole file that could be taken for one that is cut off
_TOURNAMENT_SIDE = 25
# Cut off at the end of a line, a tournament's puzzle has equal totals only if it lost few lines.
_SMALLEST_CUT_SIDE = _TOURNAMENT_SIDE - 4
_SECONDS_TO_SOLVE = 1


class _Block(NamedTuple):
    """A heading and its clues.

    Attributes:
        passage: The text.
        may_be_cut: Whether the block is the last of a file that has no end mark.
        usual_side: For such a block, the side of the puzzles before it, if they all have one size.
    """

    passage: Passage
    may_be_cut: bool = False
    usual_side: int | None = None


def _split(text: str, limits: Limits) -> list[_Block]:
    headings = islice(_HEADING.finditer(text), limits.puzzles + 1)
    starts = [heading.start() for heading in headings]
    if not starts:
        return []
    has_end_mark = text.rstrip().endswith(f"\n{_END_MARK}")
    end = text.rindex(_END_MARK) if has_end_mark else len(text)
    blocks = [_Block(passage) for passage in passages(text, pairwise([*starts, end]))]
    if not has_end_mark:
        last = blocks.pop()
        blocks.append(_Block(last.passage, may_be_cut=True, usual_side=_usual_side(blocks)))
    return blocks


def _usual_side(blocks: Sequence[_Block]) -> int | None:
    """Return the side that all these square TAAI puzzles share, or None if they share none."""
    sides = set()
    for block in blocks:
        clue_count = block.passage.text.count("\n") - 1
        sides.add(clue_count // 2)
    return sides.pop() if len(sides) == 1 else None


def _parse(block: _Block, limits: Limits) -> Draft:
    heading, *lines = block.passage.lines(limits)
    clues = written_clues(lines, f"{heading.text}, clue", limits)
    side = _side(lines, clues)
    if side is None:
        raise FormatError(
            f"{heading.text} has {len(lines)} clues, which make no square", line=heading.number
        )
    draft = Draft(rows=clues[side : 2 * side], columns=clues[:side])
    if block.may_be_cut and _seems_cut(block, draft, limits):
        raise FormatError(
            f"{heading.text} is only {side}x{side}, so the file seems cut off; "
            f"if it is whole, end it with a line {_END_MARK!r}",
            line=heading.number,
        )
    return draft


def _side(lines: Sequence[TextLine], clues: Sequence[WrittenClue]) -> int | None:
    """Return the side of the square that a TAAI puzzle's clues make, or None if they make none.

    Blank lines at the end are empty rows or spacing. So the side is the largest at which the
    columns fill as many cells as the rows, or failing that, the largest that the lines allow.
    """
    written_count = len(lines)
    while written_count > 0 and not lines[written_count - 1].text:
        written_count -= 1
    smallest = max((written_count + 1) // 2, 1)
    largest = len(lines) // 2
    if smallest > largest:
        return None
    totals = [sum(length for length, _ in runs) for _, runs in clues]
    for side in range(largest, smallest - 1, -1):
        if sum(totals[:side]) == sum(totals[side:]):
            return side
    return largest  # the draft will report that the totals disagree


def _seems_cut(block: _Block, draft: Draft, limits: Limits) -> bool:
    """Return whether the last puzzle of a TAAI file seems to be a larger one that was cut off."""
    side = len(draft.rows)
    if block.usual_side is not None:
        return side < block.usual_side
    if side >= _TOURNAMENT_SIDE:
        return False
    ends_with_a_whole_line = block.passage.text.endswith("\n")
    if ends_with_a_whole_line and side < _SMALLEST_CUT_SIDE:
        return False
    if side == 1:  # the mere beginnings of two clues
        return True
    # A cut turns columns into rows, which seldom leaves a solution.
    try:
        return solve(draft.puzzle(limits), timeout=_SECONDS_TO_SOLVE) is None
    except BudgetExceededError:
        return True


def _compose(parts: PuzzleParts) -> str:
    lines = clue_texts([*parts.columns, *parts.rows], "\t", "")
    return "\n".join(lines) + "\n"


def _join(puzzles: Sequence[str]) -> str:
    text = "".join(f"${number}\n{puzzle}" for number, puzzle in enumerate(puzzles, start=1))
    clue_counts = [puzzle.count("\n") for puzzle in puzzles]
    is_last_the_smallest = clue_counts[-1] < min(clue_counts[:-1], default=0)
    if is_last_the_smallest:
        text += f"{_END_MARK}\n"
    return text


TAAI = Codec(
    "taai",
    Reader(_split, _parse, _HEADING.search),
    Writer(_compose, _join, holds_only_squares=True),
)
