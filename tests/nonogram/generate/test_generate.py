"""Grading, repair and generation."""

from functools import partial
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import BudgetExceededError, Hexagon, InvalidPuzzleError, Picture, Puzzle, Rectangle
from cluegrid.nonogram import (
    Grade,
    Technique,
    Unique,
    check,
    generate,
    grade,
    placements,
    repair,
)
from cluegrid.nonogram._generate import generate as _generate
from cluegrid.nonogram._generate import retouching
from cluegrid.strategies import pictures, topologies
from tests import boards
from tests.nonogram.oracles import random_puzzle, solutions_by_rules


def plain_rounds(puzzle, options):
    """Work all lines at once until nothing changes. None means a contradiction."""
    lines = list(zip(puzzle.topology.lines(), puzzle.clues, strict=True))
    for rounds in count():
        narrowed = dict(options)
        for line, clue in lines:
            ways = [
                way
                for way in placements(clue, len(line.cells))
                if all(color in options[cell] for cell, color in zip(line.cells, way, strict=True))
            ]
            if not ways:
                return None
            for cell, colors in zip(line.cells, zip(*ways, strict=True), strict=True):
                narrowed[cell] = narrowed[cell] & set(colors)
        if narrowed == options:
            return rounds, options
        options = narrowed
    return None


def plain_grade(puzzle):
    colors = {0, *(run.color for clue in puzzle.clues for run in clue)}
    start = dict.fromkeys(puzzle.topology.cells(), colors)
    score, options = plain_rounds(puzzle, start | {cell: {c} for cell, c in puzzle.givens.items()})
    technique = Technique.LINE
    while stuck := [cell for cell in options if len(options[cell]) > 1]:
        narrowed = options | {
            cell: {
                color for color in options[cell] if plain_rounds(puzzle, options | {cell: {color}})
            }
            for cell in stuck
        }
        if narrowed == options:
            return Grade(Technique.SEARCH, score + 100 + len(stuck))
        rounds, options = plain_rounds(puzzle, narrowed)
        technique, score = Technique.LOOKAHEAD, score + 20 + rounds
    return Grade(technique, score)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("technique", ["line", "lookahead"])
@pytest.mark.parametrize(
    ("topology", "colors", "density"),
    [(Rectangle(width=7, height=6), 1, 0.45), (Rectangle(width=6, height=7), 2, 0.4)],
)
def test_the_grade_is_that_of_the_plain_method_however_the_puzzle_is_turned(
    topology, colors, density, technique, seed
):
    puzzle = generate(topology, seed=seed, colors=colors, density=density, technique=technique)
    expected, rows = plain_grade(puzzle), puzzle.goal.to_rows()
    assert expected.technique == technique
    for _ in range(4):
        rows = list(zip(*rows[::-1], strict=True))
        for turned in (rows, rows[::-1]):
            assert grade(Puzzle.from_picture(Picture.from_rows(turned))) == expected


@pytest.mark.slow
def test_a_puzzle_that_takes_a_search():
    puzzle = generate(Rectangle(width=10, height=10), seed=1, density=0.4, technique="search")
    assert solutions_by_rules(puzzle) == [dict(puzzle.goal)]
    assert grade(puzzle) == plain_grade(puzzle)
    assert grade(puzzle).technique is Technique.SEARCH


def test_only_a_puzzle_with_one_solution_has_a_grade():
    with pytest.raises(InvalidPuzzleError, match="several solutions has no grade"):
        grade(Puzzle.from_clues(rows=[[1], [1]], columns=[[1], [1]]))
    with pytest.raises(InvalidPuzzleError, match="no solution has no grade"):
        grade(Puzzle.from_clues(rows=[[2], []], columns=[[1], [], [1]]))


@given(pictures(topologies(lined=True) | boards.weaves(), colors=3), st.booleans(), st.integers())
def test_a_repair_is_solved_by_line_logic_and_lists_what_it_did(picture, givens, seed):
    mended = repair(picture, seed=seed, with_givens=givens)
    assert plain_grade(mended.puzzle).technique is Technique.LINE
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
    monkeypatch.setattr(retouching, "_BADLY_STUCK", 250)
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
    monkeypatch.setattr(_generate, "_MOST_ROUGHENINGS", 50)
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
