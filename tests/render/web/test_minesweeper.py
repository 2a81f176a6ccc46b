import pytest

from cluegrid import Minefield, Rectangle, Status, render
from cluegrid.minesweeper import Cover, Rules
from tests.render.web.players import BOARDS, PLAYERS, Finger, Mouse, middles, shown, status
from tests.render.web.test_against_models import REPLAY, field_state

STRIP = Minefield.from_mines(Rectangle(width=5, height=1), [(0, 0), (0, 4)])


def labels(page):
    return page.evaluate("[...document.querySelectorAll('[data-cell]')].map(c => c.ariaLabel)")


def signs(page):
    return [label.partition(": ")[2] for label in labels(page)]


@pytest.mark.parametrize("way", PLAYERS)
@pytest.mark.parametrize("board", BOARDS)
def test_a_game_is_lost_restarted_and_won(visit, board, way):
    cells = list(BOARDS[board].cells())
    first, last = 1, len(cells) - 1
    field = Minefield.from_mines(BOARDS[board], [cells[first], cells[last]])
    page = visit(field, way.screen)
    player = way(page)

    player.flag(0)
    player.use(first + 1)  # the first click is always safe
    player.use(first)
    assert status(page) == "lost"
    assert [signs(page)[cell] for cell in (0, first, last)] == ["wrongly flagged", "mine", "mine"]

    player.button("#restart")
    assert set(shown(page)) == {"hidden"}
    for index, cell in enumerate(cells):
        if field.view[cell] is Cover.HIDDEN and cell not in field.mine_cells():
            player.use(index)
            field = field.reveal(cell)
    assert (status(page), field.status) == ("won", Status.WON)
    assert signs(page).count("flagged") == 2


def test_a_long_touch_flags_and_a_tap_on_a_number_chords(visit):
    page = visit(STRIP.reveal((0, 1)), "phone")
    finger = Finger(page)
    finger.touch("touchStart", finger.places[0])
    page.wait_for_selector("[data-cell='0'] use")
    finger.touch("touchEnd")
    assert shown(page) == ["flag", "1", "hidden", "hidden", "hidden"]
    finger.use(1)
    assert (shown(page), status(page)) == (["flag", "1", "0", "1", "hidden"], "won")


def test_nothing_is_revealed_by_a_press_that_slides_off_or_a_key_outside_the_board(visit):
    page = visit(STRIP)
    page.keyboard.press("Space")
    Mouse(page).drag([0, 2])
    assert set(shown(page)) == {"hidden"}


def test_a_game_survives_a_reload_and_restarts_from_its_snapshot(visit):
    snapshot = Minefield.from_mines(STRIP.topology, [(0, 0)], rules=Rules(cascade=False))
    page = visit(snapshot.reveal((0, 1)))
    Mouse(page).use(3)
    page.reload()
    assert shown(page) == ["hidden", "1", "hidden", "0", "hidden"]
    assert shown(visit(snapshot)) == ["hidden"] * 5  # another game, with a record of its own
    Mouse(visit(snapshot.reveal((0, 1)))).button("#restart")
    assert shown(page) == ["hidden", "1", "hidden", "hidden", "hidden"]


def test_a_finished_snapshot_shows_its_end_and_restarts_covered(visit):
    page = visit(STRIP.reveal((0, 0)))
    mouse = Mouse(page)
    mouse.use(2)
    assert (status(page), signs(page)) == ("lost", ["mine", "hidden", "hidden", "hidden", "mine"])
    mouse.button("#restart")
    mouse.use(2)
    assert status(page) == "won"


def test_the_middle_button_only_chords(visit):
    page = visit(STRIP.reveal((0, 1)).flag((0, 0)))
    places = middles(page)
    for cell in (0, 2, 4):
        page.mouse.click(*places[cell], button="middle")
    assert shown(page) == ["flag", "1", "hidden", "hidden", "hidden"]
    page.mouse.click(*places[1], button="middle")
    assert status(page) == "won"


def roll_dice(page):
    """Make the page's chance repeatable."""
    page.evaluate("let n = 1; Math.random = () => (n = (n * 48271) % 2147483647) / 2147483647")


def played_out(page):
    """Click every cell in turn, and return the mines that the end of the game shows."""
    page.evaluate(REPLAY, [{"start": cell} for cell in range(len(shown(page)))])
    return [cell for cell, sign in enumerate(signs(page)) if sign in ("mine", "flagged")]


@pytest.mark.parametrize("topology", BOARDS.values(), ids=repr)
def test_a_new_game_opens_safely_and_keeps_its_mines(visit, topology):
    cells = list(topology.cells())
    page = visit(Minefield.from_mines(topology, cells[:3]).reveal(cells[0]))
    mouse, layouts = Mouse(page), set()
    roll_dice(page)
    for _ in range(2):
        mouse.button("#new-game")
        assert (set(shown(page)), page.inner_text("#flags-left")) == ({"hidden"}, "3")
        mouse.use(0)
        opening, mines = shown(page), played_out(page)
        field = Minefield.from_mines(topology, [cells[mine] for mine in mines]).reveal(cells[0])
        assert (len(mines), opening[0], opening) == (3, "0", field_state(field)["shown"])
        layouts.add(tuple(mines))
    assert len(layouts) > 1

    ending = shown(page)
    page.reload()
    assert shown(page) == ending
    mouse.button("#restart")
    mouse.use(mines[0])
    assert (status(page), played_out(page)) == ("lost", mines)

    mouse.button("#open-help")
    mouse.button("#first-game")
    page.wait_for_timeout(350)  # a click that came sooner would be taken for a double click
    assert played_out(page) == [0, 1, 2]


def test_the_first_click_is_safe_on_a_full_board_after_a_flag_a_restart_and_a_reload(visit):
    page = visit(Minefield.from_rows(["****."]))
    mouse = Mouse(page)
    mouse.button("#new-game")
    mouse.button("#restart")
    mouse.flag(0)
    page.reload()
    mouse.use(2)
    assert (status(page), shown(page)) == ("won", ["flag", "hidden", "2", "hidden", "hidden"])


def test_a_board_without_lines_has_labels_too(visit):
    class Pair:
        def cells(self):
            return "ab"

        def neighbors(self, cell):
            return "ab".replace(cell, "")

        def outline(self, cell):
            return [(0, 0), (1, 1), (0, 1) if cell == "a" else (1, 0)]

    assert labels(visit(Minefield.from_mines(Pair(), "a"))) == ["cell 1: hidden", "cell 2: hidden"]
    assert labels(visit(STRIP.reveal((0, 1))))[1] == "row 1, column 2: 1"


def test_in_a_plain_svg_a_click_on_a_flag_or_a_number_reaches_its_cell(tabs):
    page = tabs["desk"]
    page.goto("about:blank")
    page.set_content(render.svg(STRIP.flag((0, 0)).reveal((0, 1))))
    under = "points => points.map(point => document.elementFromPoint(...point).dataset.cell)"
    assert page.evaluate(under, middles(page, "path, text")) == ["0", "1"]
