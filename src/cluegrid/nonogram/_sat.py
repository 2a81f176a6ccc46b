"""Layer 3: hand what line logic left to a SAT solver."""

from collections.abc import Generator
from contextlib import closing
from itertools import islice

from cluegrid.nonogram._encoding import Encoding
from cluegrid.nonogram._grid import Coloring, Grid

_CLAUSES_PER_BATCH = 5000  # between two looks at the clock


def sat_colorings(grid: Grid, threads: int) -> Generator[Coloring, None, None]:
    """Yield every solution that is left in a settled grid."""
    from cluegrid.nonogram._clingo import SatSolver  # late, as most puzzles never need clingo

    encoding = Encoding(grid)
    clauses = encoding.clauses()
    with closing(SatSolver(threads)) as solver:
        while batch := list(islice(clauses, _CLAUSES_PER_BATCH)):
            grid.deadline.check()
            solver.add(batch, variables=encoding.variables)
        with closing(solver.models(grid.deadline)) as models:
            yield from map(encoding.coloring, models)
