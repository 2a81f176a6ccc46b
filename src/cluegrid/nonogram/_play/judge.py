"""Whether any solution allows a mark.

Each snapshot carries one solution, so a mark that matches it is right at once. Any other is tried
against its own lines, and then goes to an incremental solver, with the shown cells as assumptions.
"""

import os
from _thread import LockType
from itertools import chain
from threading import Lock
from typing import Any, NamedTuple, Self

import attrs

from cluegrid._core.deadline import Deadline
from cluegrid.errors import BudgetExceededError
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.view import View, marks_of
from cluegrid.nonogram._solve.incremental import IncrementalSolver
from cluegrid.nonogram._solve.lines.frame import Frame
from cluegrid.nonogram._solve.lines.grid import Coloring
from cluegrid.nonogram._solve.lines.line import fit_around

_SEARCH_SHARE = 0.8


class MoveBudget(NamedTuple):
    """Until when a move may search, and until when it may still try single lines."""

    search: Deadline
    lines: Deadline

    @classmethod
    def of(cls, timeout: float | None, *, marks: int = 1) -> Self:
        whole = Deadline(timeout)
        if timeout is None or marks == 1:
            return cls(whole, whole)
        # One hopeless search must not let the rest of a streak off unjudged.
        return cls(Deadline(timeout * _SEARCH_SHARE), whole)


@attrs.define
class _Cache:
    """What the questions so far have built, and the lock that guards it."""

    lock: LockType = attrs.Factory(Lock)
    solver: IncrementalSolver | None = None


class Judge:
    """A cache for one solvable puzzle, shared by all the snapshots of a game.

    It learns only what follows from the puzzle, and takes the marks as assumptions. So any
    snapshot may ask it, from any thread. What one question had no time to build, the next does.
    """

    def __init__(self, puzzle: Puzzle[Any]) -> None:
        self._puzzle = puzzle
        self._frame: Frame | None = None
        self._caches: dict[int, _Cache] = {}  # by process

    def __reduce__(self) -> tuple[Any, ...]:
        return Judge, (self._puzzle,)

    def frame(self, deadline: Deadline) -> Frame:
        self._frame = self._frame or Frame.of(self._puzzle, deadline)
        return self._frame

    def solution(
        self, view: View[Any], cell: int, color: int, near: Coloring, budget: MoveBudget
    ) -> Coloring | None:
        """Return a solution with the view's marks and this one, or None if there is none.

        `near` is a solution with the view's marks alone.

        Raises:
            BudgetExceededError: The time ran out first.
        """
        budget.lines.check()
        if not all(self._fits(view, line, cell, color) for line in view._board.lines_through(cell)):
            return None
        deadline = budget.search
        deadline.check()
        # A fork may copy a lock that is held and work that is half done, so a child starts afresh.
        cache = self._caches.setdefault(os.getpid(), _Cache())
        with deadline.holding(cache.lock):
            try:
                marks = chain(marks_of(view), [(cell, color)])
                cache.solver = cache.solver or IncrementalSolver(self.frame(deadline))
                return cache.solver.solution(marks, deadline, near)
            except BudgetExceededError:
                raise
            except BaseException:  # Ctrl-C, perhaps in the middle of a clause
                cache.solver = None
                raise

    def _fits(self, view: View[Any], line: int, cell: int, color: int) -> bool:
        """Try one line alone, which convicts most slips even where a search is hopeless."""
        cells = view._board.lines[line].cells
        known = view._known(line) | {cells.index(cell): color}
        return fit_around(self._puzzle.clues[line], len(cells), known) is not None
