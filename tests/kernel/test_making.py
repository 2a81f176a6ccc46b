"""The twins that try and judge changes to a picture, against each other and plain oracles."""

from math import comb, prod
from random import Random

import pytest
from hypothesis import given, settings

from cluegrid import BudgetExceededError, Picture, Puzzle, nonogram
from cluegrid._core.deadline import NEVER, Deadline
from cluegrid.nonogram._model.clue import room_needed
from tests.kernel.test_twins import PUZZLES, SEEDS, on_both
from tests.kernel.twins import KERNEL, PLAIN
from tests.nonogram.oracles import random_puzzle

pytestmark = pytest.mark.skipif(not nonogram.is_compiled(), reason="the kernel is not in use")


def sketch_of(twin, puzzle):
    return twin.Sketch(puzzle, puzzle.goal, Random(0), NEVER)


def random_change(sketch, rng, most_cells=1):
    cells = range(len(sketch.colors))
    chosen = rng.sample(cells, min(rng.randint(1, most_cells), len(cells)))
    return tuple(
        KERNEL.CellColor(cell, rng.randrange(len(sketch.frame().colors))) for cell in chosen
    )


def test_these_tests_compare_two_different_things():
    for name in ("Trials", "Pieces", "loosening", "solve_by_lines"):
        assert getattr(KERNEL, name).__module__ != getattr(PLAIN, name).__module__


@settings(max_examples=40)
@given(puzzle=PUZZLES, seed=SEEDS)
@on_both
def test_a_trial_is_a_whole_solve_or_a_bound_on_one(twin, puzzle, seed):
    sketch, rng = sketch_of(twin, puzzle), Random(seed)
    solves, bounds = sketch.trials(), sketch.trials(sketch.propagated())
    counts = []
    for _ in range(8):
        change = random_change(sketch, rng, most_cells=3)
        counts.append(bounds.count_open(change))
        undo = sketch.paint_all(change)
        assert counts[-1] <= solves.count_open(change) == len(sketch.stalled())
        sketch.paint_all(undo)
    return counts


def test_a_trial_may_give_a_line_many_more_runs():
    sketch = sketch_of(KERNEL, Puzzle.from_picture(Picture.from_rows(["#" * 200, "." * 200])))
    # The two rows become a chequerboard, which its clues cannot tell from the opposite one.
    change = [(cell, 0) for cell in range(1, 200, 2)] + [(cell, 1) for cell in range(201, 400, 2)]
    assert sketch.trials().count_open(tuple(change)) == 400


def test_a_trial_that_fails_leaves_no_trace():
    sketch = sketch_of(KERNEL, random_puzzle(9, seed=1, density=0.3))
    trials, flip = sketch.trials(), (0, 1 - sketch.colors[0])
    before = [trials.count_open(((cell, 1),)) for cell in range(1, 9)]
    for wrong in (81, 0), (-1, 0), (1, 2):
        with pytest.raises(IndexError):
            trials.count_open((flip, wrong))
    assert [trials.count_open(((cell, 1),)) for cell in range(1, 9)] == before
    with pytest.raises(BudgetExceededError):
        KERNEL.Trials(sketch.propagated(), sketch.colors, Deadline(0)).count_open((flip,))


@settings(max_examples=40)
@given(puzzle=PUZZLES, seed=SEEDS)
@on_both
def test_loosening_is_the_ratio_of_the_placements(twin, puzzle, seed):
    def placements():
        frame = sketch.frame()
        lines = zip(frame.clues, map(len, frame.lines), strict=True)
        return prod(comb(size - room_needed(clue) + len(clue), len(clue)) for clue, size in lines)

    sketch, rng = sketch_of(twin, puzzle), Random(seed)
    factors = []
    for _ in range(8):
        [(cell, color)] = random_change(sketch, rng)
        factors.append(sketch.loosening((cell, color, 0)))
        before = placements()
        sketch.paint(cell, color)
        assert factors[-1] == pytest.approx(placements() / before)
    return factors


@settings(max_examples=60)
@given(puzzle=PUZZLES, seed=SEEDS)
@on_both
def test_shapes_and_hardness_are_judged_alike(twin, puzzle, seed):
    sketch, rng = sketch_of(twin, puzzle), Random(seed)
    pieces = twin.Pieces(puzzle._board, sketch.frame(), sketch.colors)
    judged = []
    for _ in range(40):
        [change] = random_change(sketch, rng)
        judged.append((pieces.keeps_shape(change), pieces.is_simple(change)))
        sketch.paint(*change)
    grid = twin.Grid.blank(sketch.frame())
    return judged, twin.solve_by_lines(grid, NEVER), grid.open_cells()
