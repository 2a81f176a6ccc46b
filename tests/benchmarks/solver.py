"""How long proofs take, and how soon a search stops when it is told to."""

import signal
import threading
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from cluegrid import Puzzle, formats, nonogram
from tests.benchmarks import pbnsolve
from tests.benchmarks.measure import Row, best_of, compared, duration
from tests.nonogram.oracles import random_puzzle


def rows(options: Namespace) -> Iterator[Row]:
    nonogram.check(random_puzzle(20, seed=1), engine="sat")  # loads clingo
    if options.data:
        yield from published(options.data, options.pbnsolve)
    hard = random_puzzle(100, seed=1)
    moments = (0.01, 0.5, 1, 2, 3, 4, 6)
    for engine in ("enumeration", "sat"):
        late = max(overrun(hard, engine, seconds) for seconds in moments)
        yield Row(f"longest overrun of `timeout`, random 100x100, {engine}", duration(late))
    late = max(ctrl_c_delay(hard, seconds) for seconds in moments)
    yield Row("longest wait after Ctrl-C, random 100x100", duration(late))


def published(data: Path, peer: Path | None) -> Iterator[Row]:
    survey = [formats.read(path) for path in sorted(data.glob("survey/webpbn-*.non"))]
    work = f"`check`, the {len(survey)} webpbn puzzles of the survey"
    (ours,) = best_of(3, lambda: list(map(nonogram.check, survey)))
    if peer:
        answers = [[pbnsolve.check(peer, puzzle) for puzzle in survey] for _ in range(3)]
        assert [verdict for verdict, _ in answers[0]] == list(map(verdict_on, survey))
        theirs = min(sum(seconds for _, seconds in each) for each in answers)
        yield compared(f"{work}, against pbnsolve", ours, theirs)
    else:
        yield Row(work, duration(ours))
    cauldron = data / "files/non/cauldron.non"
    (seconds,) = best_of(3, lambda: nonogram.check(formats.read(cauldron)).solution)
    yield Row("read and `check` Cauldron, 512x512", duration(seconds))
    late = overrun(formats.read(data / "survey/faase.non"), "auto", 1)
    yield Row("overrun of `timeout=1`, Faase", duration(late))


def verdict_on(puzzle: Puzzle) -> str:
    return type(nonogram.check(puzzle)).__name__.lower()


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
