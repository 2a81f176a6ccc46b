"""Doing the same for many puzzles, so that one failure costs no other its result."""

import argparse
import os
import sys
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import closing
from functools import partial
from typing import TypeAlias, TypeVar

from cluegrid import FormatError, Puzzle, PuzzleError
from cluegrid._cli import console
from cluegrid._cli.arguments import Cell, reading
from cluegrid._cli.files import Input, expanded, puzzles_in

T = TypeVar("T")
R = TypeVar("R")
_Outcomes: TypeAlias = Generator[tuple[int, Future[R]], None, None]


class Batch:
    """Reads and works on items. Each that fails is named in a line, and the others go on."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._reading, self._jobs = reading(options), int(getattr(options, "jobs", 1))
        self._failures: set[int] = set()

    @property
    def is_whole(self) -> bool:
        """Whether nothing has failed or been left undone."""
        return not self._failures

    def status(self, *others: int) -> int:
        """Return the gravest exit status among the failures and `others`."""
        return min({0, *self._failures, *others}, key=console.GRAVEST_FIRST.index)

    def read(self, arguments: Iterable[str]) -> list[Input]:
        """Return the puzzles that can be read."""
        return [each for file in expanded(arguments) for each in self._read(file)]

    def _read(self, file: str) -> list[Input]:
        faults: dict[int, FormatError] = {}
        try:
            puzzles = puzzles_in(file, on_error=faults.__setitem__, **self._reading)
        except FormatError as error:
            self._fail(file, error)
            return []
        for fault in faults.values():
            self._fail(file, fault if fault.file else FormatError(fault.reason, file=file))
        total = len(puzzles) + len(faults)
        places = (place for place in range(total) if place not in faults)
        return [Input(file, at, total == 1, each) for at, each in zip(places, puzzles, strict=True)]

    def timed(
        self, work: Callable[[Puzzle[Cell]], R], inputs: Sequence[Input]
    ) -> Iterator[tuple[Input, R, float]]:
        """Do what `results` does for each input's puzzle, and add the seconds that it took."""
        return ((each, *done) for each, done in self.results(partial(_timed, work), inputs))

    def results(
        self, work: Callable[[T], R], items: Sequence[T], despite: type[PuzzleError] = PuzzleError
    ) -> Iterator[tuple[T, R]]:
        """Yield each item that gets done, with its result, in their order whatever `--jobs` is.

        An item fails if its work raises `despite`, or runs out of memory, or its worker dies; its
        `str` names it. Ctrl-C ends the work, and what was done by then is still yielded.
        `work` and the items must pickle.
        """

        def hand_over(place: int) -> Iterator[tuple[T, R]]:
            try:
                result = ended.pop(place).result()
            except (despite, MemoryError, BrokenExecutor) as error:
                self._fail(str(items[place]), error)
            else:
                yield items[place], result

        ended: dict[int, Future[R]] = {}
        due = 0
        try:
            with closing(self._outcomes(work, items)) as outcomes:
                for place, outcome in _with_progress(outcomes, len(items)):
                    ended[place] = outcome
                    while due in ended:
                        yield from hand_over(due)
                        due += 1
        except KeyboardInterrupt as stop:
            self._failures.add(console.status_of(stop))
            if len(items) > 1:
                console.complain(f"stopped after {due + len(ended)} of {len(items)}")
            for place in sorted(ended):
                yield from hand_over(place)

    def _outcomes(self, work: Callable[[T], R], items: Sequence[T]) -> _Outcomes[R]:
        if (workers := min(self._jobs, len(items), os.cpu_count() or 1)) < 2:
            return ((place, _outcome(work, item)) for place, item in enumerate(items))
        from cluegrid._cli.workers import finishing  # late, as it is slow to import

        return finishing(work, items, workers)

    def _fail(self, name: str, error: BaseException) -> None:
        self._failures.add(console.status_of(error))
        if isinstance(error, BrokenExecutor):
            console.complain(f"{name}: its worker was killed, perhaps for want of memory")
        elif isinstance(error, FormatError) and error.file:
            console.complain(str(error))
        else:
            console.complain(f"{name}: {console.cause_of(error)}")


def _timed(work: Callable[[Puzzle[Cell]], R], source: Input) -> tuple[R, float]:
    started = time.perf_counter()
    return work(source.puzzle), time.perf_counter() - started


def _outcome(work: Callable[[T], R], item: T) -> Future[R]:
    outcome: Future[R] = Future()
    try:
        outcome.set_result(work(item))
    except Exception as error:
        outcome.set_exception(error)
    return outcome


def _with_progress(steps: Iterable[T], total: int) -> Iterator[T]:
    if total < 2 or not (sys.stderr and sys.stderr.isatty()):
        yield from steps
        return
    from tqdm import tqdm  # late, as it is slow to import

    tqdm.monitor_interval = 0  # its thread would take the signals that are put off for a worker
    with tqdm(total=total, unit=" puzzles", leave=False) as bar:
        for step in steps:
            bar.update()
            bar.clear()  # while the caller prints
            yield step
            bar.refresh()
