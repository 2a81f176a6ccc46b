"""How often `best_move` wins an expert game in which only the first click is safe."""

import time
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, stdev

from cluegrid import Minefield, Rectangle, Status, minesweeper
from cluegrid.minesweeper import Cover
from tests.benchmarks.measure import Row, duration

EXPERT = Rectangle(width=30, height=16)
FIRST_SEED = 1_000_000  # tune on lower ones only


def rows(options: Namespace) -> Iterator[Row]:
    with ProcessPoolExecutor() as pool:
        seeds = range(FIRST_SEED, FIRST_SEED + options.games)
        best, safest, seconds = zip(*pool.map(both_players, seeds, chunksize=25), strict=True)
    yield Row(f"`best_move` wins, of {options.games:,} games", interval(best))
    yield Row("the safest cell wins, of the same games", interval(safest))
    yield Row(
        "the lead", interval([ours - other for ours, other in zip(best, safest, strict=True)])
    )
    yield Row("a game, with `best_move` choosing every click", duration(fmean(seconds)))


def interval(outcomes) -> str:
    return f"{fmean(outcomes):.2%} ± {1.96 * stdev(outcomes) / len(outcomes) ** 0.5:.2%}"


def both_players(seed: int) -> tuple[bool, bool, float]:
    started = time.process_time()
    won = wins(seed, lambda view: [minesweeper.best_move(view)])
    seconds = time.process_time() - started
    return won, wins(seed, safest_cells), seconds


def wins(seed: int, choose) -> bool:
    field = Minefield.random(EXPERT, mines=99, seed=seed, safe=[(0, 0)]).reveal((0, 0))
    while field.status is Status.PLAYING:
        for cell in choose(field.view):
            if field.view[cell] is Cover.HIDDEN:
                field = field.reveal(cell)
    return field.status is Status.WON


def safest_cells(view):
    """Every safe cell; or else the safest, and of those the one with the fewest neighbours."""
    odds = minesweeper.probabilities(view)
    return [cell for cell, chance in odds.items() if not chance] or [
        min(odds, key=lambda cell: (odds[cell], len(EXPERT.neighbors(cell))))
    ]
