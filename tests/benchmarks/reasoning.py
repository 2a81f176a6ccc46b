"""Odds, no-guess boards and whole games, beside ms-toollib and minesolve."""

import itertools
import json
import os
import subprocess
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

from cluegrid import BudgetExceededError, Hexagon, Minefield, Rectangle, Status, minesweeper
from tests.benchmarks.measure import Row, best_of, compared, cpu_seconds, duration
from tests.benchmarks.wins import FIRST_SEED, wins

EXPERT, START = Rectangle(width=30, height=16), (8, 15)
POSITIONS = Path(__file__).parents[1] / "minesweeper" / "data"
PEER_HIDDEN = 10


def rows(options: Namespace) -> Iterator[Row]:
    import ms_toollib

    # The easy positions go first, so the peer is warm for the one round of hard ones.
    for name, rounds in (("positions.jsonl", 5), ("hard-positions.jsonl", 1)):
        records = [json.loads(line) for line in (POSITIONS / name).read_text().splitlines()]
        seconds = best_of(rounds, our_odds(records), their_odds(ms_toollib, records))
        yield compared(f"odds, the {len(records)} of `{name}`, against ms-toollib", *seconds)

    def theirs(mines: int, boards: int) -> float:
        lay = partial(ms_toollib.laymine_solvable, EXPERT.height, EXPERT.width, mines, *START)
        return cpu_seconds(lambda: [lay() for _ in range(boards)]) / boards

    theirs(99, 10)
    ours = {mines: our_boards(mines, 200) for mines in (99, 130, 170)}
    yield compared("no-guess, 99 mines, against ms-toollib", ours[99][0], theirs(99, 200))
    yield compared("no-guess, 130 mines, against ms-toollib", ours[130][0], theirs(130, 10))
    yield compared(f"no-guess, 170 mines ({ours[170][1]}), against 99", ours[170][0], ours[99][0])
    for mines in (200, 220, 230, 240):
        seconds, outcome = our_boards(mines, 10)
        yield Row(f"no-guess, {mines} mines ({outcome})", duration(seconds))
    for board, mines in (Rectangle(width=16, height=16), 40), (EXPERT, 99):
        lay = partial(minesweeper.no_guess, board, mines=mines, start=(8, 8))
        for level in range(1, 6):
            seconds = [cpu_seconds(partial(lay, seed=seed, level=level)) for seed in range(20)]
            work = f"no-guess, {mines} mines, level {level}: median of 20; the slowest"
            yield Row(work, f"{duration(median(seconds))}; {duration(max(seconds))}")
    yield from drills()
    yield chains()
    yield analysis()
    yield large_analysis()
    if options.minesolve:
        yield games(options.minesolve)


def drills() -> Iterator[Row]:
    """Lay boards that need a pattern, and boards of a level that is rare on a hexagon."""
    goals = {
        f"{pattern} on {side}x{side}": partial(
            minesweeper.no_guess,
            Rectangle(width=side, height=side),
            mines=mines,
            start=(4, 4),
            pattern=pattern,
        )
        for pattern in ("1-2-1", "1-2-2-1")
        for side, mines in ((9, 10), (16, 40))
    }
    goals["level 4 on a hexagon"] = partial(
        minesweeper.no_guess, Hexagon(7), mines=30, start=(0, 0), level=4
    )
    for name, lay in goals.items():
        seconds = [cpu_seconds(partial(lay, seed=seed)) for seed in range(20)]
        work = f"no-guess, {name}: median of 20; the slowest"
        yield Row(work, f"{duration(median(seconds))}; {duration(max(seconds))}")


def chains() -> Row:
    """Count the groups that are told as a chain, in the solves of 150 expert boards of level 4."""
    groups = []
    for seed in range(150):
        field = minesweeper.no_guess(EXPERT, mines=99, start=START, level=4, seed=seed)
        steps = minesweeper.steps(field.reveal(START))
        groups += [step for step in steps if step.tactic is minesweeper.Tactic.GROUP]
    lengths = [len(step.chain) for step in groups if step.breaks is not None]
    figures = f"{len(lengths)} of {len(groups)}; {median(lengths):g}; {max(lengths)}"
    return Row("groups that are told as a chain; its steps: median; the most", figures)


