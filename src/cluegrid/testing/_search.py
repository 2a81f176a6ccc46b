"""The search for the smallest puzzle that a solver gets wrong."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any, TypeAlias

import attrs
from hypothesis import Phase, Verbosity, find, settings
from hypothesis.errors import Flaky, NoSuchExample
from hypothesis.strategies import SearchStrategy

from cluegrid.nonogram import Picture, Puzzle, solve
from cluegrid.nonogram._internal import clues_of, spelled, without_goal
from cluegrid.strategies import puzzles
from cluegrid.strategies._internal import built_ins, puzzle_source
from cluegrid.topology import LinedTopology, Rectangle
from cluegrid.topology._internal import board_of

Solver: TypeAlias = Callable[[Puzzle[Any]], object]
Boards: TypeAlias = LinedTopology[Any] | SearchStrategy[LinedTopology[Any]]

_MAX_CELLS = 30  # few enough for a solver that backtracks blindly


@attrs.frozen
class Fault:
    """What a solver did wrong with a puzzle.

    Attributes:
        puzzle: The puzzle that the solver was given.
        description: Completes the sentence "The solver ...".
        cause: The error that the solver raised, if it raised one.
    """

    puzzle: Puzzle[Any]
    description: str
    cause: Exception | None = None

    def size(self) -> tuple[int, int]:
        """Return a sort key: the puzzle's number of cells, and the sum of its runs' lengths.

        Each length is multiplied by its run's colour.
        """
        # A higher colour counts as more ink, so that the lowest colours are preferred.
        ink = sum(run.length * run.color for clue in self.puzzle.clues for run in clue)
        return board_of(self.puzzle).size, ink

    def __str__(self) -> str:
        source = puzzle_source(self.puzzle)
        return f"the solver {self.description}. The smallest puzzle found:\n{source}"


def smallest_fault(
    solver: Solver, topology: Boards | None, colors: int, max_examples: int
) -> Fault | None:
    """Return what a nonogram solver does wrong on the smallest puzzle found, or None if it passes.

    With a `topology` of None, the boards are small rectangles. `colors` is the highest colour.
    """
    if topology is not None:
        return _search(solver, puzzles(topology, colors=colors), max_examples)
    # Shrinking may get stuck at some size, so each fault starts a new search among smaller boards.
    smallest = None
    max_cells = _MAX_CELLS
    while max_cells > 0:
        boards = built_ins([Rectangle], max_cells)
        fault = _search(solver, puzzles(boards, colors=colors), max_examples)
        if fault is None:
            break
        smallest = fault
        max_cells = board_of(fault.puzzle).size - 1
    return smallest


def _search(
    solver: Solver, strategy: SearchStrategy[Puzzle[Any]], max_examples: int
) -> Fault | None:
    """Let Hypothesis find and shrink a failing puzzle, and return the smallest fault on the way."""
    faults: list[Fault] = []

    def solver_fails(puzzle: Puzzle[Any]) -> bool:
        fault = _run_solver(solver, without_goal(puzzle))
        if fault is None:
            return False
        faults.append(fault)
        return True

    search_settings = settings(
        max_examples=max_examples,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        verbosity=Verbosity.quiet,
    )
    # `Flaky` means that the solver fails only now and then. Its faults are recorded all the same.
    with suppress(NoSuchExample, Flaky):
        find(strategy, solver_fails, settings=search_settings, random=Random(0))
    return min(faults, key=Fault.size, default=None)


def _run_solver(solver: Solver, puzzle: Puzzle[Any]) -> Fault | None:
    """Run the solver on one puzzle, and return its fault, or None if its answer is right."""
    try:
        answer = solver(puzzle)
    except Exception as error:
        return Fault(puzzle, f"raised {error!r}", error)
    if answer is None:
        if solve(puzzle) is None:
            return None
        return Fault(puzzle, "returned None, but there is a solution")
    if not isinstance(answer, Picture):
        return Fault(puzzle, f"returned {answer!r}, which is neither a Picture nor None")
    if answer.topology != puzzle.topology:
        return Fault(puzzle, f"returned a picture on another board, {answer.topology!r}")
    return _check_clues(answer, puzzle)


def _check_clues(answer: Picture[Any], puzzle: Puzzle[Any]) -> Fault | None:
    """Return the fault of the first line of a picture that does not match its clue, if any."""
    lines = board_of(puzzle).lines
    for line, expected, actual in zip(lines, puzzle.clues, clues_of(answer), strict=True):
        if actual != expected:
            description = (
                f"returned {answer.to_rows()}, "
                f"whose {line} reads {spelled(actual)} and not {spelled(expected)}"
            )
            if solve(puzzle) is None:
                description += "; there is no solution"
            return Fault(puzzle, description)
    return None
