"""`cluegrid generate`: make random nonograms with exactly one solution."""

import argparse
from functools import partial
from random import Random
from typing import NamedTuple

from cluegrid import BudgetExceededError, Puzzle, PuzzleError, Rectangle, nonogram
from cluegrid._cli.arguments import Cell, add_output, add_shared, positive_integer
from cluegrid._cli.batch import Batch
from cluegrid._cli.files import Output


class _Request(NamedTuple):
    """One of the puzzles to generate, by its place from 0. Its `str` names it in messages."""

    place: int

    def __str__(self) -> str:
        return f"puzzle {self.place + 1}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "height", type=positive_integer, metavar="HEIGHT", help="the number of rows"
    )
    parser.add_argument(
        "width", type=positive_integer, metavar="WIDTH", help="the number of columns"
    )
    parser.add_argument(
        "--count",
        type=positive_integer,
        default=1,
        metavar="N",
        help="the number of puzzles to make (default: 1)",
    )
    parser.add_argument(
        "--density",
        type=float,
        default=0.5,
        help="the share of the cells that are filled, from 0 to 1 (default: 0.5)",
    )
    parser.add_argument(
        "--colors",
        type=positive_integer,
        default=1,
        metavar="N",
        help="the number of colours besides the background (default: 1)",
    )
    parser.add_argument(
        "--level",
        type=int,
        choices=range(1, 6),
        help="the difficulty; 1 is the easiest. At 4 and 5, a player must try a colour in a cell "
        "and find a contradiction",
    )
    parser.add_argument(
        "--technique",
        choices=[technique.value for technique in nonogram.Technique],
        help="what a player needs: line (one row or column at a time), lookahead (also trying a "
        "colour in one cell) or search (more than that). The default is line, unless --level "
        "needs more",
    )
    parser.add_argument(
        "--symmetric",
        action="store_true",
        help="make figures that are mirrored left to right, like sprites",
    )
    add_output(parser)
    add_shared(parser, "--jobs", "--seed", "--timeout")


def run(options: argparse.Namespace) -> int:
    _check_limits(options)
    output = Output(options)
    board = Rectangle(width=options.width, height=options.height)
    output.check_format(count=options.count, topology=board, is_colored=options.colors > 1)

    batch = Batch(options)
    requests = [_Request(place) for place in range(options.count)]
    generate = partial(_generate, board=board, options=options)
    # Any other error comes from the options, and would be the same for every puzzle.
    results = batch.results("generating", generate, requests, item_error=BudgetExceededError)
    puzzles = [puzzle for _, puzzle in results]
    output.write(puzzles, is_whole=batch.is_whole)
    return batch.status()


def _check_limits(options: argparse.Namespace) -> None:
    """Refuse to make puzzles that are too large or too many to be read back."""
    side = max(options.height, options.width)
    if side > options.limits.side:
        raise PuzzleError(
            f"a side of {side} cells is over the limit of {options.limits.side}; "
            f"to go ahead, pass --limit side={side}"
        )
    if options.count > options.limits.puzzles:
        raise PuzzleError(
            f"a count of {options.count} is over the limit of {options.limits.puzzles}; "
            f"to go ahead, pass --limit puzzles={options.count}"
        )


def _generate(request: _Request, board: Rectangle, options: argparse.Namespace) -> Puzzle[Cell]:
    # Each puzzle has a seed of its own, so that --jobs changes nothing. The first puzzle is the one
    # that the library gives for the user's seed.
    seed = options.seed
    if seed is not None and request.place > 0:
        seed = Random(f"{seed}/{request.place}")
    return nonogram.generate(
        board,
        seed=seed,
        density=options.density,
        colors=options.colors,
        level=options.level,
        technique=options.technique,
        symmetric=options.symmetric,
        timeout=options.timeout,
    )
