"""`cluegrid explain`: solve a nonogram step by step, as text or as a web page."""

import argparse
from functools import partial
from pathlib import Path

from cluegrid import BudgetExceededError, FormatError, InvalidPuzzleError, formats, nonogram, render
from cluegrid._cli.arguments import Cell, add_inputs, add_shared
from cluegrid._cli.batch import Batch
from cluegrid._cli.console import STATUSES, SUCCESS, UNFAIR, complain, counted, printable
from cluegrid._cli.files import Input, check_target


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = STATUSES
    add_inputs(parser, many=False)
    parser.add_argument(
        "-o",
        "--output",
        default="-",
        metavar="OUT",
        help="write the steps to this web page, with a picture of each (default: print them)",
    )
    add_shared(parser, "--timeout")


def run(options: argparse.Namespace) -> int:
    page = None if options.output == "-" else options.output
    if page:
        check_target(page, sparing=options.files)
        if Path(page).suffix.lower() not in ("", ".html", ".htm"):
            raise FormatError("the output is a web page, so its name must end in .html", file=page)
    batch = Batch(options)
    inputs = batch.read(options.files)
    if page and len(inputs) > 1:
        raise FormatError(f"a page explains one puzzle, not {len(inputs)}", file=options.files[0])
    if page and not batch.is_whole:
        # The puzzle that the user meant may be the one that could not be read.
        return batch.status()
    explain = partial(_explain, page=page, timeout=options.timeout)
    statuses = [status for _, status in batch.results(explain, inputs)]
    return batch.status(*statuses)


def _explain(source: Input, page: str | None, timeout: float | None) -> int:
    """Print each step as it is found, or write all the steps to `page`. Return the exit status."""
    sheet = nonogram.Worksheet.start(source.puzzle)
    steps: list[nonogram.Step[Cell]] = []
    if not page:
        print(f"{printable(str(source))}\n{sheet}\n")
    try:
        for step in nonogram.steps(source.puzzle, timeout=timeout):
            steps.append(step)
            if not page:
                _print_step(len(steps), step)
            sheet = sheet.apply(step)
    except InvalidPuzzleError as error:  # the steps have shown that there is no solution
        complain(f"{source}: {error}")
        return UNFAIR
    except BudgetExceededError:
        if page and steps:
            formats.write_file(render.steps_html(source.puzzle, steps), page)
            complain(f"{page} is incomplete: time ran out after {counted(len(steps), 'step')}")
        raise

    if page:
        formats.write_file(render.steps_html(source.puzzle, steps), page)
    else:
        print(f"\n{sheet}")
    unmarked = list(sheet.values()).count(None)
    if not unmarked:
        return SUCCESS
    print(f"The puzzle is ambiguous: its solutions differ in the {unmarked} cells that are left.")
    return UNFAIR


def _print_step(number: int, step: nonogram.Step[Cell]) -> None:
    tactic = step.tactic.replace("_", " ").capitalize()
    print(f"{number}. {tactic}: {step.explanation}")
    for consequence in step.chain:
        print(f"    - {consequence.explanation}")
