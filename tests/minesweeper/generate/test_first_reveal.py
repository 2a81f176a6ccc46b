import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluegrid import IllegalMoveError, Minefield, Rectangle, Rules, Status
from cluegrid.minesweeper import Cover, first_reveal, no_guess, review
from cluegrid.strategies import topologies

BOARD = Rectangle(width=6, height=5)


@given(topologies(max_cells=20), st.data(), st.integers())
def test_the_first_click_is_safe_and_opens_an_area_if_there_is_room(board, data, seed):
    cells = board.cells()
    mines, cell = data.draw(st.integers(0, len(cells) - 1)), data.draw(st.sampled_from(cells))
    field = first_reveal(Minefield.random(board, mines=mines, seed=0), cell, seed=seed)
    assert (field.status is Status.LOST, len(field.mine_cells())) == (False, mines)
    assert field.revealed == sum(isinstance(shown, int) for shown in field.view.values()) > 0
    if mines < len(cells) - len(board.neighbors(cell)):
        assert field.view[cell] == 0


def test_it_lays_the_board_of_no_guess_and_keeps_the_flags():
    waiting = attrs.evolve(Rules.BEESWEEPER, win_by_flags=False)
    start = Minefield.random(BOARD, mines=6, rules=waiting).flag((4, 5))
    field = first_reveal(start, (0, 0), no_guess=True, seed=3, rules=Rules.BEESWEEPER)
    fair = no_guess(BOARD, mines=6, start=(0, 0), seed=3, rules=Rules.BEESWEEPER)
    assert field == fair.flag((4, 5)).reveal((0, 0))
    assert field.view[4, 5] is Cover.FLAG


def test_only_a_first_click_on_a_hidden_cell_moves_the_mines():
    start = Minefield.from_mines(BOARD, [(0, 0), (4, 5)])
    with pytest.raises(IllegalMoveError, match="a cell has been revealed"):
        first_reveal(start.reveal((0, 1)), (0, 0))
    with pytest.raises(IllegalMoveError, match="flagged"):
        first_reveal(start.flag((0, 0)), (0, 0))


@pytest.mark.parametrize("level", [1, 3])
def test_it_lays_a_board_of_a_level(level):
    field = Minefield.random(Rectangle(width=12, height=12), mines=24)
    assert review(first_reveal(field, (5, 5), level=level, seed=1)).level == level


def test_new_rules_that_the_flags_already_break_are_refused():
    field = Minefield.from_rows(["*..."]).flag((0, 0)).flag((0, 1))
    with pytest.raises(IllegalMoveError, match="fewer flags"):
        first_reveal(field, (0, 3), rules=Rules(limit_flags=True))
