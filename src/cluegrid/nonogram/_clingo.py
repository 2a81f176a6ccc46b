"""clingo as a plain SAT solver that heeds deadlines and Ctrl-C. No other module imports it.

A search calls back into Python, and clingo aborts the process if Ctrl-C raises there. So every
search runs on a worker while the caller waits.
"""

import os
from collections.abc import Callable, Generator, Iterator, Sequence

import clingo

from cluegrid._deadline import Deadline
from cluegrid.errors import BudgetExceededError
from cluegrid.nonogram._encoding import FALSE, TRUE, Clause
from cluegrid.nonogram._worker import Worker, sheltered

_MOST_THREADS = min(os.cpu_count() or 1, 64)  # clingo warns of more, or refuses them
# clingo digests new clauses as a search begins, and nothing interrupts that. This many take
# about a tenth of a second.
_CLAUSES_PER_DIGEST = 100_000


class SatSolver:
    """Variables are clingo's atoms, which it numbers from 1 as we do."""

    def __init__(self, threads: int) -> None:
        options = ["--models=0", f"--parallel-mode={min(threads, _MOST_THREADS)}"]
        self._control = sheltered(lambda: clingo.Control(options))
        self._variables = 0
        self._undigested = 0
        self._interrupted = False
        self.add([(TRUE,)], variables=TRUE)

    def close(self) -> None:
        """Free the solver now, where its finalizer cannot swallow a Ctrl-C."""
        sheltered(lambda: delattr(self, "_control"))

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
            sheltered(self._digest)

    def models(
        self, deadline: Deadline, assumptions: Sequence[int] = ()
    ) -> Generator[Callable[[int], bool], None, None]:
        """Yield each model as a test of literals, which is good until the next is asked for."""
        if self._interrupted:
            # An interrupt that came just too late for its search would hit this one.
            sheltered(self._digest)
            self._interrupted = False
        search = self._search(assumptions)
        with Worker() as worker:
            try:
                while (model := self._next(search, worker, deadline)) is not None:
                    yield model.is_true
            finally:
                worker.call(search.close)

    def _next(
        self, search: Iterator[clingo.Model], worker: Worker, deadline: Deadline
    ) -> clingo.Model | None:
        try:
            return worker.call(lambda: next(search, None), deadline)
        except BaseException:
            self._control.interrupt()
            self._interrupted = True
            raise

    def _search(self, assumptions: Sequence[int]) -> Generator[clingo.Model, None, None]:
        with self._control.solve(assumptions=assumptions, yield_=True) as models:
            yield from models
            if not models.get().exhausted:  # so a search that was cut short is never a proof
                raise BudgetExceededError("the search was interrupted")

    def _digest(self) -> None:
        """Begin a search that fails at once."""
        self._control.solve(assumptions=[FALSE])
        self._undigested = 0
