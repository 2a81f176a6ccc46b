"""A whole book: the front matter, the puzzles, and the solutions at the back."""

import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import attrs

from cluegrid._core.atomic import replace_file
from cluegrid._core.checks import expect, needing
from cluegrid._core.words import one_line
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram import Picture, Puzzle, Review, Undecided, Verdict
from cluegrid.nonogram._internal import BLACK
from cluegrid.render._book import front_matter
from cluegrid.render._book.entries import Entry, Finding, entries
from cluegrid.render._book.page import HAIRLINE, BookStyle, Page
from cluegrid.render._book.setting import PUZZLES, SOLUTIONS, Item, set_pages
from cluegrid.render._geometry.layout import Geometry
from cluegrid.render._scenes.boards import picture_scene
from cluegrid.render._scenes.nonogram import puzzle_shapes
from cluegrid.render._scenes.scene import PAPER, RULE, Polygon, Scene, Shape, Stroke
from cluegrid.render._svg import page_document
from cluegrid.topology._internal import board_of


def pdf(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]],
    path: str | os.PathLike[str],
    *,
    paper: str = "a4",
    title: str = "",
    style: BookStyle | None = None,
    timeout: float | None = None,
    verdicts: Iterable[Verdict[Any] | Review[Any]] | None = None,
) -> None:
    """Write a book: small puzzles share a page, and the solutions are at the back.

    This needs the `pdf` extra. A failure leaves a file at `path` as it was. A `UserWarning` names
    each puzzle that has colours that look alike, or gets cells under 3 mm. Given a `style` or a
    trim size, it also checks each puzzle, and warns of one that is not proved fair.

    Args:
        puzzles: What to print, with each one's title and credits.
        path: Where to write.
        paper: `"a4"`, `"letter"`, or a width and height: `"6x9"` in inches, or `"148x210mm"`.
        title: A heading for the first page, or the title page's text.
        style: The margins, the ink, the order and the front matter.
        timeout: The seconds to solve, check or review each puzzle. That comes before any drawing,
            which is not timed. With None, only a check has a limit, of 5 seconds.
        verdicts: What `check` or `review` said of each puzzle, if you have asked already. That
            work is then not done again, and no puzzle is warned of as unfair.

    Raises:
        InvalidPuzzleError: There is no puzzle, or one has no solution, no outlines or no room.
        BudgetExceededError: A puzzle with no goal was not solved in time.
        OSError: The file cannot be written.
        ValueError: There is no such paper or length, the margins leave no room, a title page has
            no title, or the verdicts are not one to a puzzle.
    """
    with needing("pdf", "writing PDF"):
        from cluegrid.render._book.pdf import document

        book = pages(puzzles, verdicts, paper, title, style, timeout)
        content = document(book, title, style.author if style else "")
    replace_file(path, content)


def svg_pages(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]],
    *,
    paper: str = "a4",
    title: str = "",
    style: BookStyle | None = None,
    timeout: float | None = None,
    verdicts: Iterable[Verdict[Any] | Review[Any]] | None = None,
) -> list[str]:
    """Return the book that `pdf` would write, as an SVG document for each page.

    This needs no extra. The options, the warnings and the errors are those of `pdf`.
    """
    book = pages(puzzles, verdicts, paper, title, style, timeout)
    return [page_document(page, HAIRLINE) for page in book]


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


_TINT = "#e6e6e6"  # a tenth of black, behind the clues
_MID_GREY = "#999999"  # between the cells of a solution, where black would hide the picture
_HEAVY_RULE = 2.5 * HAIRLINE  # at least, since colour no longer tells it from a hairline


def in_black(shapes: Iterable[Shape], keeping: Collection[str]) -> Iterator[Shape]:
    """Make text and lines black, and areas grey, but for those in the colours to keep."""

    def solid(color: str) -> str:
        return color if color == PAPER else BLACK

    for shape in shapes:
        match shape:
            case Polygon(points, fill, edge):
                fill = fill if fill in (PAPER, BLACK) or fill in keeping else _TINT
                yield Polygon(points, fill, edge and (_MID_GREY if edge == RULE else solid(edge)))
            case Stroke(start, end, color, width):
                yield Stroke(start, end, solid(color), max(width, _HEAVY_RULE))
            case _:
                yield attrs.evolve(shape, color=solid(shape.color))
