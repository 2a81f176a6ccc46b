"""`cluegrid solve`."""

import argparse

from cluegrid import BudgetExceededError, Puzzle, nonogram
from cluegrid._apps._options import Cell
from cluegrid._apps.commands import _verdicts
from cluegrid._apps.commands._verdicts import Answer

SUMMARY = "print one solution of each puzzle, and skip the proof"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _verdicts.add_arguments(parser)
    parser.set_defaults(grade=False)


def run(options: argparse.Namespace) -> int:
    return _verdicts.ask(_solve, options)


def _solve(puzzle: Puzzle[Cell], timeout: float | None, threads: int) -> Answer:
    try:
        solution = nonogram.solve(puzzle, timeout=timeout, threads=threads)
    except BudgetExceededError:
        return Answer("undecided")
    return Answer("unsolvable") if solution is None else Answer("solved", (solution,))
