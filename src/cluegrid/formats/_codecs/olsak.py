"""The `.g` format of Mirek and Petr Olšák's solver.

A file opens with free text, and perhaps a palette below a line `#d`. Then come three *dividers*,
which are lines that start with a colon: before the rows, before the columns, and at the end.
"""

import re
from collections.abc import Sequence
from string import ascii_letters

from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Codec, Reader, Writer, as_one_passage
from cluegrid.formats._common.colors import color_of
from cluegrid.formats._common.draft import BARE, Draft, written_clues
from cluegrid.formats._common.lines import Passage, TextLine
from cluegrid.formats._common.parts import PuzzleParts, clue_texts
from cluegrid.formats._limits import Limits
from cluegrid.nonogram._internal import BLACK, EMPTY, WHITE

# The free text above a puzzle has no keys of its own. These are written and read as `Title: …`.
METADATA = ("title", "author", "copyright", "license")

_CREDIT = re.compile(rf"({'|'.join(METADATA)}):\s*(.*)", re.IGNORECASE | re.ASCII)
# A title is short and has no closing punctuation, unlike a sentence or a remark after a %.
_TITLE = re.compile(r"\w.{0,39}(?<![.,:;])")
_RUN = re.compile(r"([0-9]{1,9})([^\d]?)")  # a length, and perhaps the key of its colour
_PALETTE_ENTRY = re.compile(
    r"""
    (?P<key>\S) :
    . \s*              # the sign that the solver prints, which may be a space
    (?P<look>\S+)
    (?P<comment>.*)
    """,
    re.VERBOSE,
)
_BACKGROUND_KEY = "0"
_BARE_KEY = "1"
_DIVIDER_BUT_NO_SMILEY = re.compile(r"^:(?![-()])", re.MULTILINE)


def _parse(passage: Passage, limits: Limits) -> Draft:
    lines = passage.lines(limits)
    dividers = _find_dividers(passage)
    if len(dividers) < 2:
        raise FormatError(
            "a ':' line must stand before the rows, and one before the columns",
            line=lines[-1].number,
        )
    if len(dividers) == 2:
        if not lines[-1].text:
            raise FormatError(
                "the last blank lines may be columns or spacing; end the columns with a ':' line",
                line=lines[-1].number,
            )
        dividers.append(len(lines))
    before_rows, before_columns, end = dividers[:3]
    _check_order(lines[before_rows], lines[before_columns])

    free_text, looks = _split_header(lines[:before_rows])
    background = looks.pop(_BACKGROUND_KEY, WHITE)
    rows = written_clues(lines[before_rows + 1 : before_columns], "row", limits, _RUN)
    columns = written_clues(lines[before_columns + 1 : end], "column", limits, _RUN)
    return Draft(rows, columns, looks, background, metadata=_credits(free_text))


def _find_dividers(passage: Passage) -> list[int]:
    """Return the index of each line of a `.g` file that starts with a colon.

    Refuse a triddler, which is a puzzle on triangles.
    """
    # Only the first column counts, as free text may hold an indented smiley.
    lines = passage.raw_lines()
    dividers = [index for index, line in enumerate(lines) if line.text.startswith(":")]
    header = lines[: dividers[0]] if dividers else []
    for line in header:
        if line.text.lower().startswith("#t"):
            raise FormatError("a triddler, on triangles, is not supported", line=line.number)
    return dividers


def _check_order(first: TextLine, second: TextLine) -> None:
    """Refuse two `:` lines whose comments say that the columns come before the rows."""
    if re.match(r":\s*col", first.text.lower()) and re.match(r":\s*row", second.text.lower()):
        raise FormatError(
            "a .g file has its rows first, but these are called columns; swap the two sections, "
            "or else their comments",
            line=first.number,
        )


def _split_header(header: Sequence[TextLine]) -> tuple[Sequence[TextLine], dict[str, str]]:
    """Split the lines above the rows of a `.g` file into free text, and `#rrggbb` by colour key."""
    for index, line in enumerate(header):
        if line.text.lower().startswith("#d"):
            return header[:index], _palette(header[index + 1 :])
    return header, {BARE: BLACK}


def _palette(lines: Sequence[TextLine]) -> dict[str, str]:
    looks: dict[str, str] = {}
    for line in lines:
        # `#:` declares the colour whose key is `#`.
        is_comment = line.text.startswith("#") and not line.text.startswith("#:")
        if not line.text or is_comment:
            continue
        key, look = _palette_entry(line)
        name = BARE if key == _BARE_KEY else key
        if name in looks and looks[name] != look:
            raise FormatError(f"the colour {key} is declared twice", line=line.number)
        looks[name] = look
    return looks


def _palette_entry(line: TextLine) -> tuple[str, str]:
    """Return the key and the `#rrggbb` in a `.g` line such as `r:* #ff0000`.

    Refuse any other line, and a colour that stands for triangles.
    """
    entry = _PALETTE_ENTRY.fullmatch(line.text)
    if entry:
        glue_marks = re.findall("[<>]", entry["comment"])
        if len(glue_marks) == 2:
            raise FormatError("glued triangles are not supported", line=line.number)
        look = color_of(entry["look"], line.number)
        if look is not None:
            return entry["key"], look
    raise FormatError(
        f"expected a colour like 'r:* #ff0000', not {line.text[:40]!r}", line=line.number
    )


def _credits(free_text: Sequence[TextLine]) -> dict[str, str]:
    """Return the credits, such as `Author: …`, in the free text at the top of a `.g` file.

    If no title is labelled, the first unlabelled line is the title, provided that it is short,
    begins with a word and does not end in one of `.,:;`. The other lines, except those that begin
    with `#`, are the description.
    """
    credits = {}
    unlabelled = []
    for line in free_text:
        credit = _CREDIT.fullmatch(line.text)
        if credit:
            credits[credit[1].lower()] = credit[2].strip()
        elif line.text and not line.text.startswith("#"):
            unlabelled.append(line.text)
    if unlabelled and "title" not in credits and _TITLE.fullmatch(unlabelled[0]):
        credits["title"] = unlabelled.pop(0)
    credits["description"] = " ".join(unlabelled)
    return {key: text for key, text in credits.items() if text}


def _compose(parts: PuzzleParts) -> str:
    lines = []
    for key in METADATA:
        if key in parts.credits:
            on_one_line = " ".join(parts.credits[key].split())
            lines.append(f"{key.title()}: {on_one_line}")
    letters = {}
    if not parts.is_black_and_white:
        letters = parts.color_signs(ascii_letters)
        palette = parts.puzzle.palette
        lines += ["#d", f" {_BACKGROUND_KEY}:. {palette[EMPTY]}"]
        lines += [f" {letter}:{letter} {palette[color]}" for color, letter in letters.items()]
    lines += [": rows", *clue_texts(parts.rows, " ", "", letters)]
    lines += [": columns", *clue_texts(parts.columns, " ", "", letters)]
    lines.append(": end")
    return "\n".join(lines) + "\n"


G = Codec(
    "g",
    Reader(as_one_passage, _parse, _DIVIDER_BUT_NO_SMILEY.search),
    Writer(_compose, credits=METADATA, holds_colors=True),
)
