"""A whole book: the front matter, the puzzles, and the solutions at the back."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs

from cluegrid._core.atomic import replace_file
from cluegrid._core.checks import expect, needing
from cluegrid._core.words import one_line
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram import Picture, Puzzle, Review, Verdict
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
from cluegrid.topology import Rectangle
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
    allow_unfair: bool = False,
    font: str | os.PathLike[str] | None = None,
) -> None:
    """Write a book: small puzzles share a page, and the solutions are at the back.

    Each puzzle is first proved to have exactly one solution. This needs the `pdf` extra. A failure
    leaves a file at `path` as it was. A `UserWarning` names each puzzle that gets clues under 7 pt,
    or has an ink so near the paper that its picture will be faint.

    Args:
        puzzles: What to print, with each one's title and credits.
        path: Where to write.
        paper: `"a4"`, `"letter"`, or a width and height: `"6x9"` in inches, or `"148x210mm"`.
        title: A heading for the first page, or the title page's text.
        style: The margins, the ink, the order and the front matter.
        timeout: The seconds to check or review each puzzle. That comes before any drawing, which
            is not timed.
        verdicts: What `check` or `review` said of each puzzle, if you have asked already. That
            work is then not done again.
        allow_unfair: Print a puzzle even if it is ambiguous, has no solution or is not proved fair.
        font: A TrueType file for the text. What it lacks is set in FiraGO, the usual font, which
            covers Latin, Greek and Cyrillic.

    Raises:
        InvalidPuzzleError: There is no puzzle; one is ambiguous, or has no solution, no outlines,
            no room, or colours that the print would not tell apart; or the font lacks a character.
        BudgetExceededError: A puzzle was not proved fair in time, or got no level in time.
        FormatError: `font` is no TrueType font that a PDF can embed.
        OSError: The file cannot be written, or the font cannot be read.
        ValueError: There is no such paper or length, the margins leave no room, a title page has
            no title, or the verdicts are not one to a puzzle.
    """
    with needing("pdf", "writing PDF"):
        from cluegrid.render._book.pdf import document, typeface

        face = typeface(font)
        book = pages(puzzles, verdicts, paper, title, style, timeout, allow_unfair)
        content = document(book, title, style.author if style else "", face)
    replace_file(path, content)


def svg_pages(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]],
    *,
    paper: str = "a4",
    title: str = "",
    style: BookStyle | None = None,
    timeout: float | None = None,
    verdicts: Iterable[Verdict[Any] | Review[Any]] | None = None,
    allow_unfair: bool = False,
) -> list[str]:
    """Return the book that `pdf` would write, as an SVG document for each page.

    This needs no extra. The options, the warnings and the errors are those of `pdf`, but the fonts
    are the viewer's, so the text may be in any script.
    """
    book = pages(puzzles, verdicts, paper, title, style, timeout, allow_unfair)
    return [page_document(page, HAIRLINE) for page in book]


def pages(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]],
    verdicts: Iterable[Finding] | None,
    paper: str,
    title: str,
    style: BookStyle | None,
    timeout: float | None,
    allow_unfair: bool,
) -> list[Scene]:
    expect(style, BookStyle, "style", optional=True)
    style = style or BookStyle()
    page, title = Page.of(paper, style), one_line(title)
    if style.title_page and not title:
        raise ValueError("a title page needs a title")
    listed = entries(_printable(puzzles, page), verdicts, style, timeout, allow_unfair)
    if style.black:
        listed = list(map(_in_black_and_white, listed))
    sheets = _front_matter(listed, title, style, page)
    unnumbered = len(sheets)
    section = PUZZLES.holding(style.per_page) if style.per_page else PUZZLES
    fronts = [_front(entry, style) for entry in listed]
    sheets += set_pages(fronts, section, "" if style.title_page else title, page, len(sheets) + 1)
    backs = [
        Item(str(each), str(each), picture_scene(each.solution), [each.remark]) for each in listed
    ]
    sheets += set_pages(backs, SOLUTIONS, "Solutions", page, len(sheets) + 1)
    for number, shapes in enumerate(sheets[unnumbered:], start=unnumbered + 1):
        shapes.append(page.page_number(number))
    if style.black:
        sheets = [list(in_black(shapes)) for shapes in sheets]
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
    clues = [[run.length for run in clue] for clue in puzzle.clues]
    givens = {cell: min(color, 1) for cell, color in puzzle.givens.items()}
    puzzle = Puzzle(puzzle.topology, clues, givens=givens, metadata=puzzle.metadata)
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
    geometry = Geometry(entry.puzzle, is_tight=isinstance(entry.puzzle.topology, Rectangle))
    scene = Scene(geometry.width, geometry.height, puzzle_shapes(geometry, entry.puzzle))
    clues = zip(geometry.strips, entry.puzzle.clues, strict=True)
    sizes = [strip.size_of(str(run.length)) for strip, clue in clues for run in clue]
    caption = f"Puzzle {entry.number}" if style.titles == "solutions" else str(entry)
    return Item(str(entry), caption, scene, [entry.rating, entry.credits], min(sizes, default=1))


_TINT = "#e6e6e6"  # a tenth of black, behind the clues
_MID_GREY = "#999999"  # between the cells of a solution, where black would hide the picture
_HEAVY_RULE = 2.5 * HAIRLINE  # at least, since colour no longer tells it from a hairline


def in_black(shapes: Iterable[Shape]) -> Iterator[Shape]:
    """Make text and lines black, and areas grey."""

    def solid(color: str) -> str:
        return color if color == PAPER else BLACK

    for shape in shapes:
        match shape:
            case Polygon(points, fill, edge):
                fill = fill if fill in (PAPER, BLACK) else _TINT
                yield Polygon(points, fill, edge and (_MID_GREY if edge == RULE else solid(edge)))
            case Stroke(start, end, color, width):
                yield Stroke(start, end, solid(color), max(width, _HEAVY_RULE))
            case _:
                yield attrs.evolve(shape, color=solid(shape.color))
