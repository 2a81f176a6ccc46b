from itertools import takewhile

from hypothesis import given

from cluegrid import Nonogram, Picture, Puzzle, Rectangle, Status
from cluegrid.nonogram import Tactic, Worksheet, generate, hint, solutions, steps
from cluegrid.strategies import nonograms, topologies


@given(nonograms(topologies(lined=True, max_cells=16), colors=2, fresh=True))
def test_hints_are_free_and_right_and_stop_only_when_no_cell_is_certain(game):
    while game.status is Status.PLAYING and (step := hint(game)):
        cell, color = next(iter(step.forced.items()))
        game = game.mark([cell], color)
    assert game.mistakes == 0
    if game.status is Status.PLAYING:
        pictures = list(solutions(game.puzzle))
        for cell, mark in game.view.items():
            assert (mark is None) == (len({picture[cell] for picture in pictures}) > 1)


def test_the_easiest_line_comes_first():
    game = Nonogram.start(Puzzle.from_picture(Picture.from_rows(["#...", "....", ".#.#"])))
    assert hint(game).tactic is Tactic.EMPTY_LINE
    assert hint(game) == hint(game.view) == hint(game.puzzle) == hint(Worksheet.of(game))


def test_in_colour_it_decides_a_cell_and_gives_every_step_that_narrowed_what_it_reads():
    given = left_out = 0
    sheet = Worksheet.start(generate(Rectangle(width=8, height=8), colors=3, seed=1))
    while sheet.status is Status.PLAYING:
        move = hint(sheet)
        earlier, told = list(takewhile(lambda step: not step.forced, steps(sheet))), move.premises
        assert list(told) == [step for step in earlier if step in told]
        for place, step in enumerate(earlier):
            readers = [move, *(later for later in earlier[place + 1 :] if later in told)]
            is_read = any(cell in each.line.cells for each in readers for cell in step.ruled_out)
            assert (step in told) == is_read
        given, left_out = given + len(told), left_out + len(earlier) - len(told)
        sheet = sheet.apply(move)
    assert given > 0 < left_out
