"""`cluegrid print`."""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import attrs

from cluegrid import PuzzleError, formats, nonogram, render
from cluegrid._cli.arguments import add_inputs, add_shared, count, plain_text
from cluegrid._cli.batch import Batch
from cluegrid._cli.commands.check import Answer
from cluegrid._cli.console import STATUSES, UNDECIDED, complain, printable
from cluegrid._cli.files import check_target


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = STATUSES
    add_inputs(parser)
    about = "book.pdf; or book.svg, which writes book-1.svg and so on"
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help=about)
    add_shared(parser, "--timeout", "--jobs", timeout=60)

    add = parser.add_argument_group("the page", "Lengths are in inches, or end in mm.").add_argument
    about = "a4 (the default), letter, or a trim size such as 6x9 or 148x210mm"
    add("--paper", type=str.lower, default="a4", help=about)
    add("--margin", metavar="LENGTH", help="the blank border (default: 0.5; a4 or letter: 16mm)")
    add("--gutter", metavar="LENGTH", default=0, help="more margin at the spine")
    add("--black", action="store_true", help="use black ink alone")
    add("--font", metavar="FILE", help="a TrueType font for a PDF, such as a Japanese one")
    add("--per-page", type=count, metavar="N", help="put N puzzles on each page")

    add = parser.add_argument_group("the contents").add_argument
    add("--title", type=plain_text, default="", help="a heading, or the title page's text")
    add("--title-page", action="store_true", help="open with a page for the title")
    add("--author", type=plain_text, default="", help="a name for the title page")
    add("--rules", action="store_true", help="add a page on how to solve the puzzles")
    add("--titles", choices=["both", "solutions"], default="both", help="where puzzles show theirs")
    add("--order", choices=["given", "difficulty"], default="given", help="of the puzzles")
    add("--levels", action="store_true", help="show levels and sizes, as --order difficulty does")
    add("--allow-unfair", action="store_true", help="print puzzles that are not proved fair")


def run(options: argparse.Namespace) -> int:
    book, batch, refusals = options.output, Batch(options), list[int]()
    if not (is_pdf := book.suffix.lower() == ".pdf") and book.suffix.lower() != ".svg":
        raise PuzzleError(f"-o must end in .pdf or .svg, not {str(book)!r}")
    if options.font and not is_pdf:
        raise PuzzleError("--font is for a PDF; SVG pages take the fonts of their viewer")
    check_target(book if is_pdf else _page(book, 1), sparing=options.files)
    chosen = {name: getattr(options, name) for name in attrs.fields_dict(render.BookStyle)}
    how = {name: getattr(options, name) for name in ("paper", "title", "allow_unfair")}
    how["style"] = render.BookStyle(**chosen)
    inputs = batch.read(options.files)
    if not batch.is_whole:
        return batch.status()

    def findings() -> Iterator[Any]:  # lazy, so that a bad paper is refused before any search
        is_rated = options.levels or options.order == "difficulty"
        ask: Any = nonogram.review if is_rated else nonogram.check
        for source, found, _ in batch.timed(partial(ask, timeout=options.timeout), inputs):
            answer = Answer.of(found.verdict if is_rated else found)
            if answer.status and not options.allow_unfair:  # the library would not know its file
                way_out = "raise --timeout" if answer.status == UNDECIDED else "repair it"
                complain(f"{source} is {answer.verdict}; {way_out}, or pass --allow-unfair")
                refusals.append(answer.status)
            else:
                yield found

    puzzles = [each.puzzle for each in inputs]
    try:
        if is_pdf:
            render.pdf(puzzles, book, verdicts=findings(), font=options.font, **how)
        else:
            _write_pages(render.svg_pages(puzzles, verdicts=findings(), **how), book)
    except ValueError as error:
        if batch.is_whole and not refusals:  # else a verdict was missing, and we have said why
            raise PuzzleError(str(error)) from None
    return batch.status(*refusals)


def _write_pages(pages: list[str], book: Path) -> None:
    paths = [_page(book, number) for number in range(1, len(pages) + 1)]
    if (stale := _page(book, len(pages) + 1)).exists():
        raise PuzzleError(f"{stale} is left from a longer book; remove its pages, or change -o")
    for path in paths:
        check_target(path)
    for page, path in zip(pages, paths, strict=True):
        formats.write_file(page, path)
        print(printable(str(path)))


def _page(book: Path, number: int) -> Path:
    return book.with_stem(f"{book.stem}-{number}")
