"""The game IDs of Simon Tatham's Pattern, one on each line.

An ID such as `3x2:1/2/1/2/2` has the size, the clues of the columns, and those of the rows. Slashes
part the clues, and dots the runs. After a comma, letters may list the given cells, row by row:
`a` to `y` skip 0 to 24 cells and give the next one, which is filled if the letter is a capital.
`z` skips 25 cells, and gives none.

A *task string* is the clues of a square alone, with no size. By convention its columns come first.
"""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from cluegrid._core.cells import Pair
from cluegrid.errors import FormatError
from cluegrid.formats._codecs.plain import clue_reading
from cluegrid.formats._common.codec import Codec, Writer, has_line
from cluegrid.formats._common.draft import Draft, written_clues
from cluegrid.formats._common.lines import TextLine
from cluegrid.formats._common.one_a_line import TITLE, list_reader
from cluegrid.formats._common.parts import PuzzleParts, clue_texts
from cluegrid.formats._common.readings import ORDINARY, UNLIKELY, Outcome
from cluegrid.formats._limits import Limits, check_side
from cluegrid.nonogram._internal import EMPTY

# These patterns are parts of several others, so their groups cannot have names.
_GAME_ID = (
    r"(?:[^\s#]+#)?"  # the address of the game's web page
    r"([0-9]{1,9})(?:x([0-9]{1,9}))?"  # the width, and the height unless it is the same
    r"(:|#|%23|%3A)"  # a colon before clues or a hash before a random seed, perhaps URL-encoded
    r"(\S*)"
)
_TASK_STRING = (
    r'"?'
    r"(?=/*+[0-9])"  # the first clue that is not empty starts with a digit
    r"[0-9.]*+(?:/[0-9.]*+){3,}+"  # four or more clues
    r'"?'
)
_LONGEST_SKIP = 25
_FILLED = 1


def _parse(line: TextLine, limits: Limits) -> Draft | Iterator[Outcome[Draft]]:
    if re.fullmatch(_TASK_STRING, line.text):
        return _parse_task_string(line, limits)
    return _parse_game_id(line, limits)


def _parse_task_string(line: TextLine, limits: Limits) -> Iterator[Outcome[Draft]]:
    clue_count = line.text.count("/") + 1
    if clue_count % 2:
        raise FormatError(f"{clue_count} clues make no square", line=line.number)
    side = clue_count // 2
    draft = _parse_clues(line.text.strip('"'), side, side, line.number, limits)
    turned = Draft(rows=draft.columns, columns=draft.rows)
    yield clue_reading(draft, columns_first=True, weight=ORDINARY)
    yield clue_reading(turned, columns_first=False, weight=UNLIKELY)


def _parse_game_id(line: TextLine, limits: Limits) -> Draft:
    match = re.fullmatch(_GAME_ID, unquote(line.text), re.IGNORECASE)
    if match is None:
        raise FormatError(f"not a Pattern game ID: {line.text[:40]!r}", line=line.number)
    width_text, height_text, separator, body = match.groups()
    if separator != ":":
        raise FormatError("this is a random seed, not a game ID with clues", line=line.number)
    width = int(width_text)
    height = int(height_text) if height_text else width

    clues, comma, letters = body.partition(",")
    draft = _parse_clues(clues, width, height, line.number, limits)
    if comma and not letters:
        raise FormatError(
            "the game ID is cut off before its given cells; if it has none, delete the comma",
            line=line.number,
        )
    if letters:
        draft.givens = _parse_givens(letters, width, height, line.number)
    return draft


def _parse_clues(text: str, width: int, height: int, line: int, limits: Limits) -> Draft:
    check_side(width, limits, line)
    check_side(height, limits, line)
    clue_count = text.count("/") + 1
    if clue_count != width + height:
        raise FormatError(f"clues: {width + height} declared, {clue_count} found", line=line)
    clues = [(line, clue.replace(".", " ")) for clue in text.split("/")]
    columns = written_clues(clues[:width], "column", limits)
    rows = written_clues(clues[width:], "row", limits)
    return Draft(rows, columns)


def _parse_givens(letters: str, width: int, height: int, line: int) -> dict[Pair, int]:
    givens = {}
    cell_count = width * height
    index = 0
    for letter in letters:
        if not (letter.isascii() and letter.isalpha()):
            raise FormatError(f"the given cells hold {letter!r}, which is no letter", line=line)
        skip = ord(letter.lower()) - ord("a")
        index += skip
        if index > cell_count:
            raise FormatError("the given cells run past the end of the grid", line=line)
        # The last letter may only skip to the end of the grid.
        if skip < _LONGEST_SKIP and index < cell_count:
            row, column = divmod(index, width)
            givens[row, column] = _FILLED if letter.isupper() else EMPTY
            index += 1
    if index < cell_count:
        raise FormatError("the given cells stop short of the end of the grid", line=line)
    return givens


def _compose(parts: PuzzleParts) -> str:
    width = len(parts.columns)
    height = len(parts.rows)
    clues = clue_texts([*parts.columns, *parts.rows], ".", "")
    game_id = f"{width}x{height}:" + "/".join(clues)
    if parts.puzzle.givens:
        game_id += "," + _compose_givens(parts.puzzle.givens, width, height)
    return game_id + "\n"


def _compose_givens(givens: Mapping[Pair, int], width: int, height: int) -> str:
    letters = ""
    next_index = 0
    for (row, column), color in givens.items():
        index = row * width + column
        long_skips, skip = divmod(index - next_index, _LONGEST_SKIP)
        letter = chr(ord("a") + skip)
        letters += "z" * long_skips
        letters += letter if color == EMPTY else letter.upper()
        next_index = index + 1

    # The letters must reach the end of the grid.
    long_skips, skip = divmod(width * height - next_index, _LONGEST_SKIP)
    letters += "z" * long_skips
    if skip:
        letters += chr(ord("a") + skip)
    return letters


_LINE_WITH_AN_ID = (
    # A row of a picture, such as 22#3, is no random seed. An ID has a colon, a link or a WxH.
    r"(?=.*(?:[:%a-wyz]|[0-9]x[0-9]))"
    # Nor is a numbered clue, such as 1:2,3, an ID.
    r"(?![0-9]++:[0-9,;]*+ *$)"
    rf"{_GAME_ID} *$"
)
_FILE_OF_ONE_SEED = r"(?<=\A\n)[0-9]++#[0-9]{4,}+\s*+\Z"
_LINE_WITH_A_TITLE_AND_AN_ID = rf"{TITLE}[0-9]++(x[0-9]++)?:[0-9.]*+/\S*+ *$"
_LINE_WITH_A_TASK_STRING = rf"{_TASK_STRING} *$"
_SIGNATURE = has_line(
    "|".join(
        [
            _LINE_WITH_AN_ID,
            _FILE_OF_ONE_SEED,
            _LINE_WITH_A_TITLE_AND_AN_ID,
            _LINE_WITH_A_TASK_STRING,
        ]
    )
)
_PUZZLE = re.compile(f"{_GAME_ID}|{_TASK_STRING}", re.IGNORECASE)

PATTERN = Codec(
    "pattern",
    list_reader(_PUZZLE, _parse, _SIGNATURE),
    Writer(_compose, "".join, holds_givens=True),
)
