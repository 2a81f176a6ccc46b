"""The author's report: where a puzzle is unfair, what would mend it, and how hard it is."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from random import Random
from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid.errors import BudgetExceededError
from cluegrid.nonogram._explain.start import Start
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.step import Tactic
from cluegrid.nonogram._model.verdict import Ambiguous, Undecided, Unique, Unsolvable, Verdict
from cluegrid.nonogram._review.fixes import Improvement, improvements
from cluegrid.nonogram._review.grade import Tally, Technique, technique_for
from cluegrid.nonogram._review.pieces import Pieces
from cluegrid.nonogram._review.sketch import Sketch
from cluegrid.nonogram._solve.incremental import IncrementalSolver, answers
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.solver import check
from cluegrid.topology._internal import Drawn

# What the time may cut short, in the order of `Review.unproven`.
_PARTS = ("verdict", "stalled", "ambiguous", "fixes", "effort")


@attrs.frozen
class Fix(Generic[C]):
    """A change to one cell of a picture, which lets line logic get further.

    Attributes:
        cell: The cell.
        color: Its new colour, 0 for empty.
        stalled: How many cells line logic then leaves open. With none, the puzzle is fair.
    """

    cell: C
    color: int
    stalled: int


@attrs.frozen(repr=False)
class Review(Drawn, Generic[C]):
    """What `review` found. It draws itself over the picture, with `str()` and in a notebook.

    Attributes:
        picture: The author's picture, which is the goal; or else a solution, if one was found.
        verdict: Whether the puzzle has one solution, as `check` says.
        stalled: The cells that line logic leaves open.
        ambiguous: The cells on which the solutions disagree. They are among the stalled ones.
        fixes: The changes to `picture` that leave fewer cells stalled, the best first. Each is
            meant alone. At most 2,000 are tried, the stalled cells first.
        hardest: The hardest tactic among the puzzle's `steps`, or None if it has none.
        level: What a player must be able to see, from 1 to 5, as `grade` says.
        effort: How long it is, in points for each step.
        unproven: The names of the attributes above for which the time ran out. Each holds what
            was found by then, so `ambiguous` may lack cells, and `effort` may be too low.
            With `effort`, so may `hardest` and `level`.
    """

    _puzzle: Puzzle[C] | None  # None if the time ran out while a picture's clues were counted
    picture: Picture[C] | None
    verdict: Verdict[C]
    stalled: frozenset[C]
    ambiguous: frozenset[C]
    fixes: tuple[Fix[C], ...]
    hardest: Tactic | None
    level: int
    effort: int
    unproven: tuple[str, ...]

    @cached_property
    def puzzle(self) -> Puzzle[C]:
        """The puzzle."""
        if self._puzzle is not None:
            return self._puzzle
        assert self.picture is not None, "a review is of a puzzle or of a picture"
        return Puzzle.from_picture(self.picture)

    @property
    def technique(self) -> Technique:
        """The simplest that makes all the puzzle's steps."""
        return technique_for(self.hardest)

    def __repr__(self) -> str:
        verdict = type(self.verdict).__name__.lower()
        return f"<Review of {self.puzzle!r}: {verdict}, {len(self.stalled)} cells stalled>"


def review(picture: Picture[C] | Puzzle[C], *, timeout: float | None = None) -> Review[C]:
    """Show an author where a puzzle is unfair, which single cells would mend it, and its level.

    >>> found = review(Picture.from_rows(["#..", ".#."]))
    >>> sorted(found.ambiguous)
    [(0, 0), (0, 1), (1, 0), (1, 1)]
    >>> found.fixes[0]
    Fix(cell=(1, 0), color=1, stalled=0)

    Args:
        picture: A picture, or a puzzle with or without a goal.
        timeout: The seconds after which to return what has been found. `Review.unproven` then says
            what is missing.
    """
    deadline = Deadline(timeout)
    if isinstance(picture, Puzzle):
        return _Reviewer(picture, deadline).review()
    if not isinstance(picture, Picture):
        raise TypeError(f"picture must be a Picture or a Puzzle, not a {type(picture).__name__}")
    try:
        puzzle = Puzzle._drawn(picture, deadline)
    except BudgetExceededError:
        return Review(None, picture, Undecided(), frozenset(), frozenset(), (), None, 1, 0, _PARTS)
    return _Reviewer(puzzle, deadline).review()


