"""Slips in the arguments that every board checks."""

import re

import numpy as np
import pytest

from cluegrid import (
    Graph,
    Hexagon,
    Honeycomb,
    InvalidPuzzleError,
    Masked,
    Rectangle,
    Torus,
    UnknownCellError,
)

SQUARE = Rectangle(width=3, height=3)
WORDS = Graph({"a": ["b"], "b": ["a"], "ab": []})
TREE = Graph({(): [(0,)], (0,): [()]})
NUMBERS = Graph({1: [2], 2: [1]})


@pytest.mark.parametrize("shape", [Rectangle, Torus])
def test_sides_without_their_names_are_told_the_names(shape):
    with pytest.raises(TypeError, match=rf"{shape.__name__}\(width=\d, height=\d\)"):
        shape(6, 6)


@pytest.mark.parametrize("make", [Hexagon, Honeycomb, lambda side: Rectangle(width=side, height=1)])
def test_a_size_is_any_integer_but_no_float_or_bool(make):
    assert repr(make(np.uint8(3))) == repr(make(3))
    for wrong in (3.0, True, np.True_, "3"):
        with pytest.raises(InvalidPuzzleError, match="must be an integer"):
            make(wrong)


@pytest.mark.parametrize(
    ("base", "cell"),
    [(SQUARE, (0, 0)), (SQUARE, (9, 9)), (SQUARE, [0, 0]), (WORDS, "ab"), (NUMBERS, 1)],
)
def test_one_cell_in_place_of_several_is_told_to_go_in_a_list(base, cell):
    with pytest.raises(TypeError, match=re.escape(f"for one cell, write [{cell!r}]")):
        Masked(base, cell)


@pytest.mark.parametrize(
    ("base", "cells"),
    [(SQUARE, ((0, 0), (0, 1))), (WORDS, "a"), (NUMBERS, (1, 2)), (TREE, [(), (0,)])],
)
def test_a_collection_that_looks_like_a_cell_is_still_a_collection(base, cells):
    assert list(Masked(base, cells).cells()) == list(cells)


@pytest.mark.parametrize(("base", "cells"), [(SQUARE, ((9, 9),)), (NUMBERS, (7, 8))])
def test_a_collection_of_unknown_cells_names_the_first(base, cells):
    with pytest.raises(UnknownCellError) as caught:
        Masked(base, cells)
    assert caught.value.cell == cells[0]
