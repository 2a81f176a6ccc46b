"""The record of a game: its history and its time, across reloads and tabs."""

import json

import pytest

from cluegrid import Minefield, Picture, Puzzle
from tests.render.web.players import Mouse, middles, shown, time_after, touched

BAR = Puzzle.from_picture(Picture.from_rows(["####"]))
FIELD = Minefield.from_rows(["*.*.*.*."])
# What the page of release 0.2.0 stored for each, after moves on cells 1 and 3.
OLD_RECORDS = {
    "cluegrid:32d2e7df710d51b8": (BAR, [{"cells": [1], "mark": 1}, {"cells": [3], "mark": 1}]),
    "cluegrid:8c81c808031ec923": (
        FIELD,
        [{"action": "reveal", "cell": 1}, {"action": "reveal", "cell": 3}],
    ),
}
games = pytest.mark.parametrize("game", [BAR, FIELD], ids=["nonogram", "minesweeper"])


def await_stored(page, writer):
    """Wait until a tab can read what another wrote. The browser passes it on in its own time."""
    same = "all => Object.entries(all).every(([key, text]) => localStorage[key] === text)"
    page.wait_for_function(same, arg=writer.evaluate("({ ...localStorage })"))


@pytest.fixture
def second_tab(tabs):
    with tabs["desk"].context.new_page() as tab:
        yield tab


@games
def test_two_tabs_play_one_game_by_one_clock(visit, second_tab, game):
    page = visit(game)
    second_tab.goto(page.url)
    Mouse(page).use(1)
    await_stored(second_tab, page)
    Mouse(second_tab).use(3)
    page.wait_for_selector("[data-cell='3']:not([data-shows=unmarked], [data-shows=hidden])")
    assert touched(page) == touched(second_tab) == [1, 3]
    for _ in range(2):
        time = time_after(page, 1)
        await_stored(second_tab, page)
        assert time_after(second_tab, 1) == time
    assert time == "0:02"


@games
def test_a_tab_that_missed_some_moves_never_takes_them_back(visit, second_tab, game):
    page = visit(game)
    Mouse(page).flag(0)
    second_tab.add_init_script("addEventListener('storage', e => e.stopImmediatePropagation())")
    second_tab.goto(page.url)
    Mouse(page).use(1)
    await_stored(second_tab, page)
    time_after(second_tab, 3)
    await_stored(page, second_tab)
    page.reload()
    assert touched(page) == [0, 1]
    Mouse(second_tab).use(3)
    assert touched(second_tab) == [0, 1, 3]


def test_marks_and_their_history_survive_a_reload(visit):
    page = visit(BAR)
    mouse = Mouse(page)
    mouse.drag([0, 2])
    mouse.drag([1, 2])  # the same mark again erases
    mouse.button("#undo")
    page.reload()
    assert touched(page) == [0, 1, 2]
    mouse.button("#redo")
    assert touched(page) == [0]


def test_undo_takes_back_a_restart_with_its_time(visit):
    page = visit(BAR)
    mouse = Mouse(page)
    mouse.drag([0, 1])
    time_after(page, 7)
    mouse.button("#restart")
    assert (touched(page), time_after(page, 5)) == ([], "0:00")
    mouse.use(3)
    page.reload()
    mouse.button("#undo")
    mouse.button("#undo")
    assert (touched(page), time_after(page, 0)) == ([0, 1], "0:07")
    page.keyboard.press("Control+y")
    assert (touched(page), time_after(page, 0)) == ([], "0:00")


def test_the_timer_runs_from_the_first_move_to_the_win_and_survives_a_reload(visit):
    page, times = visit(BAR), []
    for cells in ([], [0, 0], [], [1, 3]):
        page.reload()
        if cells:
            Mouse(page).drag(cells)
        times.append(time_after(page, 35))
    assert times == ["0:00", "0:35", "1:10", "1:10"]


@pytest.mark.parametrize("key", OLD_RECORDS)
def test_a_game_saved_by_an_earlier_release_goes_on(visit, key):
    game, moves = OLD_RECORDS[key]
    page = visit(game)
    record = json.dumps({"moves": moves, "undone": [], "seconds": 61})
    page.evaluate("entry => localStorage.setItem(...entry)", [key, record])
    page.reload()
    assert (touched(page), time_after(page, 1)) == ([1, 3], "1:02")


def test_a_new_game_saved_by_release_0_3_goes_on_with_its_own_mines(visit):
    page = visit(FIELD)
    restart = {"isRestart": True, "seconds": 5}
    moves = [{"action": "reveal", "cell": 1}, restart, {"action": "reveal", "cell": 3}]
    record = json.dumps({"moves": moves, "undone": [], "mines": [4, 5, 6, 7]})
    page.evaluate("record => localStorage.setItem('cluegrid:8c81c808031ec923', record)", record)
    page.reload()
    assert shown(page) == [*["hidden"] * 3, "1", *["hidden"] * 4]


def test_a_browser_that_stores_no_more_still_plays_and_says_so(visit):
    page = visit(BAR)
    mouse = Mouse(page)
    mouse.use(0)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    mouse.use(1)
    mouse.use(3)
    assert (touched(page), time_after(page, 2)) == ([0, 1, 3], "0:02")
    assert page.is_visible("#unsaved")
    assert middles(page) == mouse.places
