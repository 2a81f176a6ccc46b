from itertools import groupby, product

import pytest

from cluegrid import Picture, Puzzle, Rectangle, nonogram
from cluegrid.topology import Line
from tests.render.web.players import (
    BOARDS,
    PLAYERS,
    Keys,
    Mouse,
    focused,
    middles,
    shown,
    status,
)

HOOK = Puzzle.from_picture(Picture.from_rows(["1122", "...2"]))
BLANK = ["unmarked"] * 8


@pytest.mark.parametrize("way", PLAYERS)
@pytest.mark.parametrize("board", BOARDS)
def test_a_puzzle_is_solved_run_by_run(visit, board, way):
    topology = BOARDS[board]
    puzzle, cells = nonogram.generate(topology, seed=1, colors=2), list(topology.cells())
    page = visit(puzzle, way.screen)
    player = way(page)
    player.cross(0)
    assert shown(page)[0] == "0"
    lines = topology.lines()
    for line in (line for line in lines if line.axis == lines[-1].axis):
        for color, run in groupby(line.cells, puzzle.goal.get):
            if color:
                assert status(page) == "playing"
                player.pick(color)
                player.drag(list(map(cells.index, run)))
    assert (status(page), page.inner_text("#outcome")) == ("won", "Solved!")


def test_any_solution_wins(visit):
    page = visit(Puzzle.from_picture(Picture.from_rows(["#.", ".#"])))
    for cell in (1, 2):
        Mouse(page).use(cell)
    assert status(page) == "won"


def test_a_drag_shows_its_marks_and_length_and_escape_calls_it_off(visit):
    page = visit(HOOK)
    mouse = Mouse(page)
    mouse.button("#clues [data-color='2']")
    mouse.hold([0, 6])  # it strays into the next row
    assert (shown(page), page.text_content("#tally")) == (["2"] * 3 + BLANK[3:], "3")
    page.keyboard.press("Escape")
    page.mouse.up()
    assert shown(page) == BLANK


def test_the_keyboard_drags_erases_and_says_where_it_is(visit):
    page = visit(HOOK)
    keys = Keys(page)
    assert not page.is_visible("#cursor")
    for key in ["Tab"] * 3 + ["2", "Enter", "Shift+ArrowRight", "Shift+ArrowRight", "Delete"]:
        keys.press(key)
    assert shown(page) == ["2", "2", *BLANK[2:]]
    assert page.is_visible("#cursor")
    assert middles(page, "#cursor") == [pytest.approx(keys.places[2], abs=1)]
    assert page.get_attribute(":focus", "aria-label") == "row 1, column 3: unmarked"
    assert "which the marks break" in page.text_content("#readout")
    page.dispatch_event(":focus", "keydown", {"key": "я", "code": "KeyZ"})
    assert shown(page)[2] == "2"
    keys.press("PageDown")
    keys.press("PageDown")
    assert focused(page) == 4


def test_a_newcomer_finds_the_rules_a_worked_line_and_the_controls(visit):
    page = visit(HOOK, "phone")
    page.get_by_role("button", name="How to play").tap()
    text = page.inner_text("#help")
    assert all(words in text for words in ["different colours", "Touch", "Mouse", "Keys"])
    assert "is given" not in text

    read = """rows => rows.map(row => [...row.querySelectorAll("td:empty")].map(
        cell => Number(cell.matches(".possible, .filled"))))"""
    *ways, certain = page.eval_on_selector_all("#worked tr", read)
    fitting = [
        list(cells)
        for cells in product([0, 1], repeat=6)
        if [len(list(run)) for is_filled, run in groupby(cells) if is_filled] == [3, 1]
    ]
    assert (sorted(ways), certain) == (fitting, list(map(min, *ways)))

    page.keyboard.press("x")
    page.get_by_role("button", name="Close").tap()
    assert (page.is_visible("#help"), shown(page)) == (False, BLANK)


def test_the_middle_button_marks_nothing(visit):
    page = visit(HOOK)
    page.mouse.click(*middles(page)[0], button="middle")
    assert shown(page) == BLANK


def test_a_users_text_stays_text(visit):
    text = "</title></script><img src=x onerror=alert(1)> &amp; $data <!-- Ёж"

    class Named(Rectangle):
        def lines(self):
            return [Line(text + line.axis, line.index, line.cells) for line in super().lines()]

    credits = {"title": text, "author": text, "license": "CC0"}
    page = visit(Puzzle(Named(width=1, height=1), [[1], [1]], metadata=credits))
    assert page.title() == page.inner_text("h1") == text
    assert page.inner_text("#caption p") == f"by {text} · CC0"
    assert page.text_content("#readout").startswith(text)
    assert page.locator("img").count() == 0
