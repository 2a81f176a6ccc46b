"""`cluegrid review`."""

import argparse
import json
from functools import partial

from cluegrid import FormatError, formats, nonogram, render
from cluegrid._cli import options as _options
from cluegrid._cli.batch import Batch
from cluegrid._cli.commands.check import STATUSES
from cluegrid._cli.console import UNDECIDED, UNFAIR, printable
from cluegrid._cli.files import INPUT_HELP, Input, add_columns_first, check_target
from cluegrid._cli.options import Cell

SUMMARY = "show where each puzzle is unfair, which cell would mend it, and how hard it is"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = STATUSES
    parser.add_argument("files", nargs="+", metavar="FILE", help=INPUT_HELP)
    add_columns_first(parser)
    _options.add_timeout(parser)
    _options.add_jobs(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a puzzle")
    parser.add_argument("--svg", metavar="OUT", help="also draw the review of a single puzzle")


def run(options: argparse.Namespace) -> int:
    if options.svg:
        check_target(options.svg, sparing=options.files)
    batch, statuses = Batch(options), list[int]()
    inputs = batch.read(options.files)
    if options.svg and len(inputs) > 1:
        raise FormatError(f"--svg draws one puzzle, not {len(inputs)}", file=options.svg)
    is_drawn = options.svg and batch.is_whole  # else the puzzle that was meant may have failed
    for source, review in batch.results(partial(_reviewed, options.timeout), inputs):
        if options.json:
            record = {"file": source.file, "index": source.place, **formats.to_data(review)}
            print(json.dumps(record), flush=True)
        else:
            print("\n" * bool(statuses) + f"{printable(str(source))}\n{review}", flush=True)
        if is_drawn:
            formats.write_file(render.svg(review), options.svg)
        statuses.append(_status(review))
    return batch.status(*statuses)


def _reviewed(timeout: float | None, source: Input) -> nonogram.Review[Cell]:
    return nonogram.review(source.puzzle, timeout=timeout)


def _status(review: nonogram.Review[Cell]) -> int:
    if isinstance(review.verdict, nonogram.Ambiguous | nonogram.Unsolvable):
        return UNFAIR
    return UNDECIDED if review.unproven else 0
