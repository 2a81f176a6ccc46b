"""Published puzzles, from file to verdict, beside pbnsolve and an earlier release.

The solver was tuned on every other file of the sample, from the first. This measures the rest.
"""

import os
import subprocess
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from cluegrid import Puzzle, formats
from tests.benchmarks import racers
from tests.benchmarks.builds import (
    KERNEL,
    Build,
    Results,
    against_release,
    commands,
    in_turns,
    started,
    worst_loss,
)
from tests.benchmarks.hard import agree, times, undecided
from tests.benchmarks.measure import Row, compared
from tests.benchmarks.racers import Result, Task

CAP = 10  # seconds
DOT = Task(Puzzle.from_clues(rows=[[1]], columns=[[1]]), CAP)
COMMAND = "import sys; from _cluegrid_programs import cluegrid; sys.exit(cluegrid())"


def rows(options: Namespace) -> Iterator[Row]:
    if not options.webpbn:
        return
    files = sorted(options.webpbn.glob("*.non"))[1::2][:: options.every]
    tasks = [Task(formats.read(file), CAP) for file in files]
    with started(options) as builds:
        paths = [{"path": str(file)} for file in files]
        reading = in_turns(builds, lambda build, some: build.time("read", some), paths)
        yield from against_release(f"reading one of {len(files)} files, median", reading, median)
        # The peer has its turn right after ours, for the same reason that the builds take turns.
        # Its start takes longer than most puzzles do, so that is timed anew beside each.
        theirs: list[Result] = []
        starts: list[float] = []

        def search(build: Build, some: Sequence[Task]) -> list[Result]:
            results = build.search(some)
            if options.pbnsolve and build is builds[KERNEL]:
                for task in some:
                    theirs.append(racers.pbnsolve(options.pbnsolve, task))
                    starts.append(racers.pbnsolve(options.pbnsolve, DOT).seconds)
            return results

        checking = in_turns(builds, search, tasks)
        medians = (median(times(each[KERNEL])) for each in (reading, checking))
        yield compared("reading against `check`, medians", *medians)
        yield from against_release("`check`, median", checking, median)
        yield from against_release("`check`, total", checking, sum)
        whole = {name: [command(*how, files)] for name, how in commands(options).items()}
        yield from against_release("`cluegrid check --json` on all the files", whole, sum)
        if options.pbnsolve:
            yield from against_pbnsolve(checking[KERNEL], whole, theirs, starts)
            yield worst_loss("webpbn", builds[KERNEL], options.pbnsolve, tasks, checking[KERNEL])


def against_pbnsolve(
    ours: list[Result], whole: Results, theirs: list[Result], starts: list[float]
) -> Iterator[Row]:
    agree(ours, theirs)
    net = [seconds - start for seconds, start in zip(times(theirs), starts, strict=True)]
    for what, summary in ("median", median), ("total", sum):
        work = f"`check`, {what}, against pbnsolve less its process start"
        yield compared(work, summary(times(ours)), summary(net))
    yield Row(f"undecided in {CAP} s", f"{undecided(ours)} against {undecided(theirs)}")
    work = "`cluegrid check --json` on all the files, against pbnsolve on each"
    yield compared(work, whole[KERNEL][0].seconds, sum(times(theirs)))


def command(python: Path, env: dict[str, str], files: Sequence[Path]) -> Result:
    arguments = [python, "-P", "-c", COMMAND, "check", "--json", f"--timeout={CAP}", *files]
    with subprocess.Popen(arguments, env=env, stdout=subprocess.PIPE) as program:
        assert len(program.stdout.readlines()) == len(files)
        _, _, usage = os.wait4(program.pid, 0)
    return Result("checked", usage.ru_utime + usage.ru_stime)
