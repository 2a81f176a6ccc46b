"""Hand what line logic left to a SAT solver, and guide it if it is slow.

A guess helps to find a solution, but it may be wrong, and it hinders a proof that there is none.
So guided and unguided attempts take turns, ever longer, and each keeps what the others learnt.
Their length is counted in conflicts, the solver's dead ends, so no result depends on a clock.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import count
from math import ceil, isqrt

from cluegrid._core.deadline import NEVER, Deadline
from cluegrid._kernel import is_compiled
from cluegrid.nonogram._solve.beliefs.propagation import Beliefs
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid
from cluegrid.nonogram._solve.sat.clingo import CutShortError, SatSolver
from cluegrid.nonogram._solve.sat.encoding import GUIDED, Encoding

# The first attempt is unguided, and takes about half as long as the first guess would.
_FIRST_CONFLICTS = 300
_VARIABLES_PER_FIRST_CONFLICT = 20
_CONFLICTS = 1000
_GROWTH = 1.4
_PROOF_SHARE = 4  # how many times longer an unguided attempt is, once a solution is in hand

_ROUNDS = 6  # of belief propagation, before the first guess; a wider board needs more
_WIDTH_PER_ROUND = 7
_ROUNDS_GROWTH = 1.2
_ROUNDS_SCALE = 4 if is_compiled() else 1  # as a compiled round is far cheaper
# The surest cells are decided first, in ranks. Within a rank, the solver's own order holds.
_CONFIDENCE_PER_RANK = 2


class SatSearch:
    """A propagated grid in a solver. It takes many questions, and each goes on from the last."""

    def __init__(self, grid: Grid, threads: int, deadline: Deadline = NEVER) -> None:
        self._encoding = Encoding(grid, deadline)
        self._solver = SatSolver(threads)
        self._unwritten = self._encoding.clauses()
        self._grid = grid
        self._near: set[int] = set()  # the literals of the solution that the advice leads to
        self._beliefs: Beliefs | None = None  # most searches need none, and the judge never does

    def colorings(
        self,
        deadline: Deadline,
        assumed: Iterable[tuple[int, int]] = (),
        near: Coloring | None = None,
    ) -> Generator[Coloring, None, None]:
        """Yield every solution in which the `assumed` cells have their colours.

        `near` is any solution of the puzzle, if one is known. Most others differ little from it.
        """
        for clauses in self._unwritten:
            self._solver.add(clauses, variables=self._encoding.variables)
            deadline.check()
        literals = self._encoding.literals(assumed)
        in_hand, seen = [] if near is None else [near], set()
        for mode, conflicts in self._attempts(in_hand, deadline):
            models = self._solver.models(deadline, [mode, *literals], conflicts)
            with closing(models), suppress(CutShortError):
                for coloring in map(self._encoding.coloring, models):
                    if coloring not in seen:
                        seen.add(coloring)
                        in_hand.append(coloring)
                        yield coloring
                return

    def close(self) -> None:
        self._solver.close()

    def _attempts(
        self, in_hand: Sequence[Coloring], deadline: Deadline
    ) -> Iterator[tuple[int, int]]:
        """Yield the literal that says whether an attempt is guided, and its conflicts."""
        by_size = 0 if in_hand else self._encoding.variables // _VARIABLES_PER_FIRST_CONFLICT
        yield -GUIDED, max(_FIRST_CONFLICTS, by_size)
        rounds = max(_ROUNDS, isqrt(len(self._encoding.cells)) // _WIDTH_PER_ROUND)
        rounds *= _ROUNDS_SCALE
        for attempt in count():
            conflicts = ceil(_CONFLICTS * _GROWTH**attempt)
            if in_hand:
                self._advise_near(in_hand[0])
            else:
                self._advise_by_belief(int(rounds * _ROUNDS_GROWTH**attempt), deadline)
            yield GUIDED, conflicts
            yield -GUIDED, conflicts * (_PROOF_SHARE if in_hand else 1)

    def _advise_near(self, solution: Coloring) -> None:
        # clingo never forgets advice, so in a long game it gets only what has changed.
        encoding = self._encoding
        literals = set(encoding.literals((cell, solution[cell]) for cell in encoding.cells))
        # Above rank 0, so that cells are decided before starts.
        self._solver.advise([(each, 1) for each in literals - self._near])
        self._near = literals

    def _advise_by_belief(self, rounds: int, deadline: Deadline) -> None:
        self._beliefs = self._beliefs or Beliefs(self._grid, deadline)
        self._beliefs.iterate(rounds, deadline)
        ranks = []
        for cell, literals in self._encoding.cells.items():
            color, confidence = self._beliefs.guess(cell)
            ranks.append((literals[color], int(confidence / _CONFIDENCE_PER_RANK)))
        self._solver.advise(ranks)
        self._near = set()
