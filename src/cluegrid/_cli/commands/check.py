"""`cluegrid check`, and the printing of verdicts that several commands share."""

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

_REVIEW_SECONDS = 10  # the most time to spend on showing where a puzzle is ambiguous


class Answer(NamedTuple):
    """What a command found out about one puzzle.

    Attributes:
        verdict: The word to print: "unique", "ambiguous", "unsolvable", "undecided" or "solved".
        solutions: The solutions that were found.
        grade: The puzzle's difficulty, if it was asked for and found in time.
        review: Text to print in place of the solutions, if any.
    """

    verdict: str
    solutions: tuple[Picture[Cell], ...] = ()
    grade: nonogram.Grade | None = None
    review: str = ""

    @classmethod
    def of(cls, verdict: nonogram.Verdict[Cell]) -> Self:
        """Return the answer that holds a verdict's name and its solutions."""
        match verdict:
            case nonogram.Unique():
                return cls("unique", (verdict.solution,))
            case nonogram.Ambiguous():
                return cls("ambiguous", (verdict.first, verdict.second))
            case nonogram.Unsolvable():
                return cls("unsolvable")
            case nonogram.Undecided():
                solutions = () if verdict.found is None else (verdict.found,)
                return cls("undecided", solutions)

    @property
    def status(self) -> int:
        """The exit status for this answer."""
        if self.verdict in ("unique", "solved"):
            return 0
        return UNDECIDED if self.verdict == "undecided" else UNFAIR


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = STATUSES
    add_inputs(parser)
    add_shared(parser, "--timeout", "--jobs", "--threads", "--json")
    parser.add_argument("--grade", action="store_true", help="say how hard each one is")


def run(options: argparse.Namespace) -> int:
    return ask(partial(checked, options), options)


def checked(options: argparse.Namespace, puzzle: Puzzle[Cell]) -> Answer:
    """Check whether a nonogram has exactly one solution, within `--timeout`. Return the `Answer`.

    An ambiguous puzzle also gets a review, except with `--json`. A unique one gets a grade with
    `--grade`, if there is time.
    """
    timeout = math.inf if options.timeout is None else options.timeout
    end = monotonic() + timeout
    verdict = nonogram.check(puzzle, timeout=options.timeout, threads=options.threads)
    seconds_left = max(end - monotonic(), 0)
    answer = Answer.of(verdict)
    if isinstance(verdict, nonogram.Ambiguous) and not options.json:
        review = nonogram.review(
            puzzle, verdict=verdict, with_level=False, timeout=min(seconds_left, _REVIEW_SECONDS)
        )
        return answer._replace(review=render.text(review, brief=True))
    if isinstance(verdict, nonogram.Unique) and options.grade:
        with suppress(BudgetExceededError):
            return answer._replace(grade=nonogram.grade(puzzle, timeout=seconds_left))
    return answer


def ask(question: Callable[[Puzzle[Cell]], Answer], options: argparse.Namespace) -> int:
    """Print the answer to a question for each puzzle in the files, and return the exit status."""
    batch = Batch(options)
    statuses: list[int] = []
    for source, answer, seconds in batch.timed(question, batch.read(options.files)):
        if options.json and options.grade:
            grade = None if answer.grade is None else attrs.asdict(answer.grade)
            text = as_json(source, answer, seconds, grade=grade)
        elif options.json:
            text = as_json(source, answer, seconds)
        else:
            text = as_text(str(source), answer, options.grade)
            if statuses:  # a blank line separates this puzzle from the previous one
                text = "\n" + text
        print(text, flush=True)
        statuses.append(answer.status)
    return batch.status(*statuses)


def as_text(name: str, answer: Answer, with_grade: bool = False) -> str:
    """Return a heading with the verdict, and under it the review or else the solutions.

    `name` names the puzzle. `with_grade` says that a grade was asked for, so a missing one is
    noted.
    """
    heading = f"{printable(name)}: {answer.verdict}"
    grade = answer.grade
    if grade is not None:
        heading += f" (level {grade.level}: takes {grade.technique}, effort {grade.effort})"
    elif with_grade and answer.verdict == "unique":
        heading += " (not graded in time)"
    elif answer.verdict == "undecided" and answer.solutions and not answer.review:
        heading += " (this is a solution, but there may be others)"
    if answer.review:
        return f"{heading}\n{answer.review}"
    return "\n".join([heading, *map(str, answer.solutions)])


def as_json(source: Input, answer: Answer, seconds: float, **more: object) -> str:
    """Return an answer as one line of JSON. `more` adds keys at the end."""
    solutions = [solution.to_rows() for solution in answer.solutions]
    # Any picture on the board gives its size, so a blank picture stands in for a solution.
    rows = solutions[0] if solutions else Picture.from_cells(source.puzzle.topology, ()).to_rows()
    record = {
        "file": source.file,
        "index": source.place,
        "width": max(len(row) for row in rows),
        "height": len(rows),
        "verdict": answer.verdict,
        "solutions": solutions,
        "seconds": round(seconds, 6),
    }
    return json.dumps(record | more)
