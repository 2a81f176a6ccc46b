import pygame
import pytest

from cluegrid import Hexagon, Nonogram, Picture, Puzzle, Rectangle, Status, formats
from cluegrid._apps import nonogram as program
from cluegrid._apps.nonogram import session, window
from cluegrid.nonogram import Origin
from tests.apps.player import LEFT, RIGHT, Player, invisible_display

BLACK, WHITE, UNMARKED = "#000000", "#ffffff", "#f3efe4"
RED, GREEN, INK, GREY, CROSS = "#e0182d", "#13854b", "#1f2430", "#9ba2af", "#7d8aa0"


@pytest.fixture(autouse=True)
def _display():
    with invisible_display():
        yield


def game_of(*rows, **options):
    return Nonogram.start(Puzzle.from_picture(Picture.from_rows(rows), **options))


STAIRS = game_of("###..", "####.", "#####", ".....")


def pixels(player):
    return pygame.image.tobytes(player.screen, "RGB")


def test_left_fills_and_right_crosses():
    player = Player(STAIRS)
    player.click((0, 0))
    player.click((0, 4), RIGHT)
    assert (player.inside((0, 0)), player.inside((0, 1))) == ({BLACK}, {UNMARKED})
    assert player.inside((0, 4)) & {WHITE, CROSS, RED} == {WHITE, CROSS}
    assert player.game.mistakes == 0


def test_a_wrong_mark_shows_the_truth_under_a_red_x():
    player = Player(STAIRS)
    player.click((0, 0), RIGHT)
    player.click((0, 4))
    assert player.inside((0, 0)) & {BLACK, WHITE, RED} == {BLACK, RED}
    assert player.inside((0, 4)) & {BLACK, WHITE, RED} == {WHITE, RED}
    assert player.game.mistakes == 2


def test_marked_and_given_cells_the_margin_and_other_buttons_do_not_react():
    player = Player(game_of("##.", givens={(0, 2): 0}))
    player.click((0, 0))
    before = player.game, pixels(player)
    player.click((0, 0), RIGHT)
    player.click((0, 2))
    player.click((0, 1), pygame.BUTTON_WHEELUP)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        player.send(kind, pos=(2, 2), button=LEFT)
    assert (player.game, pixels(player)) == before


@pytest.mark.parametrize(("button", "color"), [(LEFT, GREEN), (RIGHT, RED)])
def test_the_end_shows_a_score_in_the_blank_corner_and_then_nothing_reacts(button, color):
    player = Player(game_of("#."))
    corner = player.area(player.layout._geometry.corner.corners)
    assert player.colors(corner) == {WHITE}
    player.click((0, 0), button)
    assert player.colors(corner) & {GREEN, RED} == {color}
    before = pixels(player)
    player.click((0, 1))
    player.type("h")
    assert pixels(player) == before


def test_h_uncovers_a_cell_under_a_red_h():
    player = Player(STAIRS)
    player.type("h")
    (cell,) = player.game.changes_since(STAIRS)
    box = player.cell(cell)
    assert player.colors(pygame.Rect(box.centerx - 7, box.centery, 14, 1)) == {RED}  # the bar
    assert player.game.mistakes == 1


def test_a_finished_number_turns_grey():
    player = Player(STAIRS)
    clue = player.area(player.layout.clue_outline(0))
    player.click((0, 0), to=(0, 2))
    assert player.colors(clue) & {INK, GREY} == {INK}
    player.click((0, 3), RIGHT)
    assert player.colors(clue) & {INK, GREY} == {GREY}


def test_an_empty_clue_keeps_its_place():
    player = Player(STAIRS)
    empty, other = (player.area(player.layout.clue_outline(line)) for line in (3, 2))
    assert (empty.size, len(player.colors(empty))) == (other.size, 1)


def test_the_lines_under_the_pointer_are_highlighted():
    player = Player(STAIRS)
    player.point((1, 3))
    lit = {cell for cell in STAIRS.view if player.inside(cell) != {UNMARKED}}
    assert lit == {cell for cell in STAIRS.view if cell[0] == 1 or cell[1] == 3}


def test_a_streak_is_highlighted_until_release_and_then_marked():
    player = Player(STAIRS)
    player.press((1, 3))
    player.point((0, 1))
    assert player.inside((1, 1)) == player.inside((1, 3)) != player.inside((1, 0))
    assert player.inside((1, 1)) != player.inside((2, 1))
    assert player.game == STAIRS
    player.release((0, 1))
    assert player.game == STAIRS.mark([(1, 3), (1, 2), (1, 1)])


def test_a_streak_may_end_outside_the_window():
    player = Player(STAIRS)
    player.press((1, 4), RIGHT)
    player.send(pygame.WINDOWLEAVE)
    player.send(pygame.MOUSEBUTTONUP, pos=(player.cell((1, 4)).centerx, 5000), button=RIGHT)
    assert player.game == STAIRS.mark([(1, 4), (2, 4), (3, 4)], color=0)


def test_escape_cancels_a_streak():
    player = Player(STAIRS)
    player.press((0, 0))
    player.point((0, 2))
    player.type("escape")
    player.release((0, 2))
    assert player.game == STAIRS


