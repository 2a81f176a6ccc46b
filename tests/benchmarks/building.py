"""What a game's own loop pays for: observations, free marks and saves."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random

import numpy as np

from cluegrid import History, IllegalMoveError, Minefield, Nonogram, Rectangle, Status, formats
from cluegrid.minesweeper import Cover, Move
from cluegrid.nonogram import Worksheet
from examples.environment import Minesweeper
from tests.benchmarks.measure import Row, best_of, compared, duration

MARKS = 100


def rows(options: Namespace) -> Iterator[Row]:
    history, moves = expert_game()
    pairs = list(zip(history, moves, strict=False))
    seconds = best_of(
        30,
        lambda: [np.asarray(field.play(move).view) for field, move in pairs],
        lambda: [field.play(move).view for field, move in pairs],
    )
    work = "a move on 30x16 with its array, against the move alone"
    yield compared(work, *(each / len(pairs) for each in seconds))
    yield learning(moves)
    large, small = sheets(500), sheets(20)
    for work, stage in (("a mark on a blank worksheet", 0), ("a mark that ends its lines", 1)):
        seconds = best_of(10, large[stage], small[stage])
        yield compared(f"{work}, 500x500 against 20x20", *(each / MARKS for each in seconds))
    text = formats.dumps(history)
    saving, loading = best_of(
        5, partial(formats.dumps, history), partial(formats.loads, text, History)
    )
    measured = f"{len(text) / 1000:.1f} kB; {duration(saving)} to save, {duration(loading)} to load"
    yield Row(f"the history of an expert game, {len(moves)} moves", measured)


def expert_game():
    """Flag each mine and reveal all else, in random order."""
    history = History(Minefield.random(Rectangle(width=30, height=16), mines=99, seed=1))
    cells, mines, moves = list(history.current.view), history.current.mine_cells(), []
    for cell in Random(1).sample(cells, len(cells)):
        move = Move("flag" if cell in mines else "reveal", cell)
        with suppress(IllegalMoveError):
            history = history.push(history.current.play(move))
            moves.append(move)
    assert history.current.status is Status.WON
    return history, moves


def learning(moves) -> Row:
    """Step through a game in which the agent flags and reveals without a fault."""
    env = Minesweeper(width=30, height=16, mines=99)
    places = {move: place for place, move in enumerate(env.moves)}
    start = Minefield.random(env.field.topology, mines=99, seed=1).play(moves[0])
    actions = [places[move] for move in moves[1:]]
    hidden = next(cell for cell, shown in start.view.items() if shown is Cover.HIDDEN)

    def steps() -> None:
        env.field = start
        for action in actions:
            env.step(action)

    seconds = best_of(10, steps, lambda: [start.flag(hidden) for _ in actions])
    work = "a step of the learning environment on expert, against a flag"
    return compared(work, *(each / len(actions) for each in seconds))


def sheets(side: int):
    """Return two works: the cheapest marks, and the dearest, after which two lines must be read."""
    puzzle = Nonogram.random(Rectangle(width=side, height=side), seed=1, strict=True).puzzle
    filled = [cell for cell, color in puzzle.goal.items() if color]
    blank, cells = Worksheet.start(puzzle), Random(1).sample(filled, MARKS)
    solved = blank.mark(filled)
    nearly = [(solved.erase([cell]), cell) for cell in cells]
    return (
        lambda: [blank.mark([cell]) for cell in cells],
        lambda: [sheet.mark([cell]) for sheet, cell in nearly],
    )
