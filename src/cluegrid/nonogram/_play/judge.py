"""Deciding whether any solution allows a mark.

Each snapshot carries one solution, so a mark that matches that solution is right at once. Any other
mark comes here. It is first tried against the clues of its own lines. If it fits them, an
incremental solver looks for a solution, with all the marked cells as assumptions.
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

# The share of its time that a streak of marks may spend on searches. The rest is kept for checks of
# single lines, so that one hopeless search does not leave all the later marks unjudged.
_SEARCH_SHARE = 0.8


class MoveBudget(NamedTuple):
    """A move's deadline for searches, and its later deadline for checks of single lines."""

    search: Deadline
    lines: Deadline

    @classmethod
    def of(cls, timeout: float | None, *, marks: int = 1) -> Self:
        """Return the budget of a move that makes `marks` marks within `timeout` seconds.

        None means no limit. With several marks, searches get only part of the time.
        """
        deadline = Deadline(timeout)
        if timeout is None or marks == 1:
            return cls(search=deadline, lines=deadline)
        return cls(search=Deadline(timeout * _SEARCH_SHARE), lines=deadline)


@attrs.define
class _SolverSlot:
    """The solver that earlier questions have built, if any, and the lock that guards it."""

    lock: LockType = attrs.Factory(Lock)
    solver: IncrementalSolver | None = None


class Judge:
    """Judges the marks of one solvable puzzle. All the snapshots of a game share their judge.

    The judge's solver learns only facts that follow from the puzzle, and takes the marks as
    assumptions. Any snapshot may therefore ask the judge, from any thread. If the time runs out
    while the solver is being built, the next question goes on building it.
    """

    def __init__(self, puzzle: Puzzle[Any]) -> None:
        self._puzzle = puzzle
        self._frame: Frame | None = None
        self._slots: dict[int, _SolverSlot] = {}  # by process ID

    def __reduce__(self) -> tuple[Any, ...]:
        # The frame and the solver are caches, so a pickle holds the puzzle alone.
        return Judge, (self._puzzle,)

    def frame(self, deadline: Deadline) -> Frame:
        """Return the puzzle in the solver's form, which is built on first use."""
        if self._frame is None:
            self._frame = Frame.of(self._puzzle, deadline)
        return self._frame

    def solution(
        self, view: View[Any], cell: int, color: int, near: Coloring, budget: MoveBudget
    ) -> Coloring | None:
        """Return a solution with the view's marks and `color` in `cell`, or None if there is none.

        `near` is a solution that agrees with the view's marks.

        Raises:
            BudgetExceededError: The time ran out first.
        """
        budget.lines.check()
        for line in view._board.lines_through(cell):
            if not self._fits_line(view, line, cell, color):
                return None
        deadline = budget.search
        deadline.check()
        # A fork may copy a lock that is held and a solver that is half built, so each process has
        # a slot of its own.
        slot = self._slots.setdefault(os.getpid(), _SolverSlot())
        with deadline.holding(slot.lock):
            try:
                if slot.solver is None:
                    slot.solver = IncrementalSolver(self.frame(deadline))
                marks = chain(marks_of(view), [(cell, color)])
                return slot.solver.solution(marks, deadline, near)
            except BudgetExceededError:
                raise  # a solver that ran out of time is still sound
            except BaseException:  # such as Ctrl-C, perhaps in the middle of adding a clause
                slot.solver = None
                raise

    def _fits_line(self, view: View[Any], line: int, cell: int, color: int) -> bool:
        """Return whether one line's clue allows `color` in `cell`, together with the view's marks.

        This catches most wrong marks, even in a puzzle where a search is hopeless.
        """
        cells = view._board.lines[line].cells
        known = view._known_colors(line)
        known[cells.index(cell)] = color
        return fit_around(self._puzzle.clues[line], len(cells), known) is not None
