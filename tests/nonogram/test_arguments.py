"""The checks that the nonogram API shares: whole numbers, collections of cells and timeouts."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import cluegrid
from cluegrid import (
    IllegalMoveError,
    InvalidPuzzleError,
    Nonogram,
    Picture,
    Puzzle,
    Rectangle,
    formats,
)
from cluegrid.nonogram import (
    Move,
    Origin,
    Run,
    Worksheet,
    generate,
    grade,
    hint,
    repair,
    review,
    steps,
)

PICTURE = Picture.from_rows(["#.#"])
BOARD = PICTURE.topology
PUZZLE = Puzzle.from_picture(PICTURE)
GAME = Nonogram.start(PUZZLE)
SHEET = Worksheet.start(PUZZLE)
SQUARE = Rectangle(width=4, height=4)
CELL = (0, 0)


def one_cell_puzzle(run, **options):
    return Puzzle.from_clues(rows=[[run]], columns=[[run]], **options)


# Each function takes the number 1.
TAKES_A_NUMBER = [
    (lambda one: Move("fill", CELL, one).color, IllegalMoveError),
    (lambda one: GAME.fill(CELL, one).view[CELL], IllegalMoveError),
    (lambda one: GAME.mark([CELL], one).view[CELL], IllegalMoveError),
    (lambda one: SHEET.fill(CELL, one)[CELL], IllegalMoveError),
    (lambda one: SHEET.mark([CELL], one)[CELL], IllegalMoveError),
    (lambda one: GAME.view.finished(one), InvalidPuzzleError),
    (lambda one: SHEET.finished(one), InvalidPuzzleError),
    (lambda one: generate(SQUARE, seed=1, level=one).clues, InvalidPuzzleError),
    (lambda one: generate(SQUARE, seed=1, colors=one).clues, InvalidPuzzleError),
    (lambda one: one_cell_puzzle(one).clues, InvalidPuzzleError),
    (lambda one: one_cell_puzzle(Run(1, one)).clues, InvalidPuzzleError),
    (lambda one: one_cell_puzzle(1, givens={CELL: one}).givens, InvalidPuzzleError),
]


@pytest.mark.parametrize(("call", "error"), TAKES_A_NUMBER)
def test_a_whole_number_may_come_from_numpy_but_is_no_float_or_bool(call, error):
    assert repr(call(np.int64(1))) == repr(call(1))
    for wrong in (1.0, True, np.True_):
        with pytest.raises(error):
            call(wrong)


@pytest.mark.parametrize("wrong", [0.0, False])
def test_a_zero_is_no_float_or_bool_either(wrong):
    with pytest.raises(IllegalMoveError):
        Move("cross", CELL, wrong)
    with pytest.raises(IllegalMoveError):
        SHEET.mark([CELL], wrong)
    with pytest.raises(InvalidPuzzleError, match="a run must be an integer"):
        one_cell_puzzle(wrong)
    with pytest.raises(InvalidPuzzleError, match="a run must be an integer"):
        Puzzle(Rectangle(width=1, height=1), [[wrong], [wrong]])


def test_clues_may_be_padded_with_zeros_only_at_their_ends():
    rows = np.array([[0, 1, 1, 0]])
    columns = np.array([[0, 1], [0, 0], [1, 0]])
    assert Puzzle.from_clues(rows=rows, columns=columns) == PUZZLE
    with pytest.raises(InvalidPuzzleError, match="row 1: a run must be"):
        Puzzle.from_clues(rows=[[1, 0, 1]], columns=columns)


def test_a_pictures_cells_may_be_bools():
    mask = np.array([[True, False, True]])
    assert Picture.from_rows(mask) == PICTURE
    assert Picture.from_rows([[1, np.False_, np.True_]]) == PICTURE
    assert Picture.from_cells(BOARD, {(0, 0): True, (0, 1): False, (0, 2): True}) == PICTURE
    assert Picture.from_cells(BOARD, {cell: mask[cell] for cell in BOARD.cells()}) == PICTURE


@pytest.mark.parametrize(
    "call",
    [
        GAME.mark,
        SHEET.mark,
        SHEET.erase,
        lambda cells: repair(PICTURE, keep=cells),
        lambda cells: Picture.from_cells(BOARD, cells),
    ],
)
def test_one_cell_in_place_of_several_is_told_to_go_in_a_list(call):
    assert call(iter([CELL])) == call([CELL])
    with pytest.raises(TypeError, match=r"for one cell, write \[\(0, 0\)\]"):
        call(CELL)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (Nonogram.start, [PUZZLE]),
        (GAME.play, [Move("fill", CELL)]),
        (GAME.fill, [CELL]),
        (GAME.cross, [CELL]),
        (GAME.mark, [[CELL]]),
        (GAME.uncover, []),
        (generate, [BOARD]),
        (grade, [PUZZLE]),
        (hint, [PUZZLE]),
        (repair, [PUZZLE]),
        (review, [PUZZLE]),
        (steps, [PUZZLE]),
    ],
)
def test_a_negative_timeout_is_refused(function, arguments):
    with pytest.raises(ValueError, match="timeout must be None or at least 0"):
        function(*arguments, timeout=-1)


def test_an_origin_equals_its_text_and_is_sent_and_saved_as_before():
    game = GAME.fill(CELL)
    assert game.view[CELL].origin == "player"
    data = formats.to_data(game.view[CELL])
    assert data == {"color": 1, "origin": "player"}
    assert type(data["origin"]) is str
    assert formats.loads(formats.dumps(game), Nonogram).view[CELL].origin is Origin.PLAYER


LIST_OF_MOVES = """
from cluegrid import Nonogram, Picture, Puzzle, nonogram

puzzle = Puzzle.from_picture(Picture.from_rows(["##"]))
game = Nonogram.start(puzzle)
sheet = nonogram.Worksheet.start(puzzle)
for move in [nonogram.Move("fill", (0, 1)), nonogram.Move("cross", (0, 0))]:
    game = game.play(move)
    sheet = sheet.play(move)
"""


@pytest.mark.slow
def test_a_list_of_literal_moves_passes_strict_pyright(tmp_path):
    (tmp_path / "program.py").write_text(LIST_OF_MOVES)
    source = Path(cluegrid.__file__).parents[1]
    settings = {"typeCheckingMode": "strict", "extraPaths": [str(source)]}
    (tmp_path / "pyrightconfig.json").write_text(json.dumps(settings))
    command = [sys.executable, "-m", "basedpyright", "--pythonpath", sys.executable]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
