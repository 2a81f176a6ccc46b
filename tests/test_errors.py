import pickle

import pytest

import cluegrid
from cluegrid import (
    FormatError,
    Graph,
    Hexagon,
    Minefield,
    Nonogram,
    Picture,
    Puzzle,
    UnknownCellError,
    formats,
    nonogram,
)


@pytest.mark.parametrize(
    ("name", "is_value_error", "is_key_error"),
    [
        ("InvalidPuzzleError", True, False),
        ("IllegalMoveError", True, False),
        ("FormatError", True, False),
        ("UnknownCellError", False, True),
        ("BudgetExceededError", False, False),
    ],
)
def test_each_error_has_its_place_in_the_hierarchy(name, is_value_error, is_key_error):
    error = getattr(cluegrid, name)
    assert issubclass(error, cluegrid.PuzzleError)
    assert issubclass(error, ValueError) == is_value_error
    assert issubclass(error, KeyError) == is_key_error


@pytest.mark.parametrize(
    ("error", "text"),
    [
        (FormatError("bad", file="a.non", line=3), "a.non:3: bad"),
        (FormatError("bad", file="a.non"), "a.non: bad"),
        (FormatError("bad", line=3), "line 3: bad"),
        (FormatError("bad"), "bad"),
        (UnknownCellError((9, 9)), "(9, 9) is not a cell of the board"),
    ],
)
def test_an_error_reads_the_same_after_it_crosses_to_another_process(error, text):
    assert str(error) == str(pickle.loads(pickle.dumps(error))) == text


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: nonogram.check("a.non"), "puzzle must be a nonogram.Puzzle.*, not a str"),
        (lambda: Nonogram.start(Picture.from_rows(["#"])), "Puzzle, not a nonogram.Picture"),
        (lambda: nonogram.hint(Hexagon(1)), "Worksheet, not a Hexagon"),
        (lambda: Puzzle(Hexagon(0), [[]] * 3, givens=[(0, 0)]), "givens must be a Mapping"),
        (lambda: Puzzle(Hexagon(0), [[]] * 3, goal=["."]), "goal must be a nonogram.Picture"),
        (lambda: Puzzle.from_picture(["#"]), "picture must be a nonogram.Picture"),
        (lambda: Graph([(0, 1)]), "adjacency must be a Mapping"),
        (lambda: Minefield.random(Hexagon(1), mines=1, rules="classic"), "rules must be"),
        (lambda: formats.read(b"rows"), "a path or an open file"),
        (lambda: formats.read("a.non", limits=None), "limits must be a Limits, not None"),
        (lambda: formats.write([], "a.non", limits=None), "limits must be a Limits, not None"),
        (lambda: Minefield.random(Hexagon(1), mines=1, seed=1.5), "seed must be an integer"),
    ],
)
def test_a_wrong_type_is_named(slip, cause):
    with pytest.raises(TypeError, match=cause):
        slip()


def test_a_cell_that_came_through_json_is_told_to_be_a_tuple():
    field = cluegrid.Minefield.from_rows(["*."])
    with pytest.raises(cluegrid.UnknownCellError, match="give a tuple"):
        field.reveal([0, 1])
