"""Minesweeper with the kernel against minesweeper without it."""

import gc
import signal
import sys
from itertools import repeat
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import (
    BudgetExceededError,
    Graph,
    Hexagon,
    PuzzleError,
    Rectangle,
    Status,
    Torus,
    nonogram,
)
from cluegrid.strategies import topologies
from tests.boards import cramped
from tests.kernel.twins import KERNEL, PLAIN
from tests.minesweeper.oracles import lattice

pytestmark = pytest.mark.skipif(not nonogram.is_compiled(), reason="the kernel is not in use")

TWINS = KERNEL.minesweeper, PLAIN.minesweeper
STAR = Graph({0: range(1, 700), **{leaf: [0] for leaf in range(1, 700)}})  # counts over a byte


def alike(observe):
    def outcome(game):
        try:
            return observe(game)
        except PuzzleError as error:
            return repr(error)

    ours, theirs = map(outcome, TWINS)
    assert ours == theirs
    return ours


def played(game, board, mines, seed):
    """Return all that is seen and said in a game by `best_move`, with stray flags."""
    field, rng, seen = game.Minefield.random(board, mines=mines, seed=seed), Random(seed), []
    while field.status is Status.PLAYING:
        cell, stray = game.best_move(field.view), rng.choice(board.cells())
        if field.view[stray] is game.Cover.HIDDEN:
            field = field.flag(stray)
        field = (field.unflag(cell) if field.view[cell] is game.Cover.FLAG else field).reveal(cell)
        seen += [cell, repr(list(field.view.values())), repr(game.statistics(field))]
        if rng.random() < 0.1:
            redrawn = game.Minefield.from_view(field.view, seed=seed)
            seen += [game.probabilities(field.view), redrawn.mine_cells()]
    return seen


def test_these_tests_compare_two_different_things():
    origins = [game._solve.endgame.search_game_tree.__module__ for game in TWINS]
    assert origins == ["cluegrid._kernel.compiled", "cluegrid.minesweeper._solve.endgame"]


@given(topologies(max_cells=60))
def test_offsets_are_the_neighbours(topology):
    board = KERNEL.minesweeper.View.from_numbers(topology, {}, mines=0)._board
    for index in Random(0).sample(range(board.size), board.size):
        assert board.offsets.neighbors(index) == list(board.neighbors(index))


@settings(max_examples=60)
@given(topologies(max_cells=50), st.floats(0, 0.4), st.integers(0, 10**6))
def test_small_games_go_alike(board, share, seed):
    assert alike(lambda game: played(game, board, int(share * len(board.cells())), seed))


@pytest.mark.parametrize(
    ("board", "mines", "seed"),
    [
        *((Rectangle(width=30, height=16), 99, seed) for seed in range(4)),
        (Rectangle(width=700, height=14), 9, 1),  # a cascade through more leaves than are at hand
        (Torus(width=12, height=12), 25, 1),
        (Hexagon(6), 25, 1),
    ],
)
def test_large_games_go_alike(board, mines, seed):
    assert len(alike(lambda game: played(game, board, mines, seed))) >= 3


def test_a_number_too_large_for_a_byte():
    def opened(game):
        field = game.Minefield.from_mines(STAR, range(1, 400)).reveal(600)
        return field.view[0], repr(game.statistics(field)), game.probabilities(field.view)[1] * 698

    assert alike(opened) == (399, "Statistics(three_bv=300, three_bv_done=1, openings=300)", 399)


@pytest.mark.parametrize("number", [2**31, 10**30])
def test_a_number_too_large_for_a_word(number):
    said = alike(lambda game: game.best_move(game.View.from_numbers(STAR, {0: number}, mines=1)))
    assert said == f"InvalidPuzzleError('no layout explains the {number} at 0')"


@pytest.mark.parametrize("game", TWINS, ids=["kernel", "plain"])
def test_the_time_runs_out_while_the_boxes_of_a_dense_graph_are_put_in_order(game, ticking_clock):
    rng = Random(0)
    touching = {number: rng.sample(range(100, 200), 50) for number in range(100)}
    around = {cell: [at for at in touching if cell in touching[at]] for cell in range(100, 200)}
    view = game.View.from_numbers(Graph(touching | around), dict.fromkeys(touching, 25), mines=50)
    with pytest.raises(BudgetExceededError) as caught:
        game.probabilities(view, timeout=5)
    assert any("boxes" in entry.name.lower() for entry in caught.traceback)


@settings(max_examples=300)
@given(cramped(), st.data())
def test_any_numbers_get_the_same_answer_or_the_same_error(board, data):
    shown = data.draw(st.dictionaries(st.sampled_from(board.cells()), st.integers(0, 3)))
    mines = data.draw(st.integers(0, len(board.cells()) - len(shown)))
    for name in ("probabilities", "best_move"):
        alike(lambda game: getattr(game, name)(game.View.from_numbers(board, shown, mines=mines)))  # noqa: B023


@pytest.mark.parametrize(("side", "fits"), [(5, True), (13, True), (15, False)])
def test_a_region_is_counted_in_words_if_it_fits_them(side, fits):
    solve = KERNEL.minesweeper._solve
    constraints = solve.constraints.system_of(lattice(side)[0]).constraints
    count = solve.sweep.count_in_machine_words(constraints, 10**6, KERNEL.NEVER)
    assert count == (solve.sweep.Sweep(constraints, KERNEL.NEVER).count() if fits else None)


@settings(max_examples=200)
@given(
    st.lists(st.frozensets(st.integers(250, 280), min_size=1, max_size=6), min_size=1), st.data()
)
def test_any_constraints_are_grouped_and_counted_alike(cell_sets, data):
    ours, plain = (game._solve for game in TWINS)
    constraints = [
        ours.constraints.Constraint(cells, data.draw(st.integers(1, len(cells))))
        for cells in cell_sets[:12]
    ]
    assert alike(lambda game: game._solve.constraints.cells_in(constraints))
    assert alike(lambda game: game._solve.constraints.connected_groups(constraints))
    count = ours.sweep.count_in_machine_words(constraints, 10**6, KERNEL.NEVER)
    assert count == plain.sweep.Sweep(constraints, KERNEL.NEVER).count()


@given(topologies(max_cells=60), st.data())
def test_the_interior_is_grouped_alike(topology, data):
    board = KERNEL.minesweeper.View.from_numbers(topology, {}, mines=0)._board
    cells = st.frozensets(st.integers(0, board.size - 1))
    interior = data.draw(cells)
    unknown = interior | data.draw(cells)
    alike(lambda game: game._solve.lookahead.group_by_neighbors(interior, unknown, board.offsets))


@pytest.mark.skipif(sys.platform == "win32", reason="sets a POSIX timer")
def test_ctrl_c_stops_a_pass_over_a_huge_board():
    field = KERNEL.minesweeper.Minefield.from_mines(Rectangle(width=1500, height=1500), [])
    count = KERNEL.minesweeper._review.statistics.count_three_bv
    given = field._layout, field._layout, field.view._board.offsets
    count(*given)  # from now on it calls no Python code, which would take the signal
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    gc.collect()
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.01)
        with pytest.raises(KeyboardInterrupt) as caught:
            list(map(count, *(repeat(each, 99) for each in given)))
    finally:
        signal.signal(signal.SIGVTALRM, previous)
    assert any(str(entry.path).endswith(".pxi") for entry in caught.traceback)
