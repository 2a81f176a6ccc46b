"""Plain ways to get the right answer, which share no code with the solver."""

from itertools import groupby, product
from random import Random

from cluegrid import Picture, Puzzle


def runs_in(colors):
    return tuple((len(list(run)), color) for color, run in groupby(colors) if color)


def fillings(clue, length, colors):
    every = product(range(colors + 1), repeat=length)
    return [filling for filling in every if runs_in(filling) == tuple(clue)]


def brute_force(puzzle, colors):
    """Return every solution as a tuple of colours, by joining each line's fillings in turn."""
    partial = [dict(puzzle.givens)]
    for line, clue in zip(puzzle.topology.lines(), puzzle.clues, strict=True):
        ways = [
            dict(zip(line.cells, filling, strict=True))
            for filling in fillings(clue, len(line.cells), colors)
        ]
        partial = [
            known | way
            for known in partial
            for way in ways
            if all(known.get(cell, color) == color for cell, color in way.items())
        ]
    return {tuple(known[cell] for cell in puzzle.topology.cells()) for known in partial}


def random_puzzle(side, seed, density=0.5):
    rng = Random(seed)
    rows = [[int(rng.random() < density) for _ in range(side)] for _ in range(side)]
    return Puzzle.from_picture(Picture.from_rows(rows))
