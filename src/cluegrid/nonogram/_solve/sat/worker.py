"""A thread for calls that Ctrl-C must not break into. Signals reach only the main thread.

`ThreadPoolExecutor` will not do: a Ctrl-C inside its own bookkeeping can start a second thread or
leave a lock held. `SimpleQueue` is written in C, and has no such gaps.

Some Pythons, such as Pyodide, cannot start a thread. There the calls run on the caller's thread.
"""

from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Self, TypeVar

from cluegrid._core.deadline import POLL_SECONDS, Deadline

T = TypeVar("T")


class Worker:
    """A thread that makes calls one after another, for as long as its `with` block lasts.

    If no thread can be started, the caller's own thread makes the calls.
    """

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()  # None ends the thread.
        self._thread = Thread(target=self._run_jobs, name="cluegrid-worker", daemon=True)

    def __enter__(self) -> Self:
        with suppress(RuntimeError):  # "can't start new thread"
            self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self.has_thread:
            self._jobs.put(None)
            self._thread.join()

    @property
    def has_thread(self) -> bool:
        """Whether the worker's own thread is running."""
        return self._thread.is_alive()

    def call(self, function: Callable[[], T], deadline: Deadline | None = None) -> T:
        """Call `function` on the thread, wait, and return its result or raise its exception.

        If the deadline or Ctrl-C ends the wait early, the function still runs to its end. Without a
        thread there is no wait, and so the deadline is not checked.
        """
        if not self.has_thread:
            return function()
        results: list[T] = []
        # When the function ends, this queue gets its exception, or None if it returned.
        outcome: SimpleQueue[BaseException | None] = SimpleQueue()

        def job() -> None:
            try:
                results.append(function())
                outcome.put(None)
            except BaseException as error:
                outcome.put(error)

        self._jobs.put(job)
        while True:
            try:
                error = outcome.get(timeout=POLL_SECONDS)
            except Empty:
                pass  # The deadline is checked below, so that its error is not chained to `Empty`.
            else:
                if error is not None:
                    raise error
                return results[0]
            if deadline is not None:
                deadline.check()

    def _run_jobs(self) -> None:
        while True:
            job = self._jobs.get()
            if job is None:
                return
            job()


def uninterrupted(function: Callable[[], T]) -> T:
    """Return the result of `function`, called out of Ctrl-C's reach if a thread can be started."""
    with Worker() as worker:
        return worker.call(function)
