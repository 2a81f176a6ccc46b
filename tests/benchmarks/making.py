"""Generating and repairing nonograms."""

from argparse import Namespace
from collections.abc import Iterator
from statistics import fmean

from cluegrid import Rectangle, nonogram
from tests.benchmarks.measure import Row, best_of, compared, cpu_seconds, duration
from tests.nonogram.oracles import random_puzzle

BOARD = Rectangle(width=30, height=30)
COUNT = 50


def rows(options: Namespace) -> Iterator[Row]:
    def generated():
        return [nonogram.generate(BOARD, seed=seed) for seed in range(COUNT)]

    puzzles = generated()
    seconds = best_of(2, generated, lambda: list(map(nonogram.solve, puzzles)))
    work = f"generating a 30x30, against one line solve of it; mean of {COUNT}"
    yield compared(work, *(each / COUNT for each in seconds))
    error = max(abs(fmean(puzzle.goal.values()) - 0.5) for puzzle in puzzles)
    yield Row("the largest miss of their density", f"{error * 100:.1f} points")
    for side, count in ((20, 200), (30, 20)):
        yield repairs(side, count)


def repairs(side: int, count: int) -> Row:
    pictures, done = [random_puzzle(side, seed).goal for seed in range(count)], []
    seconds = cpu_seconds(lambda: done.extend(nonogram.repair(each, seed=1) for each in pictures))
    share = fmean(len(each.changed) for each in done) / side**2
    work = f"repairing a half-filled random {side}x{side}; mean of {count}"
    return Row(work, f"{share:.2%} of its cells, in {duration(seconds / count)}")
