"""Generating and repairing nonograms."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice, product
from pathlib import Path
from random import Random
from statistics import fmean, median
from time import process_time

from cluegrid import (
    BudgetExceededError,
    InvalidPuzzleError,
    Picture,
    Rectangle,
    formats,
    nonogram,
)
from tests.benchmarks.drawings import FIGURES, figure_picture
from tests.benchmarks.measure import Row, best_of, compared, cpu_seconds, duration
from tests.nonogram.oracles import pieces_and_holes, random_puzzle

BOARD = Rectangle(width=30, height=30)
COUNT = 50
LEVELS = range(1, 6)
PUBLISHED_PICTURES = 20
MOST_CHANGED = 0.08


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
    yield from growth()
    yield from outline_repairs()
    for side in 10, 15:
        yield sprites(side)
    if options.webpbn:
        # The search was tuned on every other file of the sample, from the first.
        yield from level_repairs(sorted(options.webpbn.iterdir())[1::2])
    if options.hard_sample:
        yield from published_repairs(sorted(options.hard_sample.iterdir()))


def repairs(side: int, count: int) -> Row:
    pictures, done = [random_puzzle(side, seed).goal for seed in range(count)], []
    seconds = cpu_seconds(lambda: done.extend(nonogram.repair(each, seed=1) for each in pictures))
    share = fmean(len(each.changed) for each in done) / side**2
    work = f"repairing a half-filled random {side}x{side}; mean of {count}"
    return Row(work, f"{share:.2%} of its cells, in {duration(seconds / count)}")


def growth() -> Iterator[Row]:
    def repairing(side: int, seed: int) -> float:
        return cpu_seconds(partial(nonogram.repair, random_puzzle(side, seed).goal, seed=1))

    def generating(side: int, seed: int) -> float:
        board = Rectangle(width=side, height=side)
        return cpu_seconds(partial(nonogram.generate, board, level=1, seed=seed))

    for work, timed, large, small, count in [
        ("repairing half-filled noise", repairing, 79, 25, 11),
        ("generating level 1", generating, 60, 19, 21),
    ]:
        pairs = [(timed(large, seed), timed(small, seed)) for seed in range(100, 100 + count)]
        title = f"{work} of {large}x{large}, against {small}x{small}; median of {count}"
        yield compared(title, *map(median, zip(*pairs, strict=True)))


def outline_repairs() -> Iterator[Row]:
    figures = [figure_picture(name, side) for name in FIGURES for side in (15, 20, 30, 40)]
    done, seconds = zip(*map(attempt, figures), strict=True)
    touching = [
        [any(map(figure.get, (cell, *figure.topology.neighbors(cell)))) for cell in mended.changed]
        for figure, mended in zip(figures, done, strict=True)
        if mended and mended.changed
    ]
    shares = fmean(chain(*touching)), min(map(fmean, touching))
    work = f"repairing {len(figures)} thin outlines of 15x15 to 40x40"
    yield Row(f"{work}: the median of their changes", f"{median(map(len, touching)):g}")
    yield Row("those refused", str(done.count(None)))
    yield Row("changes at the ink: of all; in the worst", "{:.1%}; {:.1%}".format(*shares))
    yield times(seconds)


def attempt(picture: Picture, level: int | None = None) -> tuple[nonogram.Repair | None, float]:
    """Return a picture's repair, or None if it is refused, and the CPU time that this took."""
    started = process_time()
    mended = None
    with suppress(InvalidPuzzleError, BudgetExceededError):
        mended = nonogram.repair(picture, level=level, seed=1)
    return mended, process_time() - started


def sprites(side: int) -> Row:
    board = Rectangle(width=side, height=side)
    medians = []
    for level in LEVELS:
        generate = partial(nonogram.generate, board, level=level, symmetric=True)
        medians.append(median(cpu_seconds(partial(generate, seed=seed)) for seed in range(20)))
    work = f"a symmetric {side}x{side} of level 1 to 5; median of 20"
    return Row(work, "; ".join(map(duration, medians)))


def level_repairs(files: list[Path]) -> Iterator[Row]:
    shuffled = Random(1).sample(files, len(files))
    puzzles = (formats.read(file) for file in shuffled)
    fitting = (puzzle for puzzle in puzzles if 200 <= puzzle.topology.cell_count <= 400)
    pictures = [
        puzzle.goal or next(nonogram.solutions(puzzle))
        for puzzle in islice(fitting, PUBLISHED_PICTURES)
    ]
    seconds = []
    shares_changed = []
    shapes_kept = []
    for picture, level in product(pictures, LEVELS):
        mended, taken = attempt(picture, level)
        seconds.append(taken)
        if mended is not None:
            assert nonogram.grade(mended.puzzle).level == level
            shares_changed.append(len(mended.changed) / len(picture))
            shapes_kept.append(pieces_and_holes(mended.picture) == pieces_and_holes(picture))
    met = sum(share <= MOST_CHANGED for share in shares_changed)
    work = f"{len(pictures)} webpbn pictures of 200 to 400 cells, at each level"
    yield Row(f"{work}: met within {MOST_CHANGED:.0%} of the cells", f"{met} of {len(seconds)}")
    yield Row(
        "the share of cells changed: mean; most",
        f"{fmean(shares_changed):.1%}; {max(shares_changed):.1%}",
    )
    yield Row("those that keep their pieces and holes", f"{fmean(shapes_kept):.1%}")
    yield times(seconds)


def times(seconds: Sequence[float]) -> Row:
    figures = (duration(summary(seconds)) for summary in (median, max, sum))
    return Row("their time: median; slowest; total", "; ".join(figures))


def published_repairs(files: list[Path]) -> Iterator[Row]:
    goals = (formats.read(file).goal for file in files)
    pictures = [goal for goal in goals if max(goal.topology.width, goal.topology.height) <= 30]
    done, seconds = zip(*map(attempt, pictures), strict=True)
    kept = fmean(
        mended is not None and pieces_and_holes(picture) == pieces_and_holes(mended.picture)
        for picture, mended in zip(pictures, done, strict=True)
    )
    changes = [len(mended.changed) for mended in done if mended]
    work = f"repairing the hard sample's {len(pictures)} puzzles of up to 30x30"
    yield Row(f"{work}: those that keep their pieces and holes", f"{kept:.1%}")
    yield Row("their changes: mean; median", f"{fmean(changes):.1f}; {median(changes):g}")
    yield times(seconds)
