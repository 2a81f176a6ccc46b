"""Puzzle books."""

import os
from collections.abc import Iterable
from typing import Any

from cluegrid._core.atomic import replace_file
from cluegrid._core.extras import needing
from cluegrid.nonogram import Puzzle
from cluegrid.render._output.svg import page_document
from cluegrid.render._scenes.booklet import HAIRLINE, Paper, pages


def pdf(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]],
    path: str | os.PathLike[str],
    *,
    paper: Paper = "a4",
    title: str = "",
    timeout: float | None = None,
) -> None:
    """Write a book: small puzzles share a page, and the solutions are at the back.

    This needs the `pdf` extra. A failure leaves a file at `path` as it was.

    Args:
        puzzles: What to print, with each one's title and credits.
        path: Where to write.
        paper: `"a4"` or `"letter"`.
        title: A heading for the first page.
        timeout: The seconds to solve each puzzle that has no goal.

    Raises:
        InvalidPuzzleError: There is no puzzle, or one has no solution or no outlines.
        BudgetExceededError: A puzzle was not solved in time.
        OSError: The file cannot be written.
        ValueError: There is no such paper.
    """
    with needing("pdf", "writing PDF"):
        from cluegrid.render._output.pdf import document

        content = document(pages(puzzles, paper, title, timeout), title)
    replace_file(path, content)


def svg_pages(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]],
    *,
    paper: Paper = "a4",
    title: str = "",
    timeout: float | None = None,
) -> list[str]:
    """Return the book that `pdf` would write, as an SVG document for each page.

    This needs no extra. The options and the errors are those of `pdf`.
    """
    return [page_document(page, HAIRLINE) for page in pages(puzzles, paper, title, timeout)]
