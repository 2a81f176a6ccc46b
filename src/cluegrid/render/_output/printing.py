"""Puzzle books."""

import os
from collections.abc import Iterable
from typing import Any

from cluegrid._core.atomic import replace_file
from cluegrid._core.extras import needing
from cluegrid.nonogram import Puzzle, Review, Verdict
from cluegrid.render._output.svg import page_document
from cluegrid.render._scenes.booklet.book import pages
from cluegrid.render._scenes.booklet.page import HAIRLINE
from cluegrid.render._scenes.booklet.style import BookStyle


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
        from cluegrid.render._output.pdf import document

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
