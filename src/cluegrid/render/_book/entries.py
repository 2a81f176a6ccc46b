"""The puzzles of a book: solved, checked and put in order, before anything is drawn."""

import math
import warnings
from collections.abc import Iterable, Sequence
from itertools import combinations, product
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

_ANYWAY = "or pass allow_unfair=True (--allow-unfair) to print it as it is"


class Entry(NamedTuple):
    """A puzzle that is ready to be drawn."""

    number: int  # in the book, from 1
    puzzle: Puzzle[Any]
    solution: Picture[Any]
    remark: str  # under the solution, which is blank if there is none to show
    level: int | None = None
    effort: float = math.inf

    @property
    def title(self) -> str:
        return one_line(self.puzzle.metadata.get("title", ""))

    @property
    def name(self) -> str:
        """For a message."""
        return f"puzzle {self.number} ({self.title})" if self.title else f"puzzle {self.number}"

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
    allow_unfair: bool,
) -> list[Entry]:
    known = [None] * len(puzzles) if verdicts is None else list(verdicts)
    if len(known) != len(puzzles):
        raise ValueError(f"there are {len(known)} verdicts for {len(puzzles)} puzzles")
    is_rated = style.levels or style.order == "difficulty"
    made = [
        _entry(number, puzzle, found, is_rated, timeout, allow_unfair)
        for number, (puzzle, found) in enumerate(zip(puzzles, known, strict=True), start=1)
    ]
    for entry in made:
        _check_colors(entry, style)
    if style.order == "difficulty":
        made.sort(key=lambda entry: (entry.level, entry.effort))
        made = [entry._replace(number=number) for number, entry in enumerate(made, start=1)]
    return made


def _entry(
    number: int,
    puzzle: Puzzle[Any],
    found: Finding | None,
    is_rated: bool,
    timeout: float | None,
    allow_unfair: bool,
) -> Entry:
    if is_rated and not isinstance(found, Review):
        found = nonogram.review(puzzle, timeout=timeout)
    elif found is None and allow_unfair and puzzle.goal:
        found = nonogram.Undecided()  # there is nothing to prove, and nothing to find
    elif found is None:
        found = nonogram.check(puzzle, timeout=timeout)
    verdict = found.verdict if isinstance(found, Review) else found
    entry = Entry(number, puzzle, *_solution(puzzle, verdict))
    if not allow_unfair:
        _check_fair(entry, verdict)
    if is_rated and isinstance(found, Review):
        if "effort" in found.unproven:
            raise BudgetExceededError(
                f"{entry.name} got no level in time; raise the timeout, or leave out the levels "
                "and the order by difficulty"
            )
        return entry._replace(level=found.level, effort=found.effort)
    return entry


def _solution(puzzle: Puzzle[Any], verdict: Verdict[Any]) -> tuple[Picture[Any], str]:
    """Return the picture for the back of the book, and the remark under it."""
    if puzzle.goal:
        return puzzle.goal, ""
    match verdict:
        case nonogram.Unique(found) | nonogram.Ambiguous(found):
            return found, ""
        case nonogram.Undecided(Picture() as found):
            return found, ""
    is_proved = isinstance(verdict, nonogram.Unsolvable)
    remark = "It has no solution." if is_proved else "No solution was found."
    return Picture.from_cells(puzzle.topology, ()), remark


def _check_fair(entry: Entry, verdict: Verdict[Any]) -> None:
    match verdict:
        case nonogram.Ambiguous():
            raise InvalidPuzzleError(f"{entry.name} is ambiguous; repair it, {_ANYWAY}")
        case nonogram.Unsolvable():
            raise InvalidPuzzleError(f"{entry.name} has no solution; mend its clues, {_ANYWAY}")
        case nonogram.Undecided():
            raise BudgetExceededError(
                f"{entry.name} was not proved fair in time; raise the timeout, {_ANYWAY}"
            )


def _check_colors(entry: Entry, style: BookStyle) -> None:
    """Refuse clues and givens that a player could not read."""
    if style.black and entry.is_colored:
        raise InvalidPuzzleError(
            f"{entry.name} has colours, which black ink cannot print; leave it out, or print "
            "without black=True (--black)"
        )
    if style.black:
        return
    palette = entry.puzzle.palette
    # A given cell shows by its colour alone, so it must differ from the paper too.
    givens = [(palette[color], PAPER) for color in entry.puzzle.givens.values() if color]
    if alike := _alike([*combinations(entry.inks, 2), *givens]):
        raise InvalidPuzzleError(
            f"{entry.name} has colours that look alike: {alike}; change one in its palette, or "
            "merge them by reading its image with colors= (--colors)"
        )
    if alike := _alike(product(entry.inks, [PAPER, palette[0]])):
        warnings.warn(f"{entry.name} has a faint ink, as these look alike: {alike}", stacklevel=1)


def _alike(pairs: Iterable[tuple[str, str]]) -> str | None:
    """Name the first two colours that a player could take for each other."""
    for one, other in pairs:
        if look_alike(one, other):
            return f"{one} and {'the paper' if other == PAPER else other}"
    return None
