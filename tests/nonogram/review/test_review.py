import pickle
from bisect import bisect_left

import attrs
import pytest
from hypothesis import given

from cluegrid import Hexagon, InvalidPuzzleError, Picture, Puzzle, Rectangle
from cluegrid.nonogram import (
    Ambiguous,
    Technique,
    Undecided,
    Unique,
    Unsolvable,
    check,
    generate,
    review,
    solutions,
)
from cluegrid.strategies import puzzles, topologies
from tests import boards
from tests.nonogram.oracles import brute_force, fillings, noise, random_puzzle


def stalled(puzzle, colors):
    """Line logic, by listing every filling of every line."""
    left = {cell: set(range(colors + 1)) for cell in puzzle.topology.cells()}
    left |= {cell: {color} for cell, color in puzzle.givens.items()}
    lines = [
        (line.cells, fillings(clue, len(line.cells), colors))
        for line, clue in zip(puzzle.topology.lines(), puzzle.clues, strict=True)
    ]
    before = None
    while left != before:
        before = dict(left)
        for cells, ways in lines:
            ways = [
                way for way in ways if all(c in left[at] for at, c in zip(cells, way, strict=True))
            ]
            left |= {cell: {way[at] for way in ways} for at, cell in enumerate(cells)}
    return (
        {cell for cell, options in left.items() if len(options) > 1}
        if all(left.values())
        else set()
    )


def differing(puzzle, every):
    by_cell = zip(puzzle.topology.cells(), zip(*every, strict=True), strict=False)
    return {cell for cell, colors in by_cell if len(set(colors)) > 1}


@given(puzzles(topologies(lined=True, max_cells=19) | boards.weaves(), colors=2, with_givens=True))
def test_the_ambiguous_and_the_stalled_cells_are_exact(puzzle):
    every, found = brute_force(puzzle, colors=2), review(puzzle)
    assert type(found.verdict) is [Unsolvable, Unique, Ambiguous][min(len(every), 2)]
    assert found.ambiguous == differing(puzzle, every)
    assert found.stalled == stalled(puzzle, colors=2)
    assert found.unproven == ()
    assert (found.picture is None) == (not every)
    assert puzzle.goal in (None, found.picture)


@pytest.mark.parametrize(
    ("board", "colors"),
    [(Rectangle(width=8, height=7), 1), (Rectangle(width=8, height=7), 2), (Hexagon(radius=4), 1)],
)
def test_the_ambiguous_cells_are_exact_where_line_logic_leaves_more(board, colors):
    some_are_only_stalled = False
    for seed in range(12):
        puzzle = noise(board, seed, 0.35, colors)
        found = review(puzzle)
        assert found.ambiguous == differing(puzzle, [each.values() for each in solutions(puzzle)])
        some_are_only_stalled |= found.ambiguous < found.stalled
    assert some_are_only_stalled


@given(puzzles(topologies(lined=True, max_cells=12), verdict=Ambiguous, colors=2, with_givens=True))
def test_the_fixes_are_all_the_changes_that_help_and_the_best_is_first(puzzle):
    found, picture, expected = review(puzzle), puzzle.goal, set()
    for cell in picture.keys() - puzzle.givens.keys():
        for color in {0, *picture.values()} - {picture[cell]}:
            changed = Picture.from_cells(puzzle.topology, {**picture, cell: color})
            left = len(stalled(Puzzle.from_picture(changed, givens=puzzle.givens), colors=2))
            if left < len(found.stalled):
                expected.add((cell, color, left))
    assert {(fix.cell, fix.color, fix.stalled) for fix in found.fixes} == expected
    assert [fix.stalled for fix in found.fixes] == sorted(left for *_, left in expected)


def test_size_and_hard_tactics_both_add_to_the_effort():
    def reviewed(side, technique=Technique.LINE):
        return review(generate(Rectangle(width=side, height=side), seed=1, technique=technique))

    small, hard, large = reviewed(8), reviewed(8, Technique.LOOKAHEAD), reviewed(35)
    assert small.effort < hard.effort < large.effort
    assert small.level <= 3 >= large.level < hard.level


@pytest.mark.usefixtures("ticking_clock")
@pytest.mark.parametrize("has_goal", [True, False])
def test_what_the_time_cuts_short_is_named_and_the_rest_is_true(has_goal):
    puzzle = random_puzzle(7, seed=2, density=0.3)
    puzzle = puzzle if has_goal else Puzzle(puzzle.topology, puzzle.clues)
    whole, seen = review(puzzle), set()
    for ticks in (round(1.5**power) for power in range(26)):
        part = review(puzzle, timeout=ticks)
        seen.add(part.unproven)
        assert isinstance(part.verdict, Undecided) == ("verdict" in part.unproven)
        assert part.ambiguous <= whole.ambiguous
        assert (part.effort <= whole.effort, part.level <= whole.level) == (True, True)
        for name in {"stalled", "ambiguous", "fixes", "effort"}.difference(part.unproven):
            assert getattr(part, name) == getattr(whole, name)
    assert {(), ("verdict", "stalled", "ambiguous", "fixes", "effort")} < seen


def test_it_takes_a_picture_or_a_puzzle():
    picture = Picture.from_rows(["#.", ".#"])
    assert review(picture) == review(Puzzle.from_picture(picture))
    with pytest.raises(TypeError, match=r"Puzzle or a nonogram\.Picture, not a list"):
        review([[1]])


