"""The sections `rows` and `columns`, and the size that is declared for them."""

import re
from collections.abc import Sequence

from cluegrid.errors import FormatError
from cluegrid.formats._codecs.non.entries import Entries, Entry, unquoted
from cluegrid.formats._common.clue_lines import clue_lines, uses_blanks_as_spacing
from cluegrid.formats._common.draft import WrittenClue, unreadable_clue, written_clues
from cluegrid.formats._common.lines import NumberedText
from cluegrid.formats._limits import Limits, check_side

_SIZE_KEYS = {"rows": "height", "columns": "width"}

_SIZE = re.compile("[0-9]{1,9}")
# A length and its colour. The format says to ignore what else follows a number.
_RUN = re.compile(r"([0-9]{1,9})([A-Za-z]*)\D*")
_START_OF_A_CLUE = re.compile(r'"?[0-9]')
# A word and a value. A word alone could be a mistyped clue.
_UNKNOWN_KEY = re.compile(r"[A-Za-z]\S+\s+\S")


def section_clues(entries: Entries, name: str, limits: Limits) -> list[WrittenClue]:
    """Parse the `.non` clues under `name`, which is "rows" or "columns", or raise `FormatError`."""
    heading = _heading(entries, name)
    size = declared_size(entries, name, limits)
    axis = name.removesuffix("s")
    lines: Sequence[NumberedText] = heading.body
    if heading.has_other_text:
        lines = _without_other_text(lines, size, axis)

    is_spaced = False
    if size is None:  # a size would settle what the blank lines are
        bodies = [entry.body for entry in entries["rows"] + entries["columns"]]
        is_spaced = uses_blanks_as_spacing(bodies)
    lines = clue_lines(lines, size, name, heading.line, is_spaced=is_spaced)
    return written_clues(lines, axis, limits, _RUN, _bare)


def declared_size(entries: Entries, name: str, limits: Limits) -> int | None:
    """Return how many "rows" or "columns" (`name`) a `.non` file declares, or None if it does not.

    Refuse a size that is not a number, is 0 or over the limit, or contradicts another.
    """
    key = _SIZE_KEYS[name]
    # A heading may state the size too, as in `rows 4`.
    sized_headings = [entry for entry in entries[name] if entry.value and _bare(entry.value)]
    size = None
    for entry in entries[key] + sized_headings:
        value = _bare(entry.value)
        line = entry.line
        if not _SIZE.fullmatch(value):
            raise FormatError(f"the {key} must be a number, not {value[:40]!r}", line=line)
        side = int(value)
        check_side(side, limits, line)
        if size is not None and size != side:
            raise FormatError(f"the {key} is both {size} and {value}", line=line)
        size = side
    return size


def _heading(entries: Entries, name: str) -> Entry:
    """Return the `.non` entry "rows" or "columns" that holds the clues. Refuse none, or two."""
    headings = entries[name]
    if not headings:
        key_lines = [entry.line for group in entries.values() for entry in group]
        raise FormatError(f"the puzzle has no {name!r} line", line=min(key_lines, default=1))
    if len(headings) == 1:
        return headings[0]
    # `rows 4` may only state the size, and leave the clues to a later `rows`.
    with_clues = [entry for entry in headings if any(map(_is_clue, entry.body))]
    if len(with_clues) > 1:
        raise FormatError(
            f"a second {name!r} section; put a line ==== between two puzzles",
            line=with_clues[1].line,
        )
    return with_clues[0] if with_clues else headings[-1]


def _without_other_text(
    body: Sequence[NumberedText], size: int | None, axis: str
) -> Sequence[NumberedText]:
    """Return the lines of a `.non` section without unknown keys, notes and sketches.

    Refuse a line that may be a mistyped clue. `size` is the declared number of clues, if any, and
    `axis` is "row" or "column", for the error.
    """
    above = []  # the clues and blank lines above the first line of other text
    for line in body:
        _, text = line
        if text and not _is_clue(line):
            break
        above.append(line)
    if len(above) == len(body):
        return above

    number, other = body[len(above)]
    clues_above = [line for line in above if _is_clue(line)]
    clues_below = [line for line in body[len(above) :] if _is_clue(line)]
    if _UNKNOWN_KEY.match(other):
        is_among_the_clues = len(clues_above) + len(clues_below) == size
        if is_among_the_clues or not clues_below:
            return above + clues_below
    is_complete = size is not None and len(above) >= size
    if is_complete:
        return above
    raise unreadable_clue(other, number, f"{axis} {len(clues_above) + 1}")


def _is_clue(line: NumberedText) -> bool:
    _, text = line
    return _START_OF_A_CLUE.match(text) is not None


def _bare(text: str) -> str:
    """Return a value or a clue without its comment and its quotes."""
    before_comment = text.partition("#")[0]
    return unquoted(before_comment.strip())
