"""Files with no label in them: bare numbers, or a bare picture.

Several layouts look alike here. `3 2` may be a size, a clue or two cells. So each layout is tried
in turn, those with a name first, and the first that makes a sound puzzle is taken. If none does,
the error is that of the layout which the file has the shape of, if there is one.
"""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator

from cluegrid.errors import FormatError
from cluegrid.formats._codecs import picture, plain
from cluegrid.formats._codecs.everyday import headings
from cluegrid.formats._codecs.everyday.layouts import (
    DIVIDER,
    NUMBERS,
    SIZE,
    SLASHED,
    body_of,
    commented_headings,
    counted,
    sized,
    slashed,
    two_blocks,
)
from cluegrid.formats._common.codec import UNKNOWN_FORMAT, Reader
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._common.dropped import COMMENTS, notes
from cluegrid.formats._common.lines import Passage
from cluegrid.formats._limits import Limits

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