class _Reviewer(Generic[C]):
    """Works through the parts of a review, and keeps what each has found when the time runs out."""

    def __init__(self, puzzle: Puzzle[C], deadline: Deadline) -> None:
        self._puzzle, self._deadline = puzzle, deadline
        self._grid: Grid | None = None
        self._stalled: list[int] = []
        self._ambiguous: set[C] = set()
        self._improvements: list[Improvement] = []
        self._tally = Tally()
        self._unproven: list[str] = []

    def review(self) -> Review[C]:
        puzzle, cell = self._puzzle, self._puzzle._board.cell
        with self._part("stalled"):
            self._grid = Grid.propagated(puzzle, self._deadline)
            self._stalled = self._grid.open_cells(self._deadline) if self._grid else []
        stalled = frozenset(self._stalled_cells())
        # With a goal, fixes need no search. They come first, as a search may take all the time.
        if puzzle.goal is not None:
            self._find_fixes(puzzle.goal, Deadline(self._deadline.seconds_left() / 2))
        verdict = check(puzzle, timeout=self._deadline.seconds_left())
        if isinstance(verdict, Undecided):
            self._unproven += ["verdict", "ambiguous"]
        elif isinstance(verdict, Ambiguous):
            self._find_ambiguous(verdict)
        picture = puzzle.goal or _solution(verdict)
        if puzzle.goal is None and not isinstance(verdict, Unsolvable):
            self._find_fixes(picture, self._deadline)
        if not isinstance(verdict, Unsolvable):
            with self._part("effort"):
                self._tally.follow(Start(puzzle, self._deadline).grid, self._deadline)
        colors = self._grid.frame.colors if self._grid else ()
        fixes = (
            Fix(cell(change.cell), colors[change.color], left)
            for left, *_, change in sorted(self._improvements)
        )
        return Review(
            puzzle,
            picture,
            verdict,
            stalled,
            frozenset(self._ambiguous),
            tuple(fixes),
            self._tally.hardest,
            self._tally.level,
            self._tally.effort,
            tuple(name for name in _PARTS if name in self._unproven),
        )

    @contextmanager
    def _part(self, name: str) -> Iterator[None]:
        try:
            yield
        except BudgetExceededError:
            self._unproven.append(name)

    def _stalled_cells(self) -> Iterator[C]:
        with self._part("stalled"):  # a huge board has millions
            yield from map(self._puzzle._board.cell, self._deadline.watching(self._stalled))

    def _find_fixes(self, picture: Picture[C] | None, deadline: Deadline) -> None:
        if picture is None or "stalled" in self._unproven:
            self._unproven.append("fixes")
        elif self._stalled:
            with self._part("fixes"):
                sketch = Sketch(self._puzzle, picture, Random(0), deadline)
                pieces = Pieces(self._puzzle._board, sketch.frame(), sketch.colors)
                for improvement in improvements(sketch, pieces, self._stalled):
                    self._improvements.append(improvement)

    def _find_ambiguous(self, verdict: Ambiguous[C]) -> None:
        assert self._grid is not None, "line logic had time, and met no contradiction"
        grid, board = self._grid, self._puzzle._board
        first, second = verdict.first._colors, verdict.second._colors
        with self._part("ambiguous"):
            for cell in self._deadline.watching(self._stalled):
                if first[cell] != second[cell]:
                    self._ambiguous.add(board.cell(cell))
            answered = answers(grid, IncrementalSolver(grid.frame), [first, second], self._deadline)
            for (cell, color), is_possible in answered:
                if is_possible and grid.frame.colors[color] != first[cell]:
                    self._ambiguous.add(board.cell(cell))


def _solution(verdict: Verdict[C]) -> Picture[C] | None:
    match verdict:
        case Unique(picture) | Ambiguous(picture):
            return picture
        case Undecided(found):
            return found
    return None
