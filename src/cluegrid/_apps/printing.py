"""`cluegrid print`."""

import argparse
from functools import partial
from pathlib import Path

from cluegrid import Puzzle, render
from cluegrid._apps import _batch, _options, solving
from cluegrid._apps._console import complain


def add_commands(add_parser: _options.AddParser) -> None:
    summary = "make a booklet, with the solutions at the back"
    parser = add_parser("print", help=summary, description=summary)
    parser.add_argument("files", nargs="+", metavar="FILE", help=_options.INPUT_HELP)
    parser.add_argument(
        "-o",
        "--output",
        type=_book,
        required=True,
        metavar="OUT",
        help="book.pdf; or book.svg, which writes book-1.svg and so on",
    )
    parser.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    parser.add_argument("--title", default="", help="a heading for the first page")
    _options.add_timeout(parser, 60)
    _batch.add_jobs(parser)
    parser.set_defaults(command=_print)


def _book(text: str) -> Path:
    if Path(text).suffix.lower() not in (".pdf", ".svg"):
        raise argparse.ArgumentTypeError(f"must end in .pdf or .svg, not {text!r}")
    return Path(text)


def _print(options: argparse.Namespace) -> int:
    """A book with a puzzle missing is no use, so any that cannot be printed stops it."""
    inputs, any_bad = _options.inputs_in(options.files)
    if any_bad:
        return 2
    work = partial(solving.check, timeout=options.timeout)
    answers = _batch.results(work, [each.puzzle for each in inputs], options.jobs)
    puzzles = []
    for answer, (_, _, name, puzzle) in zip(answers, inputs, strict=True):
        goal = puzzle.goal or next(iter(answer.solutions), None)
        if goal is None:
            complain(f"{name}: {answer.verdict}, so there is no solution to print")
            return solving.status_of({answer.verdict})
        if answer.verdict != "unique":
            complain(f"warning: {name} is {answer.verdict}; cluegrid repair would make it fair")
        puzzles.append(Puzzle.from_picture(goal, givens=puzzle.givens, metadata=puzzle.metadata))
    book = options.output
    if book.suffix.lower() == ".pdf":
        render.pdf(puzzles, book, paper=options.paper, title=options.title)
    else:
        pages = render.svg_pages(puzzles, paper=options.paper, title=options.title)
        for number, page in enumerate(pages, start=1):
            path = book.with_stem(f"{book.stem}-{number}")
            path.write_text(page, encoding="utf-8")
            print(path)
        if (stale := book.with_stem(f"{book.stem}-{len(pages) + 1}")).exists():
            complain(f"warning: {stale} is left from an earlier book")
    return 0
