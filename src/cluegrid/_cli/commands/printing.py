"""`cluegrid print`."""

import argparse
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import attrs

from cluegrid import Picture, Puzzle, PuzzleError, formats, nonogram, render
from cluegrid._cli import options as _options
from cluegrid._cli.batch import Batch
from cluegrid._cli.console import UNDECIDED, UNFAIR, complain, printable
from cluegrid._cli.files import INPUT_HELP, Input, add_columns_first, check_target
from cluegrid._cli.options import Cell, plain_text

SUMMARY = "make a book, with the solutions at the back"


class _Papers(list[str]):
    """The papers that have a name. Any other text may be a size, which the library will judge.

    With plain `choices` argparse would refuse a size, and with none `api.txt` would lose the names.
    """

    def __contains__(self, paper: object) -> bool:
        return True


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help=INPUT_HELP)
    add_columns_first(parser)
    add(
        "-o",
        "--output",
        type=_book,
        required=True,
        metavar="OUT",
        help="book.pdf; or book.svg, which writes book-1.svg and so on",
    )
    _options.add_timeout(parser, 60)
    _options.add_jobs(parser)

    add = parser.add_argument_group("the page", "Lengths are in inches, or end in mm.").add_argument
    add(
        "--paper",
        type=str.lower,
        choices=_Papers(["a4", "letter"]),
        default="a4",
        metavar="PAPER",
        help="a4 (the default), letter, or a trim size such as 6x9 or 148x210mm",
    )
    add("--margin", metavar="LENGTH", help="the blank border (default: 16mm)")
    add("--gutter", metavar="LENGTH", default=0, help="more margin at the spine")
    add("--black", action="store_true", help="use black ink alone")
    add("--per-page", type=_options.count, metavar="N", help="put N puzzles on each page")

    add = parser.add_argument_group("the contents").add_argument
    add("--title", type=plain_text, default="", help="a heading, or the title page's text")
    add("--title-page", action="store_true", help="open with a page for the title")
    add("--author", type=plain_text, default="", help="a name for the title page")
    add("--rules", action="store_true", help="add a page on how to solve the puzzles")
    add("--titles", choices=["both", "solutions"], default="both", help="where puzzles show theirs")
    add("--order", choices=["given", "difficulty"], default="given", help="of the puzzles")
    add("--levels", action="store_true", help="show levels and sizes, as --order difficulty does")


def _book(text: str) -> Path:
    if Path(text).suffix.lower() not in (".pdf", ".svg"):
        raise argparse.ArgumentTypeError(f"must end in .pdf or .svg, not {text!r}")
    return Path(text)


def run(options: argparse.Namespace) -> int:
    """A book with a puzzle missing is no use, so any that cannot be printed stops it."""
    book, batch = options.output, Batch(options)
    is_pdf = book.suffix.lower() == ".pdf"
    check_target(book if is_pdf else _page(book, 1), sparing=options.files)
    wishes = _wishes(options)
    inputs = batch.read(options.files)
    if not batch.is_whole:
        return batch.status()
    is_rated = options.levels or options.order == "difficulty"
    findings = []
    for source, found in batch.results(partial(_examined, is_rated, options.timeout), inputs):
        verdict = found.verdict if isinstance(found, nonogram.Review) else found
        if status := _judged(source, verdict):
            return status
        findings.append(found)
    if not batch.is_whole:
        return batch.status()
    puzzles = [each.puzzle for each in inputs]
    if is_pdf:
        render.pdf(puzzles, book, verdicts=findings, **wishes)
    else:
        _write_pages(render.svg_pages(puzzles, verdicts=findings, **wishes), book)
    return 0


def _wishes(options: argparse.Namespace) -> dict[str, Any]:
    """Return the options for `render`. A trial on a stand-in refuses bad ones before the work."""
    chosen = {name: getattr(options, name) for name in attrs.fields_dict(render.BookStyle)}
    wishes = {"paper": options.paper, "title": options.title, "style": render.BookStyle(**chosen)}
    try:
        with warnings.catch_warnings(action="ignore"):
            render.svg_pages(Puzzle.from_picture(Picture.from_rows(["#"])), **wishes)
    except ValueError as error:
        raise PuzzleError(str(error)) from None
    return wishes


def _examined(
    is_rated: bool, timeout: float, source: Input
) -> nonogram.Review[Cell] | nonogram.Verdict[Cell]:
    if is_rated:
        return nonogram.review(source.puzzle, timeout=timeout)
    return nonogram.check(source.puzzle, timeout=timeout)


def _judged(source: Input, verdict: nonogram.Verdict[Cell]) -> int:
    """Warn of an unfair puzzle, and return an exit status for one that cannot be printed."""
    word = type(verdict).__name__.lower()
    if source.puzzle.goal is None and verdict in (nonogram.Unsolvable(), nonogram.Undecided()):
        complain(f"{source}: {word}, so there is no solution to print")
        return UNDECIDED if isinstance(verdict, nonogram.Undecided) else UNFAIR
    if not isinstance(verdict, nonogram.Unique):
        complain(f"warning: {source} is {word}; cluegrid repair would make it fair")
    return 0


def _write_pages(pages: list[str], book: Path) -> None:
    paths = [_page(book, number) for number in range(1, len(pages) + 1)]
    for path in paths:
        check_target(path)
    for page, path in zip(pages, paths, strict=True):
        formats.write_file(page, path)
        print(printable(str(path)))
    if (stale := _page(book, len(pages) + 1)).exists():
        complain(f"warning: {stale} is left from an earlier book")


def _page(book: Path, number: int) -> Path:
    return book.with_stem(f"{book.stem}-{number}")
