"""Steve Simpson's `.non` format, with nonogram-db's colours and bundles."""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, takewhile
from typing import NamedTuple

from cluegrid.errors import FormatError, InvalidPuzzleError
from cluegrid.formats._clue_lines import clue_lines
from cluegrid.formats._limits import LONGEST_SIDE, MOST_PUZZLES
from cluegrid.formats._non_colors import BARE, Colors, colors_of
from cluegrid.formats._non_entries import Entry, bundled_entries
from cluegrid.formats._source import TextLine, lines_of
from cluegrid.nonogram import Picture, Puzzle, Run
from cluegrid.nonogram._consistency import check_totals, fitted_clue
from cluegrid.topology import Rectangle
from cluegrid.topology._numbering import numbering_of
from cluegrid.topology._protocols import Pair

_METADATA = {
    "title": "title",
    "by": "author",
    "author": "author",
    "copyright": "copyright",
    "license": "license",
    "licence": "license",
    "catalogue": "catalogue",
}
_SIZES = {"rows": "height", "columns": "width"}
_COLOR_KEYS = {"color", "colour"}
_STRUCTURE = {*_SIZES, *_SIZES.values(), "goal"}
_KNOWN = {*_STRUCTURE, *_METADATA, *_COLOR_KEYS, "saved"}

# A length and a colour letter. The format says to ignore what else follows a number.
_RUN = re.compile(r"([0-9]{1,9})([a-z]?)\D*")
_ENTITY = re.compile(r"&(?:\w+|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});")


class _WrittenClue(NamedTuple):
    line: int
    runs: list[tuple[int, str]]  # each length and letter


def parse(text: str) -> list[Puzzle[Pair]]:
    puzzles: list[Puzzle[Pair]] = []
    carried: list[Entry] = []
    for entries in bundled_entries(lines_of(text)):
        carried += entries
        # Until there are clues, a rule of = only underlines a heading.
        if any(entry.key in _SIZES for entry in entries):
            if len(puzzles) == MOST_PUZZLES:
                raise FormatError(f"the file is over the limit of {MOST_PUZZLES:,} puzzles")
            puzzles.append(_puzzle(carried))
            carried = []
    if unfinished := [entry for entry in carried if entry.key in _KNOWN]:
        raise FormatError("the puzzle has no 'rows' line", line=unfinished[0].line.number)
    if not puzzles:
        raise FormatError("not a .non file: it has no 'rows' or 'columns' line", line=1)
    return puzzles


def _puzzle(entries: Sequence[Entry]) -> Puzzle[Pair]:
    rows, columns = _section(entries, "rows"), _section(entries, "columns")
    colors = colors_of(
        (entry for entry in entries if entry.key in _COLOR_KEYS),
        (letter for clue in rows + columns for _, letter in clue.runs),
    )
    rectangle = Rectangle(width=len(columns), height=len(rows))
    board = numbering_of(rectangle)
    # `Puzzle` makes these checks too, but could not name the line of the file.
    clues = []
    for clue, line in zip(rows + columns, board.lines, strict=True):
        with _blamed_on(clue.line):
            runs = [Run(length, colors.numbers[letter]) for length, letter in clue.runs]
            clues.append(fitted_clue(runs, line))
    with _blamed_on(max(rows[-1].line, columns[-1].line)):
        check_totals(board, clues)
    metadata = _metadata(entries)
    goals = [index for index, entry in enumerate(entries) if entry.key == "goal"]
    if not goals:
        return Puzzle(rectangle, clues, metadata=metadata, palette=colors.palette)
    if len(goals) > 1:
        raise FormatError("a second goal", line=entries[goals[1]].line.number)
    with _blamed_on(entries[goals[0]].line.number):
        goal = _goal(entries[goals[0] :], rectangle, colors)
        return Puzzle(rectangle, clues, goal=goal, metadata=metadata)


@contextmanager
def _blamed_on(line: int) -> Iterator[None]:
    try:
        yield
    except InvalidPuzzleError as error:
        raise FormatError(str(error), line=line) from None


def _section(entries: Sequence[Entry], name: str) -> list[_WrittenClue]:
    """Read the clues under `rows` or `columns`."""
    headings = [index for index, entry in enumerate(entries) if entry.key == name]
    if not headings:
        raise FormatError(f"the puzzle has no {name!r} line", line=entries[-1].line.number)
    # `rows 4` may only state the size, and leave the clues to a later `rows`.
    with_clues = [index for index in headings if any(line.text for line in entries[index].body)]
    if len(with_clues) > 1:
        raise FormatError(
            f"a second {name!r} section; put a line ==== between two puzzles",
            line=entries[with_clues[1]].line.number,
        )
    start = (with_clues or headings)[-1]
    declared = _declared_size(entries, name)
    lines = clue_lines(
        _section_lines(entries[start:], declared),
        declared=declared,
        name=name,
        heading=entries[start].line.number,
    )
    return [_clue(line, f"{name[:-1]} {number}") for number, line in enumerate(lines, start=1)]


