"""`cluegrid check` and `cluegrid solve`."""

import argparse
import json
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from cluegrid import BudgetExceededError, FormatError, Picture, Puzzle, formats, nonogram, render
from cluegrid._apps._console import complain, printable, read_file

Cell: TypeAlias = tuple[int, int]

_STATUSES = """\
exit status: 2 if any input was bad; else 1 if any puzzle was ambiguous or unsolvable; else 3 if
any was undecided; else 0.
"""


class Answer(NamedTuple):
    """What was found out about one puzzle."""

    verdict: str
    solutions: tuple[Picture[Cell], ...] = ()


Question: TypeAlias = Callable[[Puzzle[Cell], float | None], Answer]


def add_commands(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    for name, question, summary in (
        ("check", _check, "prove whether each puzzle has exactly one solution"),
        ("solve", _solve, "print one solution of each puzzle, and skip the proof"),
    ):
        parser = add_parser(name, help=summary, description=summary, epilog=_STATUSES)
        parser.add_argument(
            "files", nargs="+", metavar="FILE", help="a .non file, or - for standard input"
        )
        parser.add_argument(
            "--timeout", type=_seconds, metavar="SECONDS", help="give up on a puzzle after this"
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object a puzzle")
        parser.set_defaults(command=partial(_ask, question))


def _check(puzzle: Puzzle[Cell], timeout: float | None) -> Answer:
    match nonogram.check(puzzle, timeout=timeout):
        case nonogram.Unique(solution):
            return Answer("unique", (solution,))
        case nonogram.Ambiguous(first, second):
            return Answer("ambiguous", (first, second))
        case nonogram.Unsolvable():
            return Answer("unsolvable")
        case nonogram.Undecided(found):
            return Answer("undecided", () if found is None else (found,))


def _solve(puzzle: Puzzle[Cell], timeout: float | None) -> Answer:
    try:
        solution = nonogram.solve(puzzle, timeout=timeout)
    except BudgetExceededError:
        return Answer("undecided")
    return Answer("unsolvable") if solution is None else Answer("solved", (solution,))


def _ask(question: Question, options: argparse.Namespace) -> int:
    verdicts: set[str] = set()
    bad_input = False
    for file in options.files:
        try:
            puzzles = read_file(formats.read_all, file)
        except FormatError as error:
            complain(str(error))
            bad_input = True
            continue
        for index, puzzle in enumerate(puzzles):
            started = time.perf_counter()
            answer = question(puzzle, options.timeout)
            seconds = time.perf_counter() - started
            if options.json:
                print(_as_json(file, index, puzzle, answer, seconds), flush=True)
            else:
                name = f"{file}, puzzle {index + 1}" if len(puzzles) > 1 else file
                spacing = "\n" if verdicts else ""
                print(spacing + _as_text(name, answer), flush=True)
            verdicts.add(answer.verdict)
    if bad_input:
        return 2
    if verdicts & {"ambiguous", "unsolvable"}:
        return 1
    return 3 if "undecided" in verdicts else 0


def _as_text(name: str, answer: Answer) -> str:
    heading = f"{printable(name)}: {answer.verdict}"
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


def _as_json(file: str, index: int, puzzle: Puzzle[Cell], answer: Answer, seconds: float) -> str:
    last_row, last_column = puzzle.topology.cells()[-1]
    return json.dumps(
        {
            "file": file,
            "index": index,
            "width": last_column + 1,
            "height": last_row + 1,
            "verdict": answer.verdict,
            "solutions": [solution.to_rows() for solution in answer.solutions],
            "seconds": round(seconds, 6),
        }
    )


def _seconds(text: str) -> float:
    try:
        if (seconds := float(text)) >= 0:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"must be a number of seconds, 0 or more, not {text!r}")
