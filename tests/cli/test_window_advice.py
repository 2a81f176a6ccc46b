import pygame
import pytest

from cluegrid import Nonogram, Puzzle, Status, nonogram
from cluegrid.nonogram import Tactic, Worksheet
from tests.cli.player import BLACK, INK, RIGHT, STAIRS, UNMARKED, Player, game_of, session

pytestmark = pytest.mark.usefixtures("window_display")


def positions(puzzle):
    """Do as the advice says until the game is won. Yield each position with its advice."""
    game = Nonogram.start(puzzle)
    while game.status is Status.PLAYING:
        step = nonogram.hint(game)
        yield game, step
        for cell, color in step.forced.items():
            game = game.mark([cell], color=color) if game.status is Status.PLAYING else game
    assert game.mistakes == 0


def test_e_explains_below_the_board_until_the_advice_is_followed():
    player = Player(STAIRS)
    width, height = player.screen.get_size()
    step = nonogram.hint(STAIRS)
    for text in "Look at row 4.", step.reason:
        player.type("e")
        assert player.note == f"{text} Press e for more."
        assert all(player.inside(cell) == {UNMARKED} for cell in STAIRS.view)
    player.type("e")
    assert player.note == step.explanation
    assert INK in player.colors(pygame.Rect(0, height, width, 20))
    assert {cell[0] for cell in STAIRS.view if player.inside(cell) != {UNMARKED}} == {3}
    assert player.game == STAIRS
    player.click((3, 0), RIGHT, to=(3, 3))
    assert player.note
    player.click((3, 4), RIGHT)
    assert player.screen.get_size() == (width, height)


def test_cells_to_fill_and_cells_to_cross_look_different():
    player = Player(game_of("#.#", ".#."))
    player.type(*"eee")
    assert BLACK in player.inside((0, 0))
    assert player.inside((0, 1)) & {BLACK, INK} == {INK}


def test_where_lines_stall_e_walks_through_a_contradiction():
    puzzle = game_of("#..#..", ".##.##", "###.#.", ".#.#.#", "#.#.#.", ".#.#..").puzzle
    game, step = next(
        (game, step)
        for game, step in list(positions(puzzle))
        if step.tactic is Tactic.CONTRADICTION
    )
    player, count, pictures = Player(game), len(step.chain), set()
    player.type("e")
    first = player.note
    assert first.startswith(step.reason)
    for link in step.chain:
        player.type("e")
        assert player.note == f"Under that supposition: {link.explanation} Press e for more."
        pictures.add(player.pixels(player.cell((0, 0)).union(player.cell((5, 5)))))
    player.type("e")
    assert player.note == step.explanation
    player.type("e")
    assert (player.note, len(pictures), count > 1) == (first, count, True)


def test_a_worksheet_is_corrected():
    player = Player(Worksheet.start(STAIRS.puzzle).mark([(0, 0), (3, 1)]))
    player.type("e")
    assert player.note.startswith("Look at row 4.")
    player.type(*"ee")
    assert player.note.endswith("Take back cell 2 of row 4.")
    assert player.inside((0, 0)) == {BLACK} != player.inside((3, 1))
    player.click((3, 1))
    assert player.note == ""


@pytest.mark.parametrize(
    ("rows", "columns", "words"),
    [([[1], [1]], [[1], [1]], "several solutions"), ([[2], []], [[2], []], "has no solution")],
)
def test_it_says_why_there_is_no_step(rows, columns, words):
    sheet = Worksheet.start(Puzzle.from_clues(rows=rows, columns=columns))
    player = Player(sheet.mark([(0, 0)]) if "no" in words else sheet)
    player.type("e")
    assert words in player.note


def test_it_gives_up_in_time_and_thinks_longer_when_asked_again(monkeypatch):
    monkeypatch.setattr(session, "JUDGE_SECONDS", 0)
    player = Player(STAIRS)
    player.type("e")
    assert player.note.startswith("Found no hint in 0 s. Ask again")
    player.type("e")
    assert player.note.startswith("Look at row 4")
