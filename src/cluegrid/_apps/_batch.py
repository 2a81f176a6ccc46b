"""Doing the same for many puzzles, on several processes, with results in input order."""

import argparse
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import TypeVar

from cluegrid._apps._options import count

T = TypeVar("T")
R = TypeVar("R")


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=count, default=1, metavar="N", help="work on N at once")


def results(work: Callable[[T], R], items: Sequence[T], jobs: int) -> Iterator[R]:
    with ExitStack() as stack:
        done: Iterator[R] = map(work, items)
        if (workers := min(jobs, len(items), os.cpu_count() or 1)) > 1:
            # Ctrl-C reaches every process. Only this one heeds it, and it ends the others.
            deaf = (signal.SIGINT, signal.SIG_IGN)
            pool = multiprocessing.get_context("spawn").Pool(workers, signal.signal, deaf)
            done = stack.enter_context(pool).imap(work, items)
        if len(items) < 2 or not (sys.stderr and sys.stderr.isatty()):
            yield from done
            return
        from tqdm import tqdm  # late, as it is slow to import

        bar = stack.enter_context(tqdm(total=len(items), unit=" puzzles", leave=False))
        for result in done:
            bar.update()
            bar.clear()  # while the caller prints
            yield result
            bar.refresh()
