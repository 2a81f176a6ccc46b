"""Files with no label in them: bare numbers, or a bare picture.

Several layouts look alike here. `3 2` may be a size, a clue or two cells. So each layout is tried
in turn, those with a name first, and the first that makes a sound puzzle is taken. If none does,
the error is that of the layout which the file has the shape of, if there is one.
"""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import dropwhile, groupby, pairwise

from cluegrid.errors import FormatError
from cluegrid.formats._codecs import headings, picture, plain
from cluegrid.formats._common.codec import UNKNOWN_FORMAT, Reader
from cluegrid.formats._common.draft import Draft, written_clues
from cluegrid.formats._common.lines import COMMENTS, Passage, TextLine, clue_lines, notes, passages
from cluegrid.formats._limits import Limits, check_side, most_lines

NUMBERS = re.compile(r"[0-9][0-9\s,;]*+")
SIZE = re.compile(r"([0-9]{1,9})(?:[\s,;x\u00d7]++([0-9]{1,9}))?", re.IGNORECASE)
DIVIDER = re.compile(r"(&|#|-{2,}+|={2,}+)[,;\s]*+")
SLASHED = re.compile(r"[0-9.]*+(?:/[0-9.]*+){3,}+")
_COMMENTED = "[#*/]++[ \t]*+"


def body_of(passage: Passage, limits: Limits) -> list[TextLine]:
    """Return the lines from the first number on, without comments, brackets and last blanks."""
    lines = []
    for line in passage.lines(limits):
        if divider := DIVIDER.fullmatch(line.text):
            lines.append(line._replace(text=divider[1]))
        elif not line.text.startswith(("#", "*", "//")):
            lines.append(line._replace(text=headings.bare_clue(line.text)))
    if len(lines) > 2 and not lines[-2].text and re.match(r"[^\W\d]{2}", lines[-1].text):
        lines.pop()  # a closing note
    while lines and (not lines[-1].text or DIVIDER.fullmatch(lines[-1].text)):
        lines.pop()
    return list(
        dropwhile(
            lambda line: not (NUMBERS.fullmatch(line.text) or SIZE.fullmatch(line.text)), lines
        )
    )


def _halves(first: Sequence[TextLine], second: Sequence[TextLine], limits: Limits) -> Draft:
    return Draft(written_clues(first, "row", limits), written_clues(second, "column", limits))


def commented_headings(passage: Passage, limits: Limits) -> Draft | None:
    is_labelled = headings.has_both(passage.text, before=_COMMENTED)
    return headings.parse(passage, limits) if is_labelled else None


def sized(passage: Passage, limits: Limits) -> Draft | None:
    """Read a size, and then all the clues. The totals show which of its numbers counts the rows."""
    header, *body = body_of(passage, limits) or [TextLine(1, "")]
    if (size := SIZE.fullmatch(header.text)) is None:
        return None
    sides = int(size[1]), int(size[2] or size[1])
    clues = [line for line in body if not DIVIDER.fullmatch(line.text)]
    if not size[2] and not all(line.text for line in body):
        return None
    rest = len(clues) - 1 - sides[0]
    if not size[2] and clues and clues[0].text == str(rest) and len(clues) != sum(sides):
        sides, clues = (sides[0], rest), clues[1:]  # the size takes two lines
    lines = clue_lines(clues, declared=sum(sides), name="clues", heading=header.number)
    for side in sides:
        check_side(side, limits, header.number)
    drafts = [_halves(lines[:side], lines[side:], limits) for side in sides]
    draft = min(drafts, key=lambda each: (abs(each.surplus_in_rows), not each.is_sound(limits)))
    return draft if any(line.text == "&" for line in body) else draft.in_assumed_order()


def two_blocks(passage: Passage, limits: Limits) -> Draft | None:
    """Read clues that a divider parts or, failing that, the widest gap of blank lines."""
    body = body_of(passage, limits)
    stretches = [
        (is_clues, list(lines))
        for is_clues, lines in groupby(
            body, lambda line: bool(line.text) and not DIVIDER.fullmatch(line.text)
        )
    ]
    gaps = [lines for is_clues, lines in stretches if not is_clues]
    widths = [(any(line.text for line in gap), len(gap)) for gap in gaps]
    if not gaps:
        return None
    most = max(widths)
    widest = [gap for gap, width in zip(gaps, widths, strict=True) if width == most]
    if len(widest) > 1:
        raise FormatError(
            f"the clues fall into {len(widest) + 1} blocks, not 2; write an empty clue as 0",
            line=widest[1][0].number,
        )
    gap = widest[0]
    start, end = body.index(gap[0]), body.index(gap[-1]) + 1
    first, second = (
        clue_lines(lines, declared=None, name=name, heading=lines[0].number)
        for name, lines in (("rows", body[:start]), ("columns", body[end:]))
    )
    draft = _halves(first, second, limits)
    return draft if any(line.text == "&" for line in gap) else draft.in_assumed_order()


