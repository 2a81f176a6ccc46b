from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluegrid import BudgetExceededError, InvalidPuzzleError, Minefield, Rectangle, Rules, Status
from cluegrid.minesweeper import View, best_move, probabilities, solutions
from cluegrid.strategies import minefields, views
from tests.boards import cramped
from tests.minesweeper.oracles import lattice, layouts_of


@given(views(cramped(), max_hidden=9))
def test_the_solutions_are_the_layouts_that_explain_a_view(view):
    assert Counter(solutions(view)) == Counter(layouts_of(view))


def test_they_come_lazily_and_an_impossible_view_has_none():
    field = Minefield.random(Rectangle(width=30, height=16), mines=99, seed=1, safe=[(8, 8)])
    assert len(set(islice(solutions(field.reveal((8, 8)).view), 50))) == 50
    assert list(solutions(View.from_rows(["0.1"], mines=1))) == []


@given(minefields(cramped()), st.integers())
def test_a_redrawn_game_looks_the_same(field, seed):
    again = Minefield.from_view(field.view, seed=seed)
    assert (again.view, again.revealed) == (field.view, field.revealed)
    assert (again.status is Status.LOST) == (field.status is Status.LOST)
    assert again == Minefield.from_view(field.view, seed=seed)


@pytest.mark.parametrize(
    ("rows", "mines"), [([".1.1...1..", ".........."], 4), (["..2..", ".1...", "....."], 4)]
)
@pytest.mark.slow
def test_every_layout_is_equally_likely(rows, mines):
    view, rng, draws = View.from_rows(rows, mines=mines), Random(1), 4000
    drawn = Counter(Minefield.from_view(view, seed=rng).mine_cells() for _ in range(draws))
    layouts = layouts_of(view)
    expected, freedom = draws / len(layouts), len(layouts) - 1
    assert drawn.keys() <= set(layouts)
    chi_square = sum((drawn[each] - expected) ** 2 / expected for each in layouts)
    assert abs(chi_square - freedom) < 4 * (2 * freedom) ** 0.5
    for cell, chance in probabilities(view).items():
        share = sum(count for layout, count in drawn.items() if cell in layout) / draws
        assert share == pytest.approx(chance, abs=0.03)


def test_cells_can_be_wished_safe_or_mined_and_what_cannot_be_is_refused():
    view = View.from_rows([".1.1..."], mines=2)
    field = Minefield.from_view(view, safe=[(0, 1), (0, 5)], mined=[(0, 2)], rules=Rules.BEESWEEPER)
    assert (field.mine_cells(), field.rules) == ({(0, 2), (0, 6)}, Rules.BEESWEEPER)
    for wishes in {"mined": [(0, 1)]}, {"safe": [(0, 0), (0, 2)]}, {"mined": [(0, 5), (0, 6)]}:
        with pytest.raises(InvalidPuzzleError, match="no layout"):
            Minefield.from_view(view, **wishes)


def test_a_typed_layout_may_show_its_numbers_but_no_wrong_one():
    assert Minefield.from_rows(["*1 ", "11."]) == Minefield.from_rows(["*..", "..."])
    assert Minefield.from_rows(["*..", "..."]).mine_cells() == {(0, 0)}
    for rows, cause in (
        (["*2"], "column 2 holds '2'"),
        (["*x"], "holds 'x'"),
        (["*.", "."], "row 2"),
    ):
        with pytest.raises(InvalidPuzzleError, match=cause):
            Minefield.from_rows(rows)


@pytest.mark.usefixtures("ticking_clock")
@pytest.mark.parametrize(
    "ask", [probabilities, best_move, Minefield.from_view, lambda *a, **k: next(solutions(*a, **k))]
)
def test_the_time_runs_out_in_the_midst_of_counting(ask):
    with pytest.raises(BudgetExceededError, match="within 20 s"):
        ask(lattice(11)[0], timeout=20)
