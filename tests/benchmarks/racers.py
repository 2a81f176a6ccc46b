"""Our nonogram solver and its peers, behind one call. The peers are black boxes."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from math import inf
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from cluegrid import BudgetExceededError, Puzzle, nonogram

UNDECIDED = "undecided"
_LONG = 3  # seconds


class Result(NamedTuple):
    verdict: str  # unique, ambiguous, unsolvable, undecided; or solved, where no proof was asked
    seconds: float  # of CPU


class Task(NamedTuple):
    puzzle: Puzzle
    cap: int  # in seconds
    prove: bool = True


Racer = Callable[[Task], Result]


def race(racers: Sequence[Racer], tasks: Sequence[Task], passes: int) -> list[list[Result]]:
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


def ours(task: Task) -> Result:
    started = time.process_time()
    if task.prove:
        verdict = type(nonogram.check(task.puzzle, timeout=task.cap)).__name__.lower()
    else:
        try:
            verdict = "solved" if nonogram.solve(task.puzzle, timeout=task.cap) else "unsolvable"
        except BudgetExceededError:
            verdict = UNDECIDED
    return Result(verdict, time.process_time() - started)


def pbnsolve(binary: Path, task: Task) -> Result:
    board = task.puzzle.topology
    lines = [f"{board.width} {board.height}"]
    lines += [" ".join(map(str, clue)) or "0" for clue in _lengths(task.puzzle)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzle.nin")
        path.write_text("\n".join(lines) + "\n")
        command = [binary.resolve(), *["-u"] * task.prove, "-b", f"-x{task.cap}", path]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as peer:
            answer = peer.stdout.read().decode().removeprefix("trivial ").split()[0]
            _, _, usage = os.wait4(peer.pid, 0)
    verdicts = {"contradiction": "unsolvable", "timeout": UNDECIDED}
    if task.prove:
        verdicts |= {"unique": "unique", "multiple": "ambiguous"}
    else:
        verdicts |= {"unique": "solved", "solvable": "solved"}
    return Result(verdicts[answer], usage.ru_utime + usage.ru_stime)


def multi_puzzle_solver(task: Task) -> Result:
    """Its own search lists every solution with no time limit, so we run its model ourselves."""
    from ortools.sat.python import cp_model
    from puzzle_solver import nonograms_solver

    started = time.process_time()
    clues, height = _lengths(task.puzzle), task.puzzle.topology.height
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
