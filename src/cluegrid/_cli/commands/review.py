"""`cluegrid review`."""

import argparse
import sys
from functools import partial
from typing import TextIO

from cluegrid import FormatError, formats, nonogram, render
from cluegrid._cli.arguments import add_inputs, add_shared
from cluegrid._cli.batch import Batch
from cluegrid._cli.commands.check import Answer, as_json
from cluegrid._cli.console import STATUSES, UNDECIDED, printable
from cluegrid._cli.files import check_target, is_same_file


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
    is_drawn = options.svg and batch.is_whole  # else the puzzle that was meant may have failed
    work = partial(nonogram.review, timeout=options.timeout)
    for source, review, seconds in batch.timed(work, inputs):
        answer = Answer.of(review.verdict)
        if options.json:
            facts = formats.to_data(review)
            del facts["type"], facts["verdict"]
            say(as_json(source, answer, seconds, **facts))
        else:
            say("\n" * bool(statuses) + f"{printable(str(source))}\n{review}")
        if is_drawn:
            write_svg(render.svg(review), options.svg)
        statuses += [answer.status, UNDECIDED if review.unproven else 0]
    return batch.status(*statuses)


def text_beside(svg: str | None, *, sparing: list[str]) -> TextIO:
    """Check the target of `--svg`, and return a stream for text that does not mix into it."""
    if svg and svg != "-":
        check_target(svg, sparing=sparing)
    return sys.stderr if svg and (svg == "-" or is_same_file(svg, 1)) else sys.stdout


def write_svg(drawing: str, target: str) -> None:
    if target != "-":
        formats.write_file(drawing, target)
    elif sys.stdout:
        sys.stdout.buffer.write(drawing.encode())  # UTF-8, whatever the terminal has
