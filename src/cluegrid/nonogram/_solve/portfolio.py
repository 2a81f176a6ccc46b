"""The searches in the order of their cost.

1. The probing search runs briefly, which is enough for most puzzles.
2. It then takes *turns* with dives, which are quick to find a solution but cannot prove that there
   is no other.
3. The search of last resort, usually a SAT solver, takes what outlasts the turns. Enumeration
   stands in for it where the SAT solver's clauses would need too much memory.

Effort is counted in *fits*, the number of times that a line is solved. The size of a task is
counted in *open spots*: each open cell counts once for every line through it.
"""

from collections.abc import Generator, Iterator
from contextlib import closing

from cluegrid._core.deadline import Deadline
from cluegrid._kernel import is_compiled
from cluegrid.nonogram._solve.beliefs.propagation import Beliefs
from cluegrid.nonogram._solve.branching import ProbingSearch, dive
from cluegrid.nonogram._solve.enumeration import enumerate_colorings
from cluegrid.nonogram._solve.last_resort import complete_search
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid

# The most fits that probing gets for one question of the incremental solver. A fit in Python costs
# as much as a hundred fits in the kernel.
PROBING_FITS = 50_000 if is_compiled() else 400
# With fewer fits for each open spot, probing could not even try each open cell once.
_LEAST_FITS_PER_SPOT = 3

# A whole solve gives probing less at first, since the turns follow. In Python no turn would pay.
_FIRST_FITS = min(6000, PROBING_FITS)
_TURNS = 8 if is_compiled() else 0
# In a turn, the dive and the probing each get the larger of these two budgets. The second is for
# large boards, on which a short turn gets nowhere.
_TURN_FITS = 12_000
_TURN_FITS_PER_SPOT = 20
# The rounds of belief propagation before the first dive, and the factor for each later dive.
_FIRST_ROUNDS = 14
_ROUNDS_GROWTH = 1.1

# A long SAT search takes some 800 bytes for each possible start of a run, and enumeration next to
# nothing. A grid with more starts than this is enumerated.
_MOST_STARTS = 800_000


def colorings(
    grid: Grid, deadline: Deadline, threads: int = 1, known: Coloring | None = None
) -> Generator[Coloring, None, None]:
    """Yield every solution of a propagated grid once, except for the `known` solution."""
    found = [] if known is None else [known]
    with closing(_run_searches(grid, found, deadline, threads)) as candidates:
        for coloring in candidates:
            if coloring not in found:
                found.append(coloring)
                yield coloring


def _run_searches(
    grid: Grid, found: list[Coloring], deadline: Deadline, threads: int
) -> Generator[Coloring, None, None]:
    """Yield every solution at least once, by brief probing and then by a search with no budget.

    Probing is skipped if too many cells are undecided. The caller adds each new solution to
    `found`. The searches look near the first solution there.
    """
    if is_worth_probing(grid):
        probing = ProbingSearch(grid, near=_first_or_none(found))
        yield from probing.colorings(_FIRST_FITS, deadline)
        yield from _dive_and_probe_in_turns(probing, found, deadline)
        if probing.is_exhausted:
            return
        grid = probing.root
    if _is_too_large_for_sat(grid, deadline):
        yield from enumerate_colorings(grid, deadline)
    else:
        yield from last_resort_colorings(grid, deadline, threads, near=_first_or_none(found))


def _dive_and_probe_in_turns(
    probing: ProbingSearch, found: list[Coloring], deadline: Deadline
) -> Iterator[Coloring]:
    """Alternate between guessing likely colours (`dive`) and `probing`, and yield the solutions.

    The guessing stops after one try near a known solution. The whole ends after `_TURNS` turns, of
    which there are none without the compiled kernel, or once `probing` has looked everywhere. A
    solution may come twice. The caller adds each new solution to `found`.
    """
    grid = probing.root
    fits = max(_TURN_FITS, _TURN_FITS_PER_SPOT * grid.open_spots())
    beliefs = None
    has_dived_near_solution = False
    for turn in range(_TURNS):
        if probing.is_exhausted:
            return
        # If one dive near a solution finds no second solution, there probably is none.
        if not has_dived_near_solution:
            near = _first_or_none(found)
            has_dived_near_solution = near is not None
            if beliefs is None:
                beliefs = Beliefs(grid, deadline)
            beliefs.iterate(int(_FIRST_ROUNDS * _ROUNDS_GROWTH**turn), deadline)
            yield from dive(grid, beliefs, fits, deadline, near)
        yield from probing.colorings(fits, deadline)


def _first_or_none(solutions: list[Coloring]) -> Coloring | None:
    return solutions[0] if solutions else None


def last_resort_colorings(
    grid: Grid, deadline: Deadline, threads: int, near: Coloring | None = None
) -> Generator[Coloring, None, None]:
    """Yield every solution of a propagated grid, by SAT alone, or without clingo by probing alone.

    `near` is any known solution.
    """
    with closing(complete_search(grid, threads, deadline)) as search:
        yield from search.colorings(deadline, near=near)


def is_worth_probing(grid: Grid) -> bool:
    """Return whether the budget `PROBING_FITS` is enough to try each undecided cell once."""
    return grid.open_spots() * _LEAST_FITS_PER_SPOT <= PROBING_FITS


def _is_too_large_for_sat(grid: Grid, deadline: Deadline) -> bool:
    """Return whether the runs of the unfinished lines have over `_MOST_STARTS` possible starts."""
    # A rough estimate from above saves counting the starts of most grids.
    most_runs = max(len(clue) for clue in grid.frame.clues)
    if grid.open_spots() * most_runs <= _MOST_STARTS:
        return False
    starts = 0
    for _, line_fit in grid.open_lines():
        deadline.check()
        starts += line_fit.count_starts()
        if starts > _MOST_STARTS:
            return True
    return False
