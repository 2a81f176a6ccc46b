"""The puzzles of a book: solved, checked and put in order, before anything is drawn.

A *finding* is what is known about a puzzle's solutions: a verdict, or a whole review.
"""

import math
import warnings
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from typing import Any, NamedTuple, TypeAlias

from cluegrid import nonogram
from cluegrid._core.words import one_line
from cluegrid.errors import BudgetExceededError, InvalidPuzzleError
from cluegrid.nonogram import Picture, Puzzle, Review, Verdict
from cluegrid.nonogram._internal import EMPTY, look_alike
from cluegrid.render._book.page import BookStyle
from cluegrid.render._scenes.credits import credit_line
from cluegrid.render._scenes.scene import PAPER
from cluegrid.topology import Rectangle

Finding: TypeAlias = Verdict[Any] | Review[Any]

_OR_ALLOW_UNFAIR = "or pass allow_unfair=True (--allow-unfair) to print it as it is"


class Entry(NamedTuple):
    """A puzzle that is ready to be drawn.

    Attributes:
        number: The puzzle's position in the book, from 1.
        puzzle: The puzzle.
        solution: The picture for the back of the book. It is blank if no solution is known.
        remark: The text under a blank solution, which says why it is blank. Otherwise "".
        level: The puzzle's level, or None if the book shows no levels.
        effort: The puzzle's effort, if the book shows levels.
    """

    number: int
    puzzle: Puzzle[Any]
    solution: Picture[Any]
    remark: str
    level: int | None = None
    effort: float = math.inf

    @property
    def title(self) -> str:
        return one_line(self.puzzle.metadata.get("title", ""))

    @property
    def name(self) -> str:
        """What an error or a warning calls the puzzle."""
        return f"puzzle {self.number} ({self.title})" if self.title else f"puzzle {self.number}"

    @property
    def caption(self) -> str:
        return f"{self.number}. {self.title}" if self.title else self.untitled_caption

    @property
    def untitled_caption(self) -> str:
        return f"Puzzle {self.number}"

    @property
    def credits(self) -> str:
        return one_line(credit_line(self.puzzle.metadata))

    @property
    def rating(self) -> str:
        """The line that gives the puzzle's level and size, or "" if the book shows no levels."""
        if self.level is None:
            return ""
        board = self.puzzle.topology
        if isinstance(board, Rectangle):
            size = f"{board.width} \N{MULTIPLICATION SIGN} {board.height}"
        else:
            size = f"{len(self.solution)} cells"
        return f"Level {self.level} of 5 · {size}"

    @property
    def inks(self) -> list[str]:
        """The colours that the clues use. The palette may have more."""
        used = {run.color for clue in self.puzzle.clues for run in clue}
        return [self.puzzle.palette[color] for color in sorted(used)]

    @property
    def is_colored(self) -> bool:
        return len(self.inks) > 1


def make_entries(
    puzzles: Sequence[Puzzle[Any]],
    verdicts: Iterable[Finding] | None,
    style: BookStyle,
    timeout: float | None,
    allow_unfair: bool,
) -> list[Entry]:
    """Return an entry for each puzzle, in the book's order, or raise if one cannot be printed.

    `verdicts` has a verdict or a review for each puzzle, or is None to compute them, within
    `timeout` seconds each. `allow_unfair` admits puzzles that are not proved to have exactly one
    solution.
    """
    findings = [None] * len(puzzles) if verdicts is None else list(verdicts)
    if len(findings) != len(puzzles):
        raise ValueError(f"there are {len(findings)} verdicts for {len(puzzles)} puzzles")
    needs_level = style.levels or style.order == "difficulty"
    entries = []
    for number, (puzzle, known) in enumerate(zip(puzzles, findings, strict=True), start=1):
        finding = _complete_finding(puzzle, known, needs_level, timeout, allow_unfair)
        entries.append(_make_entry(number, puzzle, finding, needs_level, allow_unfair))
    for entry in entries:
        _check_colors(entry, style)
    if style.order == "difficulty":
        entries.sort(key=lambda entry: (entry.level, entry.effort))
        entries = [entry._replace(number=number) for number, entry in enumerate(entries, start=1)]
    return entries


