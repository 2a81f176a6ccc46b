"""The `.g` format of Mirek and Petr Olšák's solver."""

import re
from collections.abc import Sequence
from string import ascii_letters

from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import (
    Codec,
    PuzzleParts,
    Reader,
    Writer,
    clue_texts,
    whole,
)
from cluegrid.formats._common.colors import color_of
from cluegrid.formats._common.draft import BARE, Draft, written_clues
from cluegrid.formats._common.lines import Passage, TextLine
from cluegrid.formats._limits import Limits
from cluegrid.nonogram._internal import BLACK, WHITE

# The free text above a puzzle has no keys of its own. These are written and read as `Title: …`.
METADATA = ("title", "author", "copyright", "license")

_RUN = re.compile(r"([0-9]{1,9})([^\d]?)")
_ENTRY = re.compile(r"(\S):.\s*(\S+)(.*)")
_TITLE = re.compile(r"\w.{0,39}(?<![.,:;])")  # unlike a sentence, or a remark after a %
_CREDIT = re.compile(rf"({'|'.join(METADATA)}):\s*(.*)", re.I | re.A)


def _parse(passage: Passage, limits: Limits) -> Draft:
    lines, raw = passage.lines(limits), passage.text.split("\n")
    marks = _marks(raw)
    for line in lines[: min(marks, default=0)]:
        if raw[line.number - 1].lower().startswith("#t"):
            raise FormatError("a triddler, on triangles, is not supported", line=line.number)
    if len(marks) < 2:
        raise FormatError(
            "a ':' line must stand before the rows, and one before the columns",
            line=lines[-1].number,
        )
    if len(marks) == 2 and not lines[-1].text:
        raise FormatError(
            "the last blank lines may be columns or spacing; end the columns with a ':' line",
            line=lines[-1].number,
        )
    marks.append(len(lines))
    above = lines[: marks[0]]
    opening = next((at for at, line in enumerate(above) if line.text.lower()[:2] == "#d"), None)
    looks = {BARE: BLACK} if opening is None else _palette(above[opening + 1 :])
    background = looks.pop("0", WHITE)
    return Draft(
        written_clues(lines[marks[0] + 1 : marks[1]], "row", limits, _RUN),
        written_clues(lines[marks[1] + 1 : marks[2]], "column", limits, _RUN),
        looks,
        background,
        metadata=_credits(above[:opening]),
    )


def _compose(parts: PuzzleParts) -> str:
    puzzle = parts.puzzle
    lines = [
        f"{key.title()}: {' '.join(parts.credits[key].split())}"
        for key in METADATA
        if key in parts.credits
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
        if "title" not in credits and _TITLE.fullmatch(free[0]):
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
        if entry is None or (look := color_of(entry[2], line.number)) is None:
            raise FormatError(
                f"expected a colour like 'r:* #ff0000', not {line.text[:40]!r}", line=line.number
            )
        key = BARE if entry[1] == "1" else entry[1]
        if looks.setdefault(key, look) != look:
            raise FormatError(f"the colour {entry[1]} is declared twice", line=line.number)
    return looks


def _marks(lines: Sequence[str]) -> list[int]:
    """Find the ':' lines. Only the first column counts, as free text may hold a smiley."""
    return [index for index, line in enumerate(lines) if line.startswith(":")]


_SIGNATURE = re.compile(r"(?m)^:(?![-()])").search  # but no smiley
G = Codec("g", Reader(whole, _parse, _SIGNATURE), Writer(_compose, credits=METADATA, colors=True))
