"""`cluegrid convert`."""

import argparse

from cluegrid._apps import _page
from cluegrid._apps._batch import Batch
from cluegrid._apps._inputs import INPUT_HELP, add_columns_first
from cluegrid._apps._outputs import Output, add_format

SUMMARY = "write puzzles in another format, as a PNG, or as a web page to play"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="IN", help=INPUT_HELP)
    parser.add_argument(
        "output",
        metavar="OUT",
        help="a file, or - for standard output; an .html page also takes a saved minefield",
    )
    add_columns_first(parser)
    add_format(parser)


def run(options: argparse.Namespace) -> int:
    if options.format is None and _page.is_named_page(options.output):
        _page.write(options)
        return 0
    output, batch = Output(options), Batch(options)
    inputs = batch.read([options.input])
    output.write([each.puzzle for each in inputs], is_whole=batch.is_whole)
    return batch.status()
