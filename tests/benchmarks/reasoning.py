"""Odds and no-guess boards, beside ms-toollib."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from cluegrid import BudgetExceededError, Rectangle, minesweeper
from tests.benchmarks.measure import Row, best_of, compared, cpu_seconds, duration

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


def our_odds(records):
    views = [minesweeper.View.from_rows(each["rows"], mines=each["mines"]) for each in records]
    return lambda: list(map(minesweeper.probabilities, views))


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
