"""A whole book: the front matter, the puzzles, and the solutions at the back."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

from cluegrid._core.atomic import replace_file
from cluegrid._core.checks import expect, needing
from cluegrid._core.words import one_line
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram import Puzzle, Review, Verdict
from cluegrid.render._book.black import entry_in_black, shapes_in_black
from cluegrid.render._book.entries import Entry, Finding, make_entries
from cluegrid.render._book.front_matter import rules_page, title_page
from cluegrid.render._book.page import HAIRLINE, BookStyle, PageFormat
from cluegrid.render._book.setting import PUZZLES, SOLUTIONS, Item, set_pages
from cluegrid.render._geometry.layout import Geometry
from cluegrid.render._scenes.boards import picture_scene
from cluegrid.render._scenes.nonogram import puzzle_shapes
from cluegrid.render._scenes.scene import Scene, Shape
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
    """Write nonograms to a PDF file, as a book with the solutions at the back.

    Small puzzles share a page. Each puzzle is first proved to have exactly one solution. This
    function needs the `pdf` extra. If it fails, a file that is already at `path` stays as it was.

    A `UserWarning` names each puzzle whose clues are printed smaller than 7 pt, and each puzzle
    with an ink so near the paper's colour that its picture will be faint.

    >>> import pathlib, tempfile
    >>> from cluegrid import Picture
    >>> puzzle = Puzzle.from_picture(Picture.from_rows(["##", "#."]))
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "book.pdf")
    ...     pdf([puzzle], path, paper="6x9", title="My Book")
    ...     path.read_bytes()[:4]
    b'%PDF'

    Args:
        puzzles: The puzzles to print, or a single puzzle. Each is shown with its title and credits.
        path: The file to write.
        paper: `"a4"`, `"letter"`, or a width and a height: `"6x9"` in inches, or `"148x210mm"`.
        title: The book's title. It heads the first page, or goes on the title page if `style` asks
            for a title page.
        style: The margins, the ink, the order and the front matter. None gives a plain handout.
        timeout: The most seconds to spend on checking or reviewing each puzzle, or None for no
            limit. The drawing comes after all the checks, and is not timed.
        verdicts: The result of `nonogram.check` or `nonogram.review` for each puzzle, in order, so
            that this work is not done again. With None, the puzzles are checked here.
        allow_unfair: Whether to print a puzzle even if it is ambiguous, has no solution, or was not
            proved in time to have exactly one solution.
        font: The path of a TrueType file for the text. Characters that it lacks, or with None all
            characters, are set in FiraGO, which covers Latin, Greek and Cyrillic.

    Raises:
        BudgetExceededError: The time ran out before a puzzle was proved to have exactly one
            solution. Or `style` needs levels, and the time ran out before a puzzle got its level,
            or a review in `verdicts` has no proven level.
        FormatError: `font` is not a TrueType font that a PDF can embed.
        InvalidPuzzleError: There are no puzzles. Or a puzzle is ambiguous, has no solution, cannot
            be drawn, does not fit its page, or has colours that the print would not tell apart. Or
            some text has a character that the fonts lack, or is in a script such as Arabic or
            Hindi, which joins or reorders its letters.
        ModuleNotFoundError: The `pdf` extra is not installed.
        OSError: The file cannot be written, or the font cannot be read.
        ValueError: `paper` or a length in `style` cannot be parsed, the margins leave no room,
            `style` asks for a title page but `title` is empty, `timeout` is negative, or the number
            of `verdicts` is not the number of puzzles.
    """
    with needing("pdf", "writing PDF"):
        from cluegrid.render._book.pdf import load_typeface, pdf_document

        typeface = load_typeface(font)
        pages = _make_pages(puzzles, paper, title, style, timeout, verdicts, allow_unfair)
        author = "" if style is None else style.author
        content = pdf_document(pages, title, author, typeface)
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
    """Set nonograms as a book with the solutions at the back, and return its pages as SVG.

    These are the pages that `pdf` would write, but this function needs no extra. The pages use the
    fonts of their viewer, so their text may be in any script. Small puzzles share a page. Each
    puzzle is first proved to have exactly one solution.

    A `UserWarning` names each puzzle whose clues are printed smaller than 7 pt, and each puzzle
    with an ink so near the paper's colour that its picture will be faint.

    >>> from cluegrid import Picture
    >>> puzzle = Puzzle.from_picture(Picture.from_rows(["##", "#."]))
    >>> front, back = svg_pages([puzzle], title="My Book")
    >>> "My Book" in front, "Solutions" in back
    (True, True)

    Args:
        puzzles: The puzzles to print, or a single puzzle. Each is shown with its title and credits.
        paper: `"a4"`, `"letter"`, or a width and a height: `"6x9"` in inches, or `"148x210mm"`.
        title: The book's title. It heads the first page, or goes on the title page if `style` asks
            for a title page.
        style: The margins, the ink, the order and the front matter. None gives a plain handout.
        timeout: The most seconds to spend on checking or reviewing each puzzle, or None for no
            limit. The drawing comes after all the checks, and is not timed.
        verdicts: The result of `nonogram.check` or `nonogram.review` for each puzzle, in order, so
            that this work is not done again. With None, the puzzles are checked here.
        allow_unfair: Whether to print a puzzle even if it is ambiguous, has no solution, or was not
            proved in time to have exactly one solution.

    Returns:
        An SVG document for each page, in order, at the size of the paper.

    Raises:
        BudgetExceededError: The time ran out before a puzzle was proved to have exactly one
            solution. Or `style` needs levels, and the time ran out before a puzzle got its level,
            or a review in `verdicts` has no proven level.
        InvalidPuzzleError: There are no puzzles. Or a puzzle is ambiguous, has no solution, cannot
            be drawn, does not fit its page, or has colours that the print would not tell apart.
        ValueError: `paper` or a length in `style` cannot be parsed, the margins leave no room,
            `style` asks for a title page but `title` is empty, `timeout` is negative, or the number
            of `verdicts` is not the number of puzzles.
    """
    pages = _make_pages(puzzles, paper, title, style, timeout, verdicts, allow_unfair)
    return [page_document(page, HAIRLINE) for page in pages]


def _make_pages(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]],
    paper: str,
    title: str,
    style: BookStyle | None,
    timeout: float | None,
    verdicts: Iterable[Finding] | None,
    allow_unfair: bool,
) -> list[Scene]:
    """Check the options and the puzzles, and then draw every page of the book."""
    expect(style, BookStyle, "style", optional=True)
    style = style or BookStyle()
    page_format = PageFormat.of(paper, style)
    title = one_line(title)
    if style.title_page and not title:
        raise ValueError("a title page needs a title")
    puzzles = [puzzles] if isinstance(puzzles, Puzzle) else list(puzzles)
    _check_printable(puzzles, page_format)

    entries = make_entries(puzzles, verdicts, style, timeout, allow_unfair)
    if style.black:
        entries = [entry_in_black(entry) for entry in entries]
    pages = _front_matter(entries, title, style, page_format)
    pages += _numbered_pages(entries, title, style, page_format, first_number=len(pages) + 1)
    if style.black:
        pages = [list(shapes_in_black(shapes)) for shapes in pages]
    return [Scene(page_format.width, page_format.height, shapes) for shapes in pages]


def _check_printable(puzzles: Sequence[Puzzle[Any]], page_format: PageFormat) -> None:
    """Refuse an empty book, and a board that would take minutes to draw and come out as a blot."""
    if not puzzles:
        raise InvalidPuzzleError("there is no puzzle to print")
    area = page_format.content_area(1)
    smallest_cell = 2 * HAIRLINE
    most_cells = area.width * area.height / smallest_cell**2
    for number, puzzle in enumerate(puzzles, start=1):
        expect(puzzle, Puzzle, "each puzzle")
        if board_of(puzzle).size > most_cells:
            raise InvalidPuzzleError(
                f"puzzle {number} is too large for this paper: its rules would cover its cells"
            )


def _front_matter(
    entries: Sequence[Entry], title: str, style: BookStyle, page_format: PageFormat
) -> list[list[Shape]]:
    """Draw the title page and the page of rules, as far as the style asks for them.

    A title page without rules is followed by a blank page. These pages show no page number.
    """
    pages: list[list[Shape]] = []
    if style.title_page:
        area = page_format.content_area(1)
        pages.append(list(title_page(title, one_line(style.author), area)))
    if style.rules:
        area = page_format.content_area(len(pages) + 1)
        pages.append(list(rules_page(entries, area)))
    elif style.title_page:
        pages.append([])  # a blank page, so that the puzzles begin on a right-hand page
    return pages


def _numbered_pages(
    entries: Sequence[Entry],
    title: str,
    style: BookStyle,
    page_format: PageFormat,
    first_number: int,
) -> list[list[Shape]]:
    """Draw the pages of puzzles and then of solutions, numbered from `first_number`."""
    section = PUZZLES if style.per_page is None else PUZZLES.with_per_page(style.per_page)
    heading = "" if style.title_page else title
    puzzles = [_puzzle_item(entry, style) for entry in entries]
    pages = list(set_pages(puzzles, section, heading, page_format, first_number))

    solutions = [_solution_item(entry) for entry in entries]
    pages += set_pages(solutions, SOLUTIONS, "Solutions", page_format, first_number + len(pages))

    for number, shapes in enumerate(pages, start=first_number):
        shapes.append(page_format.page_number(number))
    return pages


def _puzzle_item(entry: Entry, style: BookStyle) -> Item:
    puzzle = entry.puzzle
    geometry = Geometry(puzzle, is_tight=isinstance(puzzle.topology, Rectangle))
    font_sizes = []
    for strip, clue in zip(geometry.strips, puzzle.clues, strict=True):
        font_sizes += [strip.font_size(str(run.length)) for run in clue]
    return Item(
        name=entry.caption,
        caption=entry.untitled_caption if style.titles == "solutions" else entry.caption,
        scene=Scene(geometry.width, geometry.height, puzzle_shapes(geometry, puzzle)),
        notes=[entry.rating, entry.credits],
        smallest_font=min(font_sizes, default=1),
    )


def _solution_item(entry: Entry) -> Item:
    return Item(
        name=entry.caption,
        caption=entry.caption,
        scene=picture_scene(entry.solution),
        notes=[entry.remark],
    )
