import pygame
import pytest

from cluegrid import Nonogram, Rectangle
from tests.cli.player import INK, STAIRS, Player, game_of

pytestmark = pytest.mark.usefixtures("window_display")

OTHER = game_of("#.#")


@pytest.fixture
def playing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    player = Player(STAIRS, OTHER)
    player.click((0, 0))
    return player


def test_n_asks_before_it_gives_up_unsaved_work(playing):
    playing.type("n")
    assert (playing.game.puzzle, "n again" in playing.note) == (STAIRS.puzzle, True)
    playing.type("escape", "n")
    playing.click((0, 1))
    playing.type("n")
    assert playing.game.puzzle == STAIRS.puzzle
    playing.type("n")
    assert playing.game == OTHER


def test_n_does_not_ask_about_a_saved_or_finished_game(playing):
    playing.type("s", "n")
    assert playing.game == OTHER
    playing.click((0, 0), to=(0, 2))
    playing.type("n")
    assert playing.game == STAIRS


def stays_open(player, kinds=(pygame.WINDOWCLOSE, pygame.QUIT)):
    """Close the window. SDL sends both of these events for one click."""
    return player.window.handle([pygame.event.Event(kind) for kind in kinds])


@pytest.mark.parametrize(
    "kinds", [[pygame.QUIT], [pygame.WINDOWCLOSE], [pygame.WINDOWCLOSE, pygame.QUIT]]
)
def test_closing_asks_before_it_gives_up_unsaved_work(playing, kinds):
    assert stays_open(playing, kinds)
    assert "Close the window again" in playing.note
    assert not stays_open(playing, kinds)


def test_closing_asks_again_after_anything_else(playing):
    assert stays_open(playing)
    playing.type("escape")
    assert stays_open(playing)
    playing.click((0, 1))
    assert stays_open(playing)
    playing.type("n")
    assert playing.game.puzzle == STAIRS.puzzle
    assert stays_open(playing)


def test_closing_does_not_ask_about_a_saved_new_or_finished_game(playing):
    playing.type("s")
    assert not stays_open(playing)
    playing.type("n")
    assert not stays_open(playing)
    playing.click((0, 0), to=(0, 2))
    assert not stays_open(playing)


@pytest.mark.parametrize("mod", [pygame.KMOD_LCTRL, pygame.KMOD_LALT, pygame.KMOD_LGUI])
def test_a_chord_neither_deals_nor_costs_a_mistake(playing, mod):
    before = playing.game
    playing.type("n", "n", "h", mod=mod)
    assert playing.game == before


@pytest.mark.parametrize(
    ("letter", "scancode", "mod", "saves"),
    [
        ("\N{CYRILLIC SMALL LETTER YERU}", pygame.KSCAN_S, 0, True),
        ("\N{GREEK SMALL LETTER SIGMA}", pygame.KSCAN_S, pygame.KMOD_LCTRL, True),
        ("\N{HEBREW LETTER DALET}", pygame.KSCAN_S, 0, True),
        ("s", pygame.KSCAN_SEMICOLON, pygame.KMOD_CAPS | pygame.KMOD_NUM, True),  # Dvorak
        ("o", pygame.KSCAN_S, 0, False),
        ("\N{LATIN SMALL LETTER DOTLESS I}", pygame.KSCAN_S, 0, False),
    ],
)
def test_s_is_found_on_any_layout(playing, tmp_path, letter, scancode, mod, saves):
    playing.type(letter, scancode=scancode, mod=mod)
    assert (tmp_path / "nonogram-1.json").exists() is saves


def test_a_digit_that_needs_shift_picks_a_colour():
    player = Player(game_of("123"))
    player.type("\N{LATIN SMALL LETTER E WITH ACUTE}", mod=pygame.KMOD_LSHIFT, unicode="2")
    assert player.session.color == 2


def test_a_narrow_window_keeps_its_size_and_lists_the_keys_when_asked():
    player = Player(Nonogram.random(Rectangle(width=1, height=5), seed=1))
    board = player.area([(0, 0), (player.layout.width, player.layout.height)])
    assert player.screen.get_size() == board.size
    player.click_at((10, 10))
    assert all(f"{key}: " in player.note for key in "hesn")
    assert INK in player.colors(pygame.Rect(board.right, board.bottom, 60, 40))
    player.type("f1")
    assert player.screen.get_size() == board.size
