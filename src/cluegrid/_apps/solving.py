"""`cluegrid check` and `cluegrid solve`."""

import argparse
import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeAlias

import attrs

from cluegrid import BudgetExceededError, Picture, Puzzle, nonogram, render
from cluegrid._apps import _batch, _options
from cluegrid._apps._console import printable
from cluegrid._apps._options import Cell, Input

_STATUSES = """\
exit status: 2 if any input was bad; else 1 if any puzzle was ambiguous or unsolvable; else 3 if
any was undecided; else 0.
"""


class Answer(NamedTuple):
    """What was found out about one puzzle."""

    verdict: str
    solutions: tuple[Picture[Cell], ...] = ()
    grade: nonogram.Grade | None = None
    seconds: float = 0


Question: TypeAlias = Callable[[Puzzle[Cell], float | None, int], Answer]


def add_commands(add_parser: _options.AddParser) -> None:
    for name, question, summary in (
        ("check", check, "prove whether each puzzle has exactly one solution"),
        ("solve", _solve, "print one solution of each puzzle, and skip the proof"),
    ):
        parser = add_parser(name, help=summary, description=summary, epilog=_STATUSES)
        parser.add_argument("files", nargs="+", metavar="FILE", help=_options.INPUT_HELP)
        _options.add_timeout(parser)
        _batch.add_jobs(parser)
        parser.add_argument(
            "--threads",
            type=_options.count,
            default=1,
            metavar="N",
            help="race this many searches on each hard puzzle (default: 1)",
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object a puzzle")
        if question is check:
            parser.add_argument("--grade", action="store_true", help="say how hard each one is")
        parser.set_defaults(command=partial(_ask, question), grade=False)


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


def _solve(puzzle: Puzzle[Cell], timeout: float | None, threads: int) -> Answer:
    try:
        solution = nonogram.solve(puzzle, timeout=timeout, threads=threads)
    except BudgetExceededError:
        return Answer("undecided")
    return Answer("unsolvable") if solution is None else Answer("solved", (solution,))


def _answer(
    question: Question,
    timeout: float | None,
    threads: int,
    with_grade: bool,
    puzzle: Puzzle[Cell],
) -> Answer:
    started = time.perf_counter()
    answer = question(puzzle, timeout, threads)
    if with_grade and answer.verdict == "unique":
        left = None if timeout is None else max(timeout - (time.perf_counter() - started), 0)
        with suppress(BudgetExceededError):
            answer = answer._replace(grade=nonogram.grade(puzzle, timeout=left))
    return answer._replace(seconds=time.perf_counter() - started)


def _ask(question: Question, options: argparse.Namespace) -> int:
    inputs, any_bad = _options.inputs_in(options.files)
    work = partial(_answer, question, options.timeout, options.threads, options.grade)
    answers = _batch.results(work, [each.puzzle for each in inputs], options.jobs)
    verdicts: set[str] = set()
    for answer, source in zip(answers, inputs, strict=True):
        if options.json:
            print(_as_json(source, answer, options.grade), flush=True)
        else:
            print("\n" * bool(verdicts) + as_text(source.name, answer, options.grade), flush=True)
        verdicts.add(answer.verdict)
    return 2 if any_bad else status_of(verdicts)


def status_of(verdicts: set[str]) -> int:
    if verdicts & {"ambiguous", "unsolvable"}:
        return 1
    return 3 if "undecided" in verdicts else 0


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
    rows = Picture.from_cells(source.puzzle.topology, ()).to_rows()
    record = {
        "file": source.file,
        "index": source.place,
        "width": max(map(len, rows)),
        "height": len(rows),
        "verdict": answer.verdict,
        "solutions": [solution.to_rows() for solution in answer.solutions],
        "seconds": round(answer.seconds, 6),
    }
    if with_grade:
        record["grade"] = answer.grade and attrs.asdict(answer.grade)
    return json.dumps(record)
