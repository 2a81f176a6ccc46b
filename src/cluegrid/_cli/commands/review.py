"""`cluegrid review`."""

import argparse
from functools import partial

from cluegrid import FormatError, formats, nonogram, render
from cluegrid._cli.arguments import add_inputs, add_shared
from cluegrid._cli.batch import Batch
from cluegrid._cli.commands.check import Answer, as_json
from cluegrid._cli.console import STATUSES, UNDECIDED, printable
from cluegrid._cli.files import check_target


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = STATUSES
    add_inputs(parser)
    add_shared(parser, "--timeout", "--jobs", "--json")
    parser.add_argument("--svg", metavar="OUT", help="also draw the review of a single puzzle")


def run(options: argparse.Namespace) -> int:
    if options.svg:
        check_target(options.svg, sparing=options.files)
    batch, statuses = Batch(options), list[int]()
    inputs = batch.read(options.files)
    if options.svg and len(inputs) > 1:
        raise FormatError(f"--svg draws one puzzle, not {len(inputs)}", file=options.svg)
    is_drawn = options.svg and batch.is_whole  # else the puzzle that was meant may have failed
    work = partial(nonogram.review, timeout=options.timeout)
    for source, review, seconds in batch.timed(work, inputs):
        answer = Answer.of(review.verdict)
        if options.json:
            facts = formats.to_data(review)
            del facts["type"], facts["verdict"]
            print(as_json(source, answer, seconds, **facts), flush=True)
        else:
            print("\n" * bool(statuses) + f"{printable(str(source))}\n{review}", flush=True)
        if is_drawn:
            formats.write_file(render.svg(review), options.svg)
        statuses += [answer.status, UNDECIDED if review.unproven else 0]
    return batch.status(*statuses)
