"""What comes of the work on one item of a batch.

An *outcome* is a finished `Future`, which holds either the result or the error. Work that knows a
puzzle's verdict long before the rest returns an `Interim`, and the item then has a second outcome.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")
R = TypeVar("R")
# Outcomes, each with the index of its item.
Outcomes: TypeAlias = Generator[tuple[int, Future[Any]], None, None]


class Interim(NamedTuple, Generic[R]):
    """A verdict that can be shown at once, and the work that remains.

    Attributes:
        verdict: The verdict's word, such as "ambiguous".
        verb: The name of the remaining work on the status line, such as "reviewing".
        finish: The function that does that work, and returns the item's result. It must pickle.
    """

    verdict: str
    verb: str
    finish: Callable[[], R]


class Backlog:
    """Holds outcomes that come out of turn, until the items before theirs are finished.

    Attributes:
        finished: The number of items whose last outcome has come.
        turn: The index of the first item whose last outcome has not been taken.
        interim: The `Interim` that has been taken for that item, if any.
    """

    def __init__(self) -> None:
        self.finished = 0
        self.turn = 0
        self.interim: Interim[Any] | None = None
        self._waiting: defaultdict[int, deque[Future[Any]]] = defaultdict(deque)

    def add(self, index: int, outcome: Future[Any]) -> None:
        self._waiting[index].append(outcome)
        if interim_in(outcome) is None:
            self.finished += 1

    def take_due(self) -> Outcomes:
        """Remove and yield the outcomes whose turn has come, each with its item's index."""
        while self._waiting[self.turn]:
            index = self.turn
            outcome = self._waiting[index].popleft()
            self.interim = interim_in(outcome)
            if self.interim is None:
                del self._waiting[index]
                self.turn += 1
            yield index, outcome

    def rest(self) -> Outcomes:
        """Yield all the outcomes that still wait, in order, each with its item's index."""
        for index in sorted(self._waiting):
            for outcome in self._waiting[index]:
                yield index, outcome


def interim_in(outcome: Future[Any]) -> Interim[Any] | None:
    """Return the `Interim` that an outcome holds, or None if the outcome is its item's last."""
    if outcome.exception() is None and isinstance(outcome.result(), Interim):
        interim: Interim[Any] = outcome.result()
        return interim
    return None


def run_here(work: Callable[[T], Any], items: Sequence[T]) -> Outcomes:
    """Run `work` on each item in this process, and yield each outcome with its item's index."""
    for index, item in enumerate(items):
        outcome = _outcome_of(partial(work, item))
        yield index, outcome
        interim = interim_in(outcome)
        if interim is not None:
            yield index, _outcome_of(interim.finish)


def _outcome_of(job: Callable[[], R]) -> Future[R]:
    outcome: Future[R] = Future()
    try:
        outcome.set_result(job())
    except Exception as error:
        outcome.set_exception(error)
    return outcome
