"""How soon the nonogram window opens, and how long a move holds it up."""

import os
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from random import Random

from cluegrid import Nonogram, Rectangle, Status
from tests.benchmarks.measure import Row, best_of, compared, duration

FRAME = 1 / 60
FIRST_FRAME = """
from cluegrid import Nonogram, Rectangle
from tests.cli.player import Player, invisible_display
with invisible_display():
    Player(Nonogram.random(Rectangle(width={side}, height={side})))
"""

JUDGE_SECONDS = 0.8  # what the game allows a move


def square(side: int, seed: int) -> Nonogram:
    return Nonogram.random(Rectangle(width=side, height=side), seed=seed)


def rows(options: Namespace) -> Iterator[Row]:
    for side in (30, 100):
        command = [sys.executable, "-c", FIRST_FRAME.format(side=side)]
        launch = partial(subprocess.run, command, check=True, capture_output=True)
        seconds = max(waited(launch) for _ in range(5))
        yield Row(f"launch to first frame, {side}x{side}, worst of 5", duration(seconds))
    waits = sorted(seconds for seed in range(20) for seconds in clicks(square(30, seed), seed))
    work = f"judging {len(waits):,} random clicks in 20 games of 30x30"
    yield compared(
        f"{work}: 99th percentile, against a frame", waits[len(waits) * 99 // 100], FRAME
    )
    yield Row("the slowest of those clicks", duration(waits[-1]))
    yield compared("longest freeze in 30 clicks and streaks, 100x100, against 1 s", freeze(), 1)
    for side in (30, 100):
        yield compared(f"advice on a new {side}x{side}, worst of 5, against 1 s", advice(side), 1)
    seconds = best_of(20, right_marks(square(500, 1)), right_marks(square(20, 1)))
    yield compared(
        "a mark with no search, 500x500 against 20x20", *(each / 100 for each in seconds)
    )


def waited(work) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def clicks(game: Nonogram, seed: int) -> Iterator[float]:
    """Play blindly, so that half of all clicks need the judge."""
    rng = Random(seed)
    for cell in rng.sample(list(game.view), len(game.view)):
        if game.status is Status.PLAYING:
            started = time.perf_counter()
            game = game.mark([cell], color=rng.randrange(2), timeout=JUDGE_SECONDS)
            yield time.perf_counter() - started


def freeze() -> float:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from tests.cli.player import Player, invisible_display

    with invisible_display():
        player = Player(square(100, 1))
        waits = []
        for row in range(0, 90, 3):
            player.press((row, 0 if row % 2 else 50))
            waits.append(waited(partial(player.release, (row, 99 if row % 2 else 50))))
        return max(waits)


def advice(side: int) -> float:
    from tests.cli.player import Player, invisible_display

    with invisible_display():
        return max(waited(partial(Player(square(side, seed)).type, "e")) for seed in range(5))


def right_marks(game: Nonogram):
    goal = game.puzzle.goal
    cells = [(row, column) for row in range(10) for column in range(10)]
    return lambda: [game.mark([cell], color=goal[cell]) for cell in cells]
