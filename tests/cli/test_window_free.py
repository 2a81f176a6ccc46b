import pygame
import pytest

from cluegrid import History, Status, formats
from cluegrid.nonogram import Worksheet
from tests.cli.player import BLACK, RIGHT, STAIRS, UNMARKED, Player, game_of

pytestmark = pytest.mark.usefixtures("window_display")

BLANK = Worksheet.start(STAIRS.puzzle)


def test_a_wrong_mark_stays_and_the_same_click_erases_it():
    player = Player(BLANK)
    player.click((3, 0))
    assert player.inside((3, 0)) == {BLACK}
    player.click((3, 0), RIGHT)
    assert player.game[3, 0] == 0
    player.click((3, 0), RIGHT)
    assert (player.game, player.inside((3, 0))) == (BLANK, {UNMARKED})


def test_a_drag_from_a_mark_fades_its_streak_and_then_erases_it():
    player = Player(BLANK.mark([(2, 0), (2, 1)]).mark([(2, 2)], 0))
    player.press((2, 0))
    player.point((2, 2))
    assert all(color > "#c0" for color in player.inside((2, 0)))
    player.release((2, 2))
    assert player.game == BLANK


def test_a_drag_from_a_given_cell_marks():
    player = Player(Worksheet.start(game_of("###", "#..", givens={(0, 0): 1}).puzzle))
    player.click((0, 0), to=(0, 2))
    assert player.game[0, 2] == 1


def test_undo_and_redo_step_through_the_very_pictures_even_from_a_win():
    player = Player(BLANK)
    seen = [player.pixels()]
    for row in range(3):
        player.click((row, 0), to=(row, row + 2))
        seen.append(player.pixels())
    assert player.game.status is Status.WON
    for picture in seen[-2::-1]:
        player.type("z", mod=pygame.KMOD_LCTRL)
        assert player.pixels() == picture
    player.type("z")
    assert player.note == "Nothing to undo."
    player.type("y", "y")
    player.type("z", mod=pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT)
    assert player.pixels() == seen[-1]


def test_s_saves_the_moves_too(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    player = Player(BLANK)
    player.click((0, 0))
    player.type("s")
    assert formats.load("nonogram-1.json", History) == History(BLANK).push(player.game)
