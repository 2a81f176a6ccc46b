"""`cluegrid check`. Other commands print their verdicts as it does."""

import argparse
import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeAlias

import attrs

from cluegrid import BudgetExceededError, Picture, Puzzle, nonogram, render
from cluegrid._cli import options as _options
from cluegrid._cli.batch import Batch
from cluegrid._cli.console import UNDECIDED, UNFAIR, printable
from cluegrid._cli.files import INPUT_HELP, Input, add_columns_first
from cluegrid._cli.options import Cell

SUMMARY = "prove whether each puzzle has exactly one solution"
STATUSES = """\
exit status: 2 if any input was bad; else 1 if any puzzle was ambiguous or unsolvable; else 3 if
any was undecided; else 0.
"""


class Answer(NamedTuple):
    """What was found out about one puzzle."""

    verdict: str
    solutions: tuple[Picture[Cell], ...] = ()
    grade: nonogram.Grade | None = None
    seconds: float = 0

    @property
    def status(self) -> int:
        """The exit status that it calls for."""
        statuses = {"ambiguous": UNFAIR, "unsolvable": UNFAIR, "undecided": UNDECIDED}
        return statuses.get(self.verdict, 0)


Question: TypeAlias = Callable[[Puzzle[Cell], float | None, int], Answer]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_solving(parser)
    parser.add_argument("--grade", action="store_true", help="say how hard each one is")


def run(options: argparse.Namespace) -> int:
    return ask(check, options)


def add_solving(parser: argparse.ArgumentParser) -> None:
    parser.epilog = STATUSES
    parser.add_argument("files", nargs="+", metavar="FILE", help=INPUT_HELP)
    add_columns_first(parser)
    _options.add_timeout(parser)
    _options.add_jobs(parser)
    parser.add_argument(
        "--threads",
        type=_options.count,
        default=1,
        metavar="N",
        help="race this many searches on each hard puzzle (default: 1)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object a puzzle")


def ask(question: Question, options: argparse.Namespace) -> int:
    batch = Batch(options)
    work = partial(_answer, question, options.timeout, options.threads, options.grade)
    statuses: set[int] = set()
    for source, answer in batch.results(work, batch.read(options.files)):
        if options.json:
            print(_as_json(source, answer, options.grade), flush=True)
        else:
            print("\n" * bool(statuses) + as_text(str(source), answer, options.grade), flush=True)
        statuses.add(answer.status)
    return batch.status(*statuses)


def check(puzzle: Puzzle[Cell], timeout: float | None, threads: int = 1) -> Answer:
    match nonogram.check(puzzle, timeout=timeout, threads=threads):
        case nonogram.Unique(solution):
            return Answer("unique", (solution,))
        case nonogram.Ambiguous(first, second):
            return Answer("ambiguous", (first, second))
        case nonogram.Unsolvable():
            return Answer("unsolvable")
        case nonogram.Undecided(found):
            return Answer("undecided", () if found is None else (found,))


def _answer(
    question: Question,
    timeout: float | None,
    threads: int,
    with_grade: bool,
    source: Input,
) -> Answer:
    puzzle, started = source.puzzle, time.perf_counter()
    answer = question(puzzle, timeout, threads)
    if with_grade and answer.verdict == "unique":
        left = None if timeout is None else max(timeout - (time.perf_counter() - started), 0)
        with suppress(BudgetExceededError):
            answer = answer._replace(grade=nonogram.grade(puzzle, timeout=left))
    return answer._replace(seconds=time.perf_counter() - started)


def as_text(name: str, answer: Answer, with_grade: bool = False) -> str:
    heading = f"{printable(name)}: {answer.verdict}"
    if answer.grade:
        heading += f" (takes {answer.grade.technique}, score {answer.grade.score})"
    elif with_grade and answer.verdict == "unique":
        heading += " (not graded in time)"
    match answer.solutions:
        case (first, second):
            both = nonogram.Ambiguous(first, second)
            note = f"two solutions differ in the {len(both.differences)} cells marked ?"
            return f"{heading} ({note})\n{render.text(both)}"
        case (solution,) if answer.verdict == "undecided":
            return f"{heading} (this is a solution, but there may be others)\n{solution}"
        case (solution,):
            return f"{heading}\n{solution}"
    return heading


def _as_json(source: Input, answer: Answer, with_grade: bool) -> str:
    solutions = [solution.to_rows() for solution in answer.solutions]
    rows = solutions[0] if solutions else Picture.from_cells(source.puzzle.topology, ()).to_rows()
    record = {
        "file": source.file,
        "index": source.place,
        "width": max(map(len, rows)),
        "height": len(rows),
        "verdict": answer.verdict,
        "solutions": solutions,
        "seconds": round(answer.seconds, 6),
    }
    if with_grade:
        record["grade"] = answer.grade and attrs.asdict(answer.grade)
    return json.dumps(record)
