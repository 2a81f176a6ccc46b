"""`cluegrid print`."""

import argparse
from functools import partial
from pathlib import Path

from cluegrid import Puzzle, formats, render
from cluegrid._apps import _options
from cluegrid._apps._batch import Batch
from cluegrid._apps._console import complain, printable
from cluegrid._apps._inputs import INPUT_HELP, Input
from cluegrid._apps._outputs import check_target
from cluegrid._apps.commands import _verdicts

SUMMARY = "make a booklet, with the solutions at the back"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=INPUT_HELP)
    parser.add_argument(
        "-o",
        "--output",
        type=_book,
        required=True,
        metavar="OUT",
        help="book.pdf; or book.svg, which writes book-1.svg and so on",
    )
    parser.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    parser.add_argument(
        "--title", type=_options.plain_text, default="", help="a heading for the first page"
    )
    _options.add_timeout(parser, 60)
    _options.add_jobs(parser)


def _book(text: str) -> Path:
    if Path(text).suffix.lower() not in (".pdf", ".svg"):
        raise argparse.ArgumentTypeError(f"must end in .pdf or .svg, not {text!r}")
    return Path(text)


def run(options: argparse.Namespace) -> int:
    """A book with a puzzle missing is no use, so any that cannot be printed stops it."""
    book, batch = options.output, Batch(options)
    is_pdf = book.suffix.lower() == ".pdf"
    check_target(book if is_pdf else _page(book, 1), sparing=options.files)
    inputs = batch.read(options.files)
    if not batch.is_whole:
        return batch.status()
    puzzles = []
    for source, answer in batch.results(partial(_checked, options.timeout), inputs):
        puzzle = source.puzzle
        goal = puzzle.goal or next(iter(answer.solutions), None)
        if goal is None:
            complain(f"{source}: {answer.verdict}, so there is no solution to print")
            return answer.status
        if answer.verdict != "unique":
            complain(f"warning: {source} is {answer.verdict}; cluegrid repair would make it fair")
        puzzles.append(Puzzle.from_picture(goal, givens=puzzle.givens, metadata=puzzle.metadata))
    if not batch.is_whole:
        return batch.status()
    if is_pdf:
        render.pdf(puzzles, book, paper=options.paper, title=options.title)
    else:
        _write_pages(render.svg_pages(puzzles, paper=options.paper, title=options.title), book)
    return 0


def _checked(timeout: float, source: Input) -> _verdicts.Answer:
    return _verdicts.check(source.puzzle, timeout)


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
