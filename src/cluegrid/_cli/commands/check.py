"""`cluegrid check`, and the printing of verdicts that several commands share."""

import argparse
import json
import math
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import NamedTuple, Self, TextIO

import attrs

from cluegrid import BudgetExceededError, Picture, Puzzle, nonogram, render
from cluegrid._cli.arguments import Cell, add_inputs, add_shared
from cluegrid._cli.batch import Batch
from cluegrid._cli.console import STATUSES, UNDECIDED, UNFAIR, printable
from cluegrid._cli.files import Input
from cluegrid._cli.outcomes import Interim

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


class Printer:
    """Prints answers as text, with blank lines between them. A heading may go ahead of the rest."""

    def __init__(self, stream: TextIO, *, with_grade: bool = False) -> None:
        self._stream = stream
        self._with_grade = with_grade
        self._latest: Input | None = None  # the last puzzle whose heading was printed

    def print_verdict(self, source: Input, verdict: str) -> None:
        """Print a puzzle's heading now, unless the rest of the work may change the heading."""
        awaits_grade = self._with_grade and verdict == "unique"
        if verdict != "undecided" and not awaits_grade:
            self.print_answer(source, Answer(verdict))

    def print_answer(self, source: Input, answer: Answer) -> None:
        """Print an answer, less its heading if `print_verdict` has printed that."""
        text = as_text(str(source), answer, self._with_grade) + "\n"
        if source is self._latest:
            _heading, _, text = text.partition("\n")
        elif self._latest is not None:
            text = "\n" + text
        self._latest = source
        print(text, end="", file=self._stream, flush=True)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = STATUSES
    add_inputs(parser)
    add_shared(parser, "--timeout", "--jobs", "--threads", "--json")
    parser.add_argument("--grade", action="store_true", help="say how hard each one is")


def run(options: argparse.Namespace) -> int:
    return ask("checking", partial(checked, options), options)


def checked(options: argparse.Namespace, puzzle: Puzzle[Cell]) -> Answer | Interim[Answer]:
    """Check whether a nonogram has exactly one solution, within `--timeout`. Return the `Answer`.

    An ambiguous puzzle also gets a review, except with `--json`. A unique one gets a grade with
    `--grade`, if there is time. In those cases the result is an `Interim`, which does the rest.
    """
    timeout = math.inf if options.timeout is None else options.timeout
    end = monotonic() + timeout
    verdict = nonogram.check(puzzle, timeout=options.timeout, threads=options.threads)
    seconds_left = max(end - monotonic(), 0)
    answer = Answer.of(verdict)
    if isinstance(verdict, nonogram.Ambiguous) and not options.json:
        return Interim(
            answer.verdict, "reviewing", partial(_reviewed, puzzle, verdict, seconds_left)
        )
    if isinstance(verdict, nonogram.Unique) and options.grade:
        return Interim(answer.verdict, "grading", partial(_graded, puzzle, answer, seconds_left))
    return answer


def _reviewed(puzzle: Puzzle[Cell], verdict: nonogram.Ambiguous[Cell], seconds: float) -> Answer:
    timeout = min(seconds, _REVIEW_SECONDS)
    review = nonogram.review(puzzle, verdict=verdict, with_level=False, timeout=timeout)
    return Answer.of(verdict)._replace(review=render.text(review, brief=True))


def _graded(puzzle: Puzzle[Cell], answer: Answer, seconds: float) -> Answer:
    with suppress(BudgetExceededError):
        return answer._replace(grade=nonogram.grade(puzzle, timeout=seconds))
    return answer


def ask(
    verb: str,
    question: Callable[[Puzzle[Cell]], Answer | Interim[Answer]],
    options: argparse.Namespace,
) -> int:
    """Print the answer to a question for each puzzle in the files, and return the exit status.

    `verb` names the work on the status line, as in "checking".
    """
    batch = Batch(options)
    inputs = batch.read(options.files)
    printer = Printer(sys.stdout, with_grade=options.grade)
    on_verdict = None if options.json else printer.print_verdict
    statuses: list[int] = []
    for source, answer, seconds in batch.timed(verb, question, inputs, on_verdict):
        if options.json and options.grade:
            grade = None if answer.grade is None else attrs.asdict(answer.grade)
            print(as_json(source, answer, seconds, grade=grade), flush=True)
        elif options.json:
            print(as_json(source, answer, seconds), flush=True)
        else:
            printer.print_answer(source, answer)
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
