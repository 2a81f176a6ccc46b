"""`cluegrid generate`."""

import argparse
from functools import partial
from random import Random
from typing import NamedTuple

from cluegrid import BudgetExceededError, InvalidPuzzleError, Puzzle, Rectangle, nonogram
from cluegrid._cli import options as _options
from cluegrid._cli.batch import Batch
from cluegrid._cli.files import Output, add_output, stand_in
from cluegrid._cli.options import Cell, count

SUMMARY = "make random puzzles with exactly one solution"


class _Wanted(NamedTuple):
    place: int  # from 0

    def __str__(self) -> str:
        return f"puzzle {self.place + 1}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("height", type=count, metavar="HEIGHT")
    parser.add_argument("width", type=count, metavar="WIDTH")
    parser.add_argument("--count", type=count, default=1, metavar="N", help="how many")
    parser.add_argument(
        "--density", type=float, default=0.5, help="the filled share (default: 0.5)"
    )
    parser.add_argument("--colors", type=count, default=1, metavar="N")
    parser.add_argument("--technique", choices=list(map(str, nonogram.Technique)), default="line")
    _options.add_jobs(parser)
    _options.add_seed(parser)
    _options.add_timeout(parser)
    add_output(parser)


def run(options: argparse.Namespace) -> int:
    for name, asked in (("side", max(options.height, options.width)), ("puzzles", options.count)):
        if asked > (limit := getattr(options.limits, name)):
            raise InvalidPuzzleError(
                f"{asked} is over the limit of {limit}: --limit {name}={asked}"
            )
    output, batch = Output(options), Batch(options)
    board = Rectangle(width=options.width, height=options.height)
    sample = stand_in(board, ["#ffffff", "#ff0000"] if options.colors > 1 else None)
    output.expect([sample] * min(options.count, 2))
    wanted = list(map(_Wanted, range(options.count)))
    work = partial(_generated, board, options)
    # Any other error comes from the options, and would be the same for every puzzle.
    done = list(batch.results(work, wanted, despite=BudgetExceededError))
    output.write([puzzle for _, puzzle in done], is_whole=batch.is_whole)
    return batch.status()


def _generated(board: Rectangle, options: argparse.Namespace, wanted: _Wanted) -> Puzzle[Cell]:
    # Each puzzle has a seed of its own, so that --jobs changes nothing.
    seed = options.seed
    return nonogram.generate(
        board,
        seed=Random(f"{seed}/{wanted.place}") if wanted.place and seed is not None else seed,
        density=options.density,
        colors=options.colors,
        technique=options.technique,
        timeout=options.timeout,
    )
