"""The SAT search of a propagated grid, which is guided by a guess at the picture if it is slow.

The search is a series of *attempts*. In a *guided* attempt, the solver first tries the colours of a
guess: a known solution if there is one, or else what belief propagation finds likeliest. A guess
helps to find a solution, but it may be wrong, and it hinders a proof that there is no solution. So
guided and unguided attempts take turns and grow ever longer, and each keeps what the others learnt.

The length of an attempt is counted in *conflicts*, the solver's dead ends, so that no result
depends on a clock.
"""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import count
from math import ceil, isqrt
from typing import NamedTuple

from cluegrid._core.deadline import NEVER, Deadline
from cluegrid._kernel import is_compiled
from cluegrid.nonogram._solve.beliefs.propagation import Beliefs
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid
from cluegrid.nonogram._solve.sat.clingo import CutShortError, SatSolver
from cluegrid.nonogram._solve.sat.encoding import GUIDED, Encoding

# The first attempt is unguided, and takes about half as long as belief propagation would.
_FIRST_CONFLICTS = 300
_VARIABLES_PER_FIRST_CONFLICT = 20
# The length of the first guided attempt, and the factor for each later turn.
_TURN_CONFLICTS = 1000
_CONFLICTS_GROWTH = 1.4
# Once a solution is known, an unguided attempt is this many times as long as a guided attempt.
_PROOF_FACTOR = 4

# The rounds of belief propagation before the first guess. A wider board needs more than the least.
_LEAST_ROUNDS = 6
_WIDTH_PER_ROUND = 7
_ROUNDS_FACTOR = 4 if is_compiled() else 1  # A round in the kernel is far cheaper.
_ROUNDS_GROWTH = 1.2

# The solver decides the cells rank by rank, the surest first, and in its own order within a rank.
_CONFIDENCE_PER_RANK = 2
# The rank of a known solution's colours. It is above 0, so that cells are decided before starts.
_KNOWN_SOLUTION_RANK = 1


class _Attempt(NamedTuple):
    """One run of the solver, which gives up after `conflicts` dead ends."""

    is_guided: bool
    conflicts: int


class SatSearch:
    """A SAT solver for one propagated grid. Each call of `colorings` builds on the calls before."""

    def __init__(self, grid: Grid, threads: int, deadline: Deadline = NEVER) -> None:
        self._grid = grid
        self._encoding = Encoding(grid, deadline)
        self._solver = SatSolver(threads)
        # If a deadline interrupts the adding of these batches, the next call adds the rest.
        self._unadded_batches = self._encoding.clauses()
        # The literals of the known solution that the advice leads to, if it leads to one.
        self._advised_literals: set[int] = set()
        # Most searches need no beliefs, and a search that knows a solution never does.
        self._beliefs: Beliefs | None = None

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
        for clauses in self._unadded_batches:
            self._solver.add(clauses, variables=self._encoding.variables)
            deadline.check()
        assumed_literals = self._encoding.literals(assumed)

        known_solutions = [] if near is None else [near]
        yielded = set()  # An attempt may find the solutions of an earlier attempt again.
        for attempt in self._attempts(known_solutions, deadline):
            guidance = GUIDED if attempt.is_guided else -GUIDED
            models = self._solver.models(deadline, [guidance, *assumed_literals], attempt.conflicts)
            with closing(models):
                try:
                    for model in models:
                        coloring = self._encoding.coloring(model)
                        if coloring not in yielded:
                            yielded.add(coloring)
                            known_solutions.append(coloring)
                            yield coloring
                except CutShortError:
                    continue
            return  # This attempt has looked everywhere.

    def close(self) -> None:
        """Free the solver."""
        self._solver.close()

    def _attempts(
        self, known_solutions: Sequence[Coloring], deadline: Deadline
    ) -> Iterator[_Attempt]:
        """Yield settings for ever longer runs of the solver, unguided and guided in turn.

        Before a guided run, the solver is advised which colours to try first. The caller adds each
        solution that it finds to `known_solutions`.
        """
        conflicts = _FIRST_CONFLICTS
        if not known_solutions:
            conflicts = max(conflicts, self._encoding.variables // _VARIABLES_PER_FIRST_CONFLICT)
        yield _Attempt(is_guided=False, conflicts=conflicts)

        width = isqrt(len(self._encoding.cell_literals))  # as if the open cells formed a square
        first_rounds = max(_LEAST_ROUNDS, width // _WIDTH_PER_ROUND) * _ROUNDS_FACTOR
        for turn in count():
            if known_solutions:
                self._advise_near(known_solutions[0])
            else:
                self._advise_by_beliefs(int(first_rounds * _ROUNDS_GROWTH**turn), deadline)
            conflicts = ceil(_TURN_CONFLICTS * _CONFLICTS_GROWTH**turn)
            yield _Attempt(is_guided=True, conflicts=conflicts)
            if known_solutions:
                conflicts *= _PROOF_FACTOR
            yield _Attempt(is_guided=False, conflicts=conflicts)

    def _advise_near(self, solution: Coloring) -> None:
        """Advise the solver to try the colours of a known solution first."""
        open_colors = [(cell, solution[cell]) for cell in self._encoding.cell_literals]
        literals = set(self._encoding.literals(open_colors))
        # clingo never forgets advice, so in a long game it gets only the literals that changed.
        changed = literals - self._advised_literals
        self._solver.advise([(literal, _KNOWN_SOLUTION_RANK) for literal in changed])
        self._advised_literals = literals

    def _advise_by_beliefs(self, rounds: int, deadline: Deadline) -> None:
        """Run more rounds of belief propagation, and advise the solver to try its guess first."""
        if self._beliefs is None:
            self._beliefs = Beliefs(self._grid, deadline)
        self._beliefs.iterate(rounds, deadline)
        ranked_literals = []
        for cell, literals in self._encoding.cell_literals.items():
            color, confidence = self._beliefs.guess(cell)
            rank = int(confidence / _CONFIDENCE_PER_RANK)
            ranked_literals.append((literals[color], rank))
        self._solver.advise(ranked_literals)
        self._advised_literals = set()
