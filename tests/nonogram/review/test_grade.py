from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import InvalidPuzzleError, Picture, Puzzle, Rectangle
from cluegrid.nonogram import Grade, Tactic, Technique, generate, grade, placements, review, steps
from tests.nonogram.oracles import solutions_by_rules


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


def plain_technique(puzzle):
    colors = {0, *(run.color for clue in puzzle.clues for run in clue)}
    start = dict.fromkeys(puzzle.topology.cells(), colors)
    _, options = plain_rounds(puzzle, start | {cell: {c} for cell, c in puzzle.givens.items()})
    technique = Technique.LINE
    while stuck := [cell for cell in options if len(options[cell]) > 1]:
        narrowed = options | {
            cell: {
                color for color in options[cell] if plain_rounds(puzzle, options | {cell: {color}})
            }
            for cell in stuck
        }
        if narrowed == options:
            return Technique.SEARCH
        _, options = plain_rounds(puzzle, narrowed)
        technique = Technique.LOOKAHEAD
    return technique


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("technique", ["line", "lookahead"])
@pytest.mark.parametrize(
    ("topology", "colors", "density"),
    [(Rectangle(width=7, height=6), 1, 0.45), (Rectangle(width=6, height=7), 2, 0.4)],
)
def test_the_technique_is_that_of_the_plain_method_however_the_puzzle_is_turned(
    topology, colors, density, technique, seed
):
    puzzle = generate(topology, seed=seed, colors=colors, density=density, technique=technique)
    expected, rows = plain_technique(puzzle), puzzle.goal.to_rows()
    assert expected == technique
    for _ in range(4):
        rows = list(zip(*rows[::-1], strict=True))
        for turned in (rows, rows[::-1]):
            assert grade(Puzzle.from_picture(Picture.from_rows(turned))).technique == expected


@pytest.mark.slow
def test_a_puzzle_that_takes_a_search():
    puzzle = generate(Rectangle(width=10, height=10), seed=2, density=0.4, technique="search")
    assert solutions_by_rules(puzzle) == [dict(puzzle.goal)]
    assert grade(puzzle).technique is plain_technique(puzzle) is Technique.SEARCH
    assert grade(puzzle).level == 5


def test_only_a_puzzle_with_one_solution_has_a_grade():
    with pytest.raises(InvalidPuzzleError, match="several solutions has no grade"):
        grade(Puzzle.from_clues(rows=[[1], [1]], columns=[[1], [1]]))
    with pytest.raises(InvalidPuzzleError, match="no solution has no grade"):
        grade(Puzzle.from_clues(rows=[[2], []], columns=[[1], [], [1]]))


@given(st.integers(1, 5), st.integers(1, 2), st.integers())
@settings(max_examples=25)
def test_a_grade_has_the_figures_of_the_review_and_a_level_says_what_the_steps_take(
    level, colors, seed
):
    colors = 1 if level in (3, 5) else colors  # which are slow to find in colour
    puzzle = generate(Rectangle(width=10, height=9), seed=seed, level=level, colors=colors)
    found, taken = review(puzzle), list(steps(puzzle))
    assert grade(puzzle) == Grade(found.technique, level, found.effort)
    assert found.level == level
    assert found.hardest == max((step.tactic for step in taken), key=list(Tactic).index)
    chains = [len(step.chain) for step in taken if step.breaks]
    assert (level <= 3) == (found.technique is Technique.LINE)
    assert (level == 4) == (
        found.hardest is Tactic.CONTRADICTION and len(chains) <= 3 and max(chains) <= 6
    )
    assert level >= 3 or found.hardest is not Tactic.PLACEMENTS


def test_size_makes_a_puzzle_longer_and_not_harder():
    def frame(side):
        rows = ["#" * side, *["#" + "." * (side - 2) + "#"] * (side - 2), "#" * side]
        return grade(Puzzle.from_picture(Picture.from_rows(rows)))

    assert (frame(5).level, frame(60).level) == (1, 1)
    assert frame(60).effort > 5 * frame(5).effort


def test_scarce_steps_make_a_level_though_each_is_easy():
    found = [review(generate(Rectangle(width=10, height=10), seed=seed)) for seed in range(40)]
    easy = list(Tactic)[: list(Tactic).index(Tactic.PLACEMENTS)]
    assert {each.level for each in found if each.hardest in easy} == {1, 2, 3}


def test_a_puzzle_with_nothing_to_do_has_no_hardest_step():
    found = review(Puzzle.from_picture(Picture.from_rows(["#"]), givens={(0, 0): 1}))
    assert (found.hardest, found.level, found.effort) == (None, 1, 0)


def test_a_picture_has_the_grade_of_its_puzzle():
    picture = Picture.from_rows(["###", ".#."])
    assert grade(picture) == grade(Puzzle.from_picture(picture))
    with pytest.raises(TypeError, match=r"Puzzle or a nonogram\.Picture, not a list"):
        grade([[1]])
