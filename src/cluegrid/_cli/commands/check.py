"""`cluegrid check`. Other commands print their verdicts as it does."""

import argparse
import json
import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import NamedTuple, Self

import attrs

from cluegrid import BudgetExceededError, Picture, Puzzle, nonogram, render
from cluegrid._cli.arguments import Cell, add_inputs, add_shared
from cluegrid._cli.batch import Batch
from cluegrid._cli.console import STATUSES, UNDECIDED, UNFAIR, printable
from cluegrid._cli.files import Input

_REVIEW_SECONDS = 10


class Answer(NamedTuple):
    """What was found out about one puzzle."""

    verdict: str
    solutions: tuple[Picture[Cell], ...] = ()
    grade: nonogram.Grade | None = None
    review: str = ""  # shown in place of the solutions

    @classmethod
    def of(cls, verdict: nonogram.Verdict[Cell]) -> Self:
        solutions = filter(None, attrs.astuple(verdict, recurse=False))
        return cls(type(verdict).__name__.lower(), tuple(solutions))

    @property
    def status(self) -> int:
        """The exit status that it calls for."""
        return {"unique": 0, "solved": 0, "undecided": UNDECIDED}.get(self.verdict, UNFAIR)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = STATUSES
    add_inputs(parser)
    add_shared(parser, "--timeout", "--jobs", "--threads", "--json")
    parser.add_argument("--grade", action="store_true", help="say how hard each one is")


def run(options: argparse.Namespace) -> int:
    return ask(partial(checked, options), options)


def checked(options: argparse.Namespace, puzzle: Puzzle[Cell]) -> Answer:
    end = monotonic() + (math.inf if options.timeout is None else options.timeout)
    verdict = nonogram.check(puzzle, timeout=options.timeout, threads=options.threads)
    answer = Answer.of(verdict)
    if isinstance(verdict, nonogram.Ambiguous) and not options.json:
        return answer._replace(review=_where_unfair(puzzle, verdict, end))
    if options.grade and answer.verdict == "unique":
        with suppress(BudgetExceededError):
            return answer._replace(grade=nonogram.grade(puzzle, timeout=max(end - monotonic(), 0)))
    return answer


def _where_unfair(puzzle: Puzzle[Cell], verdict: nonogram.Ambiguous[Cell], end: float) -> str:
    found = nonogram.review(puzzle, timeout=max(min(_REVIEW_SECONDS, end - monotonic()), 0))
    # If its time ran out, it may know less than the verdict.
    picture, cells = found.picture or verdict.first, found.ambiguous | verdict.differences
    found = attrs.evolve(found, verdict=verdict, picture=picture, ambiguous=cells)
    return render.text(found, brief=True)


def ask(question: Callable[[Puzzle[Cell]], Answer], options: argparse.Namespace) -> int:
    batch, statuses = Batch(options), set[int]()
    for source, answer, seconds in batch.timed(question, batch.read(options.files)):
        if options.json:
            grade = {"grade": answer.grade and attrs.asdict(answer.grade)} if options.grade else {}
            print(as_json(source, answer, seconds, **grade), flush=True)
        else:
            print("\n" * bool(statuses) + as_text(str(source), answer, options.grade), flush=True)
        statuses.add(answer.status)
    return batch.status(*statuses)


def as_text(name: str, answer: Answer, with_grade: bool = False) -> str:
    heading = f"{printable(name)}: {answer.verdict}"
    if answer.grade:
        heading += " (level {1}: takes {0}, effort {2})".format(*attrs.astuple(answer.grade))
    elif with_grade and answer.verdict == "unique":
        heading += " (not graded in time)"
    elif answer.verdict == "undecided" and answer.solutions and not answer.review:
        heading += " (this is a solution, but there may be others)"
    return "\n".join([heading, *map(str, [answer.review] if answer.review else answer.solutions)])


def as_json(source: Input, answer: Answer, seconds: float, **more: object) -> str:
    solutions = [solution.to_rows() for solution in answer.solutions]
    rows = solutions[0] if solutions else Picture.from_cells(source.puzzle.topology, ()).to_rows()
    where = {"file": source.file, "index": source.place}
    size = {"width": max(map(len, rows)), "height": len(rows)}
    found = {"verdict": answer.verdict, "solutions": solutions, "seconds": round(seconds, 6)}
    return json.dumps(where | size | found | more)
