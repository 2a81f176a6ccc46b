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
    """What a solver did wrong with a puzzle."""

    puzzle: Puzzle[Any]
    deed: str
    cause: Exception | None = None

    def size(self) -> tuple[int, int]:
        ink = sum(run.length * run.color for clue in self.puzzle.clues for run in clue)
        return board_of(self.puzzle).size, ink

    def __str__(self) -> str:
        return f"the solver {self.deed}. The smallest puzzle found:\n{puzzle_source(self.puzzle)}"


def smallest_fault(
    solver: Solver, topology: Boards | None, colors: int, examples: int
) -> Fault | None:
    if topology is not None:
        return _search(solver, puzzles(topology, colors=colors), examples)
    # Shrinking may stick at some size, so each find starts a new search among smaller boards.
    smallest, most = None, _MAX_CELLS
    while most and (
        fault := _search(solver, puzzles(built_ins([Rectangle], most), colors=colors), examples)
    ):
        smallest, most = fault, board_of(fault.puzzle).size - 1
    return smallest


def _search(solver: Solver, drawn: SearchStrategy[Puzzle[Any]], examples: int) -> Fault | None:
    faults: list[Fault] = []

    def is_failed(puzzle: Puzzle[Any]) -> bool:
        if fault := _fault(solver, without_goal(puzzle)):
            faults.append(fault)
        return fault is not None

    effort = settings(
        max_examples=examples,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        verbosity=Verbosity.quiet,
    )
    # A solver that fails only now and then is still wrong.
    with suppress(NoSuchExample, Flaky):
        find(drawn, is_failed, settings=effort, random=Random(0))
    return min(faults, key=Fault.size, default=None)


def _fault(solver: Solver, puzzle: Puzzle[Any]) -> Fault | None:
    try:
        answer = solver(puzzle)
    except Exception as error:
        return Fault(puzzle, f"raised {error!r}", error)
    if answer is None:
        return Fault(puzzle, "returned None, but there is a solution") if solve(puzzle) else None
    if not isinstance(answer, Picture):
        return Fault(puzzle, f"returned {answer!r}, which is neither a Picture nor None")
    if answer.topology != puzzle.topology:
        return Fault(puzzle, f"returned a picture on another board, {answer.topology!r}")
    for line, clue, drawn in zip(
        board_of(puzzle).lines, puzzle.clues, clues_of(answer), strict=True
    ):
        if drawn != clue:
            breach = f"whose {line} reads {spelled(drawn)} and not {spelled(clue)}"
            hopeless = "" if solve(puzzle) else "; there is no solution"
            return Fault(puzzle, f"returned {answer.to_rows()}, {breach}{hopeless}")
    return None
