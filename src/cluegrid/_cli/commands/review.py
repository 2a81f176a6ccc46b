"""`cluegrid review`."""

import argparse
from functools import partial

from cluegrid import FormatError, Puzzle, formats, nonogram, render
from cluegrid._cli.arguments import Cell, add_inputs, add_shared
from cluegrid._cli.batch import Batch
from cluegrid._cli.commands.check import Answer, as_json, as_text
from cluegrid._cli.console import STATUSES, UNDECIDED
from cluegrid._cli.files import text_beside, write_svg


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = STATUSES
    add_inputs(parser)
    add_shared(parser, "--timeout", "--jobs", "--json")
    parser.add_argument("--svg", metavar="OUT", help="also draw the review of a single puzzle")


def run(options: argparse.Namespace) -> int:
    say = partial(print, file=text_beside(options.svg, sparing=options.files), flush=True)
    batch, statuses = Batch(options), list[int]()
    inputs = batch.read(options.files)
    if options.svg and len(inputs) > 1:
        raise FormatError(f"--svg draws one puzzle, not {len(inputs)}", file=options.svg)
    for source, (review, status), seconds in batch.timed(partial(_work, options.timeout), inputs):
        answer = Answer.of(review.verdict)
        if options.json:
            facts = formats.to_data(review)
            del facts["type"], facts["verdict"]
            say(as_json(source, answer, seconds, **facts))
        else:
            say("\n" * bool(statuses) + as_text(str(source), answer._replace(review=str(review))))
        if options.svg and batch.is_whole:  # else the puzzle that was meant may have failed
            write_svg(render.svg(review), options.svg)
        statuses += [answer.status, status]
    return batch.status(*statuses)


def _work(timeout: float | None, puzzle: Puzzle[Cell]) -> tuple[nonogram.Review[Cell], int]:
    review = nonogram.review(puzzle, timeout=timeout)
    return review, UNDECIDED if review.unproven else 0  # asking works out its level too
