import json
from collections import Counter
from itertools import compress, product
from random import Random
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import Hexagon, Nonogram, Picture, Puzzle, Rectangle, formats
from cluegrid._core.deadline import Deadline
from cluegrid.nonogram import (
    Ambiguous,
    Unique,
    Unsolvable,
    Worksheet,
    check,
    is_compiled,
    solutions,
    solve,
)
from cluegrid.nonogram._solve import portfolio as _portfolio
from cluegrid.nonogram._solve.beliefs.propagation import Beliefs
from cluegrid.nonogram._solve.branching import ProbingSearch, dive
from cluegrid.nonogram._solve.enumeration import enumerate_colorings
from cluegrid.nonogram._solve.incremental import IncrementalSolver
from cluegrid.nonogram._solve.lines.frame import Frame
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.portfolio import last_resort_colorings
from cluegrid.nonogram._solve.sat import clingo as _clingo
from cluegrid.nonogram._solve.sat import encoding as _encoding
from cluegrid.nonogram._solve.sat import search as _sat
from cluegrid.strategies import puzzles
from tests import boards
from tests.nonogram.oracles import brute_force, noise, random_puzzle

ENGINES = ["auto", "enumeration", "sat"]
DIAGONALS = Puzzle.from_clues(rows=[[1], [1]], columns=[[1], [1]])


def least_turn(rows):
    turns = []
    for _ in range(4):
        rows = tuple(zip(*rows[::-1], strict=True))
        turns += [rows, rows[::-1]]
    return min(turns)


def colors_of(*pictures):
    return [tuple(picture.values()) for picture in pictures]


@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize(
    "topologies",
    [boards.rectangles(5), st.builds(Hexagon, st.integers(1, 2)), boards.weaves(6)],
    ids=["rectangles", "hexagons", "weaves"],
)
@settings(max_examples=200)
@given(data=st.data())
def test_every_engine_agrees_with_brute_force(topologies, colors, data):
    puzzle = data.draw(puzzles(topologies, colors=colors, with_givens=True))
    expected = brute_force(puzzle, colors)
    assert sorted(colors_of(*solutions(puzzle))) == sorted(expected)
    for engine in ENGINES:
        verdict, one = check(puzzle, engine=engine), solve(puzzle, engine=engine)
        assert colors_of(one)[0] in expected if expected else one is None
        match verdict:
            case Unique(solution):
                assert set(colors_of(solution)) == expected
            case Ambiguous(first, second):
                assert len(set(colors_of(first, second)) & expected) == 2
            case _:
                assert (verdict, expected) == (Unsolvable(), set())


@pytest.mark.parametrize(
    ("topology", "colors", "density"),
    [
        (Rectangle(width=7, height=6), 1, 0.35),
        (Rectangle(width=8, height=9), 3, 0.25),
        (Hexagon(radius=5), 1, 0.25),
        (Hexagon(radius=7), 2, 0.2),
    ],
)
def test_both_searches_find_the_same_solutions_where_line_logic_sticks(topology, colors, density):
    stuck = 0
    for seed in range(40):
        puzzle = noise(topology, seed, density, colors)
        grid = Grid.propagated(puzzle, Deadline())
        stuck += grid.open_spots() > 0
        found = sorted(last_resort_colorings(grid, Deadline(), threads=1))
        assert found == sorted(enumerate_colorings(grid, Deadline()))
        assert colors_of(puzzle.goal)[0] in found
    assert stuck >= 5


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("side", "unique"), [(2, 14), (3, 384), pytest.param(4, 52_362, marks=pytest.mark.slow)]
)
def test_the_unique_pictures_are_as_many_as_oeis_a242876_says(side, unique, engine):
    pictures = product(product((0, 1), repeat=side), repeat=side)
    # Where a verdict is dear, one picture stands for all its turns and mirror images.
    counts = Counter(pictures if is_compiled() and engine == "auto" else map(least_turn, pictures))
    puzzles = (Puzzle.from_picture(Picture.from_rows(rows)) for rows in counts)
    are_unique = (isinstance(check(puzzle, engine=engine), Unique) for puzzle in puzzles)
    assert sum(compress(counts.values(), are_unique)) == unique


