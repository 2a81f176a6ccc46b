"""What a move costs, and how that grows with the board."""

from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from random import Random
from statistics import median

from cluegrid import History, Minefield, Rectangle, Rules, Status
from tests.benchmarks.builds import against_release, in_turns, started
from tests.benchmarks.measure import Row, best_of, bytes_kept, compared

EXPERT = Rectangle(width=30, height=16)
TENTH = Rectangle(width=400, height=250)
MILLION = Rectangle(width=1000, height=1000)
CELLS_PLAYED = 300


def rows(options: Namespace) -> Iterator[Row]:
    large, small = moves(MILLION), moves(EXPERT)
    count = 3 * CELLS_PLAYED
    seconds = (each / count for each in best_of(30, large, small))
    yield compared("a move, 1000x1000 against 30x16", *seconds)
    yield Row("memory that a snapshot keeps, 1000x1000", f"{bytes_kept(large) / count:.0f} bytes")
    for name, work in (("a cascade", cascade), ("a board with one free cell", one_free_cell)):
        seconds = best_of(3, partial(work, MILLION), partial(work, TENTH))
        yield compared(f"{name}, 1,000,000 cells against 100,000", *seconds)
    with started(options) as builds:
        sides = [{"side": MILLION.width}] * 3
        cascades = in_turns(builds, lambda build, some: build.time("cascade", some), sides)
        yield from against_release("a cascade over 1,000,000 cells", cascades, median)
    yield Row("memory of a History of 10,000 expert moves", f"{bytes_kept(long_game) / 1e6:.2f} MB")


def long_game() -> History:
    """Open every safe cell, and between those, flag a mine and take that back."""
    start = Minefield.random(EXPERT, mines=99, seed=1, rules=Rules(cascade=False))
    history, mines = History(start), start.mine_cells()
    safe = [cell for cell in EXPERT.cells() if cell not in mines]
    for turn, mine in zip(range(4875), cycle(sorted(mines))):
        history = history.push(history.current.flag(mine))
        history = history.push(history.current.unflag(mine))
        if turn < 250:
            history = history.push(history.current.reveal(safe[turn]))
    return history


def moves(board: Rectangle):
    """Return work that flags, unflags and reveals scattered cells, and keeps every snapshot."""
    start = Minefield.random(board, mines=board.cell_count // 5, seed=1, rules=Rules(cascade=False))
    mines = start.mine_cells()
    cells = Random(1).sample([cell for cell in board.cells() if cell not in mines], CELLS_PLAYED)

    def play():
        snapshots = [start]
        for cell in cells:
            for move in (Minefield.flag, Minefield.unflag, Minefield.reveal):
                snapshots.append(move(snapshots[-1], cell))
        return snapshots

    return play


def cascade(board: Rectangle) -> None:
    assert Minefield.from_mines(board, [(0, 0)]).reveal((100, 100)).status is Status.WON


def one_free_cell(board: Rectangle) -> None:
    field = Minefield.random(board, mines=board.cell_count - 1, safe=[(100, 100)], seed=1)
    assert field.reveal((100, 100)).status is Status.WON
