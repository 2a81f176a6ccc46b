"""Checking a nonogram solver. This module imports without Hypothesis."""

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
    """Run a nonogram solver on puzzles with one solution, several and none.

    Any true solution passes, and None passes where cluegrid finds none either. The puzzles have
    no goal and no givens. This needs the `hypothesis` extra.

    >>> check_solver(lambda puzzle: None)
    Traceback (most recent call last):
    AssertionError: the solver returned None, but there is a solution. The smallest puzzle found:
    Puzzle.from_clues(rows=[[]], columns=[[]])

    Args:
        function: Takes a `Puzzle`, and returns a `Picture` that solves it, or None.
        topology: A board, or a strategy for boards. By default, rectangles of up to 30 cells.
        colors: The highest colour that a clue may have.
        max_examples: How many puzzles to try before the solver passes.

    Raises:
        AssertionError: The solver was wrong, or raised an error, which is then the cause. The
            message ends with the shrunk puzzle as code.
        InvalidPuzzleError: The topology has no lines or breaks a law, or a number is out of range.
        TypeError: `function` cannot be called, or `topology` is no topology.
    """
    with needing("hypothesis", "check_solver"):
        from cluegrid.testing._search import smallest_fault

    if not callable(function):
        raise TypeError(f"the solver must be a function, not {function!r}")
    examples = whole_number(max_examples, "max_examples", least=1)
    if fault := smallest_fault(function, topology, colors, examples):
        raise AssertionError(str(fault)) from fault.cause
