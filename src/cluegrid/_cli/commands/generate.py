"""`cluegrid generate`."""

import argparse
from functools import partial
from random import Random

from cluegrid import BudgetExceededError, Puzzle, PuzzleError, Rectangle, nonogram
from cluegrid._cli.arguments import Cell, add_output, add_shared, count
from cluegrid._cli.batch import Batch
from cluegrid._cli.files import Output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("height", type=count, metavar="HEIGHT")
    add("width", type=count, metavar="WIDTH")
    add("--count", type=count, default=1, metavar="N", help="how many")
    add("--density", type=float, default=0.5, help="the filled share (default: 0.5)")
    add("--colors", type=count, default=1, metavar="N")
    add("--level", type=int, choices=range(1, 6), help="how hard; from 4 it takes contradictions")
    add("--technique", choices=list(map(str, nonogram.Technique)), help="by default, line")
    add_output(parser)
    add_shared(parser, "--format", "--jobs", "--seed", "--timeout")
    parser.set_defaults(files=[])


def run(options: argparse.Namespace) -> int:
    for name, asked in (("side", max(options.height, options.width)), ("puzzles", options.count)):
        if asked > (limit := getattr(options.limits, name)):
            raise PuzzleError(f"{asked} is over the limit of {limit}: --limit {name}={asked}")
    output, batch = Output(options), Batch(options)
    board = Rectangle(width=options.width, height=options.height)
    output.expect(count=options.count, topology=board, is_colored=options.colors > 1)
    wanted = [f"puzzle {number}" for number in range(1, options.count + 1)]
    work = partial(_generated, board, options)
    # Any other error comes from the options, and would be the same for every puzzle.
    done = list(batch.results(work, wanted, despite=BudgetExceededError))
    output.write([puzzle for _, puzzle in done], is_whole=batch.is_whole)
    return batch.status()


def _generated(board: Rectangle, options: argparse.Namespace, wanted: str) -> Puzzle[Cell]:
    # Each puzzle has a seed of its own, so that --jobs changes nothing.
    seed, place = options.seed, int(wanted.split()[1]) - 1
    seed = Random(f"{seed}/{place}") if place and seed is not None else seed
    names = "density", "colors", "level", "technique", "timeout"
    return nonogram.generate(board, seed=seed, **{name: getattr(options, name) for name in names})
