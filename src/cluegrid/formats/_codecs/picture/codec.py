"""From the lines of a file to a picture, and from a puzzle to the text of its picture."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from string import ascii_letters
from typing import Any

from cluegrid._core.words import one_line
from cluegrid.errors import BudgetExceededError, FormatError
from cluegrid.formats._codecs.picture.drawing import (
    METADATA,
    VERDICT,
    VERDICT_LINE,
    drawing_in,
    is_read,
    legend_entry,
)
from cluegrid.formats._codecs.picture.signs import PAPER, ROW, cells_of, meanings
from cluegrid.formats._common.codec import UNKNOWN_FORMAT, Certainty, Codec, Reader, Sign, Writer
from cluegrid.formats._common.draft import Draft
from cluegrid.formats._common.dropped import notes
from cluegrid.formats._common.lines import Passage, TextLine, passages
from cluegrid.formats._common.parts import PuzzleParts
from cluegrid.formats._limits import Limits, check_limit, check_side
from cluegrid.nonogram import Picture, Puzzle, solve
from cluegrid.nonogram._internal import WHITE

_WRITTEN_SIGNS = "#23456789" + ascii_letters + "".join(map(chr, range(0x100, 0x200)))
_SECONDS_TO_SOLVE = 10


def split(text: str, limits: Limits) -> Iterable[Passage]:
    """Give each picture that a command printed a passage of its own."""
    if not VERDICT_LINE.match(text):
        return [Passage(1, text)]
    starts = (text.rfind("\n", 0, each.start()) + 1 for each in re.finditer(f"(?m){VERDICT}", text))
    return passages(text, pairwise(chain(starts, [len(text)])))


def parse(passage: Passage, limits: Limits) -> Draft | None:
    """Read a picture, or return None if the text does not look like one."""
    if (found := drawing_in(passage, limits)) is None:
        return None
    draft = _draft(found.rows, found.legend, limits)
    draft.metadata = found.credits
    return draft


def _draft(rows: Sequence[TextLine], legend: dict[str, str], limits: Limits) -> Draft:
    for row in rows:
        check_limit(len(row.text), 4 * limits.side + 100, "characters in a row", row.number)
    if not any(row.text.strip() for row in rows[1::2]):  # the text is double-spaced
        rows = rows[::2]
    if any(set(row.text) & set(PAPER) for row in rows):  # then empty cells are no paper
        while not rows[-1].text.strip(" \t,;"):
            rows = rows[:-1]
    check_side(len(rows), limits, rows[-1].number)
    cells = cells_of(rows, legend)
    names, looks = meanings(rows, cells, legend)
    width = Counter(map(len, cells)).most_common(1)[0][0]
    for number, (row, signs) in enumerate(zip(rows, cells, strict=True), start=1):
        if len(signs) != width:
            raise FormatError(
                f"row {number} has {len(signs)} cells, but the picture is {width} wide",
                line=row.number,
            )
    grid = [list(map(names.__getitem__, signs)) for signs in cells]
    if names.keys() & {" ", "█"} and _looks_stretched(grid):
        warnings.warn(
            "every second column is blank, or repeats the one before; "
            "if that is only spacing, write one sign for each cell",
            stacklevel=2,
        )
    draft = Draft.of_picture(rows[0].number, grid, limits)
    draft.background, draft.looks = looks.pop(".", WHITE), looks
    return draft


def _looks_stretched(grid: Sequence[Sequence[str | None]]) -> bool:
    """Tell a picture that gives each cell two characters, so that it looks square."""
    if len(grid) < 4 or len(grid[0]) < 8:
        return False
    is_doubled = all(row[::2] == row[1::2] for row in grid)
    return is_doubled or all(set(row[1::2]) == {None} for row in grid)


def _parse(passage: Passage, limits: Limits) -> Draft:
    if (draft := parse(passage, limits)) is None:
        raise FormatError(UNKNOWN_FORMAT, line=1)
    return draft


def _dropped(text: str, limits: Limits) -> Iterator[str]:
    lines = [line.strip() for line in text.split("\n")]
    signs = {".", " ", *(entry[0] for entry in map(legend_entry, lines) if entry)}
    return notes(line for line in lines if not is_read(line) and not set(line) <= signs)


def _compose(parts: PuzzleParts) -> str:
    signs = {0: ".", **parts.named(_WRITTEN_SIGNS)}
    lines = [f"{key}: {one_line(parts.credits[key])}" for key in METADATA if key in parts.credits]
    if lines or not parts.is_black_and_white:
        lines += [*(f"{sign} = {parts.puzzle.palette[color]}" for color, sign in signs.items()), ""]
    rows = _picture(parts.puzzle).to_rows()
    return "\n".join([*lines, *("".join(map(signs.__getitem__, row)) for row in rows), ""])


def _picture(puzzle: Puzzle[Any]) -> Picture[Any]:
    """Return the goal, or else any solution: each gives the same clues."""
    try:
        picture = puzzle.goal or solve(puzzle, timeout=_SECONDS_TO_SOLVE)
    except BudgetExceededError:
        fault = f"none was found in {_SECONDS_TO_SOLVE} seconds"
        raise FormatError(f"it holds only a solution, and {fault}") from None
    if picture is None:
        raise FormatError("it holds only a solution, and the puzzle has none")
    return picture


# A picture with neither sign is found last, among the files with no label.
_SIGNS = [
    Sign.lines(Certainty.SURE, r"\. ?= ?#[0-9a-f]{3,6}", needs="="),
    Sign.opening(rf"(?m:[^\s/]*+/\S*?{VERDICT})\n{ROW.pattern}\n"),  # a link or an ID, once solved
]
TEXT = Codec(
    "text",
    Reader(_SIGNS, split, _parse, _dropped, defers=True),
    Writer(_compose, credits=METADATA, colors=True, goal=True),
    other_extensions=["txt"],
)
