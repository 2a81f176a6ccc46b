"""clingo as a plain SAT solver that heeds deadlines and Ctrl-C. No other module imports clingo.

A search calls back into Python, and clingo aborts the process if Ctrl-C raises an exception there.
So every search runs on a worker thread while the caller waits. Where there are no threads, nothing
can interrupt a search: it runs to its limit of conflicts, and the next search checks the deadline.

As in `aspif`, each of clingo's atoms is the negation of the variable with the same number.
"""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import cast

import clingo

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._solve.sat import aspif
from cluegrid.nonogram._solve.sat.encoding import FALSE, GUIDED, TRUE, Clause
from cluegrid.nonogram._solve.sat.worker import Worker, uninterrupted

# clingo warns of more threads than there are CPUs, and refuses more than 64.
_MOST_THREADS = min(os.cpu_count() or 1, 64)
# Nothing can interrupt clingo while it reads clauses, nor while it *digests* the new clauses at the
# start of a search. Either takes about a tenth of a second for this many clauses.
_CLAUSES_PER_DIGEST = 250_000
_UNLIMITED_CONFLICTS = 2**31  # clingo counts no further.


class CutShortError(Exception):
    """A search stopped before it had looked everywhere, and so it proves nothing."""


class SatSolver:
    """A SAT solver that takes more clauses and advice between its searches.

    clingo reads text five times faster than it takes calls, but it reads text only once. So the
    clauses gather as text until they are needed or there are many, and later clauses go by call.
    """

    def __init__(self, threads: int) -> None:
        options = [
            "--models=0",  # Find every model.
            "--heuristic=Domain,92",  # Heed `advise`, and keep clingo's usual decay of 0.92.
            "--eq=0",  # These rules have no equivalent atoms to look for.
        ]
        with Worker() as worker:
            # A clingo that was built without threads does not know this option.
            if worker.has_thread:
                options.append(f"--parallel-mode={min(threads, _MOST_THREADS)}")
            self._control = worker.call(lambda: clingo.Control(options))
        self._unread_text: list[str] | None = []  # This is None once clingo has read the text.
        self._variable_count = 0
        self._undigested_clauses = 0
        self._advice_priority = 0
        self.add([(TRUE,)], variables=GUIDED)

    def close(self) -> None:
        """Free clingo's solver on another thread, where its finalizer cannot swallow a Ctrl-C."""
        uninterrupted(lambda: delattr(self, "_control"))

    def add(self, clauses: Sequence[Clause], *, variables: int) -> None:
        """Add clauses over the variables from 1 to `variables`."""
        if self._undigested_clauses >= _CLAUSES_PER_DIGEST:
            self._digest()
        if self._unread_text is None:
            self._add_by_call(clauses, variables)
        else:
            self._unread_text.append(aspif.rules(clauses))
        self._variable_count = variables
        self._undigested_clauses += len(clauses)
        if self._undigested_clauses >= _CLAUSES_PER_DIGEST:
            self._read_text()

    def advise(self, ranked_literals: Iterable[tuple[int, int]]) -> None:
        """Make the searches that assume `GUIDED` try some literals first, the highest rank first.

        `ranked_literals` pairs each literal with its rank. The advice overrules earlier advice on
        the same variables.
        """
        self._read_text()
        self._advice_priority += 1
        true_atom = clingo.HeuristicType.True_
        false_atom = clingo.HeuristicType.False_
        with self._control.backend() as backend:
            for literal, rank in ranked_literals:
                value = false_atom if literal > 0 else true_atom
                backend.add_heuristic(abs(literal), value, rank, self._advice_priority, [-GUIDED])

    def models(
        self,
        deadline: Deadline,
        assumptions: Sequence[int] = (),
        conflicts: int = _UNLIMITED_CONFLICTS,
    ) -> Generator[Callable[[int], bool], None, None]:
        """Yield each model in which all the `assumptions` are true.

        A model comes as a function that returns whether a literal is false. The function is valid
        only until the next model is asked for.

        Raises:
            CutShortError: The search met `conflicts` dead ends. Or it was stopped by an interrupt
                that was meant for the previous search, and came too late.
        """
        self._read_text()
        deadline.check()
        settings = cast(clingo.Configuration, self._control.configuration.solve)
        settings.solve_limit = conflicts if conflicts < _UNLIMITED_CONFLICTS else "umax"
        self._undigested_clauses = 0
        search = self._search([-literal for literal in assumptions])
        with Worker() as worker:
            try:
                while True:
                    model = self._next_model(search, worker, deadline)
                    if model is None:
                        return
                    yield model.is_true  # An atom is true where its variable is false.
            finally:
                worker.call(search.close)

    def _add_by_call(self, clauses: Sequence[Clause], variables: int) -> None:
        new_atoms = list(range(self._variable_count + 1, variables + 1))
        with self._control.backend() as backend:
            backend.add_rule(new_atoms, choice=True)
            for clause in clauses:
                backend.add_rule((), clause)

    def _read_text(self) -> None:
        """Hand clingo the clauses that were gathered as text, unless it has read them already."""
        if self._unread_text is not None:
            self._control.add(aspif.program(self._variable_count, self._unread_text))
            self._unread_text = None

    def _digest(self) -> None:
        """Make clingo preprocess its new clauses, by a search that assumes `FALSE` and so ends."""
        uninterrupted(lambda: self._control.solve(assumptions=[-FALSE]))
        self._undigested_clauses = 0

    def _next_model(
        self, search: Iterator[clingo.Model], worker: Worker, deadline: Deadline
    ) -> clingo.Model | None:
        """Wait for the search's next model, or return None if there are no more.

        Stop the search if the deadline or Ctrl-C comes.
        """
        try:
            return worker.call(lambda: next(search, None), deadline)
        except CutShortError:
            raise  # The search has already ended, so an interrupt would hit the next search.
        except BaseException:
            self._control.interrupt()
            raise

    def _search(self, assumptions: Sequence[int]) -> Generator[clingo.Model, None, None]:
        """Yield clingo's own models. Only a worker may advance or close this generator.

        Raise `CutShortError` if the search stops before it has looked everywhere.
        """
        with self._control.solve(assumptions=assumptions, yield_=True) as models:
            yield from models
            if not models.get().exhausted:
                raise CutShortError
