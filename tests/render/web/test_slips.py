"""A slip of the hand loses no game, and makes no mark that the player cannot see."""

import math
import time

import pytest

from cluegrid import Minefield, Picture, Puzzle, Rectangle
from tests.render.web.players import (
    Finger,
    Mouse,
    is_in_sight,
    middles,
    noisy,
    scroll_to,
    settle,
    shown,
    status,
    time_after,
    touched,
)

BAR = Puzzle.from_picture(Picture.from_rows(["####."]))
TALL = noisy(Rectangle(width=4, height=50))  # too tall for any screen
FIELD = Minefield.from_rows(["*.*.*.*."])
WIDE = Minefield.random(Rectangle(width=40, height=3), mines=20, seed=1)

# Scroll in every frame until a pointer goes down, as a board does after a flick.
GLIDE = """() => {
    let isStopped = false;
    addEventListener("pointerdown", () => { isStopped = true });
    (function glide() {
        if (isStopped) return;
        document.querySelector("#viewport").scrollBy(1, 0);
        requestAnimationFrame(glide);
    })();
}"""


class LaptopMouse(Mouse):
    screen = "laptop"


ways = pytest.mark.parametrize("way", [LaptopMouse, Finger], ids=["laptop", "phone"])
screens = pytest.mark.parametrize("screen", ["laptop", "phone"])


def let_rest(page):
    """Wait until a touch is no longer taken as one that stops a scroll."""
    page.wait_for_timeout(200)


@ways
@pytest.mark.parametrize("game", [BAR, FIELD], ids=["nonogram", "minesweeper"])
def test_the_zoom_buttons_stay_under_the_pointer(visit, game, way):
    page = visit(game, way.screen)
    player = way(page)
    buttons = middles(page, "#zoom button")
    for button in ["#zoom-out"] * 2 + ["#zoom-in"] * 4:
        player.button(button)
        assert middles(page, "#zoom button") == buttons
    assert math.dist(*middles(page)[:2]) > 1.4 * math.dist(*player.places[:2])


def test_a_second_click_on_the_way_out_of_the_help_reaches_no_cell(visit):
    page = visit(WIDE, "laptop")
    x, y = middles(page)[40]
    page.click("#open-help")
    devtools = page.context.new_cdp_session(page)
    # The events carry their own time, so they are a double click however slow the machine is.
    click = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": time.time()}
    for kind in ["mousePressed", "mouseReleased"] * 2:
        devtools.send("Input.dispatchMouseEvent", {"type": kind, **click})
    assert (page.is_visible("#help"), touched(page)) == (False, [])


def test_a_touch_that_stops_a_gliding_board_opens_nothing(visit):
    page = visit(WIDE, "phone")
    finger = Finger(page)
    page.evaluate(GLIDE)
    settle(page)
    finger.touch("touchStart", finger.places[45])
    settle(page)
    finger.touch("touchEnd")
    assert touched(page) == []

    let_rest(page)
    Finger(page).use(50)
    assert 50 in touched(page)


@ways
@pytest.mark.parametrize("slip", ["#restart", "#new-game"])
def test_a_game_that_was_left_comes_back_with_its_time(visit, slip, way):
    page = visit(FIELD, way.screen)
    player = way(page)
    player.use(1)
    time_after(page, 7)
    player.button(slip)
    player.button(slip)
    assert (touched(page), time_after(page, 0)) == ([], "0:00")
    player.flag(7)
    page.reload()
    player.button("#go-back")
    assert (touched(page), time_after(page, 0)) == ([1], "0:07")
    player.button("#go-back")  # going back can be a slip too
    assert touched(page) == [7]


@ways
def test_the_first_click_on_an_unopened_page_is_safe_and_no_later_one(visit, way):
    page = visit(Minefield.from_rows(["*.*.*.*.*"]).flag((0, 8)), way.screen)
    player = way(page)
    player.flag(7)
    player.use(2)
    opening = shown(page)
    assert (opening[2], opening[7:]) == ("0", ["flag", "flag"])
    page.reload()
    assert shown(page) == opening

    page = visit(FIELD, way.screen)
    player = way(page)
    player.use(1)
    assert shown(page)[:3] == ["hidden", "2", "hidden"]  # a safe click keeps the page's mines
    player.button("#restart")
    player.use(0)
    assert status(page) == "lost"


@screens
@pytest.mark.parametrize("buttons", [("left", "right"), ("right", "left")], ids="-".join)
def test_both_buttons_only_chord(visit, buttons, screen):
    def press_both(page, cell):
        page.mouse.move(*middles(page)[cell])
        for act in (page.mouse.down, page.mouse.up):
            for button in buttons:
                act(button=button)

    page = visit(FIELD, screen)
    press_both(page, 3)
    assert touched(page) == []

    page = visit(Minefield.from_rows(["*..*."]).reveal((0, 1)).flag((0, 0)), screen)
    press_both(page, 1)
    assert touched(page) == [0, 1, 2]

    page = visit(BAR, screen)
    press_both(page, 1)
    assert touched(page) == []


