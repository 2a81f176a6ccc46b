"""The pages before the puzzles: the title page, and the rules of the game."""

from collections.abc import Iterator, Sequence

from cluegrid.nonogram import Picture, Puzzle
from cluegrid.render._book.entries import Entry
from cluegrid.render._book.page import text_line, wrap
from cluegrid.render._book.setting import draw_heading
from cluegrid.render._geometry.layout import Geometry
from cluegrid.render._geometry.plan import Bounds
from cluegrid.render._scenes.nonogram import puzzle_shapes
from cluegrid.render._scenes.scene import INK, Shape, Stroke, scale_and_move

# These three are multiples of a font's size.
_LINE_SPACING = 1.4
_TITLE_LINE_SPACING = 1.25
_BOLD_WIDENING = 1.15  # bold text wraps as regular text would in a font this much larger

_RULES_FONT_SIZE = 3.9
_FONT_SHRINK_STEP = 0.95
_EXAMPLE = Picture.from_rows(["##.##", "#####", "#####", ".###.", "..#.."])
_LARGEST_EXAMPLE_CELL = 7.0

_BASIC_RULES = (
    "Each grid hides a picture. The numbers beside a line of cells tell you which of them to fill.",
    "Each number is a run of that many filled cells. The runs come in the order of their numbers, "
    "with at least one empty cell between two runs.",
    "Begin with the largest numbers, and cross out each cell that must stay empty. Every cell "
    "that you settle tells you more about the lines that cross it.",
)
_ABOUT_COLORS = (
    "In a colour puzzle, each run has its number's colour. Runs of two colours may touch."
)
_ABOUT_GIVENS = "Some cells are already filled in or crossed out for you."
_ABOUT_LEVELS = "The levels go from 1, the easiest, to 5, the hardest."
_ABOUT_SOLUTIONS = "The solutions are at the back."


def title_page(title: str, author: str, area: Bounds) -> Iterator[Shape]:
    """Draw the title, a short line, and the author's name, one below the other."""
    x, _ = area.center
    title_size = min(area.width, area.height) / 10
    author_size = title_size / 2
    y = area.top + area.height / 4
    for text in wrap(title, title_size * _BOLD_WIDENING, area.width, most_lines=3):
        yield text_line(text, (x, y), INK, title_size, area.width, bold=True)
        y += title_size * _TITLE_LINE_SPACING
    yield Stroke((x - title_size, y), (x + title_size, y), INK, width=0.5)
    gap_above_author = title_size / 3
    for text in wrap(author, author_size, area.width, most_lines=3):
        y += author_size * _LINE_SPACING
        yield text_line(text, (x, y + gap_above_author), INK, author_size, area.width, bold=False)


def rules_page(entries: Sequence[Entry], area: Bounds) -> Iterator[Shape]:
    """Draw the page on how to solve these puzzles, with an example below the text."""
    heading, area = draw_heading("How to solve", area)
    yield heading
    # A third of the page is kept for the example.
    lines, size = _fit_paragraphs(_rules_for(entries), area.width, area.height * 2 / 3)
    x, _ = area.center
    for row, text in enumerate(lines):
        if text:
            y = area.top + (row + 0.5) * size * _LINE_SPACING
            yield text_line(text, (x, y), INK, size, area.width, bold=False)
    text_height = len(lines) * size * _LINE_SPACING
    yield from _draw_example(area._replace(top=area.top + text_height))


def _rules_for(entries: Sequence[Entry]) -> list[str]:
    paragraphs = list(_BASIC_RULES)
    if any(entry.is_colored for entry in entries):
        paragraphs.append(_ABOUT_COLORS)
    if any(entry.puzzle.givens for entry in entries):
        paragraphs.append(_ABOUT_GIVENS)
    if any(entry.level for entry in entries):
        paragraphs.append(_ABOUT_LEVELS)
    paragraphs.append(_ABOUT_SOLUTIONS)
    return paragraphs


def _fit_paragraphs(
    paragraphs: Sequence[str], width: float, height: float
) -> tuple[list[str], float]:
    """Wrap paragraphs in a font small enough to fit the space. Return the lines and the font size.

    An empty line follows each paragraph.
    """
    size = _RULES_FONT_SIZE
    while True:
        lines = []
        for paragraph in paragraphs:
            lines += wrap(paragraph, size, width)
            lines.append("")
        if len(lines) * size * _LINE_SPACING <= height:
            return lines, size
        size *= _FONT_SHRINK_STEP


def _draw_example(area: Bounds) -> Iterator[Shape]:
    """Draw a small puzzle, and one cell to its right, the same puzzle solved."""
    blank = Puzzle.from_picture(_EXAMPLE)
    solved = Puzzle.from_picture(_EXAMPLE, givens=dict(_EXAMPLE))
    geometry = Geometry(blank)
    cells_across = 2 * geometry.width + 1
    cell_size = min(area.width / cells_across, area.height / geometry.height, _LARGEST_EXAMPLE_CELL)
    x, _ = area.center
    blank_left = x - (geometry.width + 0.5) * cell_size
    solved_left = x + 0.5 * cell_size
    for puzzle, left in [(blank, blank_left), (solved, solved_left)]:
        for shape in puzzle_shapes(geometry, puzzle):
            yield scale_and_move(shape, cell_size, (left, area.top))
