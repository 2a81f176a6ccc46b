"""`cluegrid print`."""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import tee
from pathlib import Path
from typing import Any

import attrs

from cluegrid import PuzzleError, formats, nonogram, render
from cluegrid._cli.arguments import add_inputs, add_shared, count, plain_text
from cluegrid._cli.batch import Batch
from cluegrid._cli.commands.check import Answer
from cluegrid._cli.console import STATUSES, UNDECIDED, complain, printable
from cluegrid._cli.files import Input, check_target


class _UnprintableError(Exception):
    """A puzzle has been named as unprintable. A book with a puzzle missing is no use."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = STATUSES
    add_inputs(parser)
    about = "book.pdf; or book.svg, which writes book-1.svg and so on"
    parser.add_argument("-o", "--output", type=_book, required=True, metavar="OUT", help=about)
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


def _book(text: str) -> Path:
    if Path(text).suffix.lower() not in (".pdf", ".svg"):
        raise argparse.ArgumentTypeError(f"must end in .pdf or .svg, not {text!r}")
    return Path(text)


def run(options: argparse.Namespace) -> int:
    book, batch = options.output, Batch(options)
    is_pdf = book.suffix.lower() == ".pdf"
    if options.font and not is_pdf:
        raise PuzzleError("--font is for a PDF; SVG pages take the fonts of their viewer")
    check_target(book if is_pdf else _page(book, 1), sparing=options.files)
    chosen = {name: getattr(options, name) for name in attrs.fields_dict(render.BookStyle)}
    how = {name: getattr(options, name) for name in ("paper", "title", "allow_unfair")}
    how["style"] = render.BookStyle(**chosen)
    # These are lazy, so the library refuses a bad paper or margin before any file is read.
    first, second = tee(_inputs(batch, options.files))
    puzzles, findings = (each.puzzle for each in first), _findings(batch, second, options)
    try:
        if is_pdf:
            render.pdf(puzzles, book, verdicts=findings, font=options.font, **how)
        else:
            _write_pages(render.svg_pages(puzzles, verdicts=findings, **how), book)
    except _UnprintableError as stop:
        return batch.status(*stop.args)
    except ValueError as error:
        raise PuzzleError(str(error)) from None
    return 0


def _inputs(batch: Batch, files: list[str]) -> Iterator[Input]:
    yield from batch.read(files)
    if not batch.is_whole:
        raise _UnprintableError


def _findings(batch: Batch, inputs: Iterator[Input], options: argparse.Namespace) -> Iterator[Any]:
    is_rated = options.levels or options.order == "difficulty"
    work: Any = partial(nonogram.review if is_rated else nonogram.check, timeout=options.timeout)
    refusals = []
    for source, found, _ in batch.timed(work, list(inputs)):
        answer = Answer.of(found.verdict if is_rated else found)
        if answer.status and not options.allow_unfair:  # the library would not know its file
            way_out = "raise --timeout" if answer.status == UNDECIDED else "repair it"
            complain(f"{source} is {answer.verdict}; {way_out}, or pass --allow-unfair")
            refusals.append(answer.status)
        yield found
    if refusals or not batch.is_whole:
        raise _UnprintableError(*refusals)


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
