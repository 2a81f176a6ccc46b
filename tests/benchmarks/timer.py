"""Time the calls that come as lines of JSON. Any release may run this, from 0.1.0 on."""

import json
import sys
import time
from functools import partial

from cluegrid import BudgetExceededError, Hexagon, Minefield, Puzzle, Rectangle, formats, nonogram


def read(path):
    return lambda: formats.read(path) and "read"


def search(board, clues, cap, prove):
    topology = Hexagon(**board) if "radius" in board else Rectangle(**board)
    puzzle = Puzzle(topology, [[nonogram.Run(*run) for run in clue] for clue in clues])
    if prove:
        return lambda: type(nonogram.check(puzzle, timeout=cap)).__name__.lower()
    return lambda: "solved" if nonogram.solve(puzzle, timeout=cap) else "unsolvable"


def from_file(path, cap, prove):
    if prove:
        return lambda: type(nonogram.check(formats.read(path), timeout=cap)).__name__.lower()
    return lambda: "solved" if nonogram.solve(formats.read(path), timeout=cap) else "unsolvable"


def generate(side, **options):
    work = partial(nonogram.generate, Rectangle(width=side, height=side), **options)
    return lambda: str(hash(work().clues))


def cascade(side):
    field = Minefield.from_mines(Rectangle(width=side, height=side), [(0, 0)])
    return lambda: field.reveal((side // 2, side // 2)).status.value


def timed(call):
    started = time.process_time()
    try:
        outcome = call()
    except BudgetExceededError:
        outcome = "undecided"
    return outcome, time.process_time() - started


WORKS = {work.__name__: work for work in (read, search, from_file, generate, cascade)}

if __name__ == "__main__":
    nonogram.check(Puzzle.from_clues(rows=[[1], [1]], columns=[[1], [1]]), engine="sat")  # imports
    for name, calls in map(json.loads, sys.stdin):
        prepare = WORKS[name]
        print(json.dumps([timed(prepare(**arguments)) for arguments in calls]), flush=True)
