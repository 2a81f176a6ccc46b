"""`cluegrid solve`: print one solution of each nonogram, in the form that `check` uses."""

import argparse
from functools import partial

from cluegrid import BudgetExceededError, Puzzle, nonogram
from cluegrid._cli.arguments import Cell, add_inputs, add_shared
from cluegrid._cli.commands.check import Answer, ask

_STATUSES = """\
The exit status is 2 if an input or an option was bad; otherwise 1 if a puzzle had no solution;
otherwise 3 if time ran out on a puzzle; and otherwise 0.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _STATUSES
    add_inputs(parser)
    add_shared(parser, "--timeout", "--jobs", "--threads", "--json")
    # `ask` reads this option of `cluegrid check`.
    parser.set_defaults(grade=False)


def run(options: argparse.Namespace) -> int:
    return ask("solving", partial(_solve, options=options), options)


def _solve(puzzle: Puzzle[Cell], options: argparse.Namespace) -> Answer:
    try:
        solution = nonogram.solve(puzzle, timeout=options.timeout, threads=options.threads)
    except BudgetExceededError:
        return Answer("undecided")
    if solution is None:
        return Answer("unsolvable")
    return Answer("solved", solutions=(solution,))
