"""clingo as a plain SAT solver that heeds deadlines and Ctrl-C. No other module imports it.

A search calls back into Python, and clingo aborts the process if Ctrl-C raises there. So every
search runs on a worker while the caller waits.
"""

import os
from collections.abc import Callable, Generator, Sequence
from contextlib import closing

import clingo

from cluegrid._deadline import Deadline
from cluegrid.nonogram._encoding import FALSE, TRUE, Clause
from cluegrid.nonogram._worker import Worker

_MOST_THREADS = min(os.cpu_count() or 1, 64)  # clingo warns of more, or refuses them
# clingo digests new clauses as a search begins, and nothing interrupts that. This many take
# about a tenth of a second.
_CLAUSES_PER_DIGEST = 100_000


class SatSolver:
    """Variables are clingo's atoms, which it numbers from 1 as we do. Close it after use."""

    def __init__(self, threads: int) -> None:
        options = ["--models=0", f"--parallel-mode={min(threads, _MOST_THREADS)}"]
        self._worker = Worker()
        self._control = self._worker.call(lambda: clingo.Control(options))
        self._variables = 0
        self._undigested = 0
        self.add([(TRUE,)], variables=TRUE)

    def close(self) -> None:
        # On the worker, because the control's finalizer would swallow a Ctrl-C.
        with closing(self._worker):
            self._worker.call(lambda: delattr(self, "_control"))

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
            # A search that fails as soon as it has begun.
            self._worker.call(lambda: self._control.solve(assumptions=[FALSE]))
            self._undigested = 0

    def models(self, deadline: Deadline) -> Generator[Callable[[int], bool], None, None]:
        """Yield each model as a test of literals, which is good until the next is asked for."""
        search = self._search()
        try:
            while (model := self._worker.call(lambda: next(search, None), deadline)) is not None:
                yield model.is_true
        finally:
            self._control.interrupt()
            self._worker.call(search.close)

    def _search(self) -> Generator[clingo.Model, None, None]:
        with self._control.solve(yield_=True) as models:
            yield from models
