import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import BudgetExceededError, Graph, InvalidPuzzleError, Minefield, Rectangle
from cluegrid._core.deadline import NEVER
from cluegrid.minesweeper import Cover, View, hint, probabilities
from cluegrid.minesweeper._solve import odds as _odds
from cluegrid.minesweeper._solve import sweep as _sweep
from cluegrid.minesweeper._solve.constraints import system_of
from cluegrid.minesweeper._solve.position import Position
from cluegrid.strategies import views
from tests.boards import cramped
from tests.minesweeper.oracles import chances, lattice, layouts_of


@settings(max_examples=400)
@given(views(cramped(), max_hidden=11))
def test_the_odds_are_those_of_brute_force(view):
    assert list(probabilities(view).items()) == list(chances(view).items())
    position = Position.from_system(system_of(view), NEVER)
    assert _odds.Odds(position).layout_count == len(layouts_of(view))


@settings(max_examples=400)
@given(views(cramped(), max_hidden=11), st.data())
def test_a_position_is_refused_exactly_when_no_layout_explains_it(view, data):
    cells = st.sampled_from(list(view))
    changes = data.draw(st.dictionaries(cells, st.integers(0, 4) | st.just(Cover.MINE), max_size=1))
    mines = min(max(view.mines + data.draw(st.integers(-2, 2)), 0), len(view))
    view = View.from_numbers(view.topology, {**view, **changes}, mines=mines)
    if layouts_of(view):
        assert probabilities(view) == chances(view)
    else:
        with pytest.raises(InvalidPuzzleError, match="no layout"):
            probabilities(view)


@pytest.mark.parametrize(
    ("row", "mines", "thirds"),
    [
        (".1.1...", 2, [1, 2, 1, 1, 1]),
        (".1.1...", 1, [0, 3, 0, 0, 0]),
        (".1...", 1, [1.5, 1.5, 0, 0]),
    ],
)
def test_the_mine_total_counts(row, mines, thirds):
    odds = probabilities(View.from_rows([row], mines=mines))
    assert [chance * 3 for chance in odds.values()] == thirds


@pytest.mark.parametrize("mines", [0, 5])
def test_an_impossible_total_is_not_clamped(mines):
    with pytest.raises(InvalidPuzzleError):
        probabilities(View.from_rows([".1.1..."], mines=mines))


def test_a_number_that_cannot_be_is_named():
    with pytest.raises(InvalidPuzzleError, match=r"the 3 at \(0, 1\)"):
        probabilities(View.from_rows([".3."], mines=2))


def test_a_large_box_on_a_dense_graph():
    star = Graph({0: range(1, 401), **{leaf: [0] for leaf in range(1, 401)}})
    assert set(probabilities(View.from_numbers(star, {0: 300}, mines=300)).values()) == {0.75}


def test_the_chances_on_a_large_board_add_up_to_its_mines():
    field = Minefield.random(Rectangle(width=200, height=200), mines=8000, seed=1)
    for cell in sorted(set(list(field.view)[::797]) - field.mine_cells()):
        field = field.reveal(cell) if field.view[cell] is Cover.HIDDEN else field
    counts = Counter(probabilities(field.view).values())
    assert sum(chance * count for chance, count in counts.items()) == 8000


@pytest.mark.slow
def test_too_many_states_are_refused():
    with pytest.raises(BudgetExceededError, match="too wide"):
        probabilities(lattice(41)[0])


def test_the_budget_is_for_all_regions_together(monkeypatch):
    monkeypatch.setattr(_odds, "MOST_STATES", 10)
    assert probabilities(View.from_rows([".1." * 10], mines=10))
    with pytest.raises(BudgetExceededError):
        probabilities(View.from_rows([".1." * 11], mines=11))


@pytest.mark.parametrize("module", [_sweep, _odds])
def test_too_many_bits_are_refused(module, monkeypatch):
    view, _ = lattice(7)
    assert sum(probabilities(view).values()) == view.mines
    monkeypatch.setattr(module, "MOST_BITS", 100)
    with pytest.raises(BudgetExceededError, match="too wide"):
        probabilities(view)


@pytest.mark.parametrize("name", ["positions.jsonl", "hard-positions.jsonl"])
def test_every_reference_fraction(name):
    records = list(
        map(json.loads, (Path(__file__).parents[1] / "data" / name).read_text().splitlines())
    )
    assert records
    for record in records:
        odds = probabilities(View.from_rows(record["rows"], mines=record["mines"]))
        found = {f"{row},{column}": chance for (row, column), chance in odds.items()}
        expected = dict.fromkeys(found, record["interior"]) | record["probabilities"]
        assert found == {cell: Fraction(chance) for cell, chance in expected.items()}


def test_a_position_too_wide_to_count_still_gets_the_simple_hints(monkeypatch):
    monkeypatch.setattr(_sweep, "MOST_STATES", 0)
    assert hint(View.from_rows(["1F1...1.."], mines=3)).cell == (0, 3)
    with pytest.raises(BudgetExceededError, match="too wide"):
        hint(View.from_rows([".1..."], mines=1))
