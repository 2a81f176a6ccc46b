"""Steve Simpson's `.non` format, with nonogram-db's colours and bundles."""

from collections.abc import Iterator
from contextlib import contextmanager

from cluegrid.errors import FormatError, InvalidPuzzleError
from cluegrid.formats._limits import MOST_PUZZLES
from cluegrid.formats._non_colors import BARE, Colors, colors_of
from cluegrid.formats._non_entries import Entries, Entry, bundled_entries, metadata_of
from cluegrid.formats._non_sections import section
from cluegrid.formats._source import lines_of
from cluegrid.nonogram import Picture, Puzzle
from cluegrid.nonogram._consistency import check_goal, check_totals, fitted_clue
from cluegrid.topology import Rectangle
from cluegrid.topology._numbering import numbering_of
from cluegrid.topology._protocols import Pair


def parse(text: str) -> list[Puzzle[Pair]]:
    puzzles: list[Puzzle[Pair]] = []
    for entries in bundled_entries(lines_of(text)):
        if len(puzzles) == MOST_PUZZLES:
            raise FormatError(f"the file is over the limit of {MOST_PUZZLES:,} puzzles")
        puzzles.append(_puzzle(entries))
    if not puzzles:
        raise FormatError("not a .non file: it has no 'rows' or 'columns' line", line=1)
    return puzzles


def _puzzle(entries: Entries) -> Puzzle[Pair]:
    rows, columns = section(entries, "rows"), section(entries, "columns")
    colors = colors_of(entries["color"], rows, columns)
    rectangle = Rectangle(width=len(columns), height=len(rows))
    board = numbering_of(rectangle)
    # `Puzzle` makes these checks too, but knows neither the file's lines nor its letters.
    clues = []
    for clue, line in zip(rows + columns, board.lines, strict=True):
        with _blamed_on(clue.line):
            clues.append(fitted_clue(colors.runs(clue), line))
    with _blamed_on(max(rows[-1].line, columns[-1].line)):
        check_totals(board, clues, colors.letters)
    goal = None
    for entry in entries["goal"]:
        with _blamed_on(entry.line.number):
            if goal is not None:
                raise InvalidPuzzleError("a second goal")
            goal = _goal(entry, rectangle, colors)
            check_goal(goal, board, clues, colors.letters)
    return Puzzle(
        rectangle, clues, goal=goal, metadata=metadata_of(entries), palette=colors.palette
    )


@contextmanager
def _blamed_on(line: int) -> Iterator[None]:
    try:
        yield
    except InvalidPuzzleError as error:
        raise FormatError(str(error), line=line) from None


def _goal(entry: Entry, rectangle: Rectangle, colors: Colors) -> Picture[Pair]:
    width, cells = rectangle.width, rectangle.cell_count
    signs = _goal_signs(entry, cells)
    if len(signs) != cells:
        raise InvalidPuzzleError(f"the goal has {len(signs)} cells, but the grid has {cells}")
    numbers = {"0": 0, **colors.numbers}
    if BARE in numbers or len(colors.letters) == 1:
        numbers["1"] = 1
    for index, sign in enumerate(signs):
        if sign not in numbers:
            raise InvalidPuzzleError(
                f"the goal has {sign!r} in row {index // width + 1}, a colour that no clue has"
            )
    rows = (signs[start : start + width] for start in range(0, cells, width))
    return Picture.from_rows([numbers[sign] for sign in row] for row in rows)


def _goal_signs(entry: Entry, cells: int) -> str:
    """Join a goal's lines, up to its closing quote or, with no quotes, until it is complete."""
    joined = "\n".join([entry.value, *(line.text for line in entry.body)]).strip().lower()
    if joined.startswith('"'):
        return "".join(joined[1:].partition('"')[0].split())
    signs = ""
    for text in joined.split("\n"):
        if len(signs) >= cells or not text:
            break
        signs += "".join(text.split())
    return signs
