"""`cluegrid print`: make a book of nonograms, as a PDF or as SVG pages."""

import argparse
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import attrs

from cluegrid import PuzzleError, formats, nonogram, render
from cluegrid._cli.arguments import add_inputs, add_shared, plain_text, positive_integer
from cluegrid._cli.batch import Batch
from cluegrid._cli.commands.check import Answer
from cluegrid._cli.console import STATUSES, SUCCESS, UNDECIDED, complain, printable
from cluegrid._cli.files import Input, check_target, writing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = STATUSES
    add_inputs(parser)
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="OUT",
        help="the file to write, such as book.pdf. With book.svg, each page is a file of its own: "
        "book-1.svg, book-2.svg and so on",
    )
    add_shared(
        parser,
        "--timeout",
        default=60,
        help="give up on checking a puzzle after this many seconds (default: 60)",
    )
    add_shared(parser, "--jobs")
    _add_page_options(parser)
    _add_content_options(parser)


def _add_page_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the page", "A length is in inches, unless it ends in mm.")
    group.add_argument(
        "--paper",
        type=str.lower,
        default="a4",
        help="a4, letter, or a width and a height such as 6x9 or 148x210mm (default: a4)",
    )
    group.add_argument(
        "--margin",
        metavar="LENGTH",
        help="the width of the blank border (default: 16mm on a4 and letter, and otherwise 0.5)",
    )
    group.add_argument(
        "--gutter", metavar="LENGTH", default=0, help="the extra margin at the spine (default: 0)"
    )
    group.add_argument("--black", action="store_true", help="print with black ink only")
    group.add_argument(
        "--font",
        metavar="FILE",
        help="a TrueType font for the PDF, for text that is not Latin, Greek or Cyrillic",
    )
    group.add_argument(
        "--per-page",
        type=positive_integer,
        metavar="N",
        help="put N puzzles on each page (default: up to 6, while the cells stay 5 mm wide)",
    )


def _add_content_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the contents")
    group.add_argument(
        "--title",
        type=plain_text,
        default="",
        help="the book's title, which heads the first page or goes on the title page",
    )
    group.add_argument("--title-page", action="store_true", help="begin with a title page")
    group.add_argument(
        "--author", type=plain_text, default="", help="the author's name, for the title page"
    )
    group.add_argument("--rules", action="store_true", help="add a page on how to solve nonograms")
    group.add_argument(
        "--titles",
        choices=["both", "solutions"],
        default="both",
        help="show a puzzle's title with both the puzzle and its solution, or only with the "
        "solutions (default: both)",
    )
    group.add_argument(
        "--order",
        choices=["given", "difficulty"],
        default="given",
        help="keep the puzzles in the given order, or put the easiest first and show their levels "
        "(default: given)",
    )
    group.add_argument("--levels", action="store_true", help="show each puzzle's level and size")
    group.add_argument(
        "--allow-unfair",
        action="store_true",
        help="also print puzzles that are not proved to have exactly one solution",
    )


def run(options: argparse.Namespace) -> int:
    book = options.output
    extension = book.suffix.lower()
    if extension not in (".pdf", ".svg"):
        raise PuzzleError(f"the output's name must end in .pdf or .svg, not {str(book)!r}")
    is_pdf = extension == ".pdf"
    if options.font and not is_pdf:
        raise PuzzleError(
            "--font is for a PDF; SVG pages use the fonts of the program that shows them"
        )
    first_file = book if is_pdf else _page_path(book, 1)
    check_target(first_file, sparing=options.files)
    style = _book_style(options)

    batch = Batch(options)
    inputs = batch.read(options.files)
    if not batch.is_whole:
        return batch.status()

    puzzles = [source.puzzle for source in inputs]
    refusals: list[int] = []
    book_options = {
        "paper": options.paper,
        "title": options.title,
        "style": style,
        "allow_unfair": options.allow_unfair,
        # The verdicts are lazy, so that a bad paper size is refused before any search.
        "verdicts": _verdicts(batch, inputs, options, refusals),
    }
    try:
        with writing(book):
            if is_pdf:
                render.pdf(puzzles, book, font=options.font, **book_options)
            else:
                _write_pages(render.svg_pages(puzzles, **book_options), book)
    except ValueError as error:
        # After a failure or a refusal, the error is about a missing verdict, and the cause has been
        # printed already.
        if batch.is_whole and not refusals:
            raise PuzzleError(str(error)) from None
    return batch.status(*refusals)


def _book_style(options: argparse.Namespace) -> render.BookStyle:
    """Return the book's style. Each of its attributes comes from the option of the same name."""
    names = attrs.fields_dict(render.BookStyle)
    return render.BookStyle(**{name: getattr(options, name) for name in names})


def _verdicts(
    batch: Batch, inputs: Sequence[Input], options: argparse.Namespace, refusals: list[int]
) -> Iterator[Any]:
    """Yield the verdict of each puzzle that may be printed, or its review if the book shows levels.

    For any other puzzle, print the cause and add its exit status to `refusals`. The library would
    refuse that puzzle too, but could not name its file.
    """
    shows_levels = options.levels or options.order == "difficulty"
    examine: Any = nonogram.review if shows_levels else nonogram.check
    verb = "grading" if shows_levels else "checking"
    for source, result, _ in batch.timed(verb, partial(examine, timeout=options.timeout), inputs):
        verdict = result.verdict if shows_levels else result
        answer = Answer.of(verdict)
        if answer.status == SUCCESS or options.allow_unfair:
            yield result
        else:
            remedy = "raise --timeout" if answer.status == UNDECIDED else "repair it"
            complain(f"{source} is {answer.verdict}; {remedy}, or pass --allow-unfair")
            refusals.append(answer.status)


def _write_pages(pages: list[str], book: Path) -> None:
    """Write the SVG pages as book-1.svg, book-2.svg and so on for book.svg, and print their names.

    Refuse beforehand if any cannot be written, or if a page of a longer book is left there.
    """
    stale_page = _page_path(book, len(pages) + 1)
    if stale_page.exists():
        raise PuzzleError(
            f"{stale_page} is left from a longer book; "
            "remove the pages of that book, or choose another name with -o"
        )
    paths = [_page_path(book, number) for number in range(1, len(pages) + 1)]
    for path in paths:
        check_target(path)
    for page, path in zip(pages, paths, strict=True):
        formats.write_file(page, path)
    # The names come last, so that a closed pipe cannot cut the book short.
    for path in paths:
        print(printable(str(path)))


def _page_path(book: Path, number: int) -> Path:
    return book.with_stem(f"{book.stem}-{number}")
