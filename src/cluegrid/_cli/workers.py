"""Processes for `--jobs`, none of which outlives the run.

Each worker is a pool of one. A pool breaks when a process of it dies, so in this way a death
costs only the item in hand, and it is known which item that was. Nor does any pool come near the
61 processes that Windows allows it.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from cluegrid._cli.console import show_warnings

T = TypeVar("T")
R = TypeVar("R")


def finishing(
    work: Callable[[T], R], items: Sequence[T], workers: int
) -> Generator[tuple[int, Future[R]], None, None]:
    """Yield the place and the outcome of each item as it ends. Closing this ends the workers."""
    strangers = set(multiprocessing.active_children())
    crew = [_Worker() for _ in range(workers)]
    waiting = enumerate(items)
    running: dict[Future[R], tuple[int, _Worker]] = {}

    def employ(worker: _Worker) -> None:
        for place, item in islice(waiting, 1):
            running[worker.start(work, item)] = place, worker

    try:
        for worker in crew:
            employ(worker)
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                place, worker = running.pop(future)
                yield place, future
                employ(worker)
    except BaseException:
        for process in set(multiprocessing.active_children()) - strangers:
            process.kill()
        raise
    finally:
        for worker in crew:
            worker.pool.shutdown()


class _Worker:
    """One process, which is replaced if it dies."""

    def __init__(self) -> None:
        self.pool = _pool_of_one()

    def start(self, work: Callable[[T], R], item: T) -> Future[R]:
        try:
            with _signals_held():
                return self.pool.submit(work, item)
        except BrokenExecutor:
            self.pool = _pool_of_one()
            return self.start(work, item)


def _pool_of_one() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin)


@contextmanager
def _signals_held() -> Iterator[None]:
    """Put off Ctrl-C while a worker starts. It inherits that, so its imports are never cut."""
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin() -> None:
    # Ctrl-C reaches every process. Only the parent heeds it, and it ends the others.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})
    show_warnings()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed outright cannot end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
