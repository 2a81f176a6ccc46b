"""Processes for `--jobs`, none of which outlives the run.

Each worker is a pool of one. A pool breaks when a process of it dies, so in this way a death
costs only the item in hand, and it is known which item that was. Nor does any pool come near the
61 processes that Windows allows it.
"""

import multiprocessing
import os
import signal
import sys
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
    pools, waiting = [_pool_of_one() for _ in range(workers)], enumerate(items)
    running: dict[Future[R], tuple[int, int]] = {}

    def start(worker: int, item: T) -> Future[R]:
        try:
            with _signals_held():
                return pools[worker].submit(work, item)
        except BrokenExecutor:  # it has died, so another takes its place
            pools[worker] = _pool_of_one()
            return start(worker, item)

    try:
        for worker, (place, item) in enumerate(islice(waiting, workers)):
            running[start(worker, item)] = place, worker
        while running:
            for future in wait(running, 0.1, FIRST_COMPLETED).done:  # lets Windows see Ctrl-C
                place, worker = running.pop(future)
                yield place, future
                for place, item in islice(waiting, 1):
                    running[start(worker, item)] = place, worker
    except BaseException:
        for process in set(multiprocessing.active_children()) - strangers:
            process.kill()
        raise
    finally:
        for pool in pools:
            pool.shutdown()


def _pool_of_one() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin)


@contextmanager
def _signals_held() -> Iterator[None]:
    """Put off Ctrl-C while a worker starts. It inherits that, so its imports are never cut."""
    if sys.platform == "win32":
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
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})
    show_warnings()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed outright cannot end its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
