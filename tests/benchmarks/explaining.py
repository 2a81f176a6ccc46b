"""Steps and reviews, on puzzles that people have published."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median

from cluegrid import Puzzle, formats, nonogram
from cluegrid.nonogram import Tactic
from tests.benchmarks.measure import Row, compared, cpu_seconds, duration

BEYOND_LINES = (Tactic.CONTRADICTION, Tactic.SEARCH)


def rows(options: Namespace) -> Iterator[Row]:
    if options.webpbn:
        # The levels were cut on the files at odd places in the order of their names.
        published = spread(sorted(options.webpbn.iterdir())[::2], 300)
        yield from solves("300 of the webpbn sample", published)
        levels = Counter(nonogram.review(puzzle).level for puzzle in published)
        shares = ", ".join(f"{levels[level] / len(published):.0%}" for level in range(1, 6))
        yield Row("their shares of levels 1 to 5", shares)
    if options.hard_sample:
        files = sorted(options.hard_sample.iterdir())
        yield from solves("30 of the hard sample", spread(files, 30))
        square = (
            p for p in map(formats.read, files) if p.topology.width == p.topology.height == 30
        )
        seconds = [cpu_seconds(lambda p=p: nonogram.review(p)) for p in islice(square, 20)]
        work = f"a review of a stalled 30x30, median of {len(seconds)}; the slowest"
        yield Row(work, f"{duration(median(seconds))}; {duration(max(seconds))}")


def spread(files: list[Path], count: int) -> list[Puzzle]:
    return [formats.read(files[place * len(files) // count]) for place in range(count)]


def solves(name: str, puzzles: list[Puzzle]) -> Iterator[Row]:
    first, whole, tactics, chains, finished = [], [], Counter(), [], []
    for puzzle in puzzles:
        steps = []
        first.append(cpu_seconds(lambda p=puzzle: next(nonogram.steps(p), None)))
        whole.append(cpu_seconds(lambda p=puzzle, steps=steps: steps.extend(nonogram.steps(p))))
        tactics.update(each.tactic for step in steps for each in (step, *step.because))
        chains += [len(step.because) for step in steps if step.because]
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
