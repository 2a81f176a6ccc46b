from pathlib import Path
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from cluegrid import (
    Graph,
    Hexagon,
    IllegalMoveError,
    InvalidPuzzleError,
    Masked,
    Minefield,
    Rectangle,
    Status,
    Torus,
    formats,
)
from cluegrid.minesweeper import Cover, View, best_move, probabilities
from cluegrid.minesweeper._solve import best_move as _best_move
from cluegrid.minesweeper._solve import endgame as _endgame
from cluegrid.minesweeper._solve import odds as _odds
from cluegrid.strategies import views
from tests.boards import cramped
from tests.minesweeper.oracles import chances, lattice, wins_by_first_move


@settings(max_examples=400)
@given(views(cramped(), max_hidden=8))
def test_with_few_layouts_the_move_is_perfect(view):
    wins = wins_by_first_move(view)
    assert wins[best_move(view)] == max(wins.values())


def endgame(seed):
    """Play small games until one needs a guess, with few cells left."""
    rng = Random(seed)
    while True:
        field = Minefield.random(Rectangle(width=5, height=4), mines=5, seed=rng.getrandbits(32))
        safe = [rng.choice(field.topology.cells())]
        while safe and (field := field.reveal(safe[0])).status is Status.PLAYING:
            odds = probabilities(field.view)
            safe = [cell for cell in odds if not odds[cell]]
        if field.status is Status.PLAYING and len(odds) <= 9:
            return field.view


# Four cells make one 50/50. Only one side's numbers tell where the last mine is.
LOPSIDED = ["11000", ".2111", "..2..", "...2."]


@settings(max_examples=60)
@given(st.integers().map(endgame))
@example(View.from_rows(LOPSIDED, mines=5))
@example(View.from_rows([row[::-1] for row in LOPSIDED], mines=5))
@example(View.from_rows(LOPSIDED[::-1], mines=5))
def test_and_so_it_is_at_the_end_of_a_real_game(view):
    wins = wins_by_first_move(view)
    assert wins[best_move(view)] == max(wins.values())


def test_with_many_layouts_it_still_takes_the_side_of_a_flip_that_tells_something():
    corner = View.from_rows(LOPSIDED, mines=5)
    # Two fours, each on an island of its own, have 70 layouts apiece.
    kept = [(row, column) for row in (5, 6, 7) for column in (0, 1, 2, 4, 5, 6)]
    board = Masked(Rectangle(width=7, height=8), [*corner, *kept])
    view = View.from_numbers(board, {**corner, (6, 1): 4, (6, 5): 4}, mines=13)
    assert best_move(view) in [(2, 1), (2, 4)]


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (_best_move, "MOST_LAYOUTS"),
        (_endgame, "_MOST_WORK"),
        (_best_move, "_MOST_CELLS_TO_LOOK_AHEAD"),
    ],
)
@settings(max_examples=200)
@given(views(cramped(), max_hidden=11))
def test_past_any_limit_it_still_takes_a_safe_cell_and_never_a_mine(module, limit, view):
    odds = chances(view)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, limit, 0)
        chance = odds[best_move(view)]
    assert chance < 1
    assert chance == 0 or min(odds.values()) > 0


def test_it_opens_in_a_corner():
    assert best_move(Minefield.random(Rectangle(width=30, height=16), mines=99).view) == (0, 0)
    assert best_move(Minefield.random(Rectangle(width=99, height=99), mines=999).view) == (0, 0)
    assert best_move(Minefield.random(Hexagon(6), mines=25).view) == (0, -6)


def test_few_layouts_on_a_large_board_do_not_overflow_the_stack():
    for board in (Rectangle(width=30, height=24), Rectangle(width=600, height=1)):
        assert best_move(Minefield.random(board, mines=1).view) in board.cells()


def test_it_prefers_a_safe_cell_with_no_flag_but_is_not_fooled_by_one():
    assert best_move(View.from_rows(["F0.."], mines=1)) == (0, 2)
    assert best_move(View.from_rows(["0F.."], mines=1)) == (0, 1)


def test_it_plays_an_unavoidable_coin_flip_at_once():
    view = formats.read_view(Path(__file__).parents[3] / "examples" / "stuck.mine")
    odds = probabilities(view)
    assert (best_move(view), odds[5, 0]) == ((5, 0), 0.5)
    assert min(odds.values()) < 0.2


def test_it_skips_a_safest_cell_that_can_show_only_one_number():
    # The first cell touches nothing, so it is as safe as any and can only show 0.
    ring = {cell: [1 + cell % 30, 1 + (cell - 2) % 30] for cell in range(1, 31)}
    assert best_move(View.from_numbers(Graph({0: [], **ring}), {}, mines=6)) != 0


@pytest.mark.slow
def test_it_answers_on_a_position_too_wide_to_count():
    view, _ = lattice(41)
    cell = best_move(view)
    assert view[cell] is Cover.HIDDEN


def test_without_counting_it_finds_what_pairs_prove_and_else_a_low_risk(monkeypatch):
    monkeypatch.setattr(_odds, "MOST_STATES", 0)
    assert best_move(View.from_rows(["11..", "...."], mines=2)) == (0, 2)
    view = View.from_rows([".......", ".6...1.", "......."], mines=8)
    assert best_move(view) in view.topology.neighbors((1, 5))


@pytest.mark.parametrize(
    "topology", [Rectangle(width=9, height=9), Hexagon(5), Torus(width=9, height=9)]
)
def test_it_wins_most_beginner_games_on_any_board(topology):
    wins = 0
    for seed in range(30):
        field = Minefield.random(topology, mines=10, seed=seed, safe=[topology.cells()[0]])
        while field.status is Status.PLAYING:
            field = field.reveal(best_move(field.view))
        wins += field.status is Status.WON
    assert wins >= 22


def test_there_is_no_move_after_the_end_or_in_an_impossible_position():
    for row in ("1.", "*1."):
        with pytest.raises(IllegalMoveError, match="the game is over"):
            best_move(View.from_rows([row], mines=1))
    with pytest.raises(InvalidPuzzleError):
        best_move(View.from_rows([".1.1..."], mines=5))
