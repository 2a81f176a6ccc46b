"""The game IDs of Simon Tatham's Pattern, one on each line. A square may lack its size."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from cluegrid._core.cells import Pair
from cluegrid.errors import FormatError
from cluegrid.formats._common.codec import Codec, PuzzleParts, Writer, clue_texts, has_line
from cluegrid.formats._common.draft import Draft, written_clues
from cluegrid.formats._common.lines import TextLine
from cluegrid.formats._common.one_a_line import TITLE, list_reader
from cluegrid.formats._limits import Limits, check_side

_GAME_ID = re.compile(r"(?:[^\s#]+#)?([0-9]{1,9})(?:x([0-9]{1,9}))?(:|#|%23|%3A)(\S*)", re.I)
_SQUARE = re.compile(r'"?((?=/*+[0-9])[0-9.]*+(?:/[0-9.]*+){3,}+)"?')
_LONGEST_SKIP = 25


def _parse(line: TextLine, limits: Limits) -> Draft:
    match = _GAME_ID.fullmatch(_with_its_size(line))
    if match is None:
        raise FormatError(f"not a Pattern game ID: {line.text[:40]!r}", line=line.number)
    if match[3] != ":":
        raise FormatError("this is a random seed, not a game ID with clues", line=line.number)
    width, height = int(match[1]), int(match[2] or match[1])
    for side in (width, height):
        check_side(side, limits, line.number)
    body, comma, letters = match[4].partition(",")
    if (found := body.count("/") + 1) != width + height:
        raise FormatError(f"clues: {width + height} declared, {found} found", line=line.number)
    fields = [line._replace(text=field) for field in body.replace(".", " ").split("/")]
    columns = written_clues(fields[:width], "column", limits)
    rows = written_clues(fields[width:], "row", limits)
    if comma and not letters:
        fault = "the game ID is cut off before its given cells; if it has none, delete the comma"
        raise FormatError(fault, line=line.number)
    givens = dict(_givens(letters, width, width * height, line.number))
    return Draft(rows, columns, givens=givens)


def _with_its_size(line: TextLine) -> str:
    if (square := _SQUARE.fullmatch(line.text)) is None:
        return unquote(line.text)
    side, odd = divmod(line.text.count("/") + 1, 2)
    if odd:
        raise FormatError(f"{2 * side + 1} clues make no square", line=line.number)
    return f"{side}:{square[1]}"


def _compose(parts: PuzzleParts) -> str:
    width, height = len(parts.columns), len(parts.rows)
    game_id = f"{width}x{height}:" + "/".join(clue_texts([*parts.columns, *parts.rows], ".", ""))
    if not parts.puzzle.givens:
        return f"{game_id}\n"
    letters, position = "", 0
    for (row, column), color in [*parts.puzzle.givens.items(), ((height, 0), 0)]:
        cell = row * width + column
        skips, rest = divmod(cell - position, _LONGEST_SKIP)
        letters += "z" * skips
        if rest or row < height:  # the last letter only skips to the end
            letters += chr(ord("A" if color else "a") + rest)
        position = cell + 1
    return f"{game_id},{letters}\n"


def _givens(letters: str, width: int, cells: int, line: int) -> Iterator[tuple[Pair, int]]:
    position = 0
    for letter in letters:
        if not (letter.isascii() and letter.isalpha()):
            raise FormatError(f"the given cells hold {letter!r}, which is no letter", line=line)
        position += ord(letter.lower()) - ord("a")
        if position > cells:
            raise FormatError("the given cells run past the end of the grid", line=line)
        if letter.lower() != "z" and position < cells:
            yield divmod(position, width), int(letter.isupper())
            position += 1
    if letters and position < cells:
        raise FormatError("the given cells stop short of the end of the grid", line=line)


_SIGNATURE = has_line(
    # A row of a picture, such as 22#3, is not taken for a random seed.
    rf"(?=.*(?:[:%a-wyz]|[0-9]x[0-9]))(?![0-9]++:[0-9,;]*+ *$){_GAME_ID.pattern} *$"
    r"|\A[0-9]++#[0-9]{4,}+\s*+\Z"
    rf"|{TITLE}[0-9]++(x[0-9]++)?:[0-9.]*+/\S*+ *$|{_SQUARE.pattern} *$"
)
PATTERN = Codec(
    "pattern",
    list_reader(re.compile(f"(?i){_GAME_ID.pattern}|{_SQUARE.pattern}"), _parse, _SIGNATURE),
    Writer(_compose, "".join, givens=True),
)
