"""The pages before the puzzles: the title, and the rules."""

from collections.abc import Iterator, Sequence

from cluegrid.nonogram import Picture, Puzzle
from cluegrid.render._book.entries import Entry
from cluegrid.render._book.page import line, wrapped
from cluegrid.render._book.setting import heading
from cluegrid.render._geometry.layout import Geometry
from cluegrid.render._geometry.plan import Bounds
from cluegrid.render._scenes.nonogram import puzzle_shapes
from cluegrid.render._scenes.scene import INK, Shape, Stroke, placed

_LEADING = 1.4  # of a font's size
_TEXT_SIZE = 3.9
_EXAMPLE = Picture.from_rows(["##.##", "#####", "#####", ".###.", "..#.."])
_EXAMPLE_CELL = 7.0

_RULES = (
    "Each grid hides a picture. The numbers beside a line of cells tell you which of them to fill.",
    "Each number is a run of that many filled cells. The runs come in the order of their numbers, "
    "with at least one empty cell between two runs.",
    "Begin with the largest numbers, and cross out each cell that must stay empty. Every cell "
    "that you settle tells you more about the lines that cross it.",
)
_OF_COLORS = "In a colour puzzle, each run has its number's colour. Runs of two colours may touch."
_OF_GIVENS = "Some cells are already filled in or crossed out for you."
_OF_LEVELS = "The levels go from 1, the easiest, to 5, the hardest."
_OF_SOLUTIONS = "The solutions are at the back."


def title_page(title: str, author: str, area: Bounds) -> Iterator[Shape]:
    middle, room, height = area.center[0], area.right - area.left, area.bottom - area.top
    size = min(room, height) / 10
    y = area.top + height / 4
    for text in wrapped(title, size * 1.15, room, most=3):
        yield line(text, (middle, y), INK, size, room, bold=True)
        y += size * 1.25
    yield Stroke((middle - size, y), (middle + size, y), INK, 0.5)
    for text in wrapped(author, size / 2, room, most=3):
        y += size / 2 * _LEADING
        yield line(text, (middle, y + size / 3), INK, size / 2, room, bold=False)


def rules_page(entries: Sequence[Entry], area: Bounds) -> Iterator[Shape]:
    """Give the rules that these puzzles need, above an example."""
    paragraphs = [
        *_RULES,
        *[_OF_COLORS] * any(entry.is_colored for entry in entries),
        *[_OF_GIVENS] * any(entry.puzzle.givens for entry in entries),
        *[_OF_LEVELS] * any(entry.level for entry in entries),
        _OF_SOLUTIONS,
    ]
    label, area = heading("How to solve", area)
    yield label
    middle, room = area.center[0], area.right - area.left
    size = _TEXT_SIZE
    while True:  # a small page takes smaller type, so that a third is left for the example
        lines = [text for each in paragraphs for text in [*wrapped(each, size, room), ""]]
        if (height := len(lines) * size * _LEADING) <= (area.bottom - area.top) * 2 / 3:
            break
        size *= 0.95
    for row, text in enumerate(lines):
        if text:
            center = middle, area.top + (row + 0.5) * size * _LEADING
            yield line(text, center, INK, size, room, bold=False)
    yield from _example(area._replace(top=area.top + height))


def _example(area: Bounds) -> Iterator[Shape]:
    """Draw a small puzzle, and beside it the same one solved."""
    blank = Puzzle.from_picture(_EXAMPLE)
    geometry = Geometry(blank)
    room = min(
        (area.right - area.left) / (2 * geometry.width + 1),
        (area.bottom - area.top) / geometry.height,
    )
    cell, middle = min(room, _EXAMPLE_CELL), area.center[0]
    lefts = middle - (geometry.width + 0.5) * cell, middle + 0.5 * cell
    solved = Puzzle.from_picture(_EXAMPLE, givens=dict(_EXAMPLE))
    for puzzle, left in zip((blank, solved), lefts, strict=True):
        shapes = puzzle_shapes(geometry, puzzle)
        yield from (placed(shape, (left, area.top), cell) for shape in shapes)
