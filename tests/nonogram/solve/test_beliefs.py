"""Weighing a line, belief propagation, and the advice that comes of them."""

import math
from contextlib import closing
from itertools import islice
from operator import ne
from random import Random
from unittest import mock

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from cluegrid import Hexagon, Nonogram, Puzzle, Rectangle
from cluegrid._core.deadline import Deadline
from cluegrid.nonogram import Ambiguous, Origin, Run, check, placements
from cluegrid.nonogram._solve.beliefs.marginals import LineMarginals
from cluegrid.nonogram._solve.beliefs.messages import Messages
from cluegrid.nonogram._solve.beliefs.propagation import Beliefs
from cluegrid.nonogram._solve.enumeration import enumerate_colorings
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import fit, undecided
from cluegrid.nonogram._solve.portfolio import last_resort_colorings
from cluegrid.nonogram._solve.sat import search as _sat
from cluegrid.nonogram._solve.sat.clingo import SatSolver
from cluegrid.nonogram._solve.sat.encoding import GUIDED
from tests.boards import Woven
from tests.nonogram.oracles import brute_force, noise, random_puzzle
from tests.nonogram.solve.test_line import agreeing, lines, masks


@settings(max_examples=200)
@given(lines(longest=13), st.randoms(use_true_random=False))
def test_a_line_weighs_what_its_placements_do(line, rng):
    clue, colors, allowed = line
    found = fit(clue, len(allowed), masks(colors, allowed))
    assume(found and undecided(found.options))
    marginals = LineMarginals(clue, len(allowed), found)
    log_odds = {
        (color, at): rng.uniform(-9, 9)
        for color in marginals.colors
        for at in marginals.open_positions
    }
    weights = {
        filling: math.exp(sum(log_odds.get((color, at), 0) for at, color in enumerate(filling)))
        for filling in agreeing(placements(clue, len(allowed)), allowed)
    }
    chances = marginals.chances(
        [[log_odds[color, at] for at in marginals.open_positions] for color in marginals.colors]
    )
    for color, plane in zip(marginals.colors, chances, strict=True):
        shares = [
            sum(weights[each] for each in weights if each[at] == color)
            for at in marginals.open_positions
        ]
        assert plane == pytest.approx([share / sum(weights.values()) for share in shares], abs=1e-9)


def blank_marginals(clue, length):
    return LineMarginals(clue, length, fit(clue, length, [(1 << length) - 1] * 2))


def test_a_long_line_of_sure_cells_is_within_a_floats_range():
    painted = [int(at % 5 < 3) for at in range(500)]
    marginals = blank_marginals((Run(3, 1),) * 100, 500)
    (chances,) = marginals.chances([[28 if is_painted else -28 for is_painted in painted]])
    assert chances == pytest.approx(painted, abs=1e-9)


@pytest.mark.parametrize("log_odds", [[900, -900, 900, -900], [900, -900, -900, 0], [math.nan] * 4])
def test_weights_beyond_a_float_are_refused(log_odds):
    with pytest.raises(ArithmeticError):
        blank_marginals((Run(2, 1),), 4).chances([log_odds])


@pytest.fixture
def open_minded(monkeypatch):
    monkeypatch.setattr("cluegrid.nonogram._solve.beliefs.propagation._RATE_PER_PHASE", 0)


@pytest.mark.usefixtures("open_minded")
def test_a_line_with_too_many_starts_sends_no_message(monkeypatch):
    def confidence():
        beliefs = Beliefs(Grid.propagated(Puzzle(Woven("abcd"), [[1]]), Deadline()), Deadline())
        beliefs.iterate(9, Deadline())
        return beliefs.guess(0)[1]

    assert confidence() == pytest.approx(math.log(3), abs=1e-3)
    monkeypatch.setattr("cluegrid.nonogram._solve.beliefs.propagation._MOST_STARTS", 3)
    assert confidence() == 0


def test_a_line_that_floats_cannot_weigh_keeps_its_messages():
    grid = Grid.propagated(Puzzle(Woven("abcdefg"), [[3, 1]]), Deadline())
    messages = Messages(grid, 100, Deadline())
    assert messages.run_round(0, 1e-6, Deadline()) > 0
    messages.reinforce(rate=1e6, largest_bias=1e5)
    messages.update_means(1)
    before = list(map(messages.guess, grid.open_cells()))
    assert messages.run_round(0, 1e-6, Deadline()) == 0
    messages.update_means(1)
    assert list(map(messages.guess, grid.open_cells())) == before


@pytest.mark.usefixtures("open_minded")
def test_beliefs_are_exact_where_the_lines_form_no_loop():
    clues = [[2, Run(1, 2)], [1, 1], [Run(2, 2)], [Run(1, 2), 1]]
    puzzle = Puzzle(Woven("abcdef", "gbhij", "klem", "nopdq"), clues)
    every, grid = brute_force(puzzle, colors=2), Grid.propagated(puzzle, Deadline())
    beliefs = Beliefs(grid, Deadline())
    beliefs.iterate(20, Deadline())
    assert len(grid.open_cells()) > 12
    for cell in grid.open_cells():
        counts = [sum(solution[cell] == color for solution in every) for color in range(3)]
        color, confidence = beliefs.guess(cell)
        *_, second, first = sorted(counts)
        assert counts[color] == first
        assert confidence == pytest.approx(math.log(first / second), abs=1e-3)


