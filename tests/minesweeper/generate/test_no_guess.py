from contextlib import suppress
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import (
    BudgetExceededError,
    Graph,
    Hexagon,
    Honeycomb,
    InvalidPuzzleError,
    Masked,
    Minefield,
    Rectangle,
    Rules,
    Torus,
    UnknownCellError,
    minesweeper,
)
from cluegrid.minesweeper import Cover, no_guess, review
from cluegrid.minesweeper._generate import generate as _no_guess
from cluegrid.strategies import topologies
from tests.minesweeper.oracles import is_cleared_by_logic

EXPERT = Rectangle(width=30, height=16)
HUGE = Rectangle(width=2000, height=2000)


def test_the_checker_can_fail():
    assert not is_cleared_by_logic(
        Minefield.from_mines(Rectangle(width=4, height=2), [(0, 3)]), (0, 0)
    )


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("topology", "mines", "start"),
    [
        (EXPERT, 99, (0, 0)),
        (EXPERT, 170, (8, 15)),
        (Rectangle(width=9, height=9), 35, (4, 4)),
        (Hexagon(6), 38, (0, 0)),
        (Torus(width=10, height=10), 30, (0, 0)),
        (Honeycomb(9), 20, (4, 6)),
    ],
)
def test_logic_alone_clears_the_board(topology, mines, start, seed):
    field = no_guess(topology, mines=mines, start=start, seed=seed)
    laid = field.mine_cells()
    assert (len(laid), set(field.view.values())) == (mines, {Cover.HIDDEN})
    assert field.reveal(start).view[start] == 0
    assert is_cleared_by_logic(field, start)
    assert sum(laid.issuperset(topology.neighbors(cell)) for cell in laid) <= mines // 50


@settings(max_examples=200)
@given(topologies(), st.data())
def test_any_request_gets_a_fair_board_or_an_error(topology, data):
    mines = data.draw(st.integers(0, topology.cell_count - 1))
    start = data.draw(st.sampled_from(list(topology.cells())))
    with pytest.MonkeyPatch.context() as patch, suppress(BudgetExceededError):
        patch.setattr(_no_guess, "_MOST_WALKS", 10)
        field = no_guess(topology, mines=mines, start=start, seed=data.draw(st.integers()))
        assert len(field.mine_cells()) == mines
        assert is_cleared_by_logic(field, start)


@pytest.mark.parametrize("mines", range(1, 8))
def test_no_such_board_is_an_error_and_not_a_hang(mines):
    with pytest.raises(BudgetExceededError, match="there may be none"):
        no_guess(Rectangle(width=3, height=3), mines=mines, start=(1, 1), seed=1)


def test_boards_that_only_the_mine_total_clears():
    assert no_guess(Rectangle(width=3, height=3), mines=8, start=(1, 1)).view.mines == 8
    islands = Graph({"a": "b", "b": "ac", "c": "b", "x": "", "y": ""})
    for seed in range(5):
        assert no_guess(islands, mines=1, start="a", seed=seed).mine_cells() == {"c"}


def test_a_seed_gives_the_same_board_for_good():
    field = no_guess(
        Rectangle(width=6, height=5), mines=9, start=(0, 0), seed=1, rules=Rules.BEESWEEPER
    )
    assert sorted(field.mine_cells()) == [
        (0, 3),
        (0, 4),
        (0, 5),
        (1, 3),
        (2, 2),
        (3, 2),
        (3, 5),
        (4, 2),
        (4, 5),
    ]
    assert field.rules == Rules.BEESWEEPER


def test_an_impossible_request_is_named():
    with pytest.raises(InvalidPuzzleError, match="too many mines"):
        no_guess(EXPERT, mines=480, start=(0, 0))
    with pytest.raises(UnknownCellError):
        no_guess(EXPERT, mines=99, start=(16, 0))
    with pytest.raises(BudgetExceededError, match="within 0 s"):
        no_guess(EXPERT, mines=99, start=(0, 0), timeout=0)


@pytest.mark.parametrize(
    ("board", "mines"),
    [(HUGE, 10), (HUGE, 2_000_000), (Masked(HUGE, product(range(100), repeat=2)), 10)],
)
def test_a_timeout_covers_the_set_up(board, mines, monkeypatch, set_clock):
    """Here each draw, and each look at a cell's neighbours, takes a millisecond."""
    steps = []
    numbering = type(HUGE._numbering)
    neighbors, draw = numbering.neighbors, Random(1).random
    rng = Random()
    rng.random = lambda: steps.append(1) or draw()
    monkeypatch.setattr(numbering, "neighbors", lambda *cell: steps.append(1) or neighbors(*cell))
    set_clock(lambda: len(steps) / 1000)
    with pytest.raises(BudgetExceededError, match=r"within 0\.3 s"):
        no_guess(board, mines=mines, start=(0, 0), seed=rng, timeout=0.3)
    assert 300 <= len(steps) < 2000


@pytest.mark.parametrize("level", range(1, 6))
@pytest.mark.parametrize(("width", "mines"), [(16, 40), (30, 99)])
@pytest.mark.parametrize("rules", [Rules.CLASSIC, Rules.BEESWEEPER])
def test_a_board_is_laid_to_any_level(width, mines, level, rules):
    board = Rectangle(width=width, height=16)
    field = no_guess(board, mines=mines, start=(3, 3), seed=level, level=level, rules=rules)
    found = review(field.reveal((3, 3)))
    assert (found.level, found.stalled, len(field.mine_cells())) == (level, set(), mines)
    assert (
        found.hardest
        in [["satisfied", "full"], ["subset"], ["overlap"], ["group"], ["mine_count"]][level - 1]
    )


@pytest.mark.parametrize("pattern", ["1-1", "1-2", "1-2-1", "1-2-2-1"])
@pytest.mark.parametrize("level", [None, 3])
def test_a_drill_needs_its_pattern(pattern, level):
    board = Rectangle(width=9, height=9)
    field = no_guess(board, mines=12, start=(4, 4), seed=1, pattern=pattern, level=level)
    field = field.reveal((4, 4))
    assert pattern in [step.pattern for step in minesweeper.steps(field)]
    assert not review(field).stalled
    assert level in (None, review(field).level)


def test_a_pattern_that_cannot_be_had_is_an_error():
    strip = Rectangle(width=5, height=1)
    with pytest.raises(InvalidPuzzleError, match="one of 1-1, 1-2, 1-2-1, 1-2-2-1, not '121'"):
        no_guess(strip, mines=1, start=(0, 0), pattern="121")
    with pytest.raises(InvalidPuzzleError, match="level 1 needs only single numbers"):
        no_guess(strip, mines=1, start=(0, 0), pattern="1-1", level=1)
    with pytest.raises(BudgetExceededError, match="with 1 mine and a 1-2-1 pattern"):
        no_guess(strip, mines=1, start=(0, 0), pattern="1-2-1")


@pytest.mark.slow
def test_a_rare_level_is_reached_by_climbing():
    field = no_guess(Hexagon(7), mines=30, start=(0, 0), seed=2, level=4)
    assert review(field.reveal((0, 0))).level == 4


def test_a_level_that_the_board_cannot_have_is_an_error():
    tiny = Rectangle(width=3, height=3)
    with pytest.raises(BudgetExceededError, match="no board of level 4 with 1 mine"):
        no_guess(tiny, mines=1, start=(0, 0), level=4)
    for level in 0, 6, "2":
        with pytest.raises(InvalidPuzzleError, match="level must be"):
            no_guess(tiny, mines=1, start=(0, 0), level=level)
