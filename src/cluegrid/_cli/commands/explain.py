"""`cluegrid explain`."""

import argparse
from functools import partial
from pathlib import Path

from cluegrid import BudgetExceededError, FormatError, InvalidPuzzleError, formats, nonogram, render
from cluegrid._cli.arguments import add_inputs, add_output, add_shared
from cluegrid._cli.batch import Batch
from cluegrid._cli.console import STATUSES, UNFAIR, complain, printable
from cluegrid._cli.files import Input, check_target


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = STATUSES
    add_inputs(parser, many=False)
    add_output(parser, "write a web page with a picture for each step")
    add_shared(parser, "--timeout")


def run(options: argparse.Namespace) -> int:
    if page := options.output != "-" and options.output:
        check_target(page, sparing=options.files)
        if Path(page).suffix.lower() not in ("", ".html", ".htm"):
            raise FormatError("the steps are a web page, so name it .html", file=page)
    batch = Batch(options)
    inputs = batch.read(options.files)
    if page and len(inputs) > 1:
        raise FormatError(f"a page explains one puzzle, not {len(inputs)}", file=options.files[0])
    if page and not batch.is_whole:  # the puzzle that was meant may be the one that failed
        return batch.status()
    results = batch.results(partial(_explain, page, options.timeout), inputs)
    return batch.status(*[status for _, status in results])


def _explain(page: str, timeout: float | None, source: Input) -> int:
    """Print each step as it is found, or write them all as a page. Return the exit status."""
    sheet, steps = nonogram.Worksheet.start(source.puzzle), []
    tell = (lambda text: None) if page else print
    tell(f"{printable(str(source))}\n{sheet}\n")
    try:
        for number, step in enumerate(nonogram.steps(source.puzzle, timeout=timeout), start=1):
            tell(f"{number}. {step.tactic.replace('_', ' ').capitalize()}: {step.explanation}")
            for link in step.because:
                tell(f"    - {link.explanation}")
            sheet = sheet.apply(step)
            steps.append(step)
    except InvalidPuzzleError as error:  # the steps have shown that there is no solution
        complain(f"{source}: {error}")
        return UNFAIR
    except BudgetExceededError:
        if page and steps:
            formats.write_file(render.steps_html(source.puzzle, steps), page)
            complain(f"{page} holds the {len(steps)} steps that were found in time")
        raise
    tell(f"\n{sheet}")
    if page:
        formats.write_file(render.steps_html(source.puzzle, steps), page)
    if left := list(sheet.values()).count(None):
        print(f"The puzzle is ambiguous: its solutions differ in the {left} cells that are left.")
    return UNFAIR if left else 0
