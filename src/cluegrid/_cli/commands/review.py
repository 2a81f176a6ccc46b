"""`cluegrid review`."""

import argparse
from functools import partial

from cluegrid import FormatError, formats, nonogram, render
from cluegrid._cli.arguments import add_inputs, add_shared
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
    output = text_beside(options.svg, sparing=options.files)
    batch = Batch(options)
    inputs = batch.read(options.files)
    if options.svg and len(inputs) > 1:
        raise FormatError(f"--svg draws one puzzle, not {len(inputs)}", file=options.svg)
    review_in_time = partial(nonogram.review, timeout=options.timeout)
    statuses: list[int] = []
    for source, review, seconds in batch.timed(review_in_time, inputs):
        answer = Answer.of(review.verdict)
        if options.json:
            facts = formats.to_data(review)
            del facts["type"]
            del facts["verdict"]  # `as_json` writes the verdict in its own form
            text = as_json(source, answer, seconds, **facts)
        else:
            text = as_text(str(source), answer._replace(review=str(review)))
            if statuses:  # a blank line separates this puzzle from the previous one
                text = "\n" + text
        print(text, file=output, flush=True)
        # If an input could not be read, that input may be the puzzle that was to be drawn.
        if options.svg and batch.is_whole:
            write_svg(render.svg(review), options.svg)
        statuses.append(answer.status)
        if review.unproven:
            statuses.append(UNDECIDED)
    return batch.status(*statuses)
