"""What every minesweeper function takes for a position, for cells and for a whole number."""

import numpy as np
import pytest

from cluegrid import (
    BudgetExceededError,
    InvalidPuzzleError,
    Minefield,
    Nonogram,
    Rectangle,
    UnknownCellError,
)
from cluegrid.minesweeper import (
    Move,
    Replay,
    View,
    analyze,
    best_move,
    first_reveal,
    hint,
    no_guess,
    probabilities,
    review,
    solutions,
    steps,
)

BOARD = Rectangle(width=6, height=5)
FRESH = Minefield.from_mines(BOARD, [(0, 0), (4, 5)])


def listed_solutions(position):
    return list(solutions(position))


@pytest.mark.parametrize("ask", [probabilities, best_move, listed_solutions, hint])
@pytest.mark.parametrize("rows", [["*....", "....*"], [".*...", "*...."]])
def test_a_game_gets_the_answer_of_its_view(ask, rows):
    field = Minefield.from_rows(rows).reveal((1, 1))
    assert ask(field) == ask(field.view)


@pytest.mark.parametrize("ask", [probabilities, best_move, solutions, hint, steps])
def test_a_position_of_the_other_game_is_named_at_once(ask):
    name = "position" if ask is steps else "view"
    with pytest.raises(TypeError) as caught:
        ask(Nonogram.random(BOARD, seed=1).view)
    assert str(caught.value) == (
        f"{name} must be a minesweeper.View or a minesweeper.Minefield, not a nonogram.View"
    )


def test_from_view_takes_only_a_view():
    with pytest.raises(TypeError, match=r"must be a minesweeper\.View, not a minesweeper\.Mine"):
        Minefield.from_view(FRESH)


CELL_ARGUMENTS = pytest.mark.parametrize(
    ("name", "call"),
    [
        ("safe", lambda cells: Minefield.random(BOARD, mines=3, safe=cells, seed=1)),
        ("cells", lambda cells: Minefield.from_mines(BOARD, cells)),
        ("safe", lambda cells: Minefield.from_view(FRESH.view, safe=cells, seed=1)),
        ("mined", lambda cells: Minefield.from_view(FRESH.view, mined=cells, seed=1)),
        ("safe", lambda cells: FRESH.reshuffled(safe=cells, seed=1)),
    ],
)


@CELL_ARGUMENTS
def test_one_cell_in_place_of_several_gets_the_way_out(name, call):
    with pytest.raises(TypeError, match=rf"{name} must be a collection .* write \[\(1, 2\)\]"):
        call((1, 2))


@CELL_ARGUMENTS
def test_any_iterable_of_cells_will_do(name, call):
    cells = [(1, 2), (3, 4)]
    assert call(cells) == call(tuple(cells)) == call(set(cells)) == call(iter(cells))
    with pytest.raises(UnknownCellError):
        call([(9, 9)])


NUMBER_ARGUMENTS = pytest.mark.parametrize(
    "call",
    [
        lambda number: Minefield.random(BOARD, mines=number, seed=1).view,
        lambda number: no_guess(BOARD, mines=number, start=(0, 0), seed=1).view,
        lambda number: no_guess(BOARD, mines=4, start=(0, 0), level=number, seed=1).view,
        lambda number: first_reveal(FRESH, (2, 2), level=number, seed=1).view,
        lambda number: View.from_rows(["1."], mines=number),
        lambda number: View.from_rows([[number, -1]], mines=1),
        lambda number: View.from_rows([[-1, number]], mines=1),
        lambda number: View.from_numbers(BOARD, {}, mines=number),
        lambda number: View.from_numbers(BOARD, {(0, 0): number}, mines=1),
    ],
)


@NUMBER_ARGUMENTS
def test_a_numpy_integer_is_stored_as_a_plain_int(call):
    view = call(np.int64(1))
    assert view == call(1)
    assert type(view.mines) is int
    assert not any(isinstance(shown, np.integer) for shown in view.values())


@NUMBER_ARGUMENTS
@pytest.mark.parametrize("number", [1.0, True, np.float32(1), np.True_])
def test_a_float_or_a_bool_is_no_whole_number(call, number):
    with pytest.raises(InvalidPuzzleError, match="an integer"):
        call(number)


@pytest.mark.parametrize(
    "call",
    [
        lambda timeout: probabilities(FRESH, timeout=timeout),
        lambda timeout: best_move(FRESH, timeout=timeout),
        lambda timeout: list(solutions(FRESH, timeout=timeout)),
        lambda timeout: hint(FRESH, timeout=timeout),
        lambda timeout: list(steps(FRESH, timeout=timeout)),
        lambda timeout: review(Minefield.from_rows([".*.."]).reveal((0, 0)), timeout=timeout),
        lambda timeout: analyze(Replay(FRESH, [Move("reveal", (2, 2))]), timeout=timeout),
        lambda timeout: no_guess(BOARD, mines=3, start=(0, 0), timeout=timeout),
        lambda timeout: first_reveal(FRESH, (0, 0), no_guess=True, timeout=timeout),
        lambda timeout: Minefield.from_view(FRESH.view, timeout=timeout),
    ],
)
def test_a_timeout_runs_out_and_cannot_be_negative(call):
    with pytest.raises(BudgetExceededError, match="within 0 s"):
        call(0)
    with pytest.raises(ValueError, match="timeout must be"):
        call(-1)


@pytest.mark.parametrize(
    "call",
    [
        lambda cell: FRESH.play(Move("reveal", cell)),
        lambda cell: Replay(FRESH, [Move("flag", cell)]),
        lambda cell: first_reveal(FRESH, cell),
    ],
)
def test_a_move_off_the_board_is_unknown(call):
    with pytest.raises(UnknownCellError):
        call((9, 9))