def _section_lines(entries: Sequence[Entry], declared: int | None) -> list[TextLine]:
    """Gather a section from its heading on: past unknown keys, and short of a sketch below."""
    lines = list(entries[0].body)
    for unknown in _unknown_after(entries):
        if declared is not None and sum(bool(line.text) for line in lines) >= declared:
            break
        if any(_has_digit(line) for line in unknown.body):
            lines += unknown.body
    if declared is None:  # with no count to go by, a sketch cannot be told from a mistyped clue
        return lines
    end = max((index + 1 for index, line in enumerate(lines) if _has_digit(line)), default=0)
    return lines[: max(end, declared)]


def _unknown_after(entries: Sequence[Entry]) -> Iterator[Entry]:
    return takewhile(lambda entry: entry.key not in _KNOWN, islice(entries, 1, None))


def _has_digit(line: TextLine) -> bool:
    return any(sign.isdigit() for sign in line.text)


def _declared_size(entries: Sequence[Entry], name: str) -> int | None:
    side, size = _SIZES[name], None
    for entry in entries:
        value = _unquoted(entry.value.partition("#")[0].strip())
        if entry.key == side or (entry.key == name and value):
            if not re.fullmatch("[0-9]{1,9}", value) or not 1 <= int(value) <= LONGEST_SIDE:
                raise FormatError(
                    f"the {side} must be a number from 1 to {LONGEST_SIDE}, not {value[:40]!r}",
                    line=entry.line.number,
                )
            if size not in (None, int(value)):
                raise FormatError(
                    f"the {side} is both {size} and {value}; put a line ==== between two puzzles",
                    line=entry.line.number,
                )
            size = int(value)
    return size


def _clue(line: TextLine, name: str) -> _WrittenClue:
    written = _unquoted(line.text.partition("#")[0].strip()).lower()
    runs = []
    for word in re.findall(r"[^\s,;]+", written):
        match = _RUN.fullmatch(word)
        if match is None:
            raise FormatError(f"{name}: cannot read the clue {line.text[:40]!r}", line=line.number)
        runs.append((int(match[1]), match[2]))
    is_empty = len(runs) == 1 and runs[0][0] == 0
    return _WrittenClue(line.number, [] if is_empty else runs)


def _goal(entries: Sequence[Entry], rectangle: Rectangle, colors: Colors) -> Picture[Pair]:
    """Read the goal that `entries` begins with."""
    width, cells = rectangle.width, rectangle.cell_count
    signs = _goal_signs(entries, cells)
    if len(signs) != cells:
        raise InvalidPuzzleError(f"the goal has {len(signs)} cells, but the grid has {cells}")
    numbers = {"0": 0, **colors.numbers}
    if BARE in numbers or len(colors.palette) == 2:
        numbers["1"] = 1
    for index, sign in enumerate(signs):
        if sign not in numbers:
            raise InvalidPuzzleError(
                f"the goal has {sign!r} in row {index // width + 1}, a colour that no clue has"
            )
    rows = (signs[start : start + width] for start in range(0, cells, width))
    return Picture.from_rows(
        ([numbers[sign] for sign in row] for row in rows), palette=colors.palette
    )


def _goal_signs(entries: Sequence[Entry], cells: int) -> str:
    """Join a goal's lines, up to its closing quote or, with no quotes, until it is complete."""
    texts = [entries[0].value, *(line.text for line in entries[0].body)]
    for unknown in _unknown_after(entries):  # a row of colour letters looks like a key
        texts += [line.text for line in (unknown.line, *unknown.body)]
    joined = "\n".join(texts).strip().lower()
    if joined.startswith('"'):
        return "".join(joined[1:].partition('"')[0].split())
    signs = ""
    for text in joined.split("\n"):
        if len(signs) >= cells or not text:
            break
        signs += "".join(text.split())
    return signs


def _metadata(entries: Sequence[Entry]) -> dict[str, str]:
    metadata: dict[str, str] = {}
    for entry in entries:
        if entry.key in _METADATA and (value := _unquoted(entry.value)):
            # Only whole entities: html.unescape would also find &copy in a link's query.
            value = _ENTITY.sub(lambda entity: html.unescape(entity[0]), value)
            metadata[_METADATA[entry.key]] = value
    return metadata


def _unquoted(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] == '"' else value
