"""The searches in the order of their cost: probing first, and SAT for what outlasts it."""

from collections.abc import Generator
from contextlib import closing
from typing import TYPE_CHECKING

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._kernel import is_compiled
from cluegrid.nonogram._logic.grid import Coloring, Grid
from cluegrid.nonogram._search.branching import ProbingSearch
from cluegrid.nonogram._search.enumeration import enumerate_colorings

if TYPE_CHECKING:
    from cluegrid.nonogram._sat.search import SatSearch

# Probing may take about as long as a short SAT search would.
PROBING_FITS = 50_000 if is_compiled() else 400
_FITS_PER_SPOT = 3  # with fewer, it could not even try each open cell once
# A long SAT search takes some 800 bytes for each start of a run, and enumeration next to nothing.
_MOST_STARTS = 800_000


def colorings(grid: Grid, deadline: Deadline, threads: int) -> Generator[Coloring, None, None]:
    """Yield every solution that is left in a propagated grid."""
    found = []
    if is_worth_probing(grid):
        probing = ProbingSearch(grid)
        for coloring in probing.colorings(PROBING_FITS, deadline):
            found.append(coloring)
            yield coloring
        if probing.is_exhausted:
            return
        grid = probing.root
    if _is_too_vast(grid, deadline):
        rest = enumerate_colorings(grid, deadline)
    else:
        rest = sat_colorings(grid, deadline, threads, near=next(iter(found), None))
    with closing(rest):
        yield from (coloring for coloring in rest if coloring not in found)


def sat_colorings(
    grid: Grid, deadline: Deadline, threads: int, near: Coloring | None = None
) -> Generator[Coloring, None, None]:
    """Yield every solution that is left in a propagated grid, by SAT alone."""
    with closing(sat_search(grid, threads)) as search:
        yield from search.colorings(deadline, near=near)


def sat_search(grid: Grid, threads: int) -> "SatSearch":
    from cluegrid.nonogram._sat.search import SatSearch  # late, as most puzzles never need clingo

    return SatSearch(grid, threads)


def is_worth_probing(grid: Grid) -> bool:
    return grid.open_spots() * _FITS_PER_SPOT <= PROBING_FITS


def _is_too_vast(grid: Grid, deadline: Deadline) -> bool:
    if grid.open_spots() * max(map(len, grid.frame.clues)) <= _MOST_STARTS:  # saves counting
        return False
    starts = 0
    for _, found in grid.open_lines():
        deadline.check()
        starts += found.count_starts()
        if starts > _MOST_STARTS:
            return True
    return False
