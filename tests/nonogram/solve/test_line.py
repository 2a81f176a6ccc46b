from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import InvalidPuzzleError
from cluegrid.nonogram import Run, placements
from cluegrid.nonogram._solve.lines.line import count_placements, fit
from tests.nonogram.oracles import fillings, runs_in


@st.composite
def lines(draw, longest):
    """A clue, and the colours open to each cell: mostly, but not always, the true one too."""
    colors = draw(st.integers(1, 3))
    color = st.integers(0, colors)
    truth = draw(st.lists(color | st.just(0), max_size=longest))
    anything = st.just(set(range(colors + 1)))
    allowed = [draw(anything | st.sets(color)) | {true} for true in truth]
    if allowed and draw(st.booleans()):
        allowed[draw(st.integers(0, len(truth) - 1))] = draw(st.sets(color, min_size=1))
    return tuple(Run(*run) for run in runs_in(truth)), colors, allowed


def masks(colors, allowed):
    return [
        sum(1 << position for position, cell in enumerate(allowed) if color in cell)
        for color in range(colors + 1)
    ]


def agreeing(candidates, allowed):
    return [
        filling
        for filling in candidates
        if all(color in cell for color, cell in zip(filling, allowed, strict=True))
    ]


@settings(max_examples=600)
@given(lines(longest=16))
def test_line_logic_is_the_intersection_of_the_placements(line):
    clue, colors, allowed = line
    possible = agreeing(placements(clue, len(allowed)), allowed)
    found = fit(clue, len(allowed), masks(colors, allowed))
    if not possible:
        assert found is None
        return
    assert found.options == masks(colors, [set(cell) for cell in zip(*possible, strict=True)])
    assert count_placements(clue, found) == len(possible)
    starts = [
        [at for at, color in enumerate(each) if color and (at == 0 or each[at - 1] != color)]
        for each in possible
    ]
    assert found.starts == [sum({1 << at for at in run}) for run in zip(*starts, strict=True)]


@settings(max_examples=300)
@given(lines(longest=6))
def test_placements_are_the_fillings_that_match(line):
    clue, colors, allowed = line
    known = [min(cell) if len(cell) == 1 else None for cell in allowed]
    allowed = [range(colors + 1) if color is None else [color] for color in known]
    expected = agreeing(fillings(clue, len(known), colors), allowed)
    assert sorted(placements(clue, len(known), known=known)) == expected


def test_known_cells_may_be_a_mapping():
    assert list(placements([2], 4, known={0: 0, 3: 0})) == [(0, 1, 1, 0)]
    assert list(placements([2], 4, known={0: 7})) == []


def test_runs_of_different_colours_may_touch():
    assert list(placements([Run(1, 2), 1], 2)) == [(2, 1)]
    assert list(placements([1, 1], 2)) == []


def test_zero_is_the_empty_clue():
    assert list(placements([0], 2)) == list(placements([], 2)) == [(0, 0)]


def test_placements_are_lazy_and_need_no_recursion():
    first, second = islice(placements([1] * 1500, 4000), 2)
    assert (first[2996:3001], second[2996:3001]) == ((1, 0, 1, 0, 0), (1, 0, 0, 1, 0))


@pytest.mark.parametrize(
    ("clue", "length", "known", "cause"),
    [
        ([1, 0], 3, None, "a run must be an integer of at least 1, not 0"),
        ([Run(1, 0)], 3, None, "a colour must be"),
        ([1], -1, None, "length"),
        ([1], 3, [None], "known has 1 cell, but the line has 3"),
        ([1], 3, {3: 0}, "a line of 3 cells has no position 3"),
        ([1], 3, {-1: 0}, "a position in known must be an integer of at least 0, not -1"),
    ],
)
def test_a_malformed_line_is_refused_at_the_call(clue, length, known, cause):
    with pytest.raises(InvalidPuzzleError, match=cause):
        placements(clue, length, known=known)


@pytest.mark.parametrize("known", [{np.int8(69): np.int8(1)}, np.array([0] * 68 + [1, 1])])
def test_placements_take_numpy_integers_and_yield_plain_ints(known):
    (placement,) = placements(np.array([2], dtype=np.int8), np.int8(70), known=known)
    assert placement == (0,) * 68 + (1, 1)
    assert {type(color) for color in placement} == {int}


@pytest.mark.parametrize("number", [1.0, True])
def test_placements_refuse_a_float_or_a_bool_for_any_number(number):
    with pytest.raises(InvalidPuzzleError, match="length must be an integer"):
        placements([1], number)
    with pytest.raises(InvalidPuzzleError, match="a run must be an integer"):
        placements([number], 3)
    with pytest.raises(InvalidPuzzleError, match="a position in known must be an integer"):
        placements([1], 3, known={number: 0})
    with pytest.raises(InvalidPuzzleError, match="a colour must be an integer"):
        placements([1], 3, known=[number, None, None])


def test_a_colour_with_a_huge_number_takes_no_more_room():
    color = 2**31 - 1
    assert list(placements([Run(1, color)], 2, known={0: 0})) == [(0, color)]