def test_a_hexagon_has_diagonal_streaks():
    game = Nonogram.random(Hexagon(2), seed=1)
    player = Player(game)
    player.click((1, -1), to=(-1, 1))
    assert set(player.game.changes_since(game)) == {(1, -1), (0, 0), (-1, 1)}


def test_a_mark_that_is_not_judged_in_time_gets_a_neutral_sign(monkeypatch):
    monkeypatch.setattr(session, "JUDGE_SECONDS", 0)
    player = Player(STAIRS)
    player.click((0, 0), RIGHT)
    assert (player.game.view[0, 0].origin, player.game.mistakes) == (Origin.UNPROVEN, 0)
    assert {BLACK} < player.inside((0, 0))
    assert RED not in player.inside((0, 0))


def test_uncovering_does_not_outstay_the_judges_time(monkeypatch):
    monkeypatch.setattr(session, "JUDGE_SECONDS", 0)
    player = Player(game_of("#.", ".#"))
    player.type("h")  # given time, it would find that its cell can be empty
    assert [mark.color for mark in player.game.view.values() if mark] == [1]


def test_white_paint_does_not_look_empty():
    picture = Picture.from_rows(["1.2"], palette=[WHITE, WHITE, BLACK])
    player = Player(Nonogram.start(Puzzle.from_picture(picture)))
    player.click((0, 0), RIGHT)
    player.click((0, 1))
    assert (CROSS in player.inside((0, 0)), CROSS in player.inside((0, 1))) == (True, False)


def test_advice_on_a_narrow_board_stays_on_the_screen():
    player = Player(Nonogram.random(Rectangle(width=1, height=40), seed=1))
    player.type("e")
    frame = pygame.Rect(player.window.frame.position, player.window.frame.size)
    assert pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[0]).contains(frame)


def test_e_explains_below_the_board_until_the_advice_is_followed():
    player = Player(STAIRS)
    width, height = player.screen.get_size()
    player.type("e")
    assert INK in player.colors(pygame.Rect(0, height, width, 15))
    assert {cell[0] for cell in STAIRS.view if player.inside(cell) != {UNMARKED}} == {3}
    assert player.game == STAIRS
    player.click((3, 0), RIGHT, to=(3, 4))
    assert player.screen.get_size() == (width, height)


def test_a_number_key_or_a_swatch_picks_the_colour():
    player = Player(game_of("123", metadata={"title": "Flag\n"}))
    assert (
        player.window.frame.title
        == "h: uncover | e: explain | s: save | n: new | 1-3: colour | Flag\\n"
    )
    for name in ("2", "7"):
        player.type(name)
    player.click((0, 1))
    player.send(pygame.MOUSEBUTTONDOWN, pos=(100, player.screen.get_height() - 20), button=LEFT)
    player.click((0, 2))
    assert [*player.inside((0, 1)), *player.inside((0, 2))] == list(player.game.puzzle.palette[2:])
    assert player.game.mistakes == 0


def test_s_saves_the_game_and_says_where(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    player = Player(STAIRS)
    player.click((0, 0))
    height = player.screen.get_height()
    player.type("s")
    assert formats.load("nonogram-1.json", Nonogram) == player.game
    assert player.screen.get_height() > height


def test_n_starts_the_next_puzzle_in_a_window_that_fits_its_clues():
    unsolvable = Puzzle.from_clues(rows=[[2], []], columns=[[1], [], [1]])
    player = Player(game_of("#" * 9), lambda: Nonogram.start(unsolvable), game_of("#.#.#.#.#"))
    first, width = player.game, player.screen.get_width()
    player.type("n")
    assert player.game == first
    player.type("n")
    assert player.game != first
    assert player.screen.get_width() > width


def test_cells_shrink_to_fit_the_screen_and_then_the_footer_reads_out_the_clues():
    player = Player(Nonogram.random(Rectangle(width=60, height=60), seed=1))
    assert pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[0]).contains(
        player.screen.get_rect()
    )
    footer = pygame.Rect(0, player.screen.get_height() - 40, 300, 40)
    player.type("e")
    seen = set()
    for cell in [(0, 0), (1, 1)]:
        player.point(cell)
        seen.add(pygame.image.tobytes(player.screen.subsurface(footer), "RGB"))
    assert len(seen) == 2


def test_redrawing_the_changes_leaves_the_same_picture_as_drawing_afresh():
    player = Player(Nonogram.random(Rectangle(width=7, height=6), seed=2))
    for row in range(6):
        player.click((row, 0), (LEFT, RIGHT)[row % 2], to=(row, 6))
        assert pixels(player) == pixels(Player(player.game))
    assert player.game.status is Status.WON


def test_the_program_sleeps_and_draws_nothing_until_it_is_closed(monkeypatch):
    log = []

    def nap(seconds):
        log.append("nap")
        if log.count("nap") == 3:
            pygame.event.post(pygame.event.Event(pygame.QUIT))

    monkeypatch.setattr(window.time, "sleep", nap)
    monkeypatch.setattr(window.Window, "_show", lambda self: log.append("draw"))
    assert program.main(["2", "3"]) == 0
    assert log[log.index("nap") :] == ["nap"] * 3
