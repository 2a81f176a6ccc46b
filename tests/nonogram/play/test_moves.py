from contextlib import suppress

import pytest
from hypothesis import given

from cluegrid import IllegalMoveError, Nonogram, Picture, Puzzle
from cluegrid.nonogram import Move, Worksheet
from cluegrid.strategies import nonograms, topologies, worksheets

SMALL = topologies(lined=True, max_cells=9)
PUZZLE = Puzzle.from_picture(Picture.from_rows(["12", ".1"]))


@given(nonograms(SMALL, colors=2) | worksheets(SMALL, colors=2))
def test_the_legal_moves_are_those_that_play_accepts(game):
    accepted = []
    for cell in game.topology.cells():
        fills = [Move("fill", cell, color) for color in range(1, 5)]
        for move in [Move("cross", cell), *fills, Move("erase", cell)]:
            with suppress(IllegalMoveError):
                assert game.play(move).changes_since(game).keys() == {cell}
                accepted.append(move)
    assert list(game.legal_moves()) == accepted


@pytest.mark.parametrize("start", [Nonogram.start, Worksheet.start])
def test_a_game_and_a_worksheet_are_marked_alike(start):
    game = start(PUZZLE)
    assert game.mark([(0, 1)], 2) == game.fill((0, 1), 2) == game.play(Move("fill", (0, 1), 2))
    assert game.mark([(1, 0)], 0) == game.cross((1, 0)) == game.play(Move("cross", (1, 0)))


@given(nonograms(SMALL, colors=2))
def test_a_worksheet_takes_over_the_marks_of_any_position(game):
    sheet = Worksheet.of(game)
    assert dict(sheet) == {cell: mark and mark.color for cell, mark in game.view.items()}
    assert sheet == Worksheet.of(game.view) == Worksheet.of(sheet)
    assert (sheet.status, sheet.puzzle.goal) == (game.status, None)
    assert Worksheet.of(game.puzzle) == Worksheet.start(game.puzzle)


@pytest.mark.parametrize(("action", "color"), [("fill", 0), ("cross", 1), ("erase", 0), ("x", 1)])
def test_a_move_that_makes_no_sense_is_refused(action, color):
    with pytest.raises(IllegalMoveError):
        Move(action, (0, 0), color)
