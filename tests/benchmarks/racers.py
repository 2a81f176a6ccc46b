"""Our nonogram solver and its peers, behind one call. The peers are black boxes.

Every racer is timed on the same work: from a file to its verdict, without starting the program.
"""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import inf
from operator import attrgetter
from pathlib import Path
from statistics import median
from typing import NamedTuple

from cluegrid import BudgetExceededError, Puzzle, formats, nonogram

UNDECIDED = "undecided"
_LONG = 3  # seconds
_ONE_CELL = "width 1\nheight 1\n\nrows\n1\n\ncolumns\n1\n"
_STARTS_TIMED = 3


class Result(NamedTuple):
    verdict: str  # unique, ambiguous, unsolvable, undecided; or solved, where no proof was asked
    seconds: float  # of CPU


class Task(NamedTuple):
    puzzle: Puzzle
    cap: int  # in seconds
    prove: bool = True


class FileTask(NamedTuple):
    path: Path
    cap: int  # in seconds
    prove: bool = True


Racer = Callable[[FileTask], Result]


@contextmanager
def saved(tasks: Sequence[Task]) -> Iterator[list[FileTask]]:
    """Write the clues of each task to a temporary `.non` file."""
    with tempfile.TemporaryDirectory() as folder:
        file_tasks = []
        for index, task in enumerate(tasks):
            path = Path(folder, f"{index}.non")
            formats.write(Puzzle(task.puzzle.topology, task.puzzle.clues), path)
            file_tasks.append(FileTask(path, task.cap, task.prove))
        yield file_tasks


def race(racers: Sequence[Racer], tasks: Sequence[FileTask], passes: int) -> list[list[Result]]:
    """Return each racer's best result on each task. A time-out counts at its cap.

    The racers take turns, and a task comes round again only after all the others, so that a slow
    spell of the machine neither favours one racer nor spoils every try. Long runs are not repeated.
    """
    best = [[Result(UNDECIDED, inf)] * len(tasks) for _ in racers]
    for is_repeat in map(bool, range(passes)):
        for place, task in enumerate(tasks):
            for racer, results in zip(racers, best, strict=True):
                if is_repeat and results[place].seconds > _LONG:
                    continue
                result = racer(task)
                if result.verdict == UNDECIDED:
                    result = Result(UNDECIDED, task.cap)
                results[place] = min(results[place], result, key=attrgetter("seconds"))
    return best


def ours(task: FileTask) -> Result:
    started = time.process_time()
    puzzle = formats.read(task.path)
    if task.prove:
        verdict = type(nonogram.check(puzzle, timeout=task.cap)).__name__.lower()
    else:
        try:
            verdict = "solved" if nonogram.solve(puzzle, timeout=task.cap) else "unsolvable"
        except BudgetExceededError:
            verdict = UNDECIDED
    return Result(verdict, time.process_time() - started)


def pbnsolve(binary: Path, task: FileTask) -> Result:
    """Time pbnsolve, less its process start.

    The start takes longer than most puzzles do, and drifts with the machine's load, so it is timed
    anew beside each. Noise can still make a single time negative; it cancels in a median or a sum.
    """
    run = pbnsolve_process(binary, task)
    with tempfile.TemporaryDirectory() as folder:
        one_cell = task._replace(path=Path(folder, "one-cell.non"))
        one_cell.path.write_text(_ONE_CELL)
        starts = [pbnsolve_process(binary, one_cell).seconds for _ in range(_STARTS_TIMED)]
    return Result(run.verdict, run.seconds - median(starts))


def pbnsolve_process(binary: Path, task: FileTask) -> Result:
    """Time a whole run of pbnsolve, with its start."""
    proof = ["-u"] if task.prove else []
    command = [binary.resolve(), *proof, "-b", f"-x{task.cap}", task.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as peer:
        output = peer.stdout.read().decode(errors="replace")
        _, _, usage = os.wait4(peer.pid, 0)
    last_line = output.splitlines()[-1]  # the puzzle's title may stand above it
    answer = last_line.removeprefix("trivial ").split()[0]
    verdicts = {"contradiction": "unsolvable", "timeout": UNDECIDED}
    if task.prove:
        verdicts |= {"unique": "unique", "multiple": "ambiguous"}
    else:
        verdicts |= {"unique": "solved", "solvable": "solved"}
    return Result(verdicts[answer], usage.ru_utime + usage.ru_stime)


def multi_puzzle_solver(task: FileTask) -> Result:
    """Its own search lists every solution with no time limit, so we run its model ourselves."""
    from ortools.sat.python import cp_model
    from puzzle_solver import nonograms_solver

    started = time.process_time()
    puzzle = formats.read(task.path)  # it has no reader of its own
    clues = _lengths(puzzle)
    height = puzzle.topology.height
    board = nonograms_solver.Board(top=clues[height:], side=clues[:height])
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    for verdict in ("unsolvable", "unique") if task.prove else ("unsolvable",):
        solver.parameters.max_time_in_seconds = max(task.cap - time.process_time() + started, 0)
        status = solver.solve(board.model)
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            verdict = verdict if status == cp_model.INFEASIBLE else UNDECIDED
            break
        cells = board.model_vars.values()
        board.model.add_bool_or([~cell if solver.value(cell) else cell for cell in cells])
    else:
        verdict = "ambiguous" if task.prove else "solved"
    return Result(verdict, time.process_time() - started)


def _lengths(puzzle: Puzzle) -> list[list[int]]:
    return [[run.length for run in clue] for clue in puzzle.clues]
