"""Without threads or without clingo, every answer is the one that clingo gives on its thread."""

import sys
from contextlib import closing, contextmanager, nullcontext
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import BudgetExceededError, Hexagon, Nonogram, Puzzle, Rectangle
from cluegrid._core.deadline import NEVER, Deadline
from cluegrid.nonogram import Worksheet, check, generate, hint, repair, review, steps
from cluegrid.nonogram._solve.enumeration import enumerate_colorings
from cluegrid.nonogram._solve.last_resort import CompleteProbing, complete_search
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.sat import clingo as _clingo
from cluegrid.nonogram._solve.sat import search as _sat
from tests.nonogram.oracles import noise

pytestmark = pytest.mark.usefixtures("no_probing")

ROOKS = Puzzle.from_clues(rows=[[1]] * 3, columns=[[1]] * 3)
SEEDS = st.integers(0, 10**6)
# Sparse noise, which line logic seldom finishes.
PUZZLES = st.builds(
    noise,
    topology=st.sampled_from([Rectangle(width=6, height=5), Hexagon(radius=4)]),
    seed=SEEDS,
    density=st.sampled_from([0.2, 0.3]),
    colors=st.sampled_from([1, 1, 2]),
)


def without_threads():
    return mock.patch("threading.Thread.start", side_effect=RuntimeError("can't start new thread"))


@contextmanager
def without_clingo():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "clingo", None)
        patch.delitem(sys.modules, _clingo.__name__)
        patch.delitem(sys.modules, _sat.__name__)
        yield


SYSTEMS = [nullcontext, without_threads, without_clingo]


def assert_same_on_every_system(compute):
    expected = compute()
    for system in (without_threads, without_clingo):
        with system():
            assert compute() == expected, system.__name__


def test_probing_stands_in_only_where_clingo_is_missing():
    grid = Grid.propagated(ROOKS, NEVER)
    kinds = []
    for system in SYSTEMS:
        with system(), closing(complete_search(grid, 1, NEVER)) as search:
            kinds.append(type(search))
    assert kinds == [_sat.SatSearch, _sat.SatSearch, CompleteProbing]


@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=25)
@given(puzzle=PUZZLES, data=st.data())
def test_each_question_yields_the_solutions_that_agree_with_it_once(system, puzzle, data):
    grid = Grid.propagated(puzzle, NEVER)
    every = sorted(enumerate_colorings(grid.copy(), NEVER))
    assumptions = st.tuples(st.integers(0, grid.frame.size - 1), st.sampled_from([0, 0, 1, 2]))
    with system(), closing(complete_search(grid, 2, NEVER)) as search:
        for _ in range(3):
            assumed = data.draw(st.lists(assumptions, max_size=3))
            near = data.draw(st.sampled_from([None, *every]))
            agreeing = [each for each in every if all(each[at] == color for at, color in assumed)]
            assert sorted(search.colorings(NEVER, assumed, near)) == agreeing


@settings(max_examples=25)
@given(PUZZLES)
def test_verdicts_reviews_and_steps_are_the_same(puzzle):
    assert_same_on_every_system(lambda: type(check(puzzle)))
    assert_same_on_every_system(lambda: review(puzzle).ambiguous)
    assert_same_on_every_system(lambda: list(steps(puzzle)))


@settings(max_examples=40)
@given(PUZZLES, st.data())
def test_corrections_and_judged_marks_are_the_same(puzzle, data):
    cells = st.sampled_from(list(puzzle.topology.cells()))
    filled = data.draw(st.lists(cells, min_size=4, max_size=8, unique=True))

    def play():
        game = Nonogram.start(puzzle)
        for cell in filled:
            game = game.fill(cell)
        return game

    assert_same_on_every_system(lambda: hint(Worksheet.start(puzzle).mark(filled)))
    assert_same_on_every_system(play)


@settings(max_examples=2)
@given(SEEDS)
def test_seeded_puzzles_are_the_same(seed):
    board = Rectangle(width=10, height=10)
    picture = noise(board, seed, density=0.35).goal
    assert_same_on_every_system(lambda: generate(board, seed=seed, level=5).goal)
    assert_same_on_every_system(lambda: repair(picture, seed=seed, technique="search"))


def test_a_correction_keeps_the_earliest_marks_that_fit_together():
    step = hint(Worksheet.start(ROOKS).mark([(1, 1), (0, 1), (0, 0), (1, 0)]))
    assert set(step.ruled_out) == {(0, 1), (1, 0)}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.usefixtures("ticking_clock")
def test_a_search_that_ran_out_of_time_can_be_asked_again(system):
    grid = Grid.propagated(ROOKS, NEVER)
    with system(), closing(complete_search(grid, 1, NEVER)) as search:
        for _ in range(2):  # The second time, the SAT solver has all its clauses.
            with pytest.raises(BudgetExceededError):
                next(search.colorings(Deadline(1)))
            assert len(list(search.colorings(NEVER))) == 6