def _complete_finding(
    puzzle: Puzzle[Any],
    known: Finding | None,
    needs_level: bool,
    timeout: float | None,
    allow_unfair: bool,
) -> Finding:
    """Return a puzzle's verdict or review: `known` if there is one, or else a new verdict.

    With `needs_level` the result is always a review, which is made anew unless `known` is one.
    Otherwise, with `allow_unfair`, a puzzle that has a goal is not checked, and its new verdict is
    `Undecided`.
    """
    if needs_level and not isinstance(known, Review):
        return nonogram.review(puzzle, verdict=known, timeout=timeout)
    if known is not None:
        return known
    if allow_unfair and puzzle.goal is not None:
        return nonogram.Undecided()  # there is nothing to prove, and no solution to search for
    return nonogram.check(puzzle, timeout=timeout)


def _make_entry(
    number: int, puzzle: Puzzle[Any], finding: Finding, needs_level: bool, allow_unfair: bool
) -> Entry:
    verdict = finding.verdict if isinstance(finding, Review) else finding
    solution, remark = _solution_and_remark(puzzle, verdict)
    entry = Entry(number, puzzle, solution, remark)
    if not allow_unfair:
        _check_fair(entry, verdict)
    if needs_level and isinstance(finding, Review):
        if "effort" in finding.unproven:
            raise BudgetExceededError(
                f"{entry.name} got no level, because time ran out or its review did not ask for "
                "one; raise the timeout, or leave out the levels and the order by difficulty"
            )
        return entry._replace(level=finding.level, effort=finding.effort)
    return entry


def _solution_and_remark(puzzle: Puzzle[Any], verdict: Verdict[Any]) -> tuple[Picture[Any], str]:
    """Return the picture for the back of the book, and the remark to print under it.

    If no solution is known, the picture is blank and the remark says why. Otherwise the remark is
    "".
    """
    if puzzle.goal is not None:
        return puzzle.goal, ""
    match verdict:
        case nonogram.Unique(solution) | nonogram.Ambiguous(solution):
            return solution, ""
        case nonogram.Undecided(Picture() as solution):
            return solution, ""
    blank = Picture.from_cells(puzzle.topology, ())
    if isinstance(verdict, nonogram.Unsolvable):
        return blank, "It has no solution."
    return blank, "No solution was found."


def _check_fair(entry: Entry, verdict: Verdict[Any]) -> None:
    match verdict:
        case nonogram.Ambiguous():
            raise InvalidPuzzleError(f"{entry.name} is ambiguous; repair it, {_OR_ALLOW_UNFAIR}")
        case nonogram.Unsolvable():
            raise InvalidPuzzleError(
                f"{entry.name} has no solution; mend its clues, {_OR_ALLOW_UNFAIR}"
            )
        case nonogram.Undecided():
            raise BudgetExceededError(
                f"{entry.name} was not proved fair in time; raise the timeout, {_OR_ALLOW_UNFAIR}"
            )


def _check_colors(entry: Entry, style: BookStyle) -> None:
    """Raise `InvalidPuzzleError` if two clue colours, or a filled given and the paper, look alike.

    Warn if a clue colour looks like the paper or the puzzle's background. With `style.black`, the
    only check is that the clues have no more than one colour.
    """
    if style.black:
        if entry.is_colored:
            raise InvalidPuzzleError(
                f"{entry.name} has colours, which black ink cannot print; leave it out, or print "
                "without black=True (--black)"
            )
        return
    palette = entry.puzzle.palette
    must_differ = list(combinations(entry.inks, 2))
    # A given cell shows by its colour alone, so its colour must differ from the paper too.
    for color in entry.puzzle.givens.values():
        if color != EMPTY:
            must_differ.append((palette[color], PAPER))
    alike = _name_similar_pair(must_differ)
    if alike:
        raise InvalidPuzzleError(
            f"{entry.name} has colours that look alike: {alike}; change one in its palette, or "
            "merge them by reading its image with colors= (--colors)"
        )
    faint = _name_similar_pair(product(entry.inks, [PAPER, palette[EMPTY]]))
    if faint:
        warnings.warn(f"{entry.name} has a faint ink, as these look alike: {faint}", stacklevel=1)


def _name_similar_pair(pairs: Iterable[tuple[str, str]]) -> str | None:
    """Return text that names the first pair of `#rrggbb` colours that look alike, or None.

    The text reads "#000000 and #010101", or if the second colour is white, "#fefefe and the paper".
    """
    for color, other in pairs:
        if look_alike(color, other):
            other_name = "the paper" if other == PAPER else other
            return f"{color} and {other_name}"
    return None
