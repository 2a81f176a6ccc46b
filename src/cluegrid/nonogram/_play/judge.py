"""Whether any solution allows a mark."""

from contextlib import closing
from functools import cached_property
from itertools import chain
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from cluegrid._core.deadline import Deadline
from cluegrid.errors import BudgetExceededError
from cluegrid.nonogram._logic.frame import Frame
from cluegrid.nonogram._logic.grid import Coloring, Grid
from cluegrid.nonogram._logic.line import fit_around
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.view import View

if TYPE_CHECKING:
    from cluegrid.nonogram._sat.search import SatSearch

_SEARCH_SHARE = 0.8


class Allowance(NamedTuple):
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


class Judge:
    """A cache for one solvable puzzle, shared by all the snapshots of a game.

    It learns only what follows from the puzzle, and takes the marks as assumptions. So any
    snapshot may ask it, from any thread. What one question had no time to build, the next does.
    """

    def __init__(self, puzzle: Puzzle[Any]) -> None:
        self._puzzle = puzzle
        self._lock = Lock()
        self._grid: Grid | None = None
        self._search: SatSearch | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Judge, (self._puzzle,)

    @cached_property
    def frame(self) -> Frame:
        return Frame.of(self._puzzle, Deadline())

    def solution(
        self, view: View[Any], cell: int, color: int, near: Coloring, allowance: Allowance
    ) -> Coloring | None:
        """Return a solution with the view's marks and this one, or None if there is none.

        `near` is a solution with the view's marks alone.

        Raises:
            BudgetExceededError: The time ran out first.
        """
        allowance.lines.check()
        if not all(self._fits(view, line, cell, color) for line in self.frame.lines_through(cell)):
            return None
        deadline = allowance.search
        deadline.check()
        with deadline.holding(self._lock):
            try:
                marks = chain(view._shown(), [(cell, color)])
                with closing(
                    self._prepared(deadline).colorings(deadline, marks, near)
                ) as colorings:
                    return next(colorings, None)
            except BudgetExceededError:
                raise
            except BaseException:  # Ctrl-C, perhaps in the middle of a clause
                self._grid = self._search = None
                raise

    def _fits(self, view: View[Any], line: int, cell: int, color: int) -> bool:
        """Try one line alone, which convicts most slips even where a search is hopeless."""
        cells = self.frame.lines[line]
        known = view._known(line) | {cells.index(cell): color}
        return fit_around(self._puzzle.clues[line], len(cells), known) is not None

    def _prepared(self, deadline: Deadline) -> "SatSearch":
        from cluegrid.nonogram._sat.search import SatSearch  # late, as many games never need clingo

        if self._search is None:
            self._grid = self._grid or Grid.blank(self.frame)
            solvable = self._grid.propagate(deadline)
            assert solvable, "a game starts only with a solution in hand"
            self._search = SatSearch(self._grid, threads=1)
        return self._search
