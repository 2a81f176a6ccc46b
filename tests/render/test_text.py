from textwrap import dedent

import pytest

from cluegrid import (
    Graph,
    Hexagon,
    Honeycomb,
    Masked,
    Minefield,
    Picture,
    Puzzle,
    Rectangle,
    render,
)
from cluegrid.nonogram import Ambiguous
from tests.boards import Ring


def drawing(text):
    return dedent(text).strip("\n").rstrip()


def test_a_picture_reads_its_own_text():
    rows = ["#.2", ".9#"]
    assert str(Picture.from_rows(rows)).splitlines() == rows


def test_wide_signs_keep_their_columns():
    assert str(Picture.from_rows([[12, 0], [1, 2]])) == "12  .\n #  2"


def test_an_ambiguity_is_marked():
    one, other = Picture.from_rows(["#..2", ".#.."]), Picture.from_rows([".#.2", "#..."])
    assert render.text(Ambiguous(one, other)) == "??.2\n??.."


def test_a_puzzle_shows_clues_and_givens_but_not_its_goal():
    puzzle = Puzzle.from_picture(Picture.from_rows(["#.#", "...", "#22"]), givens={(0, 1): 0})
    assert str(puzzle) == drawing("""
                1       1
                1 1:2 1:2
          1 1   _   .   _
            0   _   _   _
        1 2:2   _   _   _
    """)


def test_a_puzzle_on_another_board_lists_its_clues():
    puzzle = Puzzle.from_picture(Picture.from_cells(Hexagon(0), [(0, 0)]))
    assert (
        str(puzzle)
        == "_\nrow 1: 1\ndiagonal 1 (from 1,1 to 1,1): 1\nantidiagonal 1 (from 1,1 to 1,1): 1"
    )


@pytest.mark.parametrize(
    ("topology", "expected"),
    [
        (Honeycomb(3), " F.\n....\n .."),
        (Hexagon(1), " F .\n. . .\n . ."),
        (Masked(Rectangle(width=4, height=3), [(0, 0), (0, 3), (2, 1)]), "F  .\n\n ."),
        (Masked(Hexagon(2), [(0, -1), (1, -1), (-1, 1), (0, 1)]), "F .\n\n. ."),
        (Graph({"a": "b", "b": "a"}), "'a': F\n'b': ."),
        (Masked(Ring(4), [1, 3]), "1: F\n3: ."),
    ],
)
def test_a_board_keeps_its_shape_or_is_listed(topology, expected):
    assert str(Minefield.random(topology, mines=1).flag(topology.cells()[0])) == expected


def test_anything_else_is_refused():
    for draw in (render.text, render.svg):
        with pytest.raises(TypeError, match=r"value must be .*a nonogram\.Picture, .*not a list"):
            draw([[1]])
