"""Checking a nonogram solver. This module can be imported without Hypothesis installed."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from cluegrid._core.checks import needing, whole_number
from cluegrid.nonogram import Picture, Puzzle
from cluegrid.topology import LinedTopology

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def check_solver(
    function: Callable[[Puzzle[Any]], Picture[Any] | None],
    *,
    topology: "LinedTopology[Any] | SearchStrategy[LinedTopology[Any]] | None" = None,
    colors: int = 1,
    max_examples: int = 500,
) -> None:
    """Check a nonogram solver of your own on puzzles with one solution, several and none.

    Any true solution passes, and None passes if the puzzle has no solution. The puzzles have no
    goal and no given cells, and are drawn from a fixed seed. This needs the `hypothesis` extra.

    >>> check_solver(lambda puzzle: None)
    Traceback (most recent call last):
    AssertionError: the solver returned None, but there is a solution. The smallest puzzle found:
    Puzzle.from_clues(rows=[[]], columns=[[]])

    Args:
        function: The solver. It takes a `Puzzle`, and returns a `Picture` that solves the puzzle,
            or None if there is no solution.
        topology: A board with lines, or a Hypothesis strategy for such boards. With None, the
            boards are rectangles of up to 30 cells.
        colors: The highest colour that a clue may have. With 1, every puzzle is black and white.
        max_examples: How many puzzles to try before the solver passes.

    Raises:
        AssertionError: The solver gave a wrong answer, or raised an error, which is then the
            `__cause__`. The message ends with code for the smallest failing puzzle that was found.
        InvalidPuzzleError: The topology has no lines or breaks a law of topologies, `colors` is not
            an integer from 1 to 65535, or `max_examples` is not a positive integer.
        ModuleNotFoundError: The `hypothesis` extra is not installed.
    """
    with needing("hypothesis", "check_solver"):
        from cluegrid.testing._search import smallest_fault

    if not callable(function):
        raise TypeError(f"the solver must be a function, not {function!r}")
    max_examples = whole_number(max_examples, "max_examples", least=1)
    fault = smallest_fault(function, topology, colors, max_examples)
    if fault is not None:
        raise AssertionError(str(fault)) from fault.cause
