"""The moment at which a search must give up."""

import math
from _thread import LockType
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from time import monotonic
from typing import TypeVar

from cluegrid.errors import BudgetExceededError

POLL_SECONDS = 0.01  # how often a wait checks the clock

# How many steps of a loop `watching` lets pass between two checks of the clock.
_STEPS_PER_CHECK = 1024
LINES_PER_CHECK = 32  # for a loop in which each step walks a whole line

T = TypeVar("T")


class Deadline:
    """A limit of `timeout` wall-clock seconds from now, or with None, no limit."""

    __slots__ = ("_end", "_timeout")

    def __init__(self, timeout: float | None = None) -> None:
        if timeout is not None and not timeout >= 0:  # NaN fails this too
            raise ValueError(f"timeout must be None or at least 0 seconds, not {timeout!r}")
        self._timeout = math.inf if timeout is None else timeout
        self._end = monotonic() + self._timeout

    @contextmanager
    def holding(self, lock: LockType) -> Iterator[None]:
        """Hold a lock, or raise `BudgetExceededError` if it does not come free in time."""
        while not lock.acquire(timeout=POLL_SECONDS):
            self.check()
        try:
            yield
        finally:
            lock.release()

    def pausing(self, results: Iterable[T]) -> Iterator[T]:
        """Yield lazy results. The timeout starts afresh, and runs only while they are computed."""
        # The clock restarts here, since the caller may have waited before its first request.
        self._end = monotonic() + self._timeout
        for result in results:
            left = self._end - monotonic()
            yield result
            self._end = monotonic() + left

    def watching(self, steps: Iterable[T], every: int = _STEPS_PER_CHECK) -> Iterator[T]:
        """Yield the steps of a long loop, and raise `BudgetExceededError` once the time is up.

        The clock is read only once in `every` steps.
        """
        if self._end == math.inf:
            return iter(steps)
        return chain.from_iterable(self._checked_slices(iter(steps), every))

    def _checked_slices(self, steps: Iterator[T], length: int) -> Iterator[Iterable[T]]:
        # The steps pass in slices, so that no Python code runs for most of them.
        yield islice(steps, length - 1)
        for step in steps:
            self.check()
            yield (step,)
            yield islice(steps, length - 1)

    def seconds_left(self) -> float:
        """Return the time that remains: 0 if it is up, and infinity if there is no limit."""
        return max(self._end - monotonic(), 0)

    def check(self) -> None:
        """Raise `BudgetExceededError` if the time is up."""
        if monotonic() >= self._end:
            raise BudgetExceededError(f"no answer within {self._timeout:g} s")


NEVER = Deadline()
