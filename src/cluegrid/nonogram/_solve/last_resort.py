"""The search of last resort, which has no limit on its effort and so settles every question.

It is the SAT search where clingo is installed, and elsewhere the probing search, run to its end.
The two find the same solutions, but in different orders, and the SAT search is far faster on hard
puzzles. No other module knows which of them is at work.
"""

from collections.abc import Generator, Iterable
from typing import Protocol

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._solve.branching import ProbingSearch
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid

# The probing search must be given a budget. This one is long, and is renewed until the search ends.
_FITS_AT_A_TIME = 10_000_000


class CompleteSearch(Protocol):
    """A search for all the solutions of one propagated grid, which can be asked many times."""

    def colorings(
        self,
        deadline: Deadline,
        assumed: Iterable[tuple[int, int]] = (),
        near: Coloring | None = None,
    ) -> Generator[Coloring, None, None]:
        """Yield each solution that agrees with `assumed`, once.

        `assumed` pairs cells with colours, numbered as in the puzzle. `near` is any known solution
        of the puzzle. It guides the search, since most other solutions differ little from it.
        """

    def close(self) -> None:
        """Free what the search holds."""


def complete_search(grid: Grid, threads: int, deadline: Deadline) -> CompleteSearch:
    """Return a new search of a propagated grid: by SAT if clingo is installed, else by probing."""
    try:
        # The import is late because it loads clingo, which most puzzles never need.
        from cluegrid.nonogram._solve.sat.search import SatSearch
    except ModuleNotFoundError:
        return CompleteProbing(grid)
    return SatSearch(grid, threads, deadline)


class CompleteProbing:
    """A `CompleteSearch` that probes and branches, and keeps nothing between two questions."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def colorings(
        self,
        deadline: Deadline,
        assumed: Iterable[tuple[int, int]] = (),
        near: Coloring | None = None,
    ) -> Generator[Coloring, None, None]:
        narrowed = self._grid.with_colors(assumed, deadline)
        if narrowed is None:
            return
        probing = ProbingSearch(narrowed, near)
        while not probing.is_exhausted:
            yield from probing.colorings(_FITS_AT_A_TIME, deadline)

    def close(self) -> None:
        pass
