"""The next move for a player: the first step that decides a cell, and what it rests on.

In a colour puzzle, the first steps may only take colours from cells, which a board cannot show.
So a hint looks past them, and gives those that bear on its line as its premises.
"""

from collections.abc import Sequence

import attrs

from cluegrid._core.cells import C
from cluegrid.nonogram._explain.steps import steps
from cluegrid.nonogram._model.step import Step, Tactic
from cluegrid.nonogram._play.worksheet import Position


def hint(position: Position[C], *, timeout: float | None = None) -> Step[C] | None:
    """Return the easiest step that decides a cell, or None if only choices are left.

    It costs nothing and marks nothing. A wrong mark on a worksheet gets a `Tactic.CORRECTION`.

    >>> from cluegrid import Picture, Puzzle
    >>> hint(Puzzle.from_picture(Picture.from_rows(["###.", "...#"]))).forced
    {(0, 1): 1, (0, 2): 1}

    Raises:
        InvalidPuzzleError: The puzzle has proved to have no solution.
        BudgetExceededError: `timeout` seconds have passed.
    """
    earlier: list[Step[C]] = []
    for step in steps(position, timeout=timeout):
        if step.forced or step.tactic is Tactic.CORRECTION:
            return attrs.evolve(step, premises=tuple(_needed(step, earlier)))
        earlier.append(step)
    return None


def _needed(step: Step[C], earlier: Sequence[Step[C]]) -> list[Step[C]]:
    """Walk back, and keep each step that narrowed a cell which a kept step reads."""
    kept: list[Step[C]] = []
    read: set[C] = set()
    waiting = list(earlier)
    while step.line:
        read.update(step.line.cells)
        while waiting and read.isdisjoint(waiting[-1].ruled_out):
            waiting.pop()
        if not waiting:
            break
        step = waiting.pop()
        kept.append(step)
    return waiting + kept[::-1]  # a step with no line may have read any cell
