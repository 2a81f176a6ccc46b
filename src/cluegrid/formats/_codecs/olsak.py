"""The `.g` format of Mirek and Petr Olšák's solver."""

import re
from collections.abc import Sequence
from string import ascii_letters

from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Certainty, Codec, Reader, Sign, Writer, whole
from cluegrid.formats._common.colors import color_of
from cluegrid.formats._common.draft import BARE, Draft, WrittenClue, written_clue
from cluegrid.formats._common.lines import TextLine, lines_of
from cluegrid.formats._common.parts import PuzzleParts, clue_texts
from cluegrid.formats._limits import Limits, check_line_count
from cluegrid.nonogram._internal import BLACK, WHITE

# The free text above a puzzle has no keys of its own. These are written and read as `Title: …`.
METADATA = ("title", "author", "copyright", "license")

_RUN = re.compile(r"([0-9]{1,9})([^\d]?)")
_ENTRY = re.compile(r"(\S):.\s*(\S+)(.*)")
_CREDIT = re.compile(rf"({'|'.join(METADATA)}):\s*(.*)", re.I | re.A)


def _parse(text: str, limits: Limits) -> Draft:
    check_line_count(text.count("\n"), limits)
    lines = list(lines_of(text))
    # Only the first column counts, as free text may hold a smiley.
    raw = text.split("\n")
    marks = [index for index, line in enumerate(raw) if line.startswith(":")]
    for line in lines[: min(marks, default=0)]:
        if raw[line.number - 1].lower().startswith("#t"):
            raise FormatError("a triddler, on triangles, is not supported", line=line.number)
    if len(marks) < 3:
        raise FormatError(
            "a ':' line must stand before the rows, before the columns, and at the end",
            line=lines[-1].number,
        )
    above = lines[: marks[0]]
    opening = next((at for at, line in enumerate(above) if line.text.lower()[:2] == "#d"), None)
    looks = {BARE: BLACK} if opening is None else _palette(above[opening + 1 :])
    background = looks.pop("0", WHITE)
    return Draft(
        _clues(lines[marks[0] + 1 : marks[1]], "row", limits),
        _clues(lines[marks[1] + 1 : marks[2]], "column", limits),
        looks,
        background,
        metadata=_credits(above[:opening]),
    )


def _compose(parts: PuzzleParts) -> str:
    puzzle = parts.puzzle
    lines = [
        f"{key.title()}: {' '.join(puzzle.metadata[key].split())}"
        for key in METADATA
        if key in puzzle.metadata
    ]
    keys = {} if parts.is_black_and_white else parts.named(ascii_letters)
    if not parts.is_black_and_white:
        lines += ["#d", f" 0:. {puzzle.palette[0]}"]
        lines += [f" {key}:{key} {puzzle.palette[color]}" for color, key in keys.items()]
    lines += [": rows", *clue_texts(parts.rows, " ", "", keys)]
    lines += [": columns", *clue_texts(parts.columns, " ", "", keys)]
    return "\n".join([*lines, ": end", ""])


def _credits(lines: Sequence[TextLine]) -> dict[str, str]:
    texts = [line.text for line in lines if line.text and not line.text.startswith("#")]
    credits = {
        match[1].lower(): match[2].strip() for text in texts if (match := _CREDIT.fullmatch(text))
    }
    if free := [text for text in texts if not _CREDIT.fullmatch(text)]:
        if "title" not in credits:
            credits["title"] = free.pop(0)
        credits["description"] = " ".join(free)
    return {key: value for key, value in credits.items() if value}


def _palette(lines: Sequence[TextLine]) -> dict[str, str]:
    looks: dict[str, str] = {}
    for line in lines:
        if not line.text or (line.text.startswith("#") and line.text[1:2] != ":"):
            continue
        entry = _ENTRY.fullmatch(line.text)
        if entry and len(re.findall("[<>]", entry[3])) == 2:
            raise FormatError("glued triangles are not supported", line=line.number)
        if entry is None or (look := color_of(entry[2])) is None:
            raise FormatError(
                f"expected a colour like 'r:* #ff0000', not {line.text[:40]!r}", line=line.number
            )
        key = BARE if entry[1] == "1" else entry[1]
        if looks.setdefault(key, look) != look:
            raise FormatError(f"the colour {entry[1]} is declared twice", line=line.number)
    return looks


def _clues(lines: Sequence[TextLine], axis: str, limits: Limits) -> list[WrittenClue]:
    return [
        written_clue(line.text, line.number, f"{axis} {number}", limits, _RUN)
        for number, line in enumerate(lines, start=1)
    ]


_SIGNS = [Sign.lines(Certainty.SURE, ":.*+", count=3), Sign.lines(Certainty.TRACE, ":.*+")]
G = Codec("g", Reader(_SIGNS, whole, _parse), Writer(_compose, credits=METADATA, colors=True))
