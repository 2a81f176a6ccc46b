"""`cluegrid repair`."""

import argparse
from functools import partial

from cluegrid import Puzzle, nonogram
from cluegrid._apps import _options
from cluegrid._apps._batch import Batch
from cluegrid._apps._inputs import INPUT_HELP, Input
from cluegrid._apps._options import Cell
from cluegrid._apps._outputs import Output, add_output

SUMMARY = "change few cells, so that line logic alone solves each puzzle"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="IN", help=INPUT_HELP)
    parser.add_argument("--givens", action="store_true", help="add given cells instead")
    _options.add_jobs(parser)
    _options.add_seed(parser)
    _options.add_timeout(parser)
    add_output(parser)


def run(options: argparse.Namespace) -> int:
    output, batch = Output(options), Batch(options)
    inputs = batch.read([options.input])
    colored = any(len(each.puzzle.palette) > 2 for each in inputs)
    output.expect(len(inputs), colored=colored, givens=options.givens)
    done = list(batch.results(partial(_repaired, options), inputs))
    output.write([repaired.puzzle for _, repaired in done], is_whole=batch.is_whole)
    for source, repaired in done:
        output.report(f"{source}: {changes(source.puzzle, repaired)}")
    return batch.status()


def _repaired(options: argparse.Namespace, source: Input) -> nonogram.Repair[Cell]:
    return nonogram.repair(
        source.puzzle, seed=options.seed, with_givens=options.givens, timeout=options.timeout
    )


def changes(before: Puzzle[Cell], repaired: nonogram.Repair[Cell]) -> str:
    cells = repaired.changed or repaired.puzzle.givens.keys() - before.givens.keys()
    if not cells:
        return "Line logic solves it as it is."
    rows = (line for line in before.topology.lines() if line.axis == "row")
    places = [
        f"{row.index + 1},{at + 1}"
        for row in rows
        for at, cell in enumerate(row.cells)
        if cell in cells
    ]
    verb = "Changed" if repaired.changed else "Gave away"
    return f"{verb} {len(places)} of {len(repaired.picture)} cells (row,column): {' '.join(places)}"
