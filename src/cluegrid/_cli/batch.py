"""Doing the same work for many items, so that an item that fails costs no other its result.

An item is a puzzle, an image to read, or a puzzle to generate.
"""

import argparse
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from functools import partial
from typing import Any, TypeVar

from cluegrid import FormatError, Puzzle, PuzzleError
from cluegrid._cli import console, progress
from cluegrid._cli.arguments import Cell, reading_options
from cluegrid._cli.files import Input, expand_wildcards, read_puzzles
from cluegrid._cli.outcomes import Backlog, Interim, Outcomes, run_here

T = TypeVar("T")
R = TypeVar("R")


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

    @property
    def is_stopped(self) -> bool:
        """Whether Ctrl-C or SIGTERM has ended some work."""
        return self.status() in (console.INTERRUPTED, console.TERMINATED)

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
        self,
        verb: str,
        work: Callable[[Puzzle[Cell]], R | Interim[R]],
        inputs: Sequence[Input],
        on_verdict: Callable[[Input, str], None] | None = None,
    ) -> Iterator[tuple[Input, R, float]]:
        """Run `work` on each input's puzzle. Yield the input, the result and the seconds taken.

        The other arguments, and what becomes of an input whose work fails, are as in `results`.
        """
        timed_work: Callable[[Input], tuple[R, float]] = partial(_run_on_puzzle, work)
        for source, (result, seconds) in self.results(verb, timed_work, inputs, on_verdict):
            yield source, result, seconds

    def results(
        self,
        verb: str,
        work: Callable[[T], R | Interim[R]],
        items: Sequence[T],
        on_verdict: Callable[[T, str], None] | None = None,
        item_error: type[PuzzleError] = PuzzleError,
    ) -> Iterator[tuple[T, R]]:
        """Run `work` on each item, and yield the items that succeed with their results.

        The order is that of `items`, whatever `--jobs` is. `work` and the items must pickle. `verb`
        names the work on the status line, as in "checking". If `work` returns an `Interim`, then
        `on_verdict` gets the item and its verdict as soon as the earlier items have been yielded.

        An item fails if its work raises `item_error` or runs out of memory, or if its worker dies.
        The message names the item by its `str`. Any other error ends the batch. Ctrl-C ends the
        work too, but the items that were finished by then are still yielded.
        """
        backlog = Backlog()

        def deliver(outcomes: Outcomes) -> Iterator[tuple[T, R]]:
            """Yield the items with their results, pass on early verdicts, and report failures."""
            for index, outcome in outcomes:
                try:
                    result = outcome.result()
                except (item_error, MemoryError, BrokenExecutor) as error:
                    self._report_failure(str(items[index]), error)
                    continue
                if not isinstance(result, Interim):
                    yield items[index], result
                elif on_verdict is not None:
                    on_verdict(items[index], result.verdict)

        try:
            with (
                progress.showing(_activity(verb, items, backlog), total=len(items)) as task,
                closing(self._outcomes(work, items)) as outcomes,
            ):
                for index, outcome in outcomes:
                    backlog.add(index, outcome)
                    task.done = backlog.finished
                    yield from deliver(backlog.take_due())
                    task.activity = _activity(verb, items, backlog)
        except KeyboardInterrupt as interrupt:
            self._failure_statuses.add(console.status_of(interrupt))
            if len(items) > 1:
                console.complain(f"stopped after {backlog.finished} of {len(items)} puzzles")
            yield from deliver(backlog.rest())

    def _outcomes(self, work: Callable[[T], Any], items: Sequence[T]) -> Outcomes:
        worker_count = min(self._jobs, len(items), os.cpu_count() or 1)
        if worker_count < 2:
            return run_here(work, items)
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


def _activity(verb: str, items: Sequence[object], backlog: Backlog) -> str:
    """Return the words of the status line for the item whose turn it is."""
    if backlog.turn == len(items):
        return verb
    item = items[backlog.turn]
    if backlog.interim is None:
        return f"{verb} {item}"
    return f"{backlog.interim.verb} {item}, which is {backlog.interim.verdict}"


def _run_on_puzzle(work: Callable[[Puzzle[Cell]], Any], source: Input) -> Any:
    return _run_timed(partial(work, source.puzzle))


def _run_timed(job: Callable[[], Any], earlier_seconds: float = 0) -> Any:
    """Return a job's result with the seconds taken, or an `Interim` that finishes with both."""
    start = time.perf_counter()
    result = job()
    seconds = earlier_seconds + time.perf_counter() - start
    if isinstance(result, Interim):
        return result._replace(finish=partial(_run_timed, result.finish, seconds))
    return result, seconds
