"""The puzzles of a book: solved, checked and put in order, before anything is drawn."""

import math
import warnings
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

from cluegrid import nonogram
from cluegrid._core.words import one_line
from cluegrid.errors import BudgetExceededError, InvalidPuzzleError
from cluegrid.nonogram import Picture, Puzzle, Review, Verdict
from cluegrid.nonogram._internal import look_alike
from cluegrid.render._book.page import BookStyle
from cluegrid.render._scenes.scene import PAPER
from cluegrid.topology import Rectangle

Finding: TypeAlias = Verdict[Any] | Review[Any]

_CHECK_SECONDS = 5.0  # for the sake of a warning, when the caller sets no limit


class Entry(NamedTuple):
    """A puzzle that is ready to be drawn."""

    number: int  # in the book, from 1
    puzzle: Puzzle[Any]
    solution: Picture[Any]
    verdict: Verdict[Any]
    level: int | None = None
    effort: float = math.inf

    @property
    def title(self) -> str:
        return one_line(self.puzzle.metadata.get("title", ""))

    @property
    def credits(self) -> str:
        author, *others = map(self.puzzle.metadata.get, ("author", "copyright", "license"))
        return one_line(" · ".join(filter(None, [author and f"by {author}", *others])))

    @property
    def rating(self) -> str:
        if self.level is None:
            return ""
        board = self.puzzle.topology
        if isinstance(board, Rectangle):
            return f"Level {self.level} of 5 · {board.width} \u00d7 {board.height}"
        return f"Level {self.level} of 5 · {len(self.solution)} cells"

    @property
    def inks(self) -> list[str]:
        """The colours of the clues. A palette may have more."""
        used = {run.color for clue in self.puzzle.clues for run in clue}
        return [self.puzzle.palette[color] for color in sorted(used)]

    @property
    def is_colored(self) -> bool:
        return len(self.inks) > 1

    def __str__(self) -> str:
        return f"{self.number}. {self.title}" if self.title else f"Puzzle {self.number}"


def entries(
    puzzles: Sequence[Puzzle[Any]],
    verdicts: Iterable[Finding] | None,
    style: BookStyle,
    timeout: float | None,
) -> list[Entry]:
    known = [None] * len(puzzles) if verdicts is None else list(verdicts)
    if len(known) != len(puzzles):
        raise ValueError(f"there are {len(known)} verdicts for {len(puzzles)} puzzles")
    is_rated = style.levels or style.order == "difficulty"
    made = [
        _entry(number, puzzle, found, is_rated, timeout)
        for number, (puzzle, found) in enumerate(zip(puzzles, known, strict=True), start=1)
    ]
    if style.order == "difficulty":
        made.sort(key=lambda entry: entry.effort)
        made = [entry._replace(number=number) for number, entry in enumerate(made, start=1)]
    for entry in made:
        if verdicts is None:
            _warn_if_unfair(entry)
        if is_rated and entry.level is None:
            warnings.warn(f"{entry} shows no level: its review ran out of time", stacklevel=1)
        _warn_of_colors(entry, style)
    return made


def _entry(
    number: int, puzzle: Puzzle[Any], found: Finding | None, is_rated: bool, timeout: float | None
) -> Entry:
    left = timeout
    if found is None or (is_rated and not isinstance(found, Review)):
        left = None if timeout is None else 0  # this search takes all the time that there is
        if is_rated:
            found = nonogram.review(puzzle, timeout=timeout)
        else:
            found = nonogram.check(puzzle, timeout=_CHECK_SECONDS if timeout is None else timeout)
    verdict = found.verdict if isinstance(found, Review) else found
    try:
        solution = puzzle.goal or _solution(puzzle, verdict, left)
    except BudgetExceededError:
        raise BudgetExceededError(f"puzzle {number}: no answer within {timeout:g} s") from None
    if solution is None:
        raise InvalidPuzzleError(f"puzzle {number} has no solution")
    entry = Entry(number, puzzle, solution, verdict)
    if is_rated and isinstance(found, Review) and "effort" not in found.unproven:
        return entry._replace(level=found.level, effort=found.effort)
    return entry


def _solution(
    puzzle: Puzzle[Any], verdict: Verdict[Any], timeout: float | None
) -> Picture[Any] | None:
    match verdict:
        case nonogram.Unique(solution) | nonogram.Ambiguous(solution):
            return solution
        case nonogram.Undecided(found):
            return found or nonogram.solve(puzzle, timeout=timeout)
    return None


def _warn_if_unfair(entry: Entry) -> None:
    if isinstance(entry.verdict, nonogram.Ambiguous):
        warnings.warn(f"{entry} is not fair: it has more than one solution", stacklevel=1)
    elif isinstance(entry.verdict, nonogram.Undecided):
        warnings.warn(f"{entry} may not be fair: there was no proof in time", stacklevel=1)


def _warn_of_colors(entry: Entry, style: BookStyle) -> None:
    if style.black and not entry.is_colored:
        return
    if style.black:
        warnings.warn(f"{entry} keeps its colours, which black ink cannot print", stacklevel=1)
    inks, grounds = entry.inks, dict.fromkeys([PAPER, entry.puzzle.palette[0]])
    pairs = [*combinations(inks, 2), *((ink, ground) for ink in inks for ground in grounds)]
    if alike := next((pair for pair in pairs if look_alike(*pair)), None):
        one, other = alike[0], "the paper" if alike[1] == PAPER else alike[1]
        warnings.warn(f"{entry} has colours that look alike: {one} and {other}", stacklevel=1)
