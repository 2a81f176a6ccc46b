from contextlib import suppress
from itertools import combinations
from random import Random

import pytest
from hypothesis import given

from cluegrid import IllegalMoveError, Minefield, Rectangle, Rules, Status
from cluegrid.minesweeper import Statistics, statistics
from cluegrid.strategies import minefields, topologies


def fewest_reveals(field):
    safe = set(field.view) - field.mine_cells()
    opened = {cell: field.reveal(cell).changes_since(field).keys() for cell in safe}
    return next(
        count
        for count in range(len(safe) + 1)
        if any(set().union(*chosen) == safe for chosen in combinations(opened.values(), count))
    )


@given(minefields(topologies(max_cells=12), rules=Rules.CLASSIC, fresh=True))
def test_three_bv_is_the_fewest_reveals_and_each_of_them_does_one(field):
    total, zeros = fewest_reveals(field), 0
    safe = [cell for cell in field.view if cell not in field.mine_cells()]
    done = 0
    for cell in sorted(safe, key=lambda cell: field.reveal(cell).view[cell]):
        assert statistics(field).three_bv_done == done
        with suppress(IllegalMoveError):
            field = field.reveal(cell)
            done, zeros = done + 1, zeros + (field.view[cell] == 0)
    assert statistics(field) == Statistics(total, total, zeros)


def test_an_opening_is_done_once_all_its_zeros_show():
    field = Minefield.from_mines(Rectangle(width=5, height=1), [(0, 4)])
    assert statistics(field.flag((0, 3)).reveal((0, 0))).three_bv_done == 1
    assert statistics(field.flag((0, 1)).reveal((0, 0))).three_bv_done == 0
    assert statistics(field.reveal((0, 3))).three_bv_done == 0
    assert statistics(field.reveal((0, 4))) == Statistics(1, 0, 1)


@pytest.mark.parametrize("seed", [0, 7, 21])
def test_rectangles_are_counted_as_ms_toollib_counts_them(seed):
    peer = pytest.importorskip("ms_toollib")
    board = Rectangle(width=9 + seed, height=9)
    field = Minefield.random(board, mines=10 + 2 * seed, seed=seed)
    mines = field.mine_cells()
    numbers = {cell: len(mines.intersection(board.neighbors(cell))) for cell in board.cells()}
    numbers |= dict.fromkeys(mines, -1)
    rows = [[numbers[cell] for cell in line.cells] for line in board.lines()[: board.height]]
    theirs, rng = peer.MinesweeperBoard(rows), Random(seed)
    while field.status is Status.PLAYING:
        cell = rng.choice(
            [m.cell for m in field.legal_moves() if m.action == "reveal" and m.cell not in mines]
        )
        field = field.reveal(cell)
        theirs.step("lc", cell)
        theirs.step("lr", cell)
        expected = Statistics(peer.cal_bbbv(rows), theirs.bbbv_solved, peer.cal_op(rows))
        assert statistics(field) == expected
