"""Doing the same work for many items, so that an item that fails costs no other its result.

An item is a puzzle, an image to read, or a puzzle to generate. Its outcome is a finished `Future`,
which holds either the result or the error.
"""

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
from cluegrid._cli.arguments import Cell, reading_options
from cluegrid._cli.files import Input, expand_wildcards, read_puzzles

T = TypeVar("T")
R = TypeVar("R")
# The index and the outcome of each item, in the order in which the items finish.
_Outcomes: TypeAlias = Generator[tuple[int, Future[R]], None, None]


class Batch:
    """Reads puzzles and works on items. It prints a line for each failure, and then goes on."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._reading_options = reading_options(options)
        self._jobs: int = getattr(options, "jobs", 1)
        self._failure_statuses: set[int] = set()

    @property
    def is_whole(self) -> bool:
        """Whether nothing has failed or been left undone."""
        return not self._failure_statuses

    def status(self, *others: int) -> int:
        """Return the most serious exit status among those of the failures and `others`."""
        return console.worst_status(*self._failure_statuses, *others)

    def read(self, arguments: Iterable[str]) -> list[Input]:
        """Return the puzzles in the files that the user named, and report unreadable ones."""
        inputs = []
        for file in expand_wildcards(arguments):
            inputs += self._read_file(file)
        return inputs

    def _read_file(self, file: str) -> list[Input]:
        errors: dict[int, FormatError] = {}  # by the place of the malformed puzzle in the file

        def note_error(place: int, error: FormatError) -> None:
            errors[place] = error

        try:
            puzzles = read_puzzles(file, on_error=note_error, **self._reading_options)
        except FormatError as file_error:
            self._report_failure(file, file_error)
            return []
        for error in errors.values():
            named_error = error if error.file else FormatError(error.reason, file=file)
            self._report_failure(file, named_error)

        total = len(puzzles) + len(errors)
        good_places = [place for place in range(total) if place not in errors]
        return [
            Input(file, place, is_alone=total == 1, puzzle=puzzle)
            for place, puzzle in zip(good_places, puzzles, strict=True)
        ]

    def timed(
        self, work: Callable[[Puzzle[Cell]], R], inputs: Sequence[Input]
    ) -> Iterator[tuple[Input, R, float]]:
        """Run `work` on each input's puzzle. Yield the input, the result and the seconds taken.

        An input whose work fails is reported and left out, as in `results`.
        """
        for source, (result, seconds) in self.results(partial(_run_timed, work), inputs):
            yield source, result, seconds

    def results(
        self,
        work: Callable[[T], R],
        items: Sequence[T],
        item_error: type[PuzzleError] = PuzzleError,
    ) -> Iterator[tuple[T, R]]:
        """Run `work` on each item, and yield the items that succeed with their results.

        The order is that of `items`, whatever `--jobs` is. `work` and the items must pickle.

        An item fails if its work raises `item_error` or runs out of memory, or if its worker dies.
        The message names the item by its `str`. Any other error ends the batch. Ctrl-C ends the
        work too, but the items that were finished by then are still yielded.
        """
        # An item that finishes early waits here until those before it have been delivered.
        undelivered: dict[int, Future[R]] = {}
        next_index = 0

        def deliver(index: int) -> Iterator[tuple[T, R]]:
            """Yield an item with its result, or else report its failure."""
            outcome = undelivered.pop(index)
            try:
                result = outcome.result()
            except (item_error, MemoryError, BrokenExecutor) as error:
                self._report_failure(str(items[index]), error)
            else:
                yield items[index], result

        try:
            with closing(self._outcomes(work, items)) as outcomes:
                for index, outcome in _with_progress_bar(outcomes, len(items)):
                    undelivered[index] = outcome
                    while next_index in undelivered:
                        yield from deliver(next_index)
                        next_index += 1
        except KeyboardInterrupt as interrupt:
            self._failure_statuses.add(console.status_of(interrupt))
            if len(items) > 1:
                finished = next_index + len(undelivered)
                console.complain(f"stopped after {finished} of {len(items)} puzzles")
            for index in sorted(undelivered):
                yield from deliver(index)

    def _outcomes(self, work: Callable[[T], R], items: Sequence[T]) -> _Outcomes[R]:
        worker_count = min(self._jobs, len(items), os.cpu_count() or 1)
        if worker_count < 2:
            return ((index, _run_here(work, item)) for index, item in enumerate(items))
        # This import is late because it is slow.
        from cluegrid._cli.workers import run_in_workers

        return run_in_workers(work, items, worker_count)

    def _report_failure(self, name: str, error: BaseException) -> None:
        self._failure_statuses.add(console.status_of(error))
        if isinstance(error, BrokenExecutor):
            console.complain(f"{name}: its worker process was killed, perhaps for lack of memory")
        elif isinstance(error, FormatError) and error.file:
            console.complain(str(error))  # the message begins with the file's name already
        else:
            console.complain(f"{name}: {console.cause_of(error)}")


def _run_timed(work: Callable[[Puzzle[Cell]], R], source: Input) -> tuple[R, float]:
    start = time.perf_counter()
    result = work(source.puzzle)
    return result, time.perf_counter() - start


def _run_here(work: Callable[[T], R], item: T) -> Future[R]:
    """Run `work` in this process, and return a finished `Future` with its result or its error."""
    outcome: Future[R] = Future()
    try:
        outcome.set_result(work(item))
    except Exception as error:
        outcome.set_exception(error)
    return outcome


def _with_progress_bar(outcomes: Iterable[T], total: int) -> Iterator[T]:
    """Yield the outcomes. If there are several, count them on a bar in the terminal."""
    has_terminal = sys.stderr is not None and sys.stderr.isatty()
    if total < 2 or not has_terminal:
        yield from outcomes
        return
    # This import is late because it is slow.
    from tqdm import tqdm

    # tqdm's monitor thread would receive the signals that are blocked while a worker starts.
    tqdm.monitor_interval = 0
    with tqdm(total=total, unit=" puzzles", leave=False) as bar:
        for outcome in outcomes:
            bar.update()
            bar.clear()  # the caller is about to print
            yield outcome
            bar.refresh()
