import pickle
from bisect import bisect_left

import pytest
from hypothesis import given

from cluegrid import Hexagon, Picture, Puzzle, Rectangle
from cluegrid.nonogram import (
    Ambiguous,
    Technique,
    Undecided,
    Unique,
    Unsolvable,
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
    with pytest.raises(TypeError, match="Picture or a Puzzle, not a list"):
        review([[1]])


def test_a_picture_whose_clues_there_was_no_time_to_count_still_has_its_puzzle():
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