def analysis() -> Row:
    """Judge 20 expert games by `best_move`, and count the odds of each of their positions."""
    replays = [played(EXPERT, 99, seed) for seed in range(20)]
    views = [each.view for replay in replays for each in minesweeper.analyze(replay).judgements]
    seconds = best_of(
        3,
        lambda: list(map(minesweeper.analyze, replays)),
        lambda: list(map(minesweeper.probabilities, views)),
    )
    return compared("analysing a game, against its odds", *(each / 20 for each in seconds))


def large_analysis() -> Row:
    """Judge games that `best_move` won, on ten times the cells and the mines of an expert board."""

    def wins_on(board: Rectangle, mines: int, wanted: int) -> list[minesweeper.Replay]:
        replays = (played(board, mines, seed) for seed in itertools.count(FIRST_SEED))
        won = (replay for replay in replays if replay.final.status is Status.WON)
        return list(itertools.islice(won, wanted))

    large = wins_on(Rectangle(width=96, height=50), 990, 5)
    small = wins_on(EXPERT, 99, 50)
    large_seconds, small_seconds = best_of(
        5,
        lambda: list(map(minesweeper.analyze, large)),
        lambda: list(map(minesweeper.analyze, small)),
    )
    work = "analysing a won game, 96x50 with 990 mines against expert"
    return compared(work, large_seconds / len(large), small_seconds / len(small))


def played(board: Rectangle, mines: int, seed: int) -> minesweeper.Replay:
    """Return a whole game by `best_move`."""
    field = start = Minefield.random(board, mines=mines, seed=seed, safe=[(0, 0)])
    moves = []
    while field.status is Status.PLAYING:
        moves.append(minesweeper.Move("reveal", minesweeper.best_move(field.view)))
        field = field.play(moves[-1])
    return minesweeper.Replay(start, moves)


def games(minesolve: Path, count: int = 300) -> Row:
    def ours() -> None:
        for seed in range(FIRST_SEED, FIRST_SEED + count):
            wins(seed, lambda view: [minesweeper.best_move(view)])

    def theirs() -> float:
        command = [minesolve.resolve(), "-c", "expert", "-d", "1", "-s", str(count)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as peer:
            _, _, usage = os.wait4(peer.pid, 0)
        return usage.ru_utime + usage.ru_stime

    rounds = [(cpu_seconds(ours), theirs()) for _ in range(7)]
    work = f"an expert game, against minesolve: medians of 7 runs of {count}"
    return compared(work, *(median(each) / count for each in zip(*rounds, strict=True)))


def our_odds(records):
    """Start from plain rows, as the peer does. A view that is used again has cached some work."""

    def work() -> None:
        for record in records:
            view = minesweeper.View.from_rows(record["rows"], mines=record["mines"])
            minesweeper.probabilities(view)

    return work


def their_odds(peer, records):
    boards = [
        [[PEER_HIDDEN if sign == "." else int(sign) for sign in row] for row in each["rows"]]
        for each in records
    ]
    totals = [each["mines"] for each in records]
    return lambda: list(map(peer.cal_probability_onboard, boards, totals))


def our_boards(mines: int, count: int) -> tuple[float, str]:
    """Return the mean time of a request, and how many succeeded and how well."""
    fields = []

    def lay() -> None:
        for seed in range(count):
            with suppress(BudgetExceededError):
                fields.append(minesweeper.no_guess(EXPERT, mines=mines, start=START, seed=seed))

    seconds = cpu_seconds(lay) / count
    layouts = [field.mine_cells() for field in fields]
    buried = [sum(laid.issuperset(EXPERT.neighbors(cell)) for cell in laid) for laid in layouts]
    worst = f"; at worst {max(buried) / mines:.1%} buried" if buried else ""
    return seconds, f"{len(fields)} of {count} laid{worst}"
