"""The moment at which a search must give up."""

import math
from time import monotonic

from cluegrid.errors import BudgetExceededError


class Deadline:
    """A limit of `timeout` wall-clock seconds from now, or with None, no limit."""

    __slots__ = ("_end", "_timeout")

    def __init__(self, timeout: float | None = None) -> None:
        if timeout is not None and not timeout >= 0:  # NaN fails this too
            raise ValueError(f"timeout must be None or at least 0 seconds, not {timeout!r}")
        self._timeout = math.inf if timeout is None else timeout
        self._end = monotonic() + self._timeout

    def check(self) -> None:
        """Raise `BudgetExceededError` if the time is up."""
        if monotonic() >= self._end:
            raise BudgetExceededError(f"no answer within {self._timeout:g} s")