@pytest.mark.parametrize("engine", ENGINES)
def test_a_contradiction_that_only_a_search_finds(engine):
    # Each of three cells must differ from both others.
    puzzle = Puzzle(boards.Woven("ab", "bc", "ca"), [[1], [1], [1]])
    assert check(puzzle, engine=engine) == Unsolvable()


def test_differences_are_just_the_cells_that_differ():
    verdict = check(Puzzle.from_picture(Picture.from_rows(["#..#", ".#.#"])))
    assert verdict.first != verdict.second
    assert verdict.differences == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_a_given_settles_an_ambiguity_but_a_goal_does_not():
    goal = Picture.from_rows(["#.", ".#"])
    assert isinstance(check(Puzzle.from_picture(goal)), Ambiguous)
    assert check(Puzzle.from_picture(goal, givens={(0, 1): 0})) == Unique(goal)
    assert check(Puzzle.from_clues(rows=[[1]], columns=[[1]], givens={(0, 0): 5})) == Unsolvable()


@pytest.mark.parametrize("engine", ENGINES)
def test_colours_need_not_be_consecutive(engine):
    picture = Picture.from_rows([[900, 0, 0], [0, 900, 0], [0, 0, 7]])
    verdict = check(Puzzle.from_picture(picture), engine=engine)
    assert picture in (verdict.first, verdict.second)


def test_solutions_are_lazy():
    rooks = Puzzle.from_clues(rows=[[1]] * 30, columns=[[1]] * 30)
    assert sum(next(solutions(rooks)).values()) == 30


@pytest.mark.parametrize("threads", [2, 500])
def test_threads_change_no_verdict_and_print_nothing(threads, capfd):
    assert isinstance(check(DIAGONALS, engine="sat", threads=threads), Ambiguous)
    assert capfd.readouterr() == ("", "")


def test_feeding_clingo_in_several_steps_changes_no_solution(monkeypatch):
    grid = Grid.propagated(random_puzzle(9, seed=2, density=0.3), Deadline())
    expected = sorted(enumerate_colorings(grid, Deadline()))
    monkeypatch.setattr(_encoding, "_CLAUSES_PER_BATCH", 7)
    monkeypatch.setattr(_clingo, "_CLAUSES_PER_DIGEST", 20)
    assert len(expected) > 1
    assert sorted(last_resort_colorings(grid, Deadline(), threads=1)) == expected


@pytest.mark.parametrize(("most_starts", "uses_sat"), [(199, False), (200, True)])
@pytest.mark.usefixtures("no_probing")
def test_a_remainder_too_vast_for_sat_is_enumerated(most_starts, uses_sat, monkeypatch):
    rooks = Puzzle.from_clues(rows=[[1]] * 10, columns=[[1]] * 10)
    monkeypatch.setattr(_portfolio, "_MOST_STARTS", most_starts)
    with mock.patch.object(_sat, "SatSearch", wraps=_sat.SatSearch) as search:
        assert isinstance(check(rooks), Ambiguous)
    assert search.called == uses_sat


def test_a_wrong_solution_is_never_returned(monkeypatch):
    monkeypatch.setattr(Grid, "coloring", lambda *_: (1, 1, 0, 0))
    with pytest.raises(AssertionError, match="a fault in cluegrid"):
        solve(DIAGONALS)


@pytest.mark.parametrize("ask", [check, solve])
@pytest.mark.parametrize(
    "option",
    [
        {"engine": "dfs"},
        {"threads": 0},
        {"threads": 2.0},
        {"threads": True},
        {"timeout": -1},
        {"timeout": float("nan")},
    ],
)
def test_a_bad_option_is_named(ask, option):
    with pytest.raises(ValueError, match=f"{next(iter(option))} must be"):
        ask(DIAGONALS, **option)


def test_a_bad_timeout_for_solutions_is_refused_at_the_call():
    with pytest.raises(ValueError, match="timeout must be"):
        solutions(DIAGONALS, timeout=-1)


def test_threads_may_be_a_numpy_integer():
    assert isinstance(check(DIAGONALS, engine="sat", threads=np.int64(2)), Ambiguous)


