"""How the solver scales, and how soon a search stops when it is told to."""

import signal
import subprocess
import sys
import threading
import time
import tracemalloc
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from cluegrid import Puzzle, Rectangle, formats, nonogram
from tests.benchmarks.measure import Row, best_of, compared, duration
from tests.nonogram.oracles import noise, random_puzzle

LONG_SEARCH = """
from tests.benchmarks.solver import overrun, random_puzzle
late = overrun(random_puzzle({side}, seed=1, density={density}), "auto", {seconds})
print(late, open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def rows(options: Namespace) -> Iterator[Row]:
    yield from scaling()
    if options.data:
        cauldron = options.data / "files/non/cauldron.non"
        (seconds,) = best_of(3, lambda: nonogram.check(formats.read(cauldron)).solution)
        yield Row("read and `check` Cauldron, 512x512", duration(seconds))
    nonogram.check(random_puzzle(20, seed=1), engine="sat")  # loads clingo
    hard = random_puzzle(100, seed=1, density=0.45)
    moments = (0.01, 0.2, 0.4, 0.6, 1, 2, 3, 4, 6)
    for engine in ("enumeration", "sat"):
        late = max(overrun(hard, engine, seconds) for seconds in moments)
        yield Row(f"longest overrun of `timeout`, random 100x100, {engine}", duration(late))
    late = max(ctrl_c_delay(hard, seconds) for seconds in moments)
    yield Row("longest wait after Ctrl-C, random 100x100", duration(late))
    # 170 is near the largest that SAT takes.
    yield from (long_search(side, 0.45, seconds=60) for side in (100, 170, 400))


def scaling() -> Iterator[Row]:
    small, large = (noise(Rectangle(width=side, height=side), 1, 0.9) for side in (100, 316))
    assert all(nonogram.grade(each).technique == "line" for each in (small, large))
    work = "line-solvable, 316x316 against 100x100"
    seconds = best_of(3, partial(nonogram.check, large), partial(nonogram.check, small))
    yield compared(f"{work}: time", *seconds)
    more, less = peak_bytes(large), peak_bytes(small)
    yield Row(
        f"{work}: memory", f"{more / 1e6:.3g} MB against {less / 1e6:.3g} MB", f"{more / less:.3g}"
    )


def peak_bytes(puzzle: Puzzle) -> int:
    tracemalloc.start()
    nonogram.check(puzzle)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def long_search(side: int, density: float, seconds: int) -> Row:
    """Search in a process of its own, and ask Linux for its peak. `ru_maxrss` would count ours."""
    program = LONG_SEARCH.format(side=side, density=density, seconds=seconds)
    late, peak = map(float, subprocess.check_output([sys.executable, "-c", program]).split())
    measured = f"{duration(late)} late, {peak * 1024 / 1e6:.0f} MB at most"
    return Row(f"`timeout={seconds}`, random {side}x{side}", measured)


def overrun(puzzle: Puzzle, engine: str, timeout: float) -> float:
    started = time.monotonic()
    assert isinstance(nonogram.check(puzzle, timeout=timeout, engine=engine), nonogram.Undecided)
    return time.monotonic() - started - timeout


def ctrl_c_delay(puzzle: Puzzle, after: float) -> float:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    started = time.monotonic()
    threading.Timer(after, signal.raise_signal, [signal.SIGINT]).start()
    try:
        nonogram.check(puzzle)
    except KeyboardInterrupt:
        return time.monotonic() - started - after
    raise AssertionError("the puzzle was decided before Ctrl-C")
