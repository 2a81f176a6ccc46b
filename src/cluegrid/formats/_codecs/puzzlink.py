"""The links of puzz.link and pzprjs, one on each line."""

import re
from collections.abc import Sequence
from itertools import groupby
from urllib.parse import unquote

from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Codec, PuzzleParts, Writer, has_line
from cluegrid.formats._common.draft import BARE, Draft, WrittenClue
from cluegrid.formats._common.lines import TextLine
from cluegrid.formats._common.one_a_line import TITLE, list_reader
from cluegrid.formats._limits import Limits, check_side

_LINK = re.compile(r"(?:[^\s?]*+\?(?:[^\s&/]*+&)*+)?(pzprv3/)?nonogram(?:_edit|_play)?/(\S*+)")
_FIELDS = re.compile(r"(?:(?![0-9]+/)[^/]*/)*([0-9]{1,9})/([0-9]{1,9})/?([^/]*)/?")
_LONGEST_SKIP = 20
_LONGEST_RUN = 255


def _parse(line: TextLine, limits: Limits) -> Draft:
    link = _LINK.fullmatch(unquote(line.text))
    if link and link[1]:
        raise FormatError("pzprv3 links are not read; share the plain URL", line=line.number)
    fields = link and _FIELDS.fullmatch(re.split("[&?#]", link[2], maxsplit=1)[0])  # less a tracker
    if not fields:
        raise FormatError(f"not a puzz.link nonogram: {line.text[:40]!r}", line=line.number)
    width, height = int(fields[1]), int(fields[2])
    for side in (width, height):
        check_side(side, limits, line.number)
    sizes = _slot_counts(width, height)
    slots, clues, start = _slots(fields[3], sum(sizes), line.number), [], 0
    # Unused slots at the end may be left out. If a run is missing with them, the totals tell.
    if len(slots) < sum(sizes) and not any(slots):
        raise FormatError(
            "the link is cut off before its first clue; copy all of it", line=line.number
        )
    for size in sizes:
        lengths = reversed(slots[start : start + size])  # a line's slots start next to the grid
        clues.append(WrittenClue(line.number, [(length, BARE) for length in lengths if length]))
        start += size
    return Draft(rows=clues[width:], columns=clues[:width])


def _compose(parts: PuzzleParts) -> str:
    width, height = len(parts.columns), len(parts.rows)
    slots = []
    for clue, size in zip([*parts.columns, *parts.rows], _slot_counts(width, height), strict=True):
        slots += [run.length for run in reversed(clue)] + [0] * (size - len(clue))
    if max(slots) > _LONGEST_RUN:
        raise FormatError(f"it holds runs of at most {_LONGEST_RUN} cells")
    body = ""
    for is_used, stretch in groupby(slots, key=bool):
        if is_used:
            body += "".join(f"{length:x}" if length < 16 else f"-{length:x}" for length in stretch)
        else:
            skips, rest = divmod(len(list(stretch)), _LONGEST_SKIP)
            body += "z" * skips + (chr(ord("f") + rest) if rest else "")
    return f"https://puzz.link/p?nonogram/{width}/{height}/{body}\n"


def _slot_counts(width: int, height: int) -> Sequence[int]:
    return [(height + 1) // 2] * width + [(width + 1) // 2] * height


def _slots(body: str, count: int, line: int) -> list[int]:
    """Return the length in each slot, with 0 for an unused one."""
    slots: list[int] = []
    for match in re.finditer(r"-[0-9a-f]{2}|\+[0-9a-f]{3}|.", body):
        word = match[0]
        if word == ".":
            raise FormatError("a run of unknown length cannot be solved", line=line)
        if "g" <= word <= "z":
            slots += [0] * (ord(word) - ord("f"))
        elif len(word) > 1 or word in "0123456789abcdef":
            slots.append(int(word.lstrip("+-"), 16))
        else:
            raise FormatError(f"the link holds {word!r}, which is no clue", line=line)
        if len(slots) > count:
            raise FormatError("the link has more clues than its size allows", line=line)
    return slots


_READER = list_reader(_LINK, _parse, has_line(rf"{TITLE}{_LINK.pattern}[ \t]*+$"))
PUZZLINK = Codec("puzzlink", _READER, Writer(_compose, "".join))
