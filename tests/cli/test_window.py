import signal

import pygame
import pytest

from cluegrid import Hexagon, Nonogram, Picture, Puzzle, Rectangle, Status, formats
from cluegrid.nonogram import Origin
from tests.cli.player import (
    BLACK,
    CROSS,
    GREEN,
    GREY,
    INK,
    LEFT,
    RED,
    RIGHT,
    STAIRS,
    UNMARKED,
    WHITE,
    Player,
    display,
    game_of,
    session,
    window,
)
from tests.cli.programs import main_of

pytestmark = pytest.mark.usefixtures("window_display")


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
    before = player.game, player.pixels()
    player.click((0, 0), RIGHT)
    player.click((0, 2))
    player.click((0, 1), pygame.BUTTON_WHEELUP)
    player.click_at((1, 1))
    assert (player.game, player.pixels()) == before


@pytest.mark.parametrize(("button", "color"), [(LEFT, GREEN), (RIGHT, RED)])
def test_the_end_shows_a_score_in_the_blank_corner_and_then_nothing_reacts(button, color):
    player = Player(game_of("#."))
    corner = player.area(player.layout._geometry.corner.corners)
    assert not player.colors(corner) & {GREEN, RED, INK}
    player.click((0, 0), button)
    assert player.colors(corner) & {GREEN, RED} == {color}
    before = player.pixels()
    player.click((0, 1))
    player.type("h")
    assert player.pixels() == before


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


def test_a_highlight_leaves_the_colour_of_a_filled_cell():
    player = Player(game_of("122").mark([(0, 1)], color=2))
    player.point((0, 0))
    assert player.inside((0, 1)) == {player.game.puzzle.palette[2]}


def test_a_streak_shows_its_marks_on_its_own_line_until_release():
    player = Player(STAIRS)
    player.press((1, 3))
    player.point((0, 1))
    assert player.inside((1, 1)) == player.inside((1, 3)) == {BLACK}
    lit = {cell for cell in STAIRS.view if UNMARKED not in player.inside(cell)}
    assert (lit, player.game) == ({(1, column) for column in range(5)}, STAIRS)
    player.release((0, 1))
    assert player.game == STAIRS.mark([(1, 3), (1, 2), (1, 1)])


def test_a_preview_has_the_chosen_colour_or_a_cross_and_skips_marked_cells():
    game = game_of("1222", "....").mark([(0, 0)])
    player = Player(game)
    player.type("2")
    player.press((0, 0))
    player.point((0, 3))
    assert player.inside((0, 1)) == {game.puzzle.palette[2]} != player.inside((0, 0))
    player.type("escape")
    player.press((1, 0), RIGHT)
    player.point((1, 3))
    assert {WHITE, CROSS} <= player.inside((1, 1))


def test_a_streak_shows_its_length(monkeypatch):
    written, tag = [], display.tag
    monkeypatch.setattr(display, "tag", lambda *a, **k: written.append(a[0]) or tag(*a, **k))
    player = Player(STAIRS)
    player.press((2, 0))
    player.point((2, 3))
    assert [text for text in written if text.isdecimal()] == ["4"]
    assert INK in player.inside((1, 3))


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
    player = Player(game_of("#.", ".#"))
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


def test_a_number_key_or_a_swatch_picks_the_colour():
    player = Player(game_of("123", metadata={"title": "Flag\n"}))
    assert player.window.frame.title == "Flag\\n | F1: keys"
    for name in ("2", "7"):
        player.type(name)
    player.click((0, 1))
    player.send(pygame.MOUSEBUTTONDOWN, pos=(100, player.screen.get_height() - 20), button=LEFT)
    player.click((0, 2))
    assert [*player.inside((0, 1)), *player.inside((0, 2))] == list(player.game.puzzle.palette[2:])
    assert player.game.mistakes == 0


@pytest.mark.parametrize("board", [Rectangle(width=4, height=3), Hexagon(1)])
def test_a_click_on_a_clue_number_picks_its_colour(board):
    colors = {cell: 1 + place % 3 for place, cell in enumerate(board.cells())}
    puzzle = Puzzle.from_picture(Picture.from_cells(board, colors))
    player = Player(Nonogram.start(puzzle))
    for strip, clue in zip(player.layout._geometry.strips, puzzle.clues, strict=True):
        for slot, run in enumerate(clue):
            player.click_at(player.area(strip.outline(slot)).center)
            assert player.session.color == run.color


def test_a_won_board_shows_the_picture_alone():
    player = Player(game_of("##.", "#.."))
    player.click((0, 2))
    player.click((1, 1), RIGHT)
    player.click((0, 0), RIGHT, to=(0, 1))
    player.click((1, 0))
    for cells, color in ([(0, 0), (0, 1)], BLACK), ([(1, 1), (1, 2)], WHITE):
        both = player.cell(cells[0]).union(player.cell(cells[1]))
        assert player.colors(both.inflate(-4, -4)) == {color}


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
    seen = set()
    for cell in [(0, 0), (1, 1)]:
        player.point(cell)
        seen.add(pygame.image.tobytes(player.screen.subsurface(footer), "RGB"))
    assert len(seen) == 2


def test_redrawing_the_changes_leaves_the_same_picture_as_drawing_afresh():
    player = Player(Nonogram.random(Rectangle(width=7, height=6), seed=2))
    for row in range(6):
        player.click((row, 0), (LEFT, RIGHT)[row % 2], to=(row, 6))
        assert player.pixels() == Player(player.game).pixels()
    assert player.game.status is Status.WON


def test_the_program_sleeps_and_draws_nothing_until_it_is_closed(monkeypatch):
    log = []

    def nap(seconds):
        log.append("nap")
        if log.count("nap") == 3:
            pygame.event.post(pygame.event.Event(pygame.QUIT))

    monkeypatch.setattr(window.time, "sleep", nap)
    monkeypatch.setattr(window.Window, "_show", lambda self: log.append("draw"))
    assert main_of("nonogram")(["2", "3"]) == 0
    assert log[log.index("nap") :] == ["nap"] * 3


def test_sigterm_ends_the_program_without_a_question(monkeypatch):
    def nap(seconds):
        assert signal.getsignal(signal.SIGTERM) is not signal.SIG_DFL, "SDL would take the signal"
        signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(window.time, "sleep", nap)
    assert main_of("nonogram")(["2", "3"]) == 143
