"""clingo as a plain SAT solver that never blocks for long. No other module imports it."""

import os
from collections.abc import Callable, Generator, Sequence

import clingo

from cluegrid._deadline import Deadline
from cluegrid.nonogram._encoding import FALSE, TRUE, Clause

_MOST_THREADS = min(os.cpu_count() or 1, 64)  # clingo warns of more, or refuses them
_POLL_SECONDS = 0.02
# clingo digests new clauses as a search begins, deaf to deadlines and Ctrl-C. This many take
# about a tenth of a second.
_CLAUSES_PER_DIGEST = 100_000


class SatSolver:
    """Variables are clingo's atoms, which it numbers from 1 as we do."""

    def __init__(self, threads: int) -> None:
        threads = min(threads, _MOST_THREADS)
        self._control = clingo.Control(["--models=0", f"--parallel-mode={threads}"])
        self._variables = 0
        self._undigested = 0
        self.add([(TRUE,)], variables=TRUE)

    def add(self, clauses: Sequence[Clause], *, variables: int) -> None:
        """Add clauses over the variables from 1 to `variables`."""
        with self._control.backend() as backend:
            atoms = [backend.add_atom() for _ in range(self._variables, variables)]
            backend.add_rule(atoms, choice=True)
            for clause in clauses:
                # A rule without a head forbids its body.
                backend.add_rule((), [-literal for literal in clause])
        self._variables = variables
        self._undigested += len(clauses)
        if self._undigested >= _CLAUSES_PER_DIGEST:
            self._control.solve(assumptions=[FALSE])  # a search that fails at once
            self._undigested = 0

    def models(self, deadline: Deadline) -> Generator[Callable[[int], bool], None, None]:
        """Yield each model as a test of literals, which is good until the next is asked for."""
        # The search runs on clingo's own thread. Leaving the block in any way cancels it.
        with self._control.solve(yield_=True, async_=True) as search:
            while True:
                search.resume()
                while not search.wait(_POLL_SECONDS):
                    deadline.check()
                model = search.model()
                if model is None:
                    return
                yield model.is_true
