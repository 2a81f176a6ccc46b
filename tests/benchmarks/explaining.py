"""Hints, steps and levels, on random puzzles and on those that people have published."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import product
from math import inf, log
from operator import truediv
from pathlib import Path
from statistics import correlation, median, quantiles
from time import process_time

from cluegrid import Puzzle, Rectangle, Status, formats, nonogram
from cluegrid.nonogram import Tactic
from tests.benchmarks.measure import Row, compared, cpu_seconds, duration

BEYOND_LINES = (Tactic.CONTRADICTION, Tactic.SEARCH)
SIZES = [("all", 0, inf), ("under 400 cells", 0, 400), ("to 899", 400, 900), ("more", 900, inf)]


def rows(options: Namespace) -> Iterator[Row]:
    yield from hints()
    generated = [
        nonogram.generate(Rectangle(width=side, height=side), seed=seed, level=level)
        for side, level, seed in product((10, 15, 20), (1, 2), range(5))
    ]
    yield from fills("generated puzzles of levels 1 and 2", generated)
    for side in 10, 15, 20:
        yield from levels(side)
    if options.webpbn:
        published = spread(sorted(options.webpbn.iterdir())[::2], 300)
        yield from solves("300 of the webpbn sample", published)
        graded = [(each.topology.cell_count, nonogram.review(each).level) for each in published]
        for name, least, most in SIZES:
            some = [level for cells, level in graded if least <= cells < most]
            yield Row(f"shares of levels 1 to 5, {name} ({len(some)})", shares(some))
        easy = [each for each, (_, level) in zip(published, graded, strict=True) if level <= 2]
        yield from fills("of them, of levels 1 and 2", easy[::3])
        sizes, found = zip(*graded, strict=True)
        yield Row(
            "level against log size: correlation",
            f"{correlation(list(map(log, sizes)), found):.2f}",
        )
        yield from grades(spread(sorted(options.webpbn.iterdir())[1::2], 1000))
    if options.hard_sample:
        files = sorted(options.hard_sample.iterdir())
        yield from solves("30 of the hard sample", spread(files, 30))
        puzzles = map(formats.read, files[1::2])
        yield from reviews([each for each in puzzles if 600 <= each.topology.cell_count <= 900])


def check_seconds(puzzle: Puzzle) -> float:
    """Time a check. `cpu_seconds` would first collect garbage, which slows such short work."""
    started = process_time()
    nonogram.check(puzzle)
    return process_time() - started


def grades(puzzles: list[Puzzle]) -> Iterator[Row]:
    unique = [each for each in puzzles if isinstance(nonogram.check(each), nonogram.Unique)]
    checks, graded = [], []
    for puzzle in unique:
        checks.append(check_seconds(puzzle))
        graded.append(cpu_seconds(partial(nonogram.grade, puzzle)))
    work = f"grading {len(unique)} of the webpbn sample, against their checks"
    yield compared(f"{work}: medians", median(graded), median(checks))
    yield compared("the same, in total", sum(graded), sum(checks))
    yield Row("the slowest grade", duration(max(graded)))


def reviews(puzzles: list[Puzzle]) -> Iterator[Row]:
    checks, quick, whole = [], [], []
    for puzzle in puzzles:
        checks.append(check_seconds(puzzle))
        quick.append(cpu_seconds(partial(nonogram.review, puzzle, with_level=False)))
        whole.append(cpu_seconds(partial(nonogram.review, puzzle)))
    for work, seconds in (f"a review of {len(puzzles)} without levels", quick), ("with", whole):
        ratio = median(map(truediv, seconds, checks))
        yield Row(
            f"{work}: median; the slowest; times a check",
            f"{duration(median(seconds))}; {duration(max(seconds))}",
            f"{ratio:.3g}",
        )


def hints() -> Iterator[Row]:
    """Follow the hints to the end, and set each against a `check` made just before it."""
    puzzles = [nonogram.generate(Rectangle(width=30, height=30), seed=seed) for seed in range(5)]
    for crosses in True, False:
        checks, asked = [], []
        for puzzle in puzzles:
            sheet = nonogram.Worksheet.start(puzzle)
            while sheet.status is Status.PLAYING:
                started = process_time()
                nonogram.check(puzzle)
                checked = process_time()
                step = nonogram.hint(sheet, crosses=crosses)
                asked.append(process_time() - checked)
                checks.append(checked - started)
                sheet = sheet.apply(step)
        work = f"a hint on a 30x30 with crosses={crosses}, against a check"
        yield compared(f"{work}: median of {len(asked):,}", median(asked), median(checks))
        yield compared("the same, 99th percentile", quantiles(asked, n=100)[-1], median(checks))


def fills(name: str, puzzles: list[Puzzle]) -> Iterator[Row]:
    """Follow the hints for a player who never crosses, and count their premises and words."""
    premises, words = [], []
    for puzzle in puzzles:
        sheet = nonogram.Worksheet.start(puzzle)
        while step := nonogram.hint(sheet, crosses=False):
            premises.append(len(step.premises))
            words.append(len(step.explanation.split()))
            sheet = sheet.apply(step)
    heavy = sum(count > 5 for count in premises) / len(premises)
    work = f"{len(premises):,} hints with crosses=False on {len(puzzles)} {name}"
    yield Row(f"{work}: with over five premises; the most", f"{heavy:.2%}; {max(premises)}")
    yield Row("their words: median; the most", f"{median(words):g}; {max(words)}")


def levels(side: int, count: int = 40) -> Iterator[Row]:
    make = partial(nonogram.generate, Rectangle(width=side, height=side))
    plain = [nonogram.grade(make(seed=seed)).level for seed in range(count)]
    yield Row(f"shares of levels 1 to 5, {count} random line {side}x{side}s", shares(plain))
    for level in range(1, 6):
        seconds = [cpu_seconds(partial(make, seed=seed, level=level)) for seed in range(count)]
        work = f"generating level {level} at {side}x{side}: median of {count}; the slowest"
        yield Row(work, f"{duration(median(seconds))}; {duration(max(seconds))}")


def shares(found: list[int]) -> str:
    return ", ".join(f"{found.count(level) / len(found):.0%}" for level in range(1, 6))


def spread(files: list[Path], count: int) -> list[Puzzle]:
    return [formats.read(files[place * len(files) // count]) for place in range(count)]


def solves(name: str, puzzles: list[Puzzle]) -> Iterator[Row]:
    first, whole, tactics, chains, finished = [], [], Counter(), [], []
    for puzzle in puzzles:
        steps = []
        first.append(cpu_seconds(lambda p=puzzle: next(nonogram.steps(p), None)))
        whole.append(cpu_seconds(lambda p=puzzle, steps=steps: steps.extend(nonogram.steps(p))))
        tactics.update(each.tactic for step in steps for each in (step, *step.chain))
        chains += [len(step.chain) for step in steps if step.chain]
        if isinstance(verdict := nonogram.check(puzzle), nonogram.Unique):
            forced = {cell: color for step in steps for cell, color in step.forced.items()}
            finished.append(forced == dict(verdict.solution))
    yield compared(f"{name}: the first step against all, medians", median(first), median(whole))
    yield Row(
        "all their steps, in total; the slowest", f"{duration(sum(whole))}; {duration(max(whole))}"
    )
    yield Row("the unique ones that the steps finish", f"{sum(finished)} of {len(finished)}")
    in_lines = sum(count for tactic, count in tactics.items() if tactic not in BEYOND_LINES)
    yield Row(
        "line steps that are PLACEMENTS",
        f"{tactics[Tactic.PLACEMENTS] / in_lines:.2%} of {in_lines:,}",
    )
    yield Row("the steps in a contradiction, median; the most", f"{median(chains)}; {max(chains)}")
