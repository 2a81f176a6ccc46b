"""`cluegrid solve`."""

import argparse

from cluegrid import BudgetExceededError, Puzzle, nonogram
from cluegrid._cli.commands import check as _verdicts
from cluegrid._cli.commands.check import Answer
from cluegrid._cli.options import Cell

SUMMARY = "print one solution of each puzzle, and skip the proof"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _verdicts.add_solving(parser)
    parser.set_defaults(grade=False)


def run(options: argparse.Namespace) -> int:
    return _verdicts.ask(_solve, options)


def _solve(puzzle: Puzzle[Cell], timeout: float | None, threads: int) -> Answer:
    try:
        solution = nonogram.solve(puzzle, timeout=timeout, threads=threads)
    except BudgetExceededError:
        return Answer("undecided")
    return Answer("unsolvable") if solution is None else Answer("solved", (solution,))