def slashed(passage: Passage, limits: Limits) -> Draft | None:
    """Read `4/2.1/1/…`: the clues of a square, columns first."""
    found = [line for line in passage.lines(limits) if SLASHED.fullmatch(line.text.strip('"'))]
    if not found or not found[0].text.strip("/"):
        return None
    line = found[0]
    if len(found) > 1:
        raise FormatError("a second puzzle; give each a file of its own", line=found[1].number)
    side, odd = divmod(line.text.count("/") + 1, 2)
    if odd:
        raise FormatError(f"{2 * side + 1} clues make no square", line=line.number)
    check_side(side, limits, line.number)
    clues = [line._replace(text=clue) for clue in line.text.strip('"').replace(".", " ").split("/")]
    return _halves(clues[side:], clues[:side], limits)


def counted(text: str, limits: Limits) -> list[Passage]:
    """Split the input of a programming contest: a count, then that many sizes with their clues."""
    count = re.match(r"([0-9]{1,6})[ \t]*+\n(?=[0-9]++[ \t]++[0-9]++[ \t]*+\n)", text)
    if count is None or int(count[1]) > limits.puzzles:
        return []
    starts = [count.end()]
    for _ in range(int(count[1])):
        size = re.compile(r"([0-9]{1,6})[ \t]++([0-9]{1,6})[ \t]*+\n").match(text, starts[-1])
        lines = size and min(int(size[1]) + int(size[2]), most_lines(limits))
        clues = size and re.compile(rf"(?:[0-9].*+\n?){{{lines}}}").match(text, size.end())
        if not clues:
            return []
        starts.append(clues.end())
    return [] if text[starts[-1] :].strip() else list(passages(text, pairwise(starts)))


_Layout = Callable[[Passage, Limits], Draft | None]  # None if the file does not have its shape


def _parse(passage: Passage, limits: Limits) -> Draft:
    passage.check_width(limits, but="0123456789./")
    faults: dict[_Layout, FormatError] = {}
    layout: _Layout
    for layout in (plain.parse, commented_headings, two_blocks, sized, slashed):
        try:
            if draft := layout(passage, limits):
                draft.puzzle(limits)  # for its errors
                if layout is plain.parse and _is_also_two_blocks(passage, limits):
                    warnings.warn(
                        "the first numbers are taken for the size; if they are clues, "
                        "put the headings rows and columns above the two blocks",
                        stacklevel=2,
                    )
                return draft
        except FormatError as error:
            faults[layout] = error
    if draft := picture.parse(passage, limits):
        return draft
    for layout in (slashed, commented_headings, *_likeliest(passage, limits)):
        if layout in faults and faults[layout].reason != UNKNOWN_FORMAT:
            raise faults[layout]
    raise FormatError(UNKNOWN_FORMAT, line=1)


def _likeliest(passage: Passage, limits: Limits) -> list[_Layout]:
    """Return the layouts of clues whose errors would make sense to the file's author."""
    body = body_of(passage, limits)
    clues = [line for line in body if line.text and not DIVIDER.fullmatch(line.text)]
    stray = sum(not NUMBERS.fullmatch(line.text) for line in clues[1:])
    above = body[0].number - passage.first_line if body else 0
    if len(clues) < 3 or stray > max(1, len(clues) // 10) or above > len(clues) + 20:
        return []
    size = SIZE.fullmatch(clues[0].text)
    if size is None:
        return [two_blocks]
    first, second = int(size[1]), size[2] or clues[1].text
    found = len(clues) - (1 if size[2] else 2)
    declared = first + (int(second) if re.fullmatch("[0-9]{1,9}", second) else first)
    if abs(declared - found) > 1:  # a file may be cut short, but hardly to a tenth
        return [two_blocks] if declared > 10 * found + 100 else [two_blocks, plain.parse, sized]
    is_unbroken = size[2] and len(clues) == len(body)
    return [sized, plain.parse] if is_unbroken else [plain.parse, sized, two_blocks]


def _is_also_two_blocks(passage: Passage, limits: Limits) -> bool:
    try:
        other = two_blocks(passage, limits)
    except FormatError:
        return False
    return other is not None and other.is_sound(limits)


def _split(text: str, limits: Limits) -> Iterable[Passage]:
    head = text[:100_000].replace("\ufe0f", "")  # which follows an emoji unseen
    if not re.search(r'(?m)^[ \t\[("]*+[0-9/]', head) and not picture.may_be_in(head):
        raise FormatError(UNKNOWN_FORMAT, line=1)
    return counted(text, limits) or picture.split(text, limits)


def _dropped(text: str, limits: Limits) -> Iterator[str]:
    for line in map(str.strip, text.split("\n")):
        bare = headings.bare_clue(line)
        if DIVIDER.fullmatch(line) or SLASHED.fullmatch(line) or picture.is_read(line):
            if "#" in line and re.search("#[ \t]*+[a-z]", line, re.IGNORECASE):
                yield COMMENTS
        elif not bare or NUMBERS.fullmatch(bare) or SIZE.fullmatch(bare):
            if re.search(r"[#*]|//", line):
                yield COMMENTS
        else:
            yield from notes([line])


UNLABELLED = Reader([], _split, _parse, _dropped)  # for what no other reader claims
