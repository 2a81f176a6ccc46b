"""Bare clue lines, and the three formats that are just that: `.nin`, `.mk` and `.cwd`.

    bare clues = notes, [size], clues, [gap], clues, notes

The size or the gap parts the two blocks. Only a format's convention says which block is the rows.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from cluegrid.errors import FormatError
from cluegrid.formats._common.clue_lines import bare_lines, clue_lines
from cluegrid.formats._common.codec import Codec, Reader, Writer, as_one_passage
from cluegrid.formats._common.draft import Draft, written_clues
from cluegrid.formats._common.lines import WORD, NumberedText, Passage, TextLine, passages
from cluegrid.formats._common.parts import PuzzleParts, clue_texts
from cluegrid.formats._common.readings import (
    MARKED,
    ORDINARY,
    UNLIKELY,
    MisfitError,
    Outcome,
    Progress,
    Reading,
    Size,
)
from cluegrid.formats._limits import Limits, check_side, most_lines

Lines = Sequence[TextLine]
_Clues = Sequence[NumberedText]

_CONTEST_COUNT = re.compile(r"([0-9]{1,6})[ \t]*+\n")
_CONTEST_SIZE = re.compile(r"([0-9]{1,6})[ \t]++([0-9]{1,6})[ \t]*+\n")
_NO_CLUE = re.compile(
    r"""[1-9] (?:[\ \t,;]++0)++ [\ \t,;]++[1-9]  # a 0 between two runs
      | \b0[0-9]                                 # a number that begins with 0
      | \b[01]{4}                                # a run as long as 1011
    """,
    re.VERBOSE,
)


class _Blocks(NamedTuple):
    """One way to part the clue lines. The `weight` says how plainly the text shows it."""

    first: _Clues
    second: _Clues
    weight: int
    has_rows_first: bool  # by the convention of a format whose marks the text has


def body_of(passage: Passage, limits: Limits) -> Lines:
    """Return the lines from the first line of numbers on, without comments and closing notes."""
    lines = bare_lines(passage.lines(limits))
    numbered = [index for index, line in enumerate(lines) if line.is_numbers]
    if not numbered:
        return []
    start = numbered[0]
    for index in range(numbered[-1], len(lines)):
        if WORD.search(lines[index].text):
            return lines[start:index]
    return lines[start:]


def could_be_clues(passage: Passage, limits: Limits) -> bool:
    """Return whether a text has numbers, and each line could be a clue, a separator or a note."""
    lines = [line for line in bare_lines(passage.lines(limits)) if not WORD.search(line.text)]
    clues = [line for line in lines if _is_clue(line)]
    are_clues = all(line.is_numbers and not _NO_CLUE.search(line.text) for line in clues)
    return are_clues and any(line.is_numbers for line in body_of(passage, limits))


def readings(body: Lines, limits: Limits) -> Iterator[Outcome[Draft]]:
    """Yield the outcome of each way to read bare lines of clues as a nonogram.

    The first lines may or may not state a size, and either the rows or the columns may come first.
    Yield nothing unless there are two clues or more, and over two thirds of them are only numbers.
    """
    clues = [line for line in body if _is_clue(line)]
    numeric_lines = [line for line in clues if line.is_numbers]
    are_mostly_numbers = 3 * len(numeric_lines) > 2 * len(clues)
    if len(clues) < 2 or not are_mostly_numbers:
        return
    ways = []
    for sides, size_lines in _stated_sizes(body):
        try:
            ways += _parted_by_size(body, sides, size_lines, limits)
        except FormatError as error:
            yield MisfitError(Progress.SENSE, error.reason, error.line)
    try:
        ways += _parted_by_gap(body)
    except FormatError as error:
        yield MisfitError(Progress.SHAPE, error.reason, error.line)
    # If no way fits, the one whose totals are closest has the most helpful fault.
    ways.sort(key=lambda blocks: abs(_total(blocks.first) - _total(blocks.second)))
    for blocks in ways:
        yield from _in_either_order(blocks, limits)


@contextmanager
def _failing_at(progress: Progress) -> Iterator[None]:
    """Turn a `FormatError` in the block into a `MisfitError` that records this `progress`."""
    try:
        yield
    except FormatError as error:
        raise MisfitError(progress, error.reason, error.line) from None


def _is_clue(line: TextLine) -> bool:
    return bool(line.text) and not line.is_divider


def _count_clues(lines: Lines) -> int:
    return len([line for line in lines if _is_clue(line)])


def _total(lines: _Clues) -> int:
    """Return the sum of all the numbers in the lines."""
    return sum(int(run) for _, text in lines for run in re.findall("[0-9]{1,9}", text))


def _draft(rows: _Clues, columns: _Clues, limits: Limits) -> Draft:
    return Draft(written_clues(rows, "row", limits), written_clues(columns, "column", limits))


def _in_either_order(blocks: _Blocks, limits: Limits) -> Iterator[Outcome[Draft]]:
    """Read two blocks of clues in both orders, and yield the two readings or else one error."""
    for columns_first in (False, True):
        rows = blocks.second if columns_first else blocks.first
        columns = blocks.first if columns_first else blocks.second
        try:
            with _failing_at(Progress.SIGNS):
                draft = _draft(rows, columns, limits)
            with _failing_at(Progress.SENSE):
                draft.puzzle(limits)
        except MisfitError as misfit:
            yield misfit
            return  # the other order has the same fault
        is_against_convention = columns_first and blocks.has_rows_first
        weight = blocks.weight + (UNLIKELY if is_against_convention else ORDINARY)
        yield clue_reading(draft, columns_first=columns_first, weight=weight)


def clue_reading(draft: Draft, *, columns_first: bool, weight: int) -> Reading[Draft]:
    """Describe an unchecked nonogram as one way to read a file of bare clues.

    `columns_first` records the order that was assumed, and `weight` how likely this way is.
    """
    size = Size(width=len(draft.columns), height=len(draft.rows))
    order = "columns" if columns_first else "rows"
    return Reading(
        value=draft,
        size=size,
        description=f"the clues of a {size} puzzle with its {order} first",
        line=min(line for line, _ in (draft.rows[0], draft.columns[0])),
        weight=weight,
        columns_first=columns_first,
        way_out="begin the file with its width and height, as in 5x4",
    )


def _stated_sizes(body: Lines) -> Iterator[tuple[list[int], int]]:
    """Yield each size that the first lines may state, as its two sides and its count of lines.

    A size is two numbers on one line or on two, or one number for a square. It counts only if it
    suits the number of clues below it.
    """
    first = body[0].sides
    second = body[1].sides
    count = _count_clues(body)
    # A size that is a little off gets an error of its own. One that is far off is no size.
    if len(first) == 2 and all(first) and count / 2 < sum(first) < 1.5 * (len(body) - 1):
        yield first, 1
    if len(first) == len(second) == 1 and count <= 2 + first[0] + second[0] <= len(body):
        yield first + second, 2
    if len(first) == 1 and count == 1 + 2 * first[0]:
        side = first[0]  # of a square
        yield [side, side], 1


def _parted_by_size(
    body: Lines, sides: Sequence[int], size_lines: int, limits: Limits
) -> list[_Blocks]:
    """Return each way to split clues into two blocks whose lengths are the stated `sides`.

    The first `size_lines` lines of `body` state the sides. A wrong number of clues is refused.
    """
    clues = _sized_clues(body, sides, size_lines, limits)
    ways = []
    for count in dict.fromkeys(reversed(sides)):
        end, _ = clues[count - 1]
        start, _ = clues[count]
        gap = {line.text for line in body if end < line.number < start}
        is_mk = "#" in gap and len(body[0].sides) == 2 and count == sides[0]
        weight = MARKED if start > end + 1 else ORDINARY
        ways.append(_Blocks(clues[:count], clues[count:], weight, is_mk or "&" in gap))
    return ways


def _sized_clues(body: Lines, sides: Sequence[int], size_lines: int, limits: Limits) -> _Clues:
    """Return a line for each clue, below the first `size_lines` lines, which state the `sides`.

    Refuse a bad size, and a number of clues that does not match the size.
    """
    line = body[0].number
    if len(sides) != 2:
        raise FormatError(f"expected a size, not {body[0].text[:40]!r}", line=line)
    for side in sides:
        check_side(side, limits, line)
    lines = [each for each in body[size_lines:] if not each.is_divider]
    # If some clues are blank, only counting finds the blank line between the blocks of a `.cwd`.
    has_blank_clues = _count_clues(lines) < sum(sides)
    if size_lines == 2 and has_blank_clues and len(lines) > sides[0]:
        gap = lines.pop(sides[0])
        if gap.text:
            raise FormatError(f"no blank line follows the {sides[0]} rows", line=gap.number)
    return clue_lines(lines, sum(sides), "clues", line)


def _parted_by_gap(body: Lines) -> list[_Blocks]:
    """Split clues into two blocks at the widest gap, and return a list of that one split.

    A gap with a line such as `&` counts as wider than any gap of only blank lines. If several gaps
    tie as the widest, each cuts the clues, and `FormatError` is raised for over two blocks. If
    there is no gap between clues, the list is empty.
    """
    last = max(index for index, line in enumerate(body) if _is_clue(line))
    body = body[: last + 1]
    gaps = [list(lines) for is_clue, lines in groupby(body, _is_clue) if not is_clue]
    if not gaps:
        return []
    widest = max(_width_of_gap(gap) for gap in gaps)
    cuts: set[TextLine] = set()
    for gap in gaps:
        if _width_of_gap(gap) == widest:
            cuts.update(gap)
    stretches = groupby(body, key=lambda line: line in cuts)
    blocks = [list(lines) for is_cut, lines in stretches if not is_cut]
    if len(blocks) > 2:
        fault = f"the clues fall into {len(blocks)} blocks, not 2; write an empty clue as 0"
        raise FormatError(fault, line=blocks[1][-1].number + 1)
    first, second = (clue_lines(lines, None, "clues", lines[0].number) for lines in blocks)
    has_ampersand = any(line.text == "&" for line in cuts)
    return [_Blocks(first, second, MARKED, has_rows_first=has_ampersand)]


def _width_of_gap(gap: Lines) -> tuple[bool, int]:
    """Return a sort key for a gap: whether it has a line such as `&`, and then its length."""
    return any(line.is_divider for line in gap), len(gap)


def split_contest(text: str, limits: Limits) -> list[Passage]:
    """Split the input of a programming contest: a count, then that many sizes with their clues.

    Any other text is returned whole.
    """
    count = _CONTEST_COUNT.match(text)
    if count is None:
        return as_one_passage(text, limits)
    starts = [count.end()]
    for _ in range(min(int(count[1]), limits.puzzles + 1)):
        size = _CONTEST_SIZE.match(text, starts[-1])
        if size is None:
            return as_one_passage(text, limits)
        line_count = min(int(size[1]) + int(size[2]), most_lines(limits))
        clues = re.compile(rf"(?:[0-9].*+\n?){{{line_count}}}").match(text, size.end())
        if clues is None:
            return as_one_passage(text, limits)
        starts.append(clues.end())
    if len(starts) == 1 or text[starts[-1] :].strip():
        return as_one_passage(text, limits)
    return list(passages(text, pairwise(starts)))


def _parse(size_form: str, passage: Passage, limits: Limits) -> Draft | Iterator[Outcome[Draft]]:
    """Parse a `.nin`, `.mk` or `.cwd` file, which opens with a `size_form` like "{width} {height}".

    A square `.nin` may have its columns first, so it gives the outcome of each order.
    """
    body = body_of(passage, limits)
    numeric_lines = [line for line in body if line.is_numbers]
    if len(numeric_lines) < 2:
        raise FormatError("expected a size and clues", line=passage.first_line)
    size_lines = size_form.count("\n") + 1
    is_nin = size_form.startswith("{width}")
    sides = [side for line in body[:size_lines] for side in line.sides]
    clues = _sized_clues(body, sides, size_lines, limits)
    height = sides[1] if is_nin else sides[0]
    if is_nin and sides[0] == sides[1]:  # many programs write a square `.nin` columns first
        blocks = _Blocks(clues[:height], clues[height:], ORDINARY, has_rows_first=True)
        return _in_either_order(blocks, limits)
    return _draft(clues[:height], clues[height:], limits)


def _compose(size_form: str, between: Sequence[str], parts: PuzzleParts) -> str:
    rows = clue_texts(parts.rows, " ", "0")
    columns = clue_texts(parts.columns, " ", "0")
    size = size_form.format(width=len(columns), height=len(rows))
    return "\n".join([size, *rows, *between, *columns, ""])


def _codec(name: str, size_form: str, *, between: Sequence[str]) -> Codec:
    """Return a format of bare clues that opens with a `size_form` such as "{width} {height}".

    The lines `between` are written after the rows and before the columns.
    """
    reader = Reader(as_one_passage, partial(_parse, size_form))
    return Codec(name, reader, Writer(partial(_compose, size_form, between)))


NIN = _codec("nin", "{width} {height}", between=[])
MK = _codec("mk", "{height} {width}", between=["#"])
CWD = _codec("cwd", "{height}\n{width}", between=[""])
