import math
from itertools import groupby
from random import Random

import pytest

from cluegrid import Hexagon, Picture, Puzzle, Rectangle, nonogram
from cluegrid.topology import Line
from tests.render.web.players import (
    BOARDS,
    PLAYERS,
    Finger,
    Keys,
    Mouse,
    focused,
    middles,
    shown,
    status,
)

HOOK = Puzzle.from_picture(Picture.from_rows(["1122", "...2"]))
BLANK = ["unmarked"] * 8


def noisy(topology):
    draws = Random(1)
    filled = [cell for cell in topology.cells() if draws.random() < 0.7]
    return Puzzle.from_picture(Picture.from_cells(topology, filled))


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


def test_marks_and_their_history_survive_a_reload(visit):
    page = visit(HOOK)
    mouse = Mouse(page)
    mouse.drag([0, 3])
    mouse.drag([2, 3])  # the same mark again erases
    mouse.button("#undo")
    page.reload()
    assert shown(page)[:4] == ["1"] * 4
    mouse.button("#redo")
    assert shown(page) == ["1", "1", *BLANK[2:]]
    mouse.button("#restart")
    assert shown(page) == BLANK
    page.keyboard.press("Control+z")  # so a slip loses nothing
    assert shown(page) == ["1", "1", *BLANK[2:]]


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


def test_the_timer_runs_from_the_first_move_to_the_win_and_survives_a_reload(visit):
    page = visit(Puzzle.from_picture(Picture.from_rows(["##"])))
    # The next load hands its timer to the test.
    page.add_init_script("if (location.hash) setInterval = (tick) => { window.tick = tick }")
    page.evaluate("location.hash = 'clock'")
    times = []
    for cell in (None, 0, None, 1):
        page.reload()
        if cell is not None:
            Mouse(page).use(cell)
        page.evaluate("for (let second = 0; second < 35; second++) tick()")
        times.append(page.inner_text("#timer"))
    assert times == ["0:00", "0:35", "1:10", "1:10"]


def test_a_browser_that_stores_nothing_still_plays(visit):
    page = visit(HOOK)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    Mouse(page).drag([0, 1])
    assert shown(page) == ["1", "1", *BLANK[2:]]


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


def under(page, point):
    """Return the line of the clue that is seen at a point, or else the cell."""
    find = "p => ({...document.elementFromPoint(...p).closest('[data-line],[data-cell]').dataset})"
    return page.evaluate(find, point)


@pytest.mark.parametrize("topology", [Rectangle(width=50, height=50), Hexagon(radius=12)], ids=repr)
def test_a_large_board_scrolls_on_a_phone_with_the_clues_in_sight(visit, topology):
    page = visit(noisy(topology), "phone")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    cells, lines = list(topology.cells()), list(topology.lines())
    cell = len(cells) // 2 + 3
    page.evaluate(
        """cell => {
            const element = document.querySelector(`[data-cell="${cell}"]`);
            element.scrollIntoView({ block: "center", inline: "center" });
            return new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
        }""",
        cell,
    )
    middle = middles(page)[cell]
    assert under(page, middle)["cell"] == str(cell)
    for place, line in enumerate(lines):
        if cells[cell] in line.cells:
            numbers = middles(page, f"[data-line='{place}'] .run")
            nearest = min(numbers, key=lambda number: math.dist(number, middle))
            assert under(page, nearest) == {"line": str(place)}
    page.touchscreen.tap(*middle)
    assert page.eval_on_selector("#readout", "all => all.scrollHeight <= all.clientHeight")


def test_two_fingers_scroll_and_mark_nothing(visit):
    page = visit(noisy(Rectangle(width=20, height=5)), "phone")
    finger = Finger(page)
    x, y = finger.places[46]
    finger.touch("touchStart", (x, y))
    finger.touch("touchStart", (x, y), (x, y + 30))
    for step in (30, 60, 90):
        finger.touch("touchMove", (x - step, y), (x - step, y + 30))
    finger.touch("touchEnd")
    assert set(shown(page)) == {"unmarked"}
    assert middles(page)[46][0] < x - 30


def test_a_zoomed_board_is_marked_where_the_pointer_is(visit):
    page = visit(noisy(Rectangle(width=12, height=12)))
    small = Mouse(page)
    small.button("#zoom-in")
    small.button("#zoom-in")
    large = Mouse(page)
    assert math.dist(*large.places[:2]) > 1.5 * math.dist(*small.places[:2])
    large.drag([65, 67])
    assert [cell for cell, mark in enumerate(shown(page)) if mark == "1"] == [65, 66, 67]
    for _ in range(4):
        large.button("#zoom-out")
    assert middles(page, "#board")[0][0] == pytest.approx(page.viewport_size["width"] / 2, abs=1)
