"""Generating and repairing nonograms."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from statistics import fmean, median

from cluegrid import Rectangle, formats, nonogram
from tests.benchmarks.drawings import FIGURES, figure_picture
from tests.benchmarks.measure import Row, best_of, compared, cpu_seconds, duration
from tests.nonogram.oracles import pieces_and_holes, random_puzzle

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
    yield from outline_repairs()
    if options.hard_sample:
        yield from published_repairs(sorted(options.hard_sample.iterdir()))


def repairs(side: int, count: int) -> Row:
    pictures, done = [random_puzzle(side, seed).goal for seed in range(count)], []
    seconds = cpu_seconds(lambda: done.extend(nonogram.repair(each, seed=1) for each in pictures))
    share = fmean(len(each.changed) for each in done) / side**2
    work = f"repairing a half-filled random {side}x{side}; mean of {count}"
    return Row(work, f"{share:.2%} of its cells, in {duration(seconds / count)}")


def outline_repairs() -> Iterator[Row]:
    figures = [figure_picture(name, side) for name in FIGURES for side in (15, 20, 30, 40)]
    done = []
    seconds = [cpu_seconds(lambda p=p: done.append(nonogram.repair(p, seed=1))) for p in figures]
    touching = [
        [any(map(figure.get, (cell, *figure.topology.neighbors(cell)))) for cell in mended.changed]
        for figure, mended in zip(figures, done, strict=True)
        if mended.changed
    ]
    shares = fmean(chain(*touching)), min(map(fmean, touching))
    work = f"repairing {len(figures)} thin outlines of 15x15 to 40x40"
    yield Row(f"{work}: the median of their changes", f"{median(map(len, touching)):g}")
    yield Row("changes at the ink: of all; in the worst", "{:.1%}; {:.1%}".format(*shares))
    yield times(seconds)


def times(seconds: list[float]) -> Row:
    figures = (duration(summary(seconds)) for summary in (median, max, sum))
    return Row("their time: median; slowest; total", "; ".join(figures))


def published_repairs(files: list[Path]) -> Iterator[Row]:
    goals = (formats.read(file).goal for file in files)
    pictures = [goal for goal in goals if max(goal.topology.width, goal.topology.height) <= 30]
    done = []
    seconds = [cpu_seconds(lambda p=p: done.append(nonogram.repair(p, seed=1))) for p in pictures]
    kept = fmean(
        pieces_and_holes(picture) == pieces_and_holes(mended.picture)
        for picture, mended in zip(pictures, done, strict=True)
    )
    changes = [len(mended.changed) for mended in done]
    work = f"repairing the hard sample's {len(pictures)} puzzles of up to 30x30"
    yield Row(f"{work}: those that keep their pieces and holes", f"{kept:.1%}")
    yield Row("their changes: mean; median", f"{fmean(changes):.1f}; {median(changes):g}")
    yield times(seconds)
