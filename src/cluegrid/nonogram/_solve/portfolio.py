"""The searches in the order of their cost.

Probing comes first. If that is not enough, it takes turns with dives, which are quick to find a
solution but cannot prove that there is no other. SAT takes what outlasts them both.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from cluegrid._core.deadline import Deadline
from cluegrid._kernel import is_compiled
from cluegrid.nonogram._solve.beliefs.propagation import Beliefs
from cluegrid.nonogram._solve.branching import ProbingSearch, dive
from cluegrid.nonogram._solve.enumeration import enumerate_colorings
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid

if TYPE_CHECKING:
    from cluegrid.nonogram._solve.sat.search import SatSearch

# How long probing may take for one question. A fit in Python costs as much as a hundred compiled.
PROBING_FITS = 50_000 if is_compiled() else 400
_FITS_PER_SPOT = 3  # with fewer, it could not even try each open cell once
# A solve starts with less, and goes on in turns of diving and probing. In Python none would pay.
_FIRST_FITS = min(6000, PROBING_FITS)
_TURNS = 8 if is_compiled() else 0
_TURN_FITS = 12_000  # for a dive, and as many for the probing after it
_TURN_FITS_PER_SPOT = 20  # if that is more: on a large board, a short turn gets nowhere
_ROUNDS = 14  # of belief propagation, before the first dive
_ROUNDS_GROWTH = 1.1
# A long SAT search takes some 800 bytes for each start of a run, and enumeration next to nothing.
_MOST_STARTS = 800_000


def colorings(
    grid: Grid, deadline: Deadline, threads: int = 1, known: Coloring | None = None
) -> Generator[Coloring, None, None]:
    """Yield every solution that is left in a propagated grid, but for one that is `known`."""
    found = [] if known is None else [known]
    with closing(_repeating(grid, found, deadline, threads)) as candidates:
        for coloring in candidates:
            if coloring not in found:
                found.append(coloring)
                yield coloring


def _repeating(
    grid: Grid, found: list[Coloring], deadline: Deadline, threads: int
) -> Generator[Coloring, None, None]:
    """Yield every solution at least once. The caller keeps `found` up to date."""
    if is_worth_probing(grid):
        probing = ProbingSearch(grid, near=next(iter(found), None))
        yield from probing.colorings(_FIRST_FITS, deadline)
        yield from _in_turns(probing, found, deadline)
        if probing.is_exhausted:
            return
        grid = probing.root
    if _is_too_vast(grid, deadline):
        yield from enumerate_colorings(grid, deadline)
    else:
        yield from sat_colorings(grid, deadline, threads, near=next(iter(found), None))


def _in_turns(
    probing: ProbingSearch, found: list[Coloring], deadline: Deadline
) -> Iterator[Coloring]:
    grid, beliefs, has_dived_near = probing.root, None, False
    fits = max(_TURN_FITS, _TURN_FITS_PER_SPOT * grid.open_spots())
    for turn in range(_TURNS):
        if probing.is_exhausted:
            return
        # If one dive around a solution finds no second, there is probably none.
        if not has_dived_near:
            has_dived_near = bool(found)
            beliefs = beliefs or Beliefs(grid, deadline)
            beliefs.iterate(int(_ROUNDS * _ROUNDS_GROWTH**turn), deadline)
            yield from dive(grid, beliefs, fits, deadline, near=next(iter(found), None))
        yield from probing.colorings(fits, deadline)


def sat_colorings(
    grid: Grid, deadline: Deadline, threads: int, near: Coloring | None = None
) -> Generator[Coloring, None, None]:
    """Yield every solution that is left in a propagated grid, by SAT alone."""
    with closing(sat_search(grid, threads, deadline)) as search:
        yield from search.colorings(deadline, near=near)


def sat_search(grid: Grid, threads: int, deadline: Deadline) -> "SatSearch":
    from cluegrid.nonogram._solve.sat.search import (
        SatSearch,  # late, as most puzzles never need clingo
    )

    return SatSearch(grid, threads, deadline)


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
