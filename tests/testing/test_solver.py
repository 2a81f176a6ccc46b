from itertools import count

import numpy as np
import pytest

from cluegrid import Hexagon, InvalidPuzzleError, Nonogram, Picture, Puzzle, Status, Torus
from cluegrid.nonogram import Run, hint, solutions, solve
from cluegrid.testing import check_solver


def blank(puzzle):
    return Picture.from_cells(puzzle.topology, [])


def closes_gaps(puzzle):
    joined = [[sum(run.length for run in clue)] for clue in puzzle.clues]
    return solve(Puzzle(puzzle.topology, joined))


def line_logic_only(puzzle):
    if solve(puzzle) is None:
        return None
    game = Nonogram.start(puzzle)
    while game.status is Status.PLAYING and (advice := hint(game)) and advice.line:
        cell, color = next(iter(advice.forced.items()))
        game = game.mark([cell], color=color)
    filled = [cell for cell, mark in game.view.items() if mark and mark.color]
    return Picture.from_cells(puzzle.topology, filled) if game.status is Status.WON else None


def never_says_none(puzzle):
    return solve(puzzle) or blank(puzzle)


def peeks_at_the_goal(puzzle):
    return puzzle.goal


def returns_rows(puzzle):
    return solve(puzzle).to_rows()


def transposes(puzzle):
    found = solve(puzzle)
    return found and Picture.from_rows(zip(*found.to_rows(), strict=True))


def failure_of(solver, **options):
    """Return the error, and the puzzle that its last line spells."""
    with pytest.raises(AssertionError) as caught:
        check_solver(solver, **options)
    code = str(caught.value).splitlines()[-1]
    return caught.value, eval(code, {"Puzzle": Puzzle, "Hexagon": Hexagon, "Run": Run})


def test_any_true_solution_passes():
    answers = []

    def solver(puzzle):
        ours = solve(puzzle)
        answers.append((next((each for each in solutions(puzzle) if each != ours), ours), ours))
        return answers[-1][0]

    check_solver(solver, colors=2, max_examples=100)
    assert len(answers) == 100
    assert any(theirs != ours for theirs, ours in answers)
    assert (None, None) in answers


@pytest.mark.parametrize(
    ("solver", "deed", "cells"),
    [
        (closes_gaps, "returned", 3),
        (line_logic_only, "returned None, but there is a solution", 4),
        (never_says_none, "; there is no solution", 3),
        (peeks_at_the_goal, "returned None, but there is a solution", 1),
        (blank, "returned [[0]], whose row 1 reads 0 and not 1.", 1),
        (returns_rows, "returned [[0]], which is neither a Picture nor None", 1),
        (transposes, "returned a picture on another board", 2),
    ],
)
def test_a_wrong_solver_is_shown_the_smallest_puzzle(solver, deed, cells):
    error, puzzle = failure_of(solver)
    assert deed in str(error)
    assert puzzle.topology.cell_count == cells
    assert solver(puzzle) != solve(puzzle)


def test_a_crash_is_the_cause():
    error, puzzle = failure_of(lambda puzzle: [clue[0] for clue in puzzle.clues])
    assert "raised IndexError" in str(error)
    assert isinstance(error.__cause__, IndexError)
    assert puzzle.clues == ((), ())


def test_a_solver_that_fails_only_once_is_wrong():
    calls = count()
    error, _ = failure_of(lambda puzzle: 1 / 0 if next(calls) == 20 else solve(puzzle))
    assert isinstance(error.__cause__, ZeroDivisionError)


def test_its_numbers_may_be_numpys():
    check_solver(solve, colors=np.int64(2), max_examples=np.int64(5))


def test_it_takes_a_board_and_colours():
    def color_blind(puzzle):
        found = solve(puzzle)
        return found and Picture.from_cells(found.topology, [cell for cell in found if found[cell]])

    _, puzzle = failure_of(color_blind, topology=Hexagon(1), colors=2)
    assert puzzle.topology == Hexagon(1)
    assert [run for clue in puzzle.clues for run in clue] == [Run(1, 2)] * 3


@pytest.mark.parametrize(
    ("solver", "options", "error", "cause"),
    [
        ("solve", {}, TypeError, "must be a function"),
        (solve, {"max_examples": 0}, InvalidPuzzleError, "max_examples must be"),
        (solve, {"max_examples": 5.0}, InvalidPuzzleError, "max_examples must be"),
        (solve, {"colors": True}, InvalidPuzzleError, "colors must be"),
        (solve, {"colors": 0}, InvalidPuzzleError, "colors must be"),
        (solve, {"topology": Torus(width=3, height=3)}, InvalidPuzzleError, "has no lines"),
    ],
)
def test_a_bad_argument_is_not_blamed_on_the_solver(solver, options, error, cause):
    with pytest.raises(error, match=cause):
        check_solver(solver, **options)
