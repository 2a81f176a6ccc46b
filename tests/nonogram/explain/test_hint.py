import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import (
    Hexagon,
    IllegalMoveError,
    Nonogram,
    Picture,
    Puzzle,
    Rectangle,
    Status,
    UnknownCellError,
)
from cluegrid.nonogram import Tactic, Worksheet, generate, hint, solutions, steps
from cluegrid.strategies import nonograms, puzzles, topologies
from tests.nonogram.explain.sentences import STATEMENT, Reason, concluded, ways
from tests.nonogram.explain.test_steps import Player

SMALL = topologies(lined=True, max_cells=16)


def followed(sheet, step, crosses):
    """Check that the board and the premises are all that a hint needs, and make its marks."""
    player = Player(sheet.puzzle, {cell: own for cell, own in sheet.items() if own is not None})
    if step.line:
        check_that_it_stands_alone(player, step)
    for each in (*step.premises, step):
        assert not any(each.forced.values()) if each is not step else each.forced
        assert all(player.left[cell] != player.colors for cell in each.evidence)
        if each.line and each is not step:
            player.check_line_step(each)
        if each.line:
            player.left, known = player.forgetting(each), player.left
            player.narrow(f"{each.line.axis} {each.line.index + 1}")
            assert all(player.left[cell] == {color} for cell, color in each.forced.items())
            player.left = known
        player.left |= {cell: player.left[cell] - lost for cell, lost in each.ruled_out.items()}
        player.left |= {cell: {color} for cell, color in each.forced.items()}
    for place, premise in enumerate(step.premises):  # and that it needs each of them
        read = step.evidence.union(*(later.evidence for later in step.premises[place + 1 :]))
        assert not read.isdisjoint([*premise.forced, *premise.ruled_out])
    if not crosses:
        assert all(step.forced.values())
        assert len(step.explanation.split()) <= 70
    return sheet.apply(step)


def check_that_it_stands_alone(player, step):
    """Check a hint's text against the board and its own first sentence, with no premise."""
    name, opening, reason, outcome = re.fullmatch(
        rf"In (\w+ \d+), (?P<opening>(?:{STATEMENT}(?:, and |; and |; |\. ))*)"
        r"(?P<reason>.*?)\. So (?P<outcome>.*)\.",
        player.read(step.explanation),
    ).group(1, "opening", "reason", "outcome")
    clue, marked = player.look(name)
    known = concluded(clue, marked, opening)
    if player.puzzle.goal:
        for cell, colors in zip(step.line.cells, known, strict=True):
            assert player.puzzle.goal[cell] in colors
    Reason(clue, known).check(reason)
    assert ways(clue, concluded(clue, known, outcome)) == ways(clue, known)


@pytest.mark.parametrize("crosses", [True, False])
@pytest.mark.parametrize(
    ("board", "options"),
    [
        (Rectangle(width=9, height=9), {"level": 3}),
        (Rectangle(width=8, height=8), {"level": 5}),
        (Rectangle(width=8, height=8), {"colors": 3}),
        (Rectangle(width=8, height=8), {"colors": 2, "level": 4}),
        (Hexagon(radius=3), {"colors": 2}),
    ],
)
def test_following_the_hints_wins(board, options, crosses):
    puzzle = generate(board, seed=1, **options)
    sheet, premises = Worksheet.start(puzzle), 0
    while step := hint(sheet, crosses=crosses):
        sheet, premises = followed(sheet, step, crosses), premises + len(step.premises)
    assert sheet.status is Status.WON
    assert premises or crosses


@settings(max_examples=60)
@given(puzzles(SMALL, colors=2, with_givens=True), st.booleans())
def test_they_stop_only_at_a_win_or_when_no_cell_is_certain(puzzle, crosses):
    if pictures := list(solutions(puzzle)):
        sheet = Worksheet.start(puzzle)
        while step := hint(sheet, crosses=crosses):
            sheet = followed(sheet, step, crosses)
        for cell, own in sheet.items():
            colors = {picture[cell] for picture in pictures}
            is_spared = colors == {0} and (not crosses or sheet.status is Status.WON)
            assert colors == {own} if own is not None else len(colors) > 1 or is_spared


def test_a_hint_first_says_which_unmarked_cells_are_empty():
    step = hint(Puzzle.from_picture(Picture.from_rows(["..", ".#"])), crosses=False)
    assert step.explanation == (
        "In row 2, cell 1 must be empty. The 1 needs all the room that is left. "
        "So cell 2 is filled."
    )
    assert [premise.forced for premise in step.premises] == [{(1, 0): 0}]


def test_a_fill_that_the_board_shows_beats_an_easier_one_with_premises():
    puzzle = Puzzle.from_picture(Picture.from_rows(["....", ".###", "...."]))
    step = hint(puzzle, crosses=False)
    assert (step.tactic, step.premises) == (Tactic.OVERLAP, ())


def test_a_hint_that_could_fill_a_long_line_stays_short():
    stripes = Puzzle.from_picture(Picture.from_rows(["###." * 30 + "###", "." * 123]))
    step = hint(stripes, crosses=False)
    assert step.explanation.endswith("13 to 15 and 17 to 19 are filled.")


def test_two_colours_that_only_exclude_each_other_get_a_hint():
    assert hint(Puzzle.from_picture(Picture.from_rows([".1", "2."]))).premises


@given(nonograms(SMALL, colors=2))
def test_it_takes_every_kind_of_position_alike(game):
    step = hint(game)
    assert step == hint(game.view) == hint(Worksheet.of(game))
    assert hint(game.puzzle) == hint(Worksheet.start(game.puzzle))
    if game.status is Status.WON:
        assert (step, list(steps(game)), list(steps(Worksheet.of(game)))) == (None, [], [])


def test_the_easiest_line_comes_first():
    game = Nonogram.start(Puzzle.from_picture(Picture.from_rows(["#...", "....", ".#.#"])))
    assert hint(game).tactic is Tactic.EMPTY_LINE
    assert hint(game) == next(steps(game))


@pytest.mark.parametrize("crosses", [True, False])
@pytest.mark.parametrize("color", [0, 2])
def test_a_wrong_mark_gets_a_correction_first(color, crosses):
    palette = ["#ffffff", "#000000", "#ff0000"]
    start = Worksheet.start(Puzzle.from_picture(Picture.from_rows(["##", "#."], palette=palette)))
    slip = start.mark([(0, 1)], color)
    step = hint(slip, crosses=crosses)
    assert (step.tactic, slip.apply(step)) == (Tactic.CORRECTION, start)


@given(nonograms(SMALL, colors=2), st.booleans())
def test_a_game_follows_a_hint_as_a_worksheet_does(game, crosses):
    if step := hint(game, crosses=crosses):
        later = game.apply(step, timeout=60)
        assert Worksheet.of(later) == Worksheet.of(game).apply(step)
        assert later.mistakes == game.mistakes
        assert later.apply(step) == later


def test_a_game_refuses_a_step_of_another_puzzle():
    game = Nonogram.start(Puzzle.from_picture(Picture.from_rows(["#"])))
    with pytest.raises(UnknownCellError):
        game.apply(hint(Puzzle.from_picture(Picture.from_rows(["##"]))))
    with pytest.raises(IllegalMoveError, match="no colour 2"):
        game.apply(hint(Puzzle.from_picture(Picture.from_rows(["2"]))))
    with pytest.raises(ValueError, match="timeout"):
        game.apply(hint(game), timeout=-1)
    with pytest.raises(TypeError, match=r"step must be a nonogram\.Step, not None"):
        game.apply(None)
