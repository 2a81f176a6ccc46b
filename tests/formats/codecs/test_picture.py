import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import FormatError, Picture, Puzzle, formats
from tests.formats.codecs.test_everyday import read

HOOK = Picture.from_rows(["##.", ".#."])


@pytest.mark.parametrize(
    "text",
    [
        "1 1 0\n0 1 0\n",
        "X,X,\n,X,\n",
        "X\tX\t\n\tX\t\n",
        "1.0,1.0,0.0\n0.0,1.0,0.0\n",
        "X,X,,\n.,X,.,\n",
        "1,1,\n,1,\n",
        "Hook,,\n1,1,0,\n0,1,0,\n,,\n",
        '"1","1","0"\n"0","1","0"\n',
        '{"grid": [[1, 1, 0], [0, 1, 0]]}',
        "[[1 1 0]\n [0 1 0]]",
        "hook = [\n    '##.',\n    '.#.',\n]\n",
        "```\n●●○\n○●○\n```\n",
        "+---+\n|OO |\n| O |\n+---+\n",
        "XX \n X \n",
        "3 2\n##.\n.#.\n",
        "Hook\n---\n##.\n.#.\n\nDrawn in May\n",
        "##.\n\n.#.\n\n",
        "Cat\n---\n##.\n.#.\n",
        "|X\tX\t|\n|\tX\t|\n",
        "X|X| \n |X| \n",
        "Fox\nXX.\n.X.\n",
        "Rows: 2\nColumns: 3\n##.\n.#.\n",
        ",0,1,2\n0,1,1,0\n1,0,1,0\n",
        "A;B;C\nx;x;\n;x;\n",
        "  123\n1 ##.\n2 .#.\n",
        "| A | B | C |\n|---|---|---|\n| X | X |   |\n|   | X |   |\n",
        "┌───┐\n│██ │\n│ █ │\n└───┘\n",
        "[1, 1, 0]\n[0, 1, 0]\n",
        "['#', '#', '.']\n['.', '#', '.']\n",
        "array([[1., 1., 0.],\n       [0., 1., 0.]])",
        "[[true, true, false], [false, true, false]]",
        '{"width": 3, "data": [1, 1, 0, 0, 1, 0]}',
        '{"palette": ["#fff", "#000"], "pixels": [[1, 1, 0], [0, 1, 0]]}',
        '{"colors": ["black"], "grid": [[1, 1, 0], [0, 1, 0]]}',
        '{"palette": {".": "white", "k": "#000"}, "grid": ["kk.", ".k."]}',
        "⬛⬛⬜️\n⬜⬛⬜\n",
        "hook.non: unique (takes line logic, score 3)\n##.\n.#.\n",
        "3x2:1/2//2/1: solved\n##.\n.#.\n",
    ],
)
def test_a_picture_as_people_draw_it(text):
    assert read(text).goal == HOOK


@pytest.mark.parametrize("cell", ["██", "# "])
def test_two_characters_for_a_cell_are_refused(cell):
    with pytest.raises(FormatError, match=r"could be a .* or a .*--size"):
        read("#..#\n.##.\n.##.\n#..#".replace("#", cell).replace(".", "  "))


def test_with_spaces_for_paper_lines_may_be_ragged_or_blank():
    assert read(" #\n\n# #\n#").goal == Picture.from_rows([".#.", "...", "#.#", "#.."])


@settings(max_examples=50)
@given(st.integers(1, 12), st.integers(2, 5), st.data())
def test_what_is_printed_as_a_solution_reads_back(colors, width, data):
    row = st.lists(st.integers(0, colors), min_size=width, max_size=width)
    rows = data.draw(st.lists(row, min_size=1, max_size=4))
    used = sorted({0}.union(*rows))
    text = f"a.non: solved\n{Picture.from_rows(rows)}\n"
    expected = Picture.from_rows([list(map(used.index, row)) for row in rows])
    assert [each.goal for each in formats.read_all(io.StringIO(f"{text}\n{text}"))] == [
        expected
    ] * 2


def test_colours_and_credits_are_written_above_the_picture():
    picture = Picture.from_rows(["112", ".22"], palette=["#ffffee", "#ff0000", "#000080"])
    file = io.StringIO()
    formats.write(Puzzle.from_picture(picture, metadata={"title": "Flag"}), file, format="text")
    assert file.getvalue() == "title: Flag\n. = #ffffee\n# = #ff0000\n2 = #000080\n\n##2\n.22\n"
    retouched = read(file.getvalue().replace("\n\n##2", "\ng = green\n\n#g2"))
    assert retouched.goal == Picture.from_rows(["132", ".22"])
    assert retouched.palette == (*picture.palette, "#00ff00")


def test_a_puzzle_with_no_goal_is_solved_for_its_picture():
    file = io.StringIO()
    formats.write(Puzzle.from_clues(rows=[[2], [1]], columns=[[1], [2], []]), file, format="text")
    assert file.getvalue() == "##.\n.#.\n"
    with pytest.raises(FormatError, match="the puzzle has no solution"):
        formats.write(Puzzle.from_clues(rows=[[2], []], columns=[[2], []]), file, format="text")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("##.\n.#\n#..\n", 2, "row 2 has 2 cells, but the picture is 3 wide"),
        ("1101\n110\n1001\n", 2, "row 2 has 3 cells"),
        ("#o.\n.#.\n#..\n", 1, "row 1 holds 'o'"),
        ("##.\n.#.\n#o.\n", 3, "row 3 holds 'o'"),
        ("n/a,1,0\n0,1,0\n1,0,1\n", 1, "row 1 holds 'n/a'"),
        ("##.\n.X.\n", 2, "row 2 holds 'X', but the ink is '#'"),
        ("a.non: ambiguous (two differ)\n??\n??\n", 1, "expected a picture"),
        ("1,0,1\n\n0,1,0\n1,1,1\n", 2, "row 2 is blank"),
        ("1..\n12.\n01.\n", 3, "row 3 holds '0', but the paper is '.'"),
        ("NaN,,1\n,1,\n,1,\n", 1, "row 1 holds 'NaN'"),
        ("X,,X\n \n,X,\nX,,\n", 2, "row 2 is blank"),
        ("4x2\n##.\n.#.\n", 1, "the picture is 3x2, but this line says 4x2"),
        ("Hook,,\n,,\nX,X,\n", 2, "could be a 3x2 picture, or a 3x1 picture"),
        ("# Notes\n\n...\n", 1, "any known format"),
        (",,2,1\n,,1,,1\n2,1,,\n", 1, "any known format"),
        ('{"palette": ["red"], "cells": [[0, 5], [null, 0]]}', 1, "no colour '5'"),
        ("a.non: unsolvable\n", 1, "no picture follows"),
    ],
)
def test_a_wrong_picture_gets_the_line_and_the_cause(text, line, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        read(text)
    assert caught.value.line == line
