import pygame
import pytest

from cluegrid import Hexagon, Nonogram, Rectangle
from cluegrid.nonogram import Worksheet
from tests.cli.player import BLACK, LEFT, STAIRS, Player

pytestmark = pytest.mark.usefixtures("window_display")


def zoomed(board):
    player = Player(Worksheet.start(Nonogram.random(board, seed=1).puzzle))
    player.type("+", "+", "+")
    return player


def marked(player):
    return [cell for cell, color in player.game.items() if color]


def test_zooming_in_and_out_again():
    player = Player(STAIRS)
    before, side = player.pixels(), player.cell((0, 0)).width
    player.type("=")
    assert player.cell((0, 0)).width > side
    player.type("-", "-")
    assert player.pixels() == before
    player.type(*"+" * 9, "0")
    assert player.pixels() == before


@pytest.mark.parametrize(
    ("board", "last"), [(Rectangle(width=60, height=60), (59, 59)), (Hexagon(10), (0, 10))]
)
def test_a_large_board_grows_within_the_screen_and_scrolls_to_its_last_cell(board, last):
    player = zoomed(board)
    frame = pygame.Rect(player.window.frame.position, player.window.frame.size)
    assert pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[0]).contains(frame)
    assert player.cell(last).width >= 20
    assert not player.screen.get_rect().contains(player.cell(last))
    player.send(pygame.MOUSEWHEEL, x=99, y=-99)
    player.click(last)
    assert marked(player) == [last]
    assert player.screen.get_at(player.cell(last).center) == pygame.Color(BLACK)


def test_the_clues_stay_in_sight_and_hide_no_cell_from_a_click_or_a_drag():
    player = zoomed(Rectangle(width=60, height=60))
    player.send(pygame.MOUSEWHEEL, x=-99, y=-99)
    clues = player.area(player.layout.clue_outline(55))
    near = pygame.Rect(clues.right - 100, clues.top, 100, clues.height)
    player.send(pygame.MOUSEWHEEL, x=99, y=0)
    across = player.window._display.across
    moved = near.move(-across.offset(0), 0)
    seen = player.pixels(moved)
    player.click_at(moved.center)
    assert marked(player) == []

    player.press((55, 59))
    first = next(c for c in range(60) if player.cell((55, c)).right > across.band)
    player.send(pygame.MOUSEBUTTONUP, pos=(0, clues.centery), button=LEFT)
    assert marked(player) == [(55, column) for column in range(first, 60)]
    assert first > 20

    player.type("z", *["left"] * 9)
    player.send(pygame.WINDOWLEAVE)
    assert player.pixels(near) == seen


def test_advice_is_scrolled_into_sight():
    player = Player(Nonogram.random(Rectangle(width=60, height=60), seed=1))
    player.type("+", "+", "+")
    player.send(pygame.MOUSEWHEEL, x=-99, y=99)
    player.type("e")
    for cell in player.window._notes.remark.step.forced:
        player.point(cell)
        assert player.window._pointed_cell() == cell
