"""`cluegrid solve`."""

import argparse
from functools import partial

from cluegrid import BudgetExceededError, Puzzle, nonogram
from cluegrid._cli.arguments import Cell, add_inputs, add_shared
from cluegrid._cli.commands.check import Answer, ask
from cluegrid._cli.console import STATUSES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = STATUSES
    add_inputs(parser)
    add_shared(parser, "--timeout", "--jobs", "--threads", "--json")
    parser.set_defaults(grade=False)


def run(options: argparse.Namespace) -> int:
    return ask(partial(_solved, options), options)


def _solved(options: argparse.Namespace, puzzle: Puzzle[Cell]) -> Answer:
    try:
        solution = nonogram.solve(puzzle, timeout=options.timeout, threads=options.threads)
    except BudgetExceededError:
        return Answer("undecided")
    return Answer("unsolvable") if solution is None else Answer("solved", (solution,))
