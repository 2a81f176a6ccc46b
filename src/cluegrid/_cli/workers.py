"""The worker processes for `--jobs`. None of them outlives the run.

Each worker is a pool of one process. A pool breaks when any of its processes dies. With one process
to a pool, a death costs only the item in hand, and we know which item that was. It also keeps every
pool far below the 61 processes that Windows allows.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from functools import partial
from typing import Any, TypeVar

from cluegrid._cli.console import show_warnings, signals_blocked
from cluegrid._cli.outcomes import Outcomes, interim_in

T = TypeVar("T")

# On Windows, a wait with no timeout does not notice Ctrl-C.
_WAIT_SECONDS = 0.1


def run_in_workers(work: Callable[[T], Any], items: Sequence[T], worker_count: int) -> Outcomes:
    """Run `work` on each item in `worker_count` processes, and yield the outcomes as they come.

    Each comes as the item's index and a finished `Future`. After an `Interim`, the worker goes on
    with the same item. Closing the generator kills the workers.
    """
    earlier_children = set(multiprocessing.active_children())
    workers = [_Worker() for _ in range(worker_count)]
    waiting = deque(enumerate(items))
    running: dict[Future[Any], tuple[int, _Worker]] = {}

    def start_next_item(worker: _Worker) -> None:
        if waiting:
            index, item = waiting.popleft()
            future = worker.submit(partial(work, item))
            running[future] = (index, worker)

    try:
        for worker in workers:
            start_next_item(worker)
        while running:
            finished = wait(running, timeout=_WAIT_SECONDS, return_when=FIRST_COMPLETED).done
            for future in finished:
                index, worker = running.pop(future)
                yield index, future
                interim = interim_in(future)
                if interim is None:
                    start_next_item(worker)
                else:
                    running[worker.submit(interim.finish)] = (index, worker)
    except BaseException:
        for process in set(multiprocessing.active_children()) - earlier_children:
            process.kill()
        raise
    finally:
        for worker in workers:
            worker.shutdown()


class _Worker:
    """One process that works on items. If the process dies, the next item starts a new one."""

    def __init__(self) -> None:
        self._pool = _pool_of_one()

    def submit(self, job: Callable[[], Any]) -> Future[Any]:
        try:
            with signals_blocked():
                return self._pool.submit(job)
        except BrokenExecutor:
            self._pool = _pool_of_one()
            return self.submit(job)

    def shutdown(self) -> None:
        self._pool.shutdown()


def _pool_of_one() -> ProcessPoolExecutor:
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(max_workers=1, mp_context=context, initializer=_set_up_worker)


def _set_up_worker() -> None:
    # Ctrl-C reaches every process. Only the parent acts on it, by killing the workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})
    show_warnings()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Exit when the parent does, since a parent that is killed outright cannot end its workers."""
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
