from itertools import combinations, islice

import pytest

from cluegrid.nonogram._internal import contrast, look_alike, stock_colors


def are_distinct(colors):
    return not any(look_alike(*pair) for pair in combinations(colors, 2))


@pytest.mark.parametrize(
    "pair", ["#000000 #010101", "#000000 #181818", "#ffffff #f4f7fb", "#ff0000 #ee1111"]
)
def test_near_colours_look_alike(pair):
    assert look_alike(*pair.split())


@pytest.mark.parametrize(
    "pair", ["#ffffff #ffff00", "#ffffff #c0c0c0", "#000000 #000080", "#ff0000 #ff8000"]
)
def test_colours_with_names_of_their_own_do_not(pair):
    assert not look_alike(*pair.split())


def test_the_first_stock_colours_can_be_told_apart():
    assert are_distinct(islice(stock_colors(), 9))


def test_black_against_white_is_a_hundred():
    assert contrast("#000000", "#ffffff") == pytest.approx(100)
