"""The `rows` and `columns` sections of `.non`."""

import re
from collections.abc import Sequence
from itertools import takewhile

from cluegrid.errors import FormatError
from cluegrid.formats._codecs.non.entries import Entries, unquoted
from cluegrid.formats._common.clue_lines import clue_lines
from cluegrid.formats._common.lines import TextLine
from cluegrid.formats._common.written import WrittenClue, unreadable, written_clues
from cluegrid.formats._limits import Limits, check_side

_SIDES = {"rows": "height", "columns": "width"}

# A length and its colour. The format says to ignore what else follows a number.
_RUN = re.compile(r"([0-9]{1,9})([A-Za-z]*)\D*")
_LIKE_A_CLUE = re.compile(r'"?[0-9]|$')
_UNKNOWN_KEY = re.compile(r"[A-Za-z]\S+\s+\S")


def section(entries: Entries, name: str, limits: Limits) -> list[WrittenClue]:
    if not entries[name]:
        first = min((entry.line.number for each in entries.values() for entry in each), default=1)
        raise FormatError(f"the puzzle has no {name!r} line", line=first)
    # `rows 4` may only state the size, and leave the clues to a later `rows`.
    with_clues = [entry for entry in entries[name] if any(map(_is_written, entry.body))]
    if len(with_clues) > 1:
        raise FormatError(
            f"a second {name!r} section; put a line ==== between two puzzles",
            line=with_clues[1].line.number,
        )
    heading, declared = (with_clues or entries[name])[-1], declared_size(entries, name, limits)
    lines = _without_other_text(heading.body, declared, name)
    lines = clue_lines(lines, declared=declared, name=name, heading=heading.line.number)
    bare = [
        line._replace(text=_bare(line.text)) if "#" in line.text or '"' in line.text else line
        for line in lines
    ]
    return written_clues(bare, name[:-1], limits, _RUN)


def _is_written(line: TextLine) -> bool:
    return bool(line.text and _LIKE_A_CLUE.match(line.text))


def _without_other_text(
    body: Sequence[TextLine], declared: int | None, name: str
) -> Sequence[TextLine]:
    """Leave out unknown keys, notes and sketches, but only where no clue can be meant by them."""
    clues = list(takewhile(lambda line: _LIKE_A_CLUE.match(line.text), body))
    if len(clues) == len(body):
        return clues
    other, later = body[len(clues)], list(filter(_is_written, body[len(clues) :]))
    found = sum(map(_is_written, clues))
    is_a_key = _UNKNOWN_KEY.match(other.text)
    if declared is None:
        if is_a_key and not later:
            return clues
    elif is_a_key and found + len(later) == declared:
        return clues + later
    elif len(clues) >= declared or (is_a_key and not later):
        return clues
    raise unreadable(other.text, other.number, f"{name[:-1]} {found + 1}")


def declared_size(entries: Entries, name: str, limits: Limits) -> int | None:
    side, size = _SIDES[name], None
    for place, entry in enumerate(entries[side] + entries[name]):
        value = _bare(entry.value)
        if not value and place >= len(entries[side]):  # a heading need not state it
            continue
        if not re.fullmatch("[0-9]{1,9}", value):
            raise FormatError(
                f"the {side} must be a number, not {value[:40]!r}", line=entry.line.number
            )
        check_side(int(value), limits, entry.line.number)
        if size not in (None, int(value)):
            raise FormatError(f"the {side} is both {size} and {value}", line=entry.line.number)
        size = int(value)
    return size


def _bare(text: str) -> str:
    return unquoted(text.partition("#")[0].strip())
