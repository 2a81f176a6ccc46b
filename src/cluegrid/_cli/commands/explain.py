"""`cluegrid explain`."""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from cluegrid import FormatError, InvalidPuzzleError, formats, nonogram, render
from cluegrid._cli import options as _options
from cluegrid._cli.batch import Batch
from cluegrid._cli.commands.check import STATUSES
from cluegrid._cli.console import UNFAIR, complain, printable
from cluegrid._cli.files import INPUT_HELP, Input, add_columns_first, check_target
from cluegrid._cli.options import Cell

SUMMARY = "solve a puzzle step by step, and give the reason for each step"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = STATUSES
    parser.add_argument("file", metavar="FILE", help=INPUT_HELP)
    add_columns_first(parser)
    parser.add_argument(
        "-o",
        "--output",
        default="-",
        metavar="OUT",
        help="write a web page with a picture for each step",
    )
    _options.add_timeout(parser)


def run(options: argparse.Namespace) -> int:
    to_page = options.output != "-"
    if to_page:
        check_target(options.output, sparing=[options.file])
        if Path(options.output).suffix.lower() not in ("", ".html", ".htm"):
            raise FormatError("the steps are a web page, so name it .html", file=options.output)
    batch = Batch(options)
    inputs = batch.read([options.file])
    if to_page and len(inputs) > 1:
        raise FormatError(f"a page explains one puzzle, not {len(inputs)}", file=options.file)
    if to_page and not batch.is_whole:  # the puzzle that was meant may be the one that failed
        return batch.status()
    results = batch.results(partial(_explain, options), inputs)
    return batch.status(*[status for _, status in results])


def _explain(options: argparse.Namespace, source: Input) -> int:
    """Explain one puzzle, and return its exit status."""
    try:
        sheet = (_print_steps if options.output == "-" else _write_page)(options, source)
    except InvalidPuzzleError as error:  # the steps have shown that there is no solution
        complain(f"{source}: {error}")
        return UNFAIR
    if left := list(sheet.values()).count(None):
        print(f"The puzzle is ambiguous: its solutions differ in the {left} cells that are left.")
    return UNFAIR if left else 0


def _print_steps(options: argparse.Namespace, source: Input) -> nonogram.Worksheet[Cell]:
    """Print each step as it is found, and return the board that they lead to."""
    sheet = nonogram.Worksheet.start(source.puzzle)
    print(f"{printable(str(source))}\n{sheet}\n")
    for number, step in enumerate(nonogram.steps(source.puzzle, timeout=options.timeout), start=1):
        print(*_lines(number, step), sep="\n")
        sheet = _after(sheet, step)
    print(f"\n{sheet}")
    return sheet


def _write_page(options: argparse.Namespace, source: Input) -> nonogram.Worksheet[Cell]:
    sheet, steps = nonogram.Worksheet.start(source.puzzle), []
    for step in nonogram.steps(source.puzzle, timeout=options.timeout):
        steps.append(step)
        sheet = _after(sheet, step)
    formats.write_file(render.steps_html(source.puzzle, steps), options.output)
    return sheet


def _lines(number: int, step: nonogram.Step[Cell]) -> Iterator[str]:
    yield f"{number}. {step.tactic.replace('_', ' ').capitalize()}: {step.explanation}"
    for each in step.because:
        yield f"    - {each.explanation}"


def _after(sheet: nonogram.Worksheet[Cell], step: nonogram.Step[Cell]) -> nonogram.Worksheet[Cell]:
    for color in set(step.forced.values()):
        sheet = sheet.mark([cell for cell in step.forced if step.forced[cell] == color], color)
    return sheet
