"""The links of puzz.link and pzprjs, one on each line.

A link ends in `nonogram/WIDTH/HEIGHT/BODY`. Each column, and then each row, has as many *slots* as
it could have runs. A line's slots start next to the grid, so its runs are in reverse order, with
the unused slots after them. The body lists the slots: a length in hex, or a letter from `g` to `z`
that skips 1 to 20 unused slots.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from urllib.parse import unquote

from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Codec, Writer, has_line
from cluegrid.formats._common.draft import BARE, Draft
from cluegrid.formats._common.lines import TextLine
from cluegrid.formats._common.one_a_line import TITLE, list_reader
from cluegrid.formats._common.parts import PuzzleParts
from cluegrid.formats._limits import Limits, check_side

_LINK = re.compile(
    r"(?:[^\s?]*+\?(?:[^\s&/]*+&)*+)?"  # the address, and any parameters before the puzzle
    r"(?P<pzprv3>pzprv3/)?"  # marks another format, which lists the cells
    r"nonogram(?:_edit|_play)?/"
    r"(?P<path>\S*+)"
)
_PATH = re.compile(
    r"(?:(?![0-9]+/)[^/]*/)*"  # segments that are no numbers, such as v:/
    r"(?P<width>[0-9]{1,9})/(?P<height>[0-9]{1,9})/?"
    r"(?P<body>[^/]*)/?"
)
# A minus stands before two hex digits, and a plus before three. All else is one character.
_TOKEN = re.compile(r"-[0-9a-f]{2}|\+[0-9a-f]{3}|.")
_SKIP_LETTERS = "ghijklmnopqrstuvwxyz"
_LONGEST_RUN = 255  # pzprjs writes longer runs, but does not read them back
_UNUSED = 0


def _parse(line: TextLine, limits: Limits) -> Draft:
    width, height, body = _split_link(line)
    check_side(width, limits, line.number)
    check_side(height, limits, line.number)
    slot_counts = _slot_counts(width, height)
    slots = _parse_slots(body, sum(slot_counts), line.number)
    # Unused slots at the end may be left out. If a run is missing with them, the totals disagree.
    if len(slots) < sum(slot_counts) and not any(slots):
        raise FormatError(
            "the link is cut off before its first clue; copy all of it", line=line.number
        )
    clues = []
    start = 0
    for count in slot_counts:
        lengths = reversed(slots[start : start + count])
        runs = [(length, BARE) for length in lengths if length != _UNUSED]
        clues.append((line.number, tuple(runs)))
        start += count
    return Draft(rows=clues[width:], columns=clues[:width])


def _split_link(line: TextLine) -> tuple[int, int, str]:
    """Return a puzz.link nonogram's width, height and encoded clues. Refuse any other text."""
    link = _LINK.fullmatch(unquote(line.text))
    if link:
        if link["pzprv3"]:
            raise FormatError("pzprv3 links are not read; share the plain URL", line=line.number)
        without_tracker = re.split("[&?#]", link["path"], maxsplit=1)[0]
        path = _PATH.fullmatch(without_tracker)
        if path:
            return int(path["width"]), int(path["height"]), path["body"]
    raise FormatError(f"not a puzz.link nonogram: {line.text[:40]!r}", line=line.number)


def _slot_counts(width: int, height: int) -> list[int]:
    """Return the most runs that each column, and then each row, could have."""
    in_a_column = (height + 1) // 2
    in_a_row = (width + 1) // 2
    return [in_a_column] * width + [in_a_row] * height


def _parse_slots(body: str, most_slots: int, line: int) -> list[int]:
    """Decode the clues of a puzz.link URL into run lengths, with `_UNUSED` as their padding.

    Refuse an unknown character, and more than `most_slots` values. `line` is for the errors.
    """
    slots: list[int] = []
    for match in _TOKEN.finditer(body):
        token = match[0]
        if token == ".":
            raise FormatError("a run of unknown length cannot be solved", line=line)
        if token in _SKIP_LETTERS:
            skip = _SKIP_LETTERS.index(token) + 1
            slots += [_UNUSED] * skip
        elif len(token) > 1 or token in "0123456789abcdef":
            slots.append(int(token.lstrip("+-"), 16))
        else:
            raise FormatError(f"the link holds {token!r}, which is no clue", line=line)
        if len(slots) > most_slots:
            raise FormatError("the link has more clues than its size allows", line=line)
    return slots


def _compose(parts: PuzzleParts) -> str:
    width = len(parts.columns)
    height = len(parts.rows)
    clues = [*parts.columns, *parts.rows]
    slots = []
    for clue, count in zip(clues, _slot_counts(width, height), strict=True):
        slots += [run.length for run in reversed(clue)]
        slots += [_UNUSED] * (count - len(clue))
    if max(slots) > _LONGEST_RUN:
        raise FormatError(f"it holds runs of at most {_LONGEST_RUN} cells")
    return f"https://puzz.link/p?nonogram/{width}/{height}/{_compose_slots(slots)}\n"


def _compose_slots(slots: Sequence[int]) -> str:
    body = ""
    for length, equal_slots in groupby(slots):
        count = len(list(equal_slots))
        if length == _UNUSED:
            long_skips, skip = divmod(count, len(_SKIP_LETTERS))
            body += "z" * long_skips
            if skip:
                body += _SKIP_LETTERS[skip - 1]
        else:
            token = f"{length:x}" if length < 16 else f"-{length:x}"
            body += token * count
    return body


_SIGNATURE = has_line(rf"{TITLE}{_LINK.pattern}[ \t]*+$")

PUZZLINK = Codec("puzzlink", list_reader(_LINK, _parse, _SIGNATURE), Writer(_compose, "".join))
