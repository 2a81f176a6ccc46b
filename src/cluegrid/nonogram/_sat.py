"""Layer 3: hand what line logic left to a SAT solver."""

from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import islice

from cluegrid._deadline import Deadline
from cluegrid.nonogram._encoding import Encoding
from cluegrid.nonogram._grid import Coloring, Grid

_CLAUSES_PER_BATCH = 5000  # between two looks at the clock


class SatSearch:
    """A settled grid in a solver. It takes many questions, and each goes on from the last."""

    def __init__(self, grid: Grid, threads: int) -> None:
        from cluegrid.nonogram._clingo import SatSolver  # late, as most puzzles never need clingo

        self._solver = SatSolver(threads)
        self._encoding = Encoding(grid)
        self._unwritten = self._encoding.clauses()

    def colorings(
        self, deadline: Deadline, assumed: Iterable[tuple[int, int]] = ()
    ) -> Generator[Coloring, None, None]:
        """Yield every solution in which the `assumed` cells have their colours."""
        while batch := list(islice(self._unwritten, _CLAUSES_PER_BATCH)):
            self._solver.add(batch, variables=self._encoding.variables)
            deadline.check()
        with closing(self._solver.models(deadline, self._encoding.literals(assumed))) as models:
            yield from map(self._encoding.coloring, models)

    def close(self) -> None:
        self._solver.close()


def sat_colorings(grid: Grid, deadline: Deadline, threads: int) -> Generator[Coloring, None, None]:
    """Yield every solution that is left in a settled grid."""
    with closing(SatSearch(grid, threads)) as search:
        yield from search.colorings(deadline)