def test_a_picture_that_there_was_no_time_to_review_still_has_its_puzzle():
    picture = Picture.from_rows(["#." * 20] * 40)
    found = pickle.loads(pickle.dumps(review(picture, timeout=0)))
    assert (found.picture, found.verdict, len(found.unproven)) == (picture, Undecided(), 5)
    assert found.puzzle == Puzzle.from_picture(picture)
    assert "Time ran out" in str(found)


@pytest.mark.usefixtures("ticking_clock")
def test_the_time_may_run_out_while_the_stalled_cells_are_listed():
    rooks = Puzzle.from_clues(rows=[[1]] * 40, columns=[[1]] * 40)
    ticks = bisect_left(range(400), True, key=lambda n: bool(review(rooks, timeout=n).stalled))
    part = review(rooks, timeout=ticks)
    assert 0 < len(part.stalled) < 40 * 40
    assert "stalled" in part.unproven


DIAGONAL = Puzzle.from_picture(Picture.from_rows(["#..", ".#."]))
DIAGONAL_CLUES = Puzzle(DIAGONAL.topology, DIAGONAL.clues)
STEP = Puzzle.from_picture(Picture.from_rows(["##.", ".#."]))
UNSOLVABLE = Puzzle.from_clues(rows=[[2], []], columns=[[1], [], [1]])


def test_reading_a_review_runs_no_solver(set_clock):
    found = review(random_puzzle(7, seed=2, density=0.3))
    set_clock(lambda: pytest.fail("every solver reads the clock"))
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, hash(copy), repr(copy)) == (found, hash(found), repr(found))
    assert (copy.technique, copy.unproven) == (found.technique, ())
    assert copy.effort > 0


def test_without_the_level_all_else_is_the_same():
    whole = review(DIAGONAL)
    assert whole.effort > 0
    expected = attrs.evolve(whole, hardest=None, level=1, effort=0, unproven=("effort",))
    assert review(DIAGONAL, with_level=False) == expected


@pytest.mark.parametrize("puzzle", [DIAGONAL, DIAGONAL_CLUES, STEP, UNSOLVABLE])
def test_a_verdict_saves_the_search_and_changes_nothing(puzzle, monkeypatch):
    expected = review(puzzle)
    monkeypatch.setattr("cluegrid.nonogram._review.review.check", None)
    assert review(puzzle, verdict=check(puzzle)) == expected


@pytest.mark.usefixtures("ticking_clock")
def test_a_review_knows_what_its_verdict_knows_whenever_the_time_runs_out():
    drawn = random_puzzle(7, seed=2, density=0.3)
    puzzle = Puzzle(drawn.topology, drawn.clues)
    verdict = check(puzzle)
    whole = review(puzzle, verdict=verdict)
    for ticks in [0, *(round(1.5**power) for power in range(20))]:
        part = review(puzzle, verdict=verdict, timeout=ticks)
        assert (part.verdict, part.picture) == (verdict, verdict.first)
        assert "verdict" not in part.unproven
        assert verdict.differences <= part.ambiguous <= part.stalled <= whole.stalled
        assert "ambiguous" in part.unproven or part.ambiguous == whole.ambiguous


def test_an_undecided_verdict_is_searched_again_and_keeps_its_solution():
    undecided = Undecided(DIAGONAL.goal)
    assert review(DIAGONAL_CLUES, verdict=undecided) == review(DIAGONAL_CLUES)
    hurried = review(DIAGONAL_CLUES, verdict=undecided, timeout=0)
    assert (hurried.verdict, hurried.picture) == (undecided, DIAGONAL.goal)
    assert "verdict" in hurried.unproven


def test_the_picture_from_a_verdict_has_the_puzzles_palette():
    red = DIAGONAL_CLUES.replace(palette=["#ffffff", "#ff0000"])
    assert review(red, verdict=check(DIAGONAL_CLUES)).picture.palette == red.palette


@pytest.mark.parametrize(
    ("puzzle", "verdict", "cause"),
    [
        (DIAGONAL, Unique(STEP.goal), "does not solve"),
        (DIAGONAL, Ambiguous(DIAGONAL.goal, STEP.goal), "does not solve"),
        (DIAGONAL, Undecided(Picture.from_rows(["#"])), "does not solve"),
        (DIAGONAL_CLUES.replace(givens={(0, 0): 0}), Unique(DIAGONAL.goal), "does not solve"),
        (DIAGONAL, Ambiguous(DIAGONAL.goal, DIAGONAL.goal), "two solutions are the same"),
        (DIAGONAL, Unique(Picture.from_rows([".#.", "#.."])), "rules out this puzzle's goal"),
        (DIAGONAL, Unsolvable(), "rules out this puzzle's goal"),
    ],
)
def test_the_verdict_of_another_puzzle_is_refused(puzzle, verdict, cause):
    with pytest.raises(InvalidPuzzleError, match=cause):
        review(puzzle, verdict=verdict, timeout=0)


def test_a_verdict_of_the_wrong_type_is_refused():
    with pytest.raises(TypeError, match=r"verdict must be a nonogram\.Unique, .* not a str"):
        review(DIAGONAL, verdict="unique")


@pytest.mark.usefixtures("ticking_clock")
def test_an_unsolvable_puzzle_gets_a_review_whenever_the_time_runs_out():
    for ticks in range(30):
        assert review(UNSOLVABLE, timeout=ticks).verdict in (Undecided(), Unsolvable())
