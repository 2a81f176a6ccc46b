from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluegrid import (
    DrawableTopology,
    Graph,
    Masked,
    Minefield,
    Nonogram,
    Picture,
    Puzzle,
    Rectangle,
    minesweeper,
    nonogram,
    render,
)
from tests import boards

PICTURE = Picture.from_rows(["#2.", ".2."], palette=["#ffffff", "#112233", "#aa0000"])


def elements(value, tag):
    return ElementTree.fromstring(render.svg(value)).findall(f"{{*}}{tag}")


def fills(value):
    return [polygon.get("fill") for polygon in elements(value, "polygon")]


def texts(value):
    return [text.text for text in elements(value, "text")]


def test_a_picture_has_its_palette():
    assert fills(PICTURE) == [PICTURE.palette[color] for color in PICTURE.values()]


def test_white_paint_shows():
    assert len(set(fills(Picture.from_rows(["1."], palette=["#ffffff", "#ffffff"])))) == 2


def test_a_puzzle_shows_its_clues_and_givens_but_not_its_goal():
    puzzle = Puzzle.from_picture(PICTURE, givens={(1, 1): 2})
    assert texts(puzzle) == ["1", "1", "1", "1", "2", "0"]
    assert fills(puzzle)[:6] == ["#ffffff"] * 4 + ["#aa0000", "#ffffff"]


def test_a_game_shows_its_marks_and_in_the_end_its_score():
    game = Nonogram.start(Puzzle.from_picture(PICTURE)).fill((0, 0))
    assert (fills(game)[0], render.svg(game)) == ("#112233", render.svg(game.view))
    assert texts(game.mark([(0, 1), (1, 1)]))[-2:] == ["2", "mistakes"]


def test_an_ambiguity_is_marked():
    verdict = nonogram.check(Puzzle.from_picture(Picture.from_rows(["#..", ".#."])))
    assert texts(verdict) == ["?"] * 4


@given(st.from_type(DrawableTopology))
def test_every_cell_of_any_drawable_board_lies_within_the_picture(topology):
    field = Minefield.random(topology, mines=0)
    root = ElementTree.fromstring(field._repr_svg_())
    _, _, width, height = map(int, root.get("viewBox").split())
    outlines = [polygon.get("points").split() for polygon in root.findall("{*}polygon")]
    assert len(outlines) == topology.cell_count
    for x, y in (point.split(",") for outline in outlines for point in outline):
        assert (0 < int(x) < width, 0 < int(y) < height) == (True, True)


def test_a_minefield_shows_numbers_and_no_hidden_mine():
    board = Rectangle(width=3, height=1)
    left, right = (Minefield.from_mines(board, [cell]).reveal((0, 1)) for cell in [(0, 0), (0, 2)])
    assert (texts(left), render.svg(left)) == (["1"], render.svg(right))
    assert len({render.svg(each) for each in (left, left.flag((0, 0)), left.reveal((0, 0)))}) == 3


@given(st.text() | st.just("</title><script>&amp;\0\ud800"))
def test_a_users_text_is_only_ever_text(text):
    puzzle = Puzzle.from_picture(PICTURE, metadata={"title": f"<{text}", "author": f"<{text}"})
    for (element,) in (elements(puzzle, "title"), elements(puzzle, "desc")):
        assert len(element) == 0
        assert element.text == f"<{text}" or not text.isprintable()


@pytest.mark.parametrize("topology", [Graph({1: []}), Masked(boards.Ring(3), [1])])
def test_a_notebook_falls_back_on_text_for_a_board_without_outlines(topology):
    assert Minefield.random(topology, mines=0)._repr_svg_() is None


def marked_cells(document):
    cells = ElementTree.fromstring(document).findall("*[@data-cell]")
    return [(int(cell.get("data-cell")), cell.get("points")) for cell in cells]


def test_each_cell_is_marked_once_where_the_layout_has_it():
    puzzle = Puzzle.from_picture(PICTURE)
    field = Minefield.from_mines(PICTURE.topology, [(0, 0)]).flag((0, 1)).reveal((1, 1))
    drawings = {
        puzzle: [puzzle, Nonogram.start(puzzle).fill((0, 0)), nonogram.Worksheet.start(puzzle)],
        field: [field, field.reveal((0, 0)), PICTURE],
    }
    for board, values in drawings.items():
        outlines = map(render.Layout(board).outline, board.topology.cells())
        points = [" ".join(f"{x * 100:.0f},{y * 100:.0f}" for x, y in each) for each in outlines]
        for value in values:
            assert marked_cells(render.svg(value)) == list(enumerate(points))
    heat = render.probabilities_svg(field.view, minesweeper.probabilities(field.view))
    assert marked_cells(heat) == marked_cells(render.svg(field))
