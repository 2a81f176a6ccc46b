"""`cluegrid review`."""

import argparse
import math
from functools import partial
from time import monotonic
from typing import TypeAlias

from cluegrid import FormatError, Puzzle, formats, nonogram, render
from cluegrid._cli.arguments import Cell, add_inputs, add_shared
from cluegrid._cli.batch import Batch
from cluegrid._cli.commands.check import Answer, Printer, as_json
from cluegrid._cli.console import STATUSES, UNDECIDED
from cluegrid._cli.files import text_beside, write_svg
from cluegrid._cli.outcomes import Interim

_Review: TypeAlias = nonogram.Review[Cell]

# The most of `--timeout` that the first search may take. A puzzle that it cannot decide still needs
# some time for its stalled cells and its fixes.
_VERDICT_SHARE = 0.8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = STATUSES
    add_inputs(parser)
    add_shared(parser, "--timeout", "--jobs", "--json")
    parser.add_argument("--svg", metavar="OUT", help="also draw the review of a single puzzle")


def run(options: argparse.Namespace) -> int:
    output = text_beside(options.svg, sparing=options.files)
    batch = Batch(options)
    inputs = batch.read(options.files)
    if options.svg and len(inputs) > 1:
        raise FormatError(f"--svg draws one puzzle, not {len(inputs)}", file=options.svg)
    printer = Printer(output)
    on_verdict = None if options.json else printer.print_verdict
    begin = partial(_begin_review, timeout=options.timeout)
    statuses: list[int] = []
    for source, review, seconds in batch.timed("checking", begin, inputs, on_verdict):
        answer = Answer.of(review.verdict)
        if options.json:
            facts = formats.to_data(review)
            del facts["type"]
            del facts["verdict"]  # `as_json` writes the verdict in its own form
            print(as_json(source, answer, seconds, **facts), file=output, flush=True)
        else:
            printer.print_answer(source, answer._replace(review=str(review)))
        # If an input could not be read, that input may be the puzzle that was to be drawn.
        if options.svg and batch.is_whole:
            write_svg(render.svg(review), options.svg)
        statuses.append(answer.status)
        if review.unproven:
            statuses.append(UNDECIDED)
    return batch.status(*statuses)


def _begin_review(puzzle: Puzzle[Cell], timeout: float | None) -> _Review | Interim[_Review]:
    """Search for a puzzle's verdict, and return it with the rest of the review still to do."""
    if timeout is None:
        timeout = math.inf
    end = monotonic() + timeout
    verdict = nonogram.check(puzzle, timeout=_VERDICT_SHARE * timeout)
    seconds_left = max(end - monotonic(), 0)
    finish = partial(nonogram.review, puzzle, verdict=verdict, timeout=seconds_left)
    return Interim(Answer.of(verdict).verdict, "reviewing", finish)
