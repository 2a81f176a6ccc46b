"""clingo as a plain SAT solver that heeds deadlines and Ctrl-C. No other module imports it.

A search calls back into Python, and clingo aborts the process if Ctrl-C raises there. So every
search runs on a worker while the caller waits.
"""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import cast

import clingo

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._solve.sat import aspif
from cluegrid.nonogram._solve.sat.encoding import FALSE, GUIDED, TRUE, Clause
from cluegrid.nonogram._solve.sat.worker import Worker, uninterrupted

_MOST_THREADS = min(os.cpu_count() or 1, 64)  # clingo warns of more, or refuses them
# Nothing interrupts clingo while it reads clauses, nor while it digests them as a search begins.
# Either takes about a tenth of a second for this many.
_CLAUSES_PER_DIGEST = 250_000
_UNLIMITED = 2**31  # conflicts; clingo counts no further


class CutShortError(Exception):
    """A search stopped before it had looked everywhere, and so it proves nothing."""


class SatSolver:
    """Clauses, advice and searches. As in `aspif`, each atom is the negation of its variable.

    clingo reads text five times faster than it takes calls, but only once. So clauses gather as
    text until they are needed or many, and any later ones go by call.
    """

    def __init__(self, threads: int) -> None:
        options = [
            "--models=0",
            "--heuristic=Domain,92",  # clingo's usual decay of 0.92, and heeding `advise`
            "--eq=0",  # these rules have no equivalent atoms to look for
            f"--parallel-mode={min(threads, _MOST_THREADS)}",
        ]
        self._control = uninterrupted(lambda: clingo.Control(options))
        self._text: list[str] | None = []
        self._variables = 0
        self._undigested = 0
        self._priority = 0
        self.add([(TRUE,)], variables=GUIDED)

    def close(self) -> None:
        """Free the solver now, where its finalizer cannot swallow a Ctrl-C."""
        uninterrupted(lambda: delattr(self, "_control"))

    def add(self, clauses: Sequence[Clause], *, variables: int) -> None:
        """Add clauses over the variables from 1 to `variables`."""
        if self._undigested >= _CLAUSES_PER_DIGEST:
            uninterrupted(lambda: self._control.solve(assumptions=[-FALSE]))  # which fails at once
            self._undigested = 0
        if self._text is not None:
            self._text.append(aspif.rules(clauses))
        else:
            with self._control.backend() as backend:
                backend.add_rule([*range(self._variables + 1, variables + 1)], choice=True)
                for clause in clauses:
                    backend.add_rule((), clause)
        self._variables = variables
        self._undigested += len(clauses)
        if self._undigested >= _CLAUSES_PER_DIGEST:
            self._read_text()

    def advise(self, ranks: Iterable[tuple[int, int]]) -> None:
        """Have searches that assume `GUIDED` try these literals, the highest ranks first."""
        self._read_text()
        self._priority += 1  # over earlier advice on the same variables
        true, false = clingo.HeuristicType.True_, clingo.HeuristicType.False_
        with self._control.backend() as backend:
            for literal, rank in ranks:
                value = false if literal > 0 else true
                backend.add_heuristic(abs(literal), value, rank, self._priority, [-GUIDED])

    def models(
        self, deadline: Deadline, assumptions: Sequence[int] = (), conflicts: int = _UNLIMITED
    ) -> Generator[Callable[[int], bool], None, None]:
        """Yield each model as a test of whether a literal fails, good until the next is asked for.

        Raises:
            CutShortError: The search met `conflicts` dead ends, or an interrupt that came too late
                for the search before it.
        """
        self._read_text()
        deadline.check()
        settings = cast(clingo.Configuration, self._control.configuration.solve)
        settings.solve_limit = conflicts if conflicts < _UNLIMITED else "umax"
        self._undigested = 0
        search = self._search([-literal for literal in assumptions])
        with Worker() as worker:
            try:
                while (model := self._next(search, worker, deadline)) is not None:
                    yield model.is_true
            finally:
                worker.call(search.close)

    def _read_text(self) -> None:
        if self._text is not None:
            self._control.add(aspif.program(self._variables, self._text))
            self._text = None

    def _next(
        self, search: Iterator[clingo.Model], worker: Worker, deadline: Deadline
    ) -> clingo.Model | None:
        try:
            return worker.call(lambda: next(search, None), deadline)
        except CutShortError:
            raise
        except BaseException:
            self._control.interrupt()
            raise

    def _search(self, assumptions: Sequence[int]) -> Generator[clingo.Model, None, None]:
        with self._control.solve(assumptions=assumptions, yield_=True) as models:
            yield from models
            if not models.get().exhausted:
                raise CutShortError
