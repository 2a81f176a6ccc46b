"""CPU time and memory, measured so that a noisy machine disturbs a ratio little."""

import gc
import time
import tracemalloc
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    measured: str
    ratio: str = ""


def cpu_seconds(work: Callable[[], object]) -> float:
    gc.collect()
    started = time.process_time()
    work()
    return time.process_time() - started


def best_of(rounds: int, *works: Callable[[], object]) -> list[float]:
    """Time the works in turn, several times over, and return the least for each."""
    timings = [[cpu_seconds(work) for work in works] for _ in range(rounds)]
    return [min(each) for each in zip(*timings, strict=True)]


def bytes_kept(work: Callable[[], object]) -> int:
    """Return the memory that the result of `work` holds on to."""
    tracemalloc.start()
    result = work()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del result
    return kept


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:.3g} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 0.0009995 else f"{seconds * 1e6:.3g} µs"


def compared(work: str, seconds: float, against: float) -> Row:
    measured = f"{duration(seconds)} against {duration(against)}"
    return Row(work, measured, f"{seconds / against:.3g}")
