from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluegrid import Nonogram, Picture, Puzzle, Status
from cluegrid.nonogram import hint, placements
from cluegrid.strategies import nonograms
from tests import boards


def forced_by(view, line, clue):
    known = [view[cell] and view[cell].color for cell in line.cells]
    choices = zip(*placements(clue, len(known), known=known), strict=True)
    return {
        cell: colors[0]
        for cell, colors in zip(line.cells, choices, strict=True)
        if view[cell] is None and len(set(colors)) == 1
    }


@given(nonograms(colors=2, fresh=True), st.integers())
def test_hints_are_free_and_right_and_stop_only_when_no_line_forces_a_cell(game, seed):
    rng = Random(seed)
    clues = dict(zip(game.view.topology.lines(), game.puzzle.clues, strict=True))
    while advice := hint(game.view):
        assert advice.forced == forced_by(game.view, advice.line, clues[advice.line]) != {}
        assert advice.explanation.startswith(f"In {advice.line.axis} {advice.line.index + 1}, ")
        cell, color = rng.choice(list(advice.forced.items()))
        game = game.mark([cell], color=color)
    assert game.mistakes == 0
    assert game.status is Status.WON or not any(
        forced_by(game.view, line, clue) for line, clue in clues.items()
    )


@pytest.mark.parametrize(
    ("row", "given", "why"),
    [
        ("##.#", [], "the clue needs the whole line, so there is only one way to lay it"),
        ("##..", [0], "only one way to lay the clue agrees with the marks"),
        ("#####..", [], "the 5 covers cells 3 to 5 wherever it lies"),
        (
            "##.##.",
            [],
            "run 1 (a 2) covers cell 2 wherever it lies, "
            "and run 2 (a 2) covers cell 5 wherever it lies",
        ),
        ("..##...", [3], "no run can lie on cells 1, 2, 6 and 7"),
        ("##.##.##.", [], "every way to lay the clue covers cells 2, 5 and 8"),
        ("##." * 5, [], "every way to lay the clue covers 5 of the unmarked cells"),
    ],
)
def test_the_sentence_says_why(row, given, why):
    picture = Picture.from_cells(
        boards.Woven(range(len(row))), dict(enumerate(map(".#".index, row)))
    )
    puzzle = Puzzle.from_picture(picture, givens={cell: picture[cell] for cell in given})
    assert hint(Nonogram.start(puzzle).view).explanation == f"In thread 1, {why}."


def test_the_easiest_line_comes_first():
    game = Nonogram.start(Puzzle.from_picture(Picture.from_rows(["#...", "....", ".#.#"])))
    assert hint(game.view).explanation == "In row 2, the clue is empty, so every cell is empty."
    game = game.mark([(1, 0), (1, 1), (1, 2), (1, 3), (0, 2), (2, 2)], color=0).fill((0, 0))
    assert "every run is already there" in hint(game.view).explanation
