"""NumPy's values going in, and boards coming out as arrays."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import (
    Graph,
    Hexagon,
    InvalidPuzzleError,
    Minefield,
    Nonogram,
    Picture,
    Puzzle,
    Rectangle,
    Torus,
    minesweeper,
    nonogram,
)
from cluegrid.minesweeper import Cover, View
from cluegrid.strategies import views
from tests import boards

INTS = {Cover.HIDDEN: -1, Cover.FLAG: -2, Cover.MINE: -3}


@settings(max_examples=12)
@given(views(boards.rectangles() | st.just(Rectangle(width=30, height=18))))
def test_a_grids_view_gives_its_rows_and_is_read_back_from_them(view):
    lines = view.topology.lines()[: view.topology.height]
    rows = [[INTS.get(view[cell], view[cell]) for cell in line.cells] for line in lines]
    assert view.to_rows() == np.asarray(view).tolist() == rows
    for written in (rows, np.asarray(view), np.asarray(view, dtype=np.int8)):
        assert View.from_rows(written, mines=view.mines) == view


def test_any_board_of_rows_and_columns_is_a_grid():
    own = Graph({(row, column): [] for row in range(3) for column in range(4)})
    for board in (own, Torus(width=4, height=3)):
        array = np.asarray(Minefield.from_mines(board, [(0, 1)]).reveal((0, 1)).view)
        assert (array.shape, array[0, 1], array.dtype) == ((3, 4), -3, int)


@pytest.mark.parametrize("board", [Hexagon(1), boards.Ring(7), Graph({(1, 0): [], (0, 1): []})])
def test_another_board_gives_one_row_of_all_its_cells(board):
    view = View.from_numbers(board, {board.cells()[1]: 1}, mines=1)
    assert np.asarray(view).tolist() == [-1, 1] + [-1] * (len(view) - 2)
    with pytest.raises(InvalidPuzzleError, match="no grid"):
        view.to_rows()


@pytest.mark.parametrize("number", [124, 125, 200, 253, 1000])
def test_a_large_number_stays_itself(number):
    view = View.from_numbers(Rectangle(width=2, height=1), {(0, 1): number}, mines=1)
    assert view.to_rows() == np.asarray(view).tolist() == [[-1, number]]


@pytest.mark.parametrize("color", [2, 40, 300])
def test_nonograms_give_their_colours_with_minus_one_for_no_mark(color):
    picture = Picture.from_rows([[1, 0, color], [0, 0, 1]])
    assert np.asarray(picture).tolist() == picture.to_rows()
    puzzle = Puzzle.from_picture(picture)
    game = Nonogram.start(puzzle).fill((0, 2), color).fill((1, 0))
    sheet = nonogram.Worksheet.start(puzzle).mark([(0, 2)], color).mark([(1, 0)], 0)
    assert np.array([game.view, sheet]).tolist() == [[[-1, -1, color], [0, -1, -1]]] * 2


def test_an_array_is_a_copy():
    picture = Picture.from_rows(["#."])
    np.asarray(picture)[0, 0] = 5
    assert picture[0, 0] == 1
    with pytest.raises(ValueError, match="always a copy"):
        np.asarray(picture, copy=False)


def test_arrays_serve_as_rows():
    ink = np.eye(2, 3, dtype=bool)
    for rows in (ink, ink.astype(np.uint8), list(ink), [list(row) for row in ink]):
        assert Picture.from_rows(rows) == Picture.from_rows(["#..", ".#."])
    with pytest.raises(InvalidPuzzleError, match=r"row 1 must be an integer .* not 0.5"):
        Picture.from_rows(ink / 2)
    with pytest.raises(TypeError, match="row 1 must be a list of cells"):
        Picture.from_rows(ink[0])
    with pytest.raises(InvalidPuzzleError, match="row 2 holds -4; a cell is -3 to 8"):
        View.from_rows(np.array([[0], [-4]]), mines=0)


@pytest.mark.parametrize(
    "make",
    [
        lambda board, seed: Minefield.random(board, mines=5, seed=seed),
        lambda board, seed: minesweeper.no_guess(board, mines=3, start=(0, 0), seed=seed),
        lambda board, seed: Nonogram.random(board, seed=seed),
        lambda board, seed: nonogram.generate(board, seed=seed),
    ],
)
def test_numpys_ints_serve_as_seeds(make):
    board = Rectangle(width=6, height=5)
    assert make(board, np.int64(7)) == make(board, np.uint8(7)) == make(board, 7) != make(board, 8)