@pytest.mark.parametrize(
    "picture",
    [
        Picture.from_rows(["##", ".#"]),
        Picture.from_rows(["#.", ".#"]),
        Picture.from_rows(["1.3", ".33"], palette=["#ffffff", "#ff0000", "#00ff00", "#0000ff"]),
        Picture.from_rows(["..", ".."]),
        Picture.from_cells(Hexagon(radius=1), [(0, 0)]),
    ],
)
def test_a_picture_stands_for_its_own_puzzle(picture):
    puzzle = Puzzle.from_picture(picture)
    assert check(picture) == check(puzzle)
    assert solve(picture) == solve(puzzle)
    assert solve(picture).palette == picture.palette
    assert list(solutions(picture)) == list(solutions(puzzle))
    assert picture in solutions(puzzle=picture)


@pytest.mark.parametrize("ask", [check, solve, solutions])
def test_a_position_with_marks_is_refused_with_the_types_that_are_taken(ask):
    game = Nonogram.start(DIAGONALS)
    for position in (game, game.view, Worksheet.start(DIAGONALS)):
        name = type(position).__name__
        wanted = f"puzzle must be a nonogram.Puzzle or a nonogram.Picture, not a nonogram.{name}"
        with pytest.raises(TypeError, match=wanted):
            ask(position)


@pytest.mark.slow
def test_the_puzzles_of_the_survey_get_their_verdicts(reference_data):
    survey = reference_data / "survey"
    records = map(json.loads, (survey / "expected.jsonl").read_text().splitlines())
    expected = {each["file"]: each["verdict"] for each in records}
    found = {name: type(check(formats.read(survey / name))).__name__.lower() for name in expected}
    assert (found, len(found)) == (expected, 14)


@pytest.mark.parametrize(("first", "turn", "turns"), [(10**9, 0, 0), (0, 60, 3), (150, 9, 2)])
@pytest.mark.parametrize(
    ("topology", "colors", "density"),
    [
        (Rectangle(width=7, height=6), 1, 0.35),
        (Rectangle(width=7, height=7), 2, 0.25),
        (Hexagon(radius=6), 1, 0.2),
    ],
)
def test_probing_dives_and_sat_hand_over_without_losing_a_solution(
    topology, colors, density, first, turn, turns, monkeypatch
):
    budgets = {"PROBING_FITS": 10**9, "_FIRST_FITS": first, "_TURN_FITS": turn, "_TURNS": turns}
    for name, value in budgets.items():
        monkeypatch.setattr(_portfolio, name, value)
    stuck = 0
    for seed in range(10):
        grid = Grid.propagated(noise(topology, seed, density, colors), Deadline())
        known, *others = every = sorted(enumerate_colorings(grid, Deadline()))
        assert sorted(_portfolio.colorings(grid, Deadline())) == every
        assert sorted(_portfolio.colorings(grid, Deadline(), known=known)) == others
        stuck += grid.surplus > 0
    assert stuck >= 2


def test_a_dive_finds_a_solution_where_probing_alone_does_not():
    puzzle = random_puzzle(32, seed=0)
    grid = Grid.propagated(puzzle, Deadline())
    beliefs = Beliefs(grid, Deadline())
    beliefs.iterate(14, Deadline())
    assert not any(ProbingSearch(grid).colorings(4000, Deadline()))
    found = iter(next(dive(grid, beliefs, 4000, Deadline())))
    picture = Picture.from_rows(zip(*[found] * 32, strict=True))
    assert Puzzle.from_picture(picture) == puzzle


@pytest.mark.parametrize("fits", [0, 100, 10**9])
def test_each_question_gets_the_answer_that_the_list_of_solutions_gives(fits, monkeypatch):
    monkeypatch.setattr(_portfolio, "PROBING_FITS", fits)
    puzzle, rng = noise(Rectangle(width=6, height=5), 3, density=0.3, colors=1), Random(1)
    every, solver = colors_of(*solutions(puzzle)), IncrementalSolver(Frame.of(puzzle, Deadline()))
    answers = set()
    for turn in range(60):
        assumed = [(rng.randrange(30), rng.choice([0, 0, 0, 0, 1, 1, 7])) for _ in range(turn % 4)]
        agreeing = [each for each in every if all(each[at] == color for at, color in assumed)]
        found = solver.solution(assumed, Deadline(), near=rng.choice([None, *every]))
        assert found in (agreeing or [None])
        answers.add(found)
    assert len(answers) > 3