def test_a_finger_that_rests_and_then_scrolls_flags_nothing(visit):
    page = visit(WIDE, "phone")
    finger = Finger(page)
    x, y = finger.places[50]
    finger.touch("touchStart", (x, y))
    page.wait_for_selector("[data-cell='50'] use")
    for step in (30, 60, 90):
        finger.touch("touchMove", (x - step, y))
    finger.touch("touchEnd")
    settle(page)
    assert (touched(page), page.locator("#board use").count()) == ([], 0)
    assert middles(page)[50][0] < x - 30


@screens
@pytest.mark.parametrize(("game", "key"), [(FIELD, "f"), (BAR, "x")], ids=["flag", "cross"])
def test_a_held_key_marks_once(visit, game, key, screen):
    page = visit(game, screen)
    for _ in range(4):
        page.keyboard.down(key)
    page.keyboard.up(key)
    assert touched(page) == [0]


@ways
def test_a_drag_stops_at_the_last_cell_in_sight(visit, way):
    page = visit(TALL, way.screen)
    x, _ = scroll_to(page, 101)
    let_rest(page)
    player = way(page)
    in_sight = [cell for cell in range(1, 200, 4) if is_in_sight(page, cell)]
    assert 1 < in_sight[0] < in_sight[-1] < 197
    player.places += [(x, 1), (x, page.viewport_size["height"] - 1)]
    player.drag([101, -2])
    player.drag([105, -1])
    assert touched(page) == in_sight


@ways
def test_what_a_key_or_an_undo_changes_is_in_sight(visit, way):
    page = visit(TALL, way.screen)
    scroll_to(page, 199)
    let_rest(page)
    way(page).use(199)
    page.reload()
    page.keyboard.press("x")
    assert (touched(page), is_in_sight(page, 199)) == ([199], True)

    for key in ("z", "y", "Delete"):
        scroll_to(page, 0)
        assert not is_in_sight(page, 199)
        page.keyboard.press(key)
        assert is_in_sight(page, 199)

    scroll_to(page, 20)
    let_rest(page)
    way(page).use(20)
    below_top = middles(page)[20][1] - page.locator("#viewport").bounding_box()["y"]
    page.eval_on_selector("#viewport", "(view, down) => view.scrollBy(0, down)", below_top - 40)
    settle(page)
    assert not is_in_sight(page, 20)  # the cell is behind the clues
    way(page).button("#undo")
    assert is_in_sight(page, 20)


def test_a_flag_from_the_keyboard_is_in_sight(visit):
    page = visit(WIDE, "phone")
    scroll_to(page, 39)
    page.keyboard.press("f")
    assert (touched(page), is_in_sight(page, 0)) == ([0], True)

    for _ in range(16):
        page.keyboard.press("ArrowRight")
    places = middles(page)
    page.keyboard.press("f")
    assert middles(page) == places  # a cell at the edge is in sight already


@ways
def test_a_drag_leaves_other_marks_as_they_are(visit, way):
    page = visit(BAR, way.screen)
    player = way(page)
    player.use(0)
    player.use(2)
    player.cross_out([0, 4])
    assert shown(page) == ["1", "0", "1", "0", "0"]
    player.cross_out([3, 0])
    assert shown(page) == ["1", "unmarked", "1", "unmarked", "0"]
    for key in ["ArrowRight", "x", "Shift+ArrowRight", "Shift+ArrowRight"]:
        page.keyboard.press(key)
    assert shown(page) == ["1", "0", "1", "0", "0"]
    player.cross(2)
    assert shown(page)[2] == "0"


@ways
def test_a_press_on_a_cut_clue_shows_all_of_it(visit, way):
    page = visit(Puzzle.from_picture(Picture.from_rows(["##", "#."] * 20)), way.screen)
    scroll_to(page, 79)
    way(page).button("[data-line='41'] .ellipsis circle")
    assert page.inner_text("#readout p").startswith("column 2")
    assert page.locator("#readout b").all_inner_texts() == ["1"] * 20
    assert page.eval_on_selector("#readout", "all => all.scrollHeight <= all.clientHeight")


@screens
def test_in_forced_colours_the_picked_tool_and_the_paints_show(visit, screen):
    page = visit(Puzzle.from_picture(Picture.from_rows(["12"])), screen)
    grounds = "all => all.map(button => getComputedStyle(button).backgroundColor)"
    paints = page.eval_on_selector_all(".swatch", grounds)
    Mouse(page).pick(0)
    page.emulate_media(forced_colors="active")
    *forced_paints, cross, erase = page.eval_on_selector_all("#tools button", grounds)
    page.emulate_media(forced_colors="null")
    assert forced_paints == paints
    assert cross != erase


@pytest.mark.parametrize(
    ("game", "screen"), [(BAR, "laptop"), (FIELD, "phone")], ids=["bar", "field"]
)
def test_the_page_says_at_once_that_storage_is_refused(visit, tabs, game, screen):
    page = visit(game, screen)
    assert not page.is_visible("#unsaved")
    refuse = "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })"
    with tabs[screen].context.new_page() as refusing:
        refusing.add_init_script(refuse)
        refusing.goto(page.url)
        assert refusing.is_visible("#unsaved")
        Mouse(refusing).use(1)
        assert touched(refusing) == [1]
