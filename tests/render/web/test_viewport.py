"""What is in sight of a large board: at the start, scrolled, zoomed and on paper."""

import math
import re

import pytest

from cluegrid import Hexagon, Minefield, Rectangle
from examples.triangles import Triangles
from tests.render.web.players import (
    Finger,
    Mouse,
    is_in_sight,
    middles,
    noisy,
    scroll_to,
    settle,
    shown,
    under,
)


def assert_clues_in_sight(page, topology, cell):
    assert is_in_sight(page, cell)
    [middle] = middles(page, f"[data-cell='{cell}']")
    for place, line in enumerate(topology.lines()):
        if topology.cells()[cell] in line.cells:
            numbers = middles(page, f"[data-line='{place}'] .run")
            nearest = min(numbers, key=lambda number: math.dist(number, middle))
            assert under(page, nearest) == {"line": str(place)}


@pytest.mark.parametrize(
    ("topology", "way"),
    [
        (Rectangle(width=40, height=40), Finger),
        (Hexagon(radius=12), Finger),
        (Rectangle(width=24, height=24), Mouse),
    ],
)
def test_the_clues_stay_in_sight_through_a_scroll_and_a_pinch(visit, topology, way):
    page = visit(noisy(topology), way.screen)
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    assert is_in_sight(page, 0)
    cell = len(topology.cells()) // 2 + 10
    middle = scroll_to(page, cell)
    assert_clues_in_sight(page, topology, cell)

    player = way(page)
    player.pinch(middle)
    settle(page)
    places = middles(page)
    assert math.dist(*places[:2]) / math.dist(*player.places[:2]) == pytest.approx(2, abs=0.1)
    assert places[cell] == pytest.approx(middle, abs=3)
    assert page.evaluate("visualViewport.scale") == 1
    assert_clues_in_sight(page, topology, cell)
    way(page).use(cell)
    assert [at for at, mark in enumerate(shown(page)) if mark != "unmarked"] == [cell]
    assert page.eval_on_selector("#readout", "all => all.scrollHeight <= all.clientHeight")


def test_a_pinch_zooms_a_minefield_and_opens_nothing(visit):
    page = visit(Minefield.random(Rectangle(width=9, height=9), mines=10, seed=1), "phone")
    finger = Finger(page)
    finger.pinch(finger.places[40])
    settle(page)
    assert math.dist(*middles(page)[:2]) > 1.9 * math.dist(*finger.places[:2])
    assert (set(shown(page)), page.evaluate("visualViewport.scale")) == ({"hidden"}, 1)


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


@pytest.mark.parametrize(
    "topology", [Rectangle(width=30, height=16), Hexagon(radius=12), Triangles(side=20)], ids=repr
)
def test_the_opening_is_in_sight_on_a_phone_and_again_after_a_restart(visit, topology):
    start = topology.cells()[-3]
    safe = [start, *topology.neighbors(start)]
    page = visit(Minefield.random(topology, mines=99, seed=1, safe=safe).reveal(start), "phone")
    cell = len(topology.cells()) - 3
    assert is_in_sight(page, cell)
    scroll_to(page, 0)
    assert not is_in_sight(page, cell)
    page.tap("#restart")
    assert is_in_sight(page, cell)


def test_of_an_opening_wider_than_the_screen_the_numbers_are_in_sight(visit):
    page = visit(Minefield.from_rows(["." * 50 + "*."]).reveal((0, 0)), "phone")
    assert is_in_sight(page, 49)


@pytest.mark.parametrize(
    "game",
    [
        noisy(Rectangle(width=60, height=3)),
        noisy(Rectangle(width=3, height=60)),
        noisy(Hexagon(radius=7)),
        Minefield.random(Rectangle(width=60, height=4), mines=9, seed=1),
    ],
    ids=["wide", "tall", "hexagon", "minefield"],
)
def test_a_zoomed_and_scrolled_board_prints_whole_on_one_sheet(visit, game):
    page = visit(game)
    page.evaluate("for (const _ of 'abc') document.querySelector('#zoom-in').click()")
    scroll_to(page, 130)
    before = middles(page, "#board")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1

    uncovered = """all => all.every(element => {
        const { x, y, width, height } = element.getBoundingClientRect();
        const top = document.elementFromPoint(x + width / 2, y + height / 2);
        return element.closest("[data-cell], .run").contains(top);
    })"""
    page.emulate_media(media="print")
    settle(page)
    is_whole = page.eval_on_selector_all("[data-cell], .run text", uncovered)
    has_buttons = page.is_visible("#restart")
    page.emulate_media(media="null")
    settle(page)
    assert (is_whole, has_buttons, middles(page, "#board")) == (True, False, before)
