"""A thread for calls that Ctrl-C must not break into, since signals reach the main thread only.

`ThreadPoolExecutor` will not do: a Ctrl-C inside its own bookkeeping can start a second thread or
leave a lock held. `SimpleQueue` is written in C, and has no such gaps.
"""

from collections.abc import Callable
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Self, TypeVar

from cluegrid._core.deadline import POLL_SECONDS, Deadline

T = TypeVar("T")


class Worker:
    """Makes calls one after another, for as long as its `with` block lasts."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._thread = Thread(target=self._serve, name="cluegrid-worker", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._jobs.put(None)
        self._thread.join()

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
                error = done.get(timeout=POLL_SECONDS)
            except Empty:
                pass
            else:
                if error is not None:
                    raise error
                return results[0]
            if deadline is not None:
                deadline.check()

    def _serve(self) -> None:
        for job in iter(self._jobs.get, None):
            job()


def uninterrupted(function: Callable[[], T]) -> T:
    """Make one call on a worker of its own."""
    with Worker() as worker:
        return worker.call(function)
