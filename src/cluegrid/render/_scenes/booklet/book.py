"""A whole book: the front matter, the puzzles, and the solutions at the back."""

from collections.abc import Iterable, Sequence
from typing import Any

from cluegrid._core.checks import expect
from cluegrid._core.words import one_line
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram import Picture, Puzzle, Undecided
from cluegrid.nonogram._internal import BLACK
from cluegrid.render._geometry.geometry import Geometry
from cluegrid.render._scenes.boards import picture_scene
from cluegrid.render._scenes.booklet import front_matter
from cluegrid.render._scenes.booklet.entries import Entry, Finding, entries
from cluegrid.render._scenes.booklet.ink import in_black
from cluegrid.render._scenes.booklet.page import HAIRLINE, Page
from cluegrid.render._scenes.booklet.setting import PUZZLES, SOLUTIONS, Item, set_pages
from cluegrid.render._scenes.booklet.style import BookStyle
from cluegrid.render._scenes.nonogram import puzzle_shapes
from cluegrid.render._scenes.scene import PAPER, Scene, Shape
from cluegrid.topology._internal import board_of


def pages(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]],
    verdicts: Iterable[Finding] | None,
    paper: str,
    title: str,
    style: BookStyle | None,
    timeout: float | None,
) -> list[Scene]:
    expect(style, BookStyle, "style", optional=True)
    has_style, style = style is not None, style or BookStyle()
    page, title = Page.of(paper, style), one_line(title)
    if style.title_page and not title:
        raise ValueError("a title page needs a title")
    printable = _printable(puzzles, page)
    if verdicts is None and page.is_handout and not has_style:
        verdicts = [Undecided()] * len(printable)  # a plain handout is not held up by proofs
    listed = entries(printable, verdicts, style, timeout)
    if style.black:
        listed = [entry if entry.is_colored else _in_black_and_white(entry) for entry in listed]
    sheets = _front_matter(listed, title, style, page)
    unnumbered = len(sheets)
    section = PUZZLES.holding(style.per_page) if style.per_page else PUZZLES
    fronts = [_front(entry, style) for entry in listed]
    sheets += set_pages(fronts, section, "" if style.title_page else title, page, len(sheets) + 1)
    backs = [Item(str(entry), str(entry), picture_scene(entry.solution)) for entry in listed]
    sheets += set_pages(backs, SOLUTIONS, "Solutions", page, len(sheets) + 1)
    for number, shapes in enumerate(sheets[unnumbered:], start=unnumbered + 1):
        shapes.append(page.page_number(number))
    if style.black:
        colors = {color for entry in listed for color in entry.puzzle.palette}
        sheets = [list(in_black(shapes, keeping=colors)) for shapes in sheets]
    return [Scene(page.width, page.height, shapes) for shapes in sheets]


def _printable(puzzles: Puzzle[Any] | Iterable[Puzzle[Any]], page: Page) -> list[Puzzle[Any]]:
    """Refuse at once a board that would take minutes to draw, and come out as a blot."""
    listed = [puzzles] if isinstance(puzzles, Puzzle) else list(puzzles)
    if not listed:
        raise InvalidPuzzleError("there is no puzzle to print")
    left, top, right, bottom = page.area(1)
    most_cells = (right - left) * (bottom - top) / (2 * HAIRLINE) ** 2
    for number, puzzle in enumerate(listed, start=1):
        expect(puzzle, Puzzle, "each puzzle")
        if board_of(puzzle).size > most_cells:
            raise InvalidPuzzleError(
                f"puzzle {number} is too large for this paper: its rules would cover its cells"
            )
    return listed


def _in_black_and_white(entry: Entry) -> Entry:
    puzzle, solution = entry.puzzle, entry.solution
    if tuple(puzzle.palette) == (PAPER, BLACK):
        return entry
    picture = Picture.from_cells(puzzle.topology, [cell for cell in solution if solution[cell]])
    givens = {cell: picture[cell] for cell in puzzle.givens}
    puzzle = Puzzle.from_picture(picture, givens=givens, metadata=puzzle.metadata)
    return entry._replace(puzzle=puzzle, solution=picture)


def _front_matter(
    listed: Sequence[Entry], title: str, style: BookStyle, page: Page
) -> list[list[Shape]]:
    sheets: list[list[Shape]] = []
    if style.title_page:
        sheets.append(list(front_matter.title_page(title, one_line(style.author), page.area(1))))
    if style.rules:
        sheets.append(list(front_matter.rules_page(listed, page.area(len(sheets) + 1))))
    elif style.title_page:
        sheets.append([])  # so that the puzzles begin on a right-hand page
    return sheets


def _front(entry: Entry, style: BookStyle) -> Item:
    geometry = Geometry(entry.puzzle)
    scene = Scene(geometry.width, geometry.height, puzzle_shapes(geometry, entry.puzzle))
    caption = f"Puzzle {entry.number}" if style.titles == "solutions" else str(entry)
    return Item(str(entry), caption, scene, [entry.rating, entry.credits])
