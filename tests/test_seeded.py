"""People publish puzzles by seed, so every release gives the boards that release 0.1.0 gave.

Each fingerprint was recorded from that release. A test that fails here has found a break: mend the
code, and leave the fingerprint as it is.
"""

from hashlib import sha256
from random import Random

import pytest

from cluegrid import Minefield, Nonogram, Rules, minesweeper, nonogram
from cluegrid.topology import Graph, Hexagon, Honeycomb, Masked, Rectangle, Torus

SEEDS = (0, 1, 2, 20240229, 2**70)


def grid(width, height):
    return Rectangle(width=width, height=height)


CORNER = (0, 0)
RING = Graph({cell: [(cell - 1) % 30, (cell + 1) % 30] for cell in range(30)})
STAIRS = Masked(grid(9, 9), [(row, column) for row in range(9) for column in range(row + 1)])


def fingerprint(make, board, options):
    """Sum up a board for each seed, and then two boards in a row from one generator."""
    shared = Random(7)
    boards = [make(board, seed=seed, **options) for seed in (*SEEDS, shared, shared)]
    return sha256(repr([contents(each) for each in boards]).encode()).hexdigest()[:10]


def contents(made):
    if isinstance(made, Minefield):
        return sorted(made.mine_cells()), [str(made.view[cell]) for cell in made.topology.cells()]
    puzzle = made.puzzle if isinstance(made, Nonogram) else made
    clues = [[(run.length, run.color) for run in clue] for clue in puzzle.clues]
    return clues, puzzle.palette, puzzle.goal and list(puzzle.goal.values())


@pytest.mark.parametrize(
    ("board", "options", "recorded"),
    [
        (grid(9, 9), {"mines": 10}, "e763f48868"),
        (grid(9, 9), {"mines": 70}, "8f8fc1df21"),
        (grid(30, 16), {"mines": 99, "safe": [(8, 15), CORNER]}, "b573b7b22b"),
        (grid(100, 70), {"mines": 1400}, "48e721b26e"),
        (Torus(width=8, height=5), {"mines": 9}, "c5a29846bf"),
        (Hexagon(radius=4), {"mines": 12, "safe": [CORNER]}, "d6ad0569a5"),
        (Honeycomb(rows=5), {"mines": 4, "rules": Rules.BEESWEEPER}, "02046ea54b"),
        (STAIRS, {"mines": 8}, "93f2dd6caa"),
        (RING, {"mines": 6}, "3104893417"),
    ],
)
def test_a_random_minefield(board, options, recorded):
    assert fingerprint(Minefield.random, board, options) == recorded


@pytest.mark.parametrize(
    ("board", "options", "recorded"),
    [
        (grid(9, 9), {"mines": 10, "start": (4, 4)}, "41c0741c2c"),
        (grid(9, 9), {"mines": 35, "start": CORNER}, "99df1c4a32"),
        (grid(16, 16), {"mines": 40, "start": (3, 12)}, "a17c60fce2"),
        (grid(30, 16), {"mines": 99, "start": (8, 15)}, "660337d701"),
        (grid(30, 16), {"mines": 170, "start": CORNER}, "97ea04a54e"),
        (grid(8, 8), {"mines": 12, "start": CORNER, "rules": Rules(cascade=False)}, "7c3d382daf"),
        (Torus(width=10, height=8), {"mines": 20, "start": CORNER}, "0b9961e546"),
        (Hexagon(radius=5), {"mines": 25, "start": CORNER}, "b654a92c13"),
        (STAIRS, {"mines": 10, "start": (8, 0)}, "35c71b4cd7"),
    ],
)
def test_a_no_guess_minefield(board, options, recorded):
    assert fingerprint(minesweeper.no_guess, board, options) == recorded


@pytest.mark.parametrize(
    ("board", "options", "recorded"),
    [
        (grid(5, 5), {}, "98d0d8e4d0"),
        (grid(15, 10), {}, "a3c75b4d5d"),
        (grid(15, 10), {"strict": True}, "a3c75b4d5d"),
        (grid(40, 30), {}, "34d14cc5b5"),
        (Hexagon(radius=4), {}, "bb6c7e4ddd"),
    ],
)
def test_a_random_nonogram(board, options, recorded):
    assert fingerprint(Nonogram.random, board, options) == recorded


@pytest.mark.parametrize(
    ("board", "options", "recorded"),
    [
        (grid(5, 5), {}, "38d55c253a"),
        (grid(15, 10), {}, "17ad56096e"),
        (grid(15, 15), {"density": 0.3}, "da26df6f30"),
        (grid(15, 15), {"density": 0.7}, "6d8db20825"),
        (grid(25, 25), {}, "70f814a95c"),
        (grid(70, 4), {}, "b00043846d"),
        (grid(12, 12), {"colors": 2}, "50c8791cb7"),
        (grid(15, 10), {"colors": 4, "density": 0.35}, "a9281e8e48"),
        (Hexagon(radius=5), {"density": 0.35}, "48c609693f"),
        (Hexagon(radius=6), {"colors": 3, "density": 0.25}, "1902cfce7a"),
    ],
)
def test_a_nonogram_for_line_logic(board, options, recorded):
    assert fingerprint(nonogram.generate, board, options) == recorded
