"""Published puzzles, from file to verdict, beside pbnsolve and an earlier release.

The solver was tuned on every other file of the sample, from the first. This measures the rest.
"""

import os
import subprocess
from argparse import Namespace
from collections.abc import Iterator, Sequence
from math import ceil
from pathlib import Path
from statistics import median

from cluegrid import formats
from tests.benchmarks import racers
from tests.benchmarks.builds import (
    KERNEL,
    TURNS,
    Build,
    against_release,
    commands,
    in_turns,
    started,
    worst_loss,
)
from tests.benchmarks.hard import agree, times, undecided
from tests.benchmarks.measure import Row, compared
from tests.benchmarks.racers import FileTask, Result, Task

CAP = 10  # seconds
COMMAND = "import sys; from _cluegrid_programs import cluegrid; sys.exit(cluegrid())"


def rows(options: Namespace) -> Iterator[Row]:
    if not options.webpbn:
        return
    files = sorted(options.webpbn.glob("*.non"))[1::2][:: options.every]
    with started(options) as builds:
        paths = [{"path": str(file)} for file in files]
        reading = in_turns(builds, lambda build, some: build.time("read", some), paths)
        yield from against_release(f"reading one of {len(files)} files, median", reading, median)
        checking = in_turns(builds, Build.search, [Task(formats.read(file), CAP) for file in files])
        medians = (median(times(each[KERNEL])) for each in (reading, checking))
        yield compared("reading against `check`, medians", *medians)
        yield from against_release("`check`, median", checking, median)
        yield from against_release("`check`, total", checking, sum)
    whole = {name: [command(*how, files)] for name, how in commands(options).items()}
    yield from against_release("`cluegrid check --json` on all the files", whole, sum)
    if options.pbnsolve:
        # A new process has no caches that the rows above filled with these very puzzles.
        with started(options) as builds:
            yield from against_pbnsolve(builds[KERNEL], options.pbnsolve, files)


def against_pbnsolve(build: Build, binary: Path, files: Sequence[Path]) -> Iterator[Row]:
    """Time both solvers on the same files, each from reading a file to its verdict."""
    tasks = [FileTask(file, CAP) for file in files]
    ours: list[Result] = []
    theirs: list[Result] = []
    # The solvers take turns, so that a slow spell of the machine hits both alike.
    stride = ceil(len(tasks) / TURNS)
    for start in range(0, len(tasks), stride):
        turn = tasks[start : start + stride]
        ours += build.from_files(turn)
        theirs += [racers.pbnsolve(binary, task) for task in turn]
    agree(ours, theirs)

    for what, summary in ("median", median), ("total", sum):
        work = f"file to verdict, {what}, against pbnsolve less its process start"
        yield compared(work, summary(times(ours)), summary(times(theirs)))
    yield Row(f"undecided in {CAP} s", f"{undecided(ours)} against {undecided(theirs)}")
    yield worst_loss("webpbn", build, binary, tasks, ours)


def command(python: Path, env: dict[str, str], files: Sequence[Path]) -> Result:
    arguments = [python, "-P", "-c", COMMAND, "check", "--json", f"--timeout={CAP}", *files]
    with subprocess.Popen(arguments, env=env, stdout=subprocess.PIPE) as program:
        assert len(program.stdout.readlines()) == len(files)
        _, _, usage = os.wait4(program.pid, 0)
    return Result("checked", usage.ru_utime + usage.ru_stime)
