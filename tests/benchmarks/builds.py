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

from cluegrid import Hexagon, nonogram
from tests.benchmarks import racers
from tests.benchmarks.hard import SHORTEST, agree, times
from tests.benchmarks.measure import Row, compared, duration
from tests.benchmarks.racers import UNDECIDED, Result, Task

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


def worst_loss(
    name: str, build: Build, binary: Path, tasks: Sequence[Task], ours: Sequence[Result]
) -> Row:
    """Find the highest ratio of our time to pbnsolve's, which gets at least as long as we took."""

    def loss(pair: tuple[float, float]) -> float:
        return pair[0] / pair[1]

    def paired(task: Task, own: Result) -> tuple[float, float]:
        theirs = racers.pbnsolve(binary, task._replace(cap=ceil(own.seconds)))
        assert UNDECIDED in (own.verdict, theirs.verdict) or own.verdict == theirs.verdict
        return own.seconds, max(theirs.seconds, SHORTEST)

    slowest = sorted(zip(tasks, ours, strict=True), key=lambda each: -each[1].seconds)
    # A puzzle that takes us less than the floor is no loss, whatever pbnsolve makes of it.
    slow = [each for each in slowest if each[1].seconds > SHORTEST] or slowest[:1]
    pairs = [(paired(task, own), task) for task, own in slow]
    pairs.sort(key=lambda each: -loss(each[0]))
    settled = []
    for place, (pair, task) in enumerate(pairs):
        if place < SUSPECTS and loss(pair) > 1 and pair[0] < 1:
            again = [paired(task, own) for own in build.search([task] * 2)]
            pair = tuple(map(min, pair, *again))
        settled.append(pair)
    losses = sum(loss(pair) > 2 for pair in settled)
    work = f"{name}: the worst loss to pbnsolve ({losses} of {len(tasks)} lose over 2 times)"
    return compared(work, *max(settled, key=loss))
