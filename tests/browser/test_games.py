"""The browser example's rules, in an ordinary Python."""

import json

import pytest

from cluegrid.minesweeper import Cover
from examples.browser.games import GAMES, Table


def ask(table, **request):
    return json.loads(table.answer(json.dumps(request)))


def start(game, level=1):
    table = Table("seed")
    ask(table, do="new", game=game, level=level)
    return table


def click(table, cell, is_note=False):
    x, y = min(table.game.layout.outline(cell))
    return ask(table, do="click", point=[x + 0.5, y + 0.5], isNote=is_note)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_hints_win_every_level(game, level):
    table = start(game, level)
    table.hint()
    while table.step is not None:
        table.hint()  # makes the move
        table.hint()
    assert table.screen()["message"] == "You won!"


def test_a_flag_guards_its_cell_and_a_lost_game_takes_no_clicks():
    table = start("minesweeper")
    mine = min(table.game.position.mine_cells())
    click(table, mine, is_note=True)
    click(table, mine)
    assert table.game.position.view[mine] is Cover.FLAG
    click(table, mine, is_note=True)
    lost = click(table, mine)
    assert (lost["status"], lost["message"]) == ("lost", "That was a mine.")
    assert click(table, (0, 0), is_note=True) == lost


def test_a_click_on_a_number_opens_its_neighbors_once_its_mines_are_flagged():
    table = start("minesweeper")
    field = table.game.position
    for mine in field.mine_cells():
        click(table, mine, is_note=True)
    for cell, shown in field.view.items():
        if isinstance(shown, int):
            click(table, cell)
    assert table.game.position.revealed > field.revealed


def test_the_same_click_again_erases_a_mark():
    table = start("nonogram")
    marks = []
    for is_note in (False, False, True, False, True, True):
        click(table, (0, 0), is_note)
        marks.append(table.game.position[0, 0])
    assert marks == [1, None, 0, 1, 0, None]


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_stays_until_a_click_on_the_board_or_a_new_game(game):
    table = start(game)
    hinted = ask(table, do="hint")
    assert hinted["hasHint"]
    assert ask(table, do="click", point=[-1, -1], isNote=False) == hinted
    assert not click(table, (0, 0), is_note=True)["hasHint"]
    ask(table, do="hint")
    assert not ask(table, do="new", game=game, level=1)["hasHint"]
