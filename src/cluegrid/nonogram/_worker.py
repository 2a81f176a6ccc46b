"""A thread for calls that Ctrl-C must not break into, since signals reach the main thread only.

`ThreadPoolExecutor` will not do: a Ctrl-C inside its own bookkeeping can start a second thread or
leave a lock held. `SimpleQueue` is written in C, and has no such gaps.
"""

from collections.abc import Callable
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TypeVar

from cluegrid._deadline import Deadline

T = TypeVar("T")

_POLL_SECONDS = 0.02


class Worker:
    """Makes calls one after another, until it is closed."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = Thread(target=self._serve, name="cluegrid-worker", daemon=True)
        self._thread.start()

    def call(self, function: Callable[[], T], deadline: Deadline | None = None) -> T:
        """Wait for `function`. If the wait ends early, the function still runs to its end."""
        results: list[T] = []
        done: SimpleQueue[BaseException | None] = SimpleQueue()

        def job() -> None:
            try:
                results.append(function())
                done.put(None)
            except BaseException as error:
                done.put(error)

        self._jobs.put(job)
        while True:
            try:
                error = done.get(timeout=_POLL_SECONDS)
            except Empty:
                pass
            else:
                if error is not None:
                    raise error
                return results[0]
            if deadline is not None:
                deadline.check()

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def _serve(self) -> None:
        for job in iter(self._jobs.get, None):
            job()
