"""Grading, repair and generation."""

from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import BudgetExceededError, Hexagon, InvalidPuzzleError, Picture, Puzzle, Rectangle
from cluegrid.nonogram import (
    Technique,
    Unique,
    check,
    generate,
    grade,
    repair,
)
from cluegrid.nonogram._generate import levels as _levels
from cluegrid.nonogram._generate import retouch as _retouch
from cluegrid.strategies import pictures, topologies
from tests import boards
from tests.nonogram.oracles import random_puzzle, solutions_by_rules
from tests.nonogram.review.test_grade import plain_technique


@given(pictures(topologies(lined=True) | boards.weaves(), colors=3), st.booleans(), st.integers())
def test_a_repair_is_solved_by_line_logic_and_lists_what_it_did(picture, givens, seed):
    mended = repair(picture, seed=seed, with_givens=givens)
    assert plain_technique(mended.puzzle) is Technique.LINE
    assert mended.puzzle.goal == mended.picture
    assert mended.changed == {cell for cell in picture if picture[cell] != mended.picture[cell]}
    assert not (mended.changed if givens else mended.puzzle.givens)
    assert mended == repair(picture, seed=seed, with_givens=givens)
    assert repair(mended.puzzle).puzzle == mended.puzzle


def test_a_repaired_puzzle_keeps_its_credits_colours_and_givens():
    clues = {"rows": [[1]] * 3, "columns": [[1]] * 3}
    looks = {"metadata": {"title": "T"}, "palette": ("#ffffff", "#123456")}
    mended = repair(Puzzle.from_clues(**clues, **looks, givens={(0, 0): 1}), seed=1).puzzle
    assert (mended.metadata, mended.palette, mended.givens) == (*looks.values(), {(0, 0): 1})
    with pytest.raises(InvalidPuzzleError, match="no picture to repair"):
        repair(Puzzle.from_clues(rows=[[2], []], columns=[[1], [], [1]]))


def test_a_badly_stuck_picture_is_mended_in_batches(monkeypatch):
    monkeypatch.setattr(_retouch, "_BADLY_STUCK", 250)
    mended = repair(random_puzzle(20, seed=1, density=0.4).goal, seed=1)
    assert grade(mended.puzzle).technique is Technique.LINE


@pytest.mark.parametrize("seed", range(3))
def test_sat_alone_confirms_what_was_generated_and_repaired(seed):
    made = [
        generate(Rectangle(width=14, height=11), seed=seed),
        generate(Rectangle(width=9, height=11), seed=seed, technique="lookahead"),
        generate(Hexagon(4), seed=seed, colors=2),
        repair(random_puzzle(12, seed, density=0.4).goal, seed=seed).puzzle,
    ]
    for puzzle in made:
        assert solutions_by_rules(puzzle) == [dict(puzzle.goal)]


@settings(max_examples=60)
@given(st.integers(5, 12), st.floats(0.15, 0.9), st.integers(1, 3), st.integers())
def test_a_generated_puzzle_is_what_was_asked_for(side, density, colors, seed):
    board = Rectangle(width=side + 1, height=side)
    puzzle = generate(board, seed=seed, density=density, colors=colors)
    assert check(puzzle) == Unique(puzzle.goal)
    assert grade(puzzle).technique is Technique.LINE
    assert set(puzzle.goal.values()) - {0} == set(range(1, colors + 1))
    filled = sum(map(bool, puzzle.goal.values()))
    assert abs(filled - density * board.cell_count) <= max(0.02 * board.cell_count, 2)


def test_seeded_results_never_change():
    assert str(generate(Rectangle(width=6, height=4), seed=1).goal).split() == [
        "##..#.",
        "..#.##",
        "#.##.#",
        ".##...",
    ]


def test_what_cannot_be_made_is_an_error(monkeypatch):
    tiny = Rectangle(width=2, height=1)
    monkeypatch.setattr(_levels, "_STRIDES_PER_CLIMB", 1)
    with pytest.raises(BudgetExceededError, match="takes lookahead; there may be none"):
        generate(tiny, technique="lookahead")
    for wish, cause in [({"density": 50}, "density must be"), ({"colors": 3}, "cannot show 3")]:
        with pytest.raises(InvalidPuzzleError, match=cause):
            generate(tiny, **wish)


@pytest.mark.parametrize(
    "work",
    [
        partial(generate, Hexagon(2)),
        partial(repair, Picture.from_rows(["#"])),
        partial(grade, random_puzzle(1, 1)),
    ],
)
def test_the_timeout_holds(work):
    with pytest.raises(BudgetExceededError):
        work(timeout=0)


@pytest.mark.parametrize("level", range(1, 6))
@pytest.mark.parametrize("side", [10, 15, 20])
@pytest.mark.slow
def test_every_level_can_be_had_at_every_usual_size(side, level):
    board = Rectangle(width=side, height=side)
    puzzle = generate(board, seed=side, level=level)
    assert (check(puzzle), grade(puzzle).level) == (Unique(puzzle.goal), level)
    assert abs(sum(puzzle.goal.values()) - side**2 / 2) <= max(0.02 * side**2, 2)


def test_a_level_that_cannot_be_had_is_an_error(monkeypatch):
    monkeypatch.setattr(_levels, "_STRIDES_PER_CLIMB", 1)
    tiny = Rectangle(width=2, height=2)
    for level in 3, 5:
        with pytest.raises(BudgetExceededError, match=f"of level {level}; there may be none"):
            generate(tiny, level=level)
    for options in {"level": 0}, {"level": 6}, {"level": "1"}, {"level": 4, "technique": "line"}:
        with pytest.raises(InvalidPuzzleError, match="level"):
            generate(tiny, **options)


def test_a_level_and_a_technique_both_hold():
    puzzle = generate(Rectangle(width=10, height=10), seed=1, level=5, technique="lookahead")
    assert (grade(puzzle).level, grade(puzzle).technique) == (5, Technique.LOOKAHEAD)


def test_one_seed_gives_another_picture_at_each_level():
    board = Rectangle(width=12, height=12)
    one, other = (generate(board, seed=1, level=level).goal for level in (1, 3))
    assert sum(one[cell] == other[cell] for cell in one) < 100
