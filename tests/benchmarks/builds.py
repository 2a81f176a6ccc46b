"""cluegrid with its kernel, without it, and as an earlier release: each in a process of its own."""

import json
import os
import subprocess
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from math import ceil
from pathlib import Path
from typing import NamedTuple

from cluegrid import Hexagon, nonogram
from tests.benchmarks import racers
from tests.benchmarks.hard import SHORTEST, agree, times
from tests.benchmarks.measure import Row, compared, duration
from tests.benchmarks.racers import FileTask, Result, Task

KERNEL, PURE, RELEASE = "with the kernel", "without the kernel", "the release"
TURNS = 20
SUSPECTS = 10  # the worst losses, which are measured again

Results = Mapping[str, Sequence[Result]]


class Build:
    def __init__(self, process: subprocess.Popen) -> None:
        self._process = process

    def time(self, name: str, calls: Sequence[Mapping[str, object]]) -> list[Result]:
        """Time a function of `timer` with each of these sets of arguments."""
        print(json.dumps([name, calls]), file=self._process.stdin, flush=True)
        return [Result(*each) for each in json.loads(self._process.stdout.readline())]

    def search(self, tasks: Sequence[Task]) -> list[Result]:
        return self.time("search", list(map(_as_data, tasks)))

    def from_files(self, tasks: Sequence[FileTask]) -> list[Result]:
        """Time each task from its file to its verdict."""
        calls = [{"path": str(task.path), "cap": task.cap, "prove": task.prove} for task in tasks]
        return self.time("from_file", calls)


def _as_data(task: Task) -> dict[str, object]:
    shape = task.puzzle.topology
    names = ["radius"] if isinstance(shape, Hexagon) else ["width", "height"]
    board = {name: getattr(shape, name) for name in names}
    return {"board": board, "clues": task.puzzle.clues, "cap": task.cap, "prove": task.prove}


def commands(options: Namespace) -> dict[str, tuple[Path, dict[str, str]]]:
    """Return the Python and the environment of each build."""
    assert nonogram.is_compiled(), "this suite measures the kernel, which is not in use"
    python, found = Path(sys.executable), {}
    found[KERNEL] = python, dict(os.environ)
    if options.release:
        found[PURE] = python, os.environ | {"CLUEGRID_PURE": "1"}
        found[RELEASE] = options.release, os.environ | {"PYTHONPATH": ""}
    return found


@contextmanager
def started(options: Namespace) -> Iterator[dict[str, Build]]:
    timer, pipes = Path(__file__).with_name("timer.py"), subprocess.PIPE
    with ExitStack() as stack:
        yield {
            name: Build(
                stack.enter_context(
                    subprocess.Popen(
                        [python, "-P", timer], env=env, stdin=pipes, stdout=pipes, text=True
                    )
                )
            )
            for name, (python, env) in commands(options).items()
        }


def in_turns(builds: Mapping[str, Build], ask: Callable, items: Sequence) -> Results:
    """Let the builds take turns, so that a slow spell of the machine hits all alike."""
    results, stride = {name: [] for name in builds}, ceil(len(items) / TURNS)
    for start in range(0, len(items), stride):
        for name, build in builds.items():
            results[name] += ask(build, items[start : start + stride])
    for each in results.values():
        agree(results[KERNEL], each)
    return results


def against_release(work: str, results: Results, summary: Callable) -> Iterator[Row]:
    seconds = {name: summary(times(each)) for name, each in results.items()}
    if RELEASE not in seconds:
        yield Row(work, duration(seconds[KERNEL]))
        return
    for name in KERNEL, PURE:
        yield compared(f"{work}, {name}, against {RELEASE}", seconds[name], seconds[RELEASE])


class _Duel(NamedTuple):
    """Our time and pbnsolve's on one task."""

    task: FileTask
    ours: float
    theirs: float

    @property
    def loss(self) -> float:
        return self.ours / self.theirs


def worst_loss(
    name: str, build: Build, binary: Path, tasks: Sequence[FileTask], ours: Sequence[Result]
) -> Row:
    """Find the highest ratio of our time to pbnsolve's, which gets at least as long as we took."""

    def duel(task: FileTask, own: Result) -> _Duel:
        theirs = racers.pbnsolve(binary, task._replace(cap=ceil(own.seconds)))
        agree([own], [theirs])
        return _Duel(task, own.seconds, max(theirs.seconds, SHORTEST))

    # A puzzle that takes us less than the floor is no loss, whatever pbnsolve makes of it.
    slowest = max(times(ours))
    duels = [
        duel(task, own)
        for task, own in zip(tasks, ours, strict=True)
        if own.seconds > SHORTEST or own.seconds == slowest
    ]
    duels.sort(key=lambda each: each.loss, reverse=True)
    for index, first in enumerate(duels[:SUSPECTS]):
        if first.loss > 1 and first.ours < 1:
            tries = [first] + [duel(first.task, own) for own in build.from_files([first.task] * 2)]
            our_best = min(each.ours for each in tries)
            their_best = min(each.theirs for each in tries)
            duels[index] = _Duel(first.task, our_best, their_best)
    losses = sum(each.loss > 2 for each in duels)
    worst = max(duels, key=lambda each: each.loss)
    work = f"{name}: the worst loss to pbnsolve ({losses} of {len(tasks)} lose over 2 times)"
    return compared(work, worst.ours, worst.theirs)