@pytest.mark.parametrize(
    ("topology", "colors", "density"),
    [
        (Rectangle(width=40, height=40), 1, 0.5),
        (Rectangle(width=30, height=30), 2, 0.5),
        (Hexagon(radius=25), 1, 0.4),
    ],
)
def test_beliefs_find_the_picture_where_line_logic_barely_starts(topology, colors, density):
    puzzle = noise(topology, seed=1, density=density, colors=colors)
    grid, goal = Grid.propagated(puzzle, Deadline()), list(puzzle.goal.values())
    beliefs, cells = Beliefs(grid, Deadline()), grid.open_cells()
    beliefs.iterate(18, Deadline())
    right = sum(beliefs.guess(cell)[0] == goal[cell] for cell in cells)
    assert len(cells) > 0.7 * len(goal)
    assert right > 0.9 * len(cells)


def test_reinforcement_picks_among_many_solutions_and_then_starts_afresh():
    grid = Grid.propagated(random_puzzle(20, seed=1, density=0.3), Deadline())
    beliefs, cells = Beliefs(grid, Deadline()), grid.open_cells()

    def unsure_after_a_round():
        beliefs.iterate(1, Deadline())
        return sum(beliefs.guess(cell)[1] < 2 for cell in cells) / len(cells)

    unsure = [unsure_after_a_round() for _ in range(70)]
    surest = unsure.index(min(unsure))
    assert unsure[5] > 0.3
    assert unsure[surest] < 0.1
    assert max(unsure[surest:]) > 0.3


def test_advice_holds_while_it_is_switched_on_and_until_newer_comes():
    variables = range(3, 13)

    def first_model(mode):
        with closing(solver.models(Deadline(), [mode])) as models:
            is_false = next(models)
            return [-each if is_false(each) else each for each in variables]

    with closing(SatSolver(threads=1)) as solver:
        solver.add([(3, 4), (-3, -4)], variables=variables[-1])
        rest = [each if each % 3 else -each for each in variables[2:]]
        solver.advise([(3, 1), (4, 2), *((each, 0) for each in rest)])
        assert first_model(-GUIDED)[2:] != rest
        assert first_model(GUIDED) == [-3, 4, *rest]
        solver.advise([(3, 1), (4, 0), *((-each, 0) for each in rest)])
        assert first_model(GUIDED) == [3, -4, *(-each for each in rest)]


@pytest.fixture
def attempts(monkeypatch):
    """Whether each attempt of the SAT solver was guided."""
    modes, models = [], SatSolver.models

    def noted(solver, deadline, assumptions, conflicts):
        modes.append(assumptions[0] == GUIDED)
        assert len(modes) < 100, "the search goes on and on"
        return models(solver, deadline, assumptions, conflicts)

    monkeypatch.setattr(SatSolver, "models", noted)
    return modes


@pytest.mark.parametrize(("misled", "threads"), [(False, 1), (True, 1), (True, 2)])
@pytest.mark.parametrize(
    ("topology", "colors", "density"),
    [
        (Rectangle(width=8, height=8), 1, 0.3),
        (Rectangle(width=9, height=9), 2, 0.25),
        (Hexagon(radius=6), 1, 0.2),
    ],
)
@pytest.mark.slow
def test_short_attempts_and_bad_guesses_change_no_solution(
    topology, colors, density, misled, threads, attempts, monkeypatch
):
    for name in ("_FIRST_CONFLICTS", "_TURN_CONFLICTS", "_PROOF_FACTOR"):
        monkeypatch.setattr(_sat, name, 1)
    monkeypatch.setattr(_sat, "_VARIABLES_PER_FIRST_CONFLICT", 10**9)
    if misled:
        rng = Random(1)
        monkeypatch.setattr(
            Beliefs, "guess", lambda _, cell: (rng.choice(grid.colors_of(cell)), rng.random() * 9)
        )
    guided = 0
    for seed in range(12):
        attempts.clear()
        grid = Grid.propagated(noise(topology, seed, density, colors), Deadline())
        found = sorted(last_resort_colorings(grid, Deadline(), threads))
        assert found == sorted(enumerate_colorings(grid, Deadline()))
        guided += any(attempts)
    assert guided >= 4


@pytest.mark.parametrize(("side", "density"), [(50, 0.5), (40, 0.4)])
def test_the_guide_finishes_large_random_puzzles(side, density, attempts):
    assert isinstance(check(random_puzzle(side, seed=1, density=density), engine="sat"), Ambiguous)
    assert attempts[-1]
    assert len(attempts) < 20


def test_advice_is_not_repeated_for_the_cells_that_two_solutions_share():
    grid = Grid.propagated(random_puzzle(12, seed=1, density=0.3), Deadline())
    with closing(_sat.SatSearch(grid, threads=1)) as search:
        one, other = islice(search.colorings(Deadline()), 2)
        with mock.patch.object(search._solver, "advise") as advise:
            for solution in (one, other, other):
                search._advise_near(solution)
    sizes = [len(call.args[0]) for call in advise.call_args_list]
    assert sizes == [len(grid.open_cells()), sum(map(ne, one, other)), 0]


@pytest.mark.usefixtures("no_probing")
def test_the_judge_is_guided_by_the_solution_that_the_game_carries(attempts, monkeypatch):
    verdict = check(random_puzzle(50, seed=1))
    game = Nonogram.start(Puzzle.from_picture(verdict.first))
    monkeypatch.delattr(Beliefs, "iterate")
    attempts.clear()
    cell = min(verdict.differences)
    assert game.mark([cell], color=verdict.second[cell]).view[cell].origin is Origin.PLAYER
    assert attempts == [False, True]
