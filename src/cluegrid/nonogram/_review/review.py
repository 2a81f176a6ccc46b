"""The author's report: where a puzzle is unfair, what would mend it, and how hard it is."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from operator import attrgetter
from random import Random
from typing import Any, Generic, NamedTuple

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
_PARTS = ("verdict", "stalled", "ambiguous", "fixes")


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


class _Figures(NamedTuple):
    hardest: Tactic | None
    level: int
    effort: int
    is_cut: bool


class _Difficulty:
    """The figures that take a whole told solve, which is most of a review's cost. So they wait."""

    def __init__(self, puzzle: Puzzle[Any] | None, seconds: float, is_cut: bool = False) -> None:
        self._puzzle, self._seconds, self._is_cut = puzzle, seconds, is_cut
        self._found: list[_Figures] = []  # if two threads work them out, the first counts

    @property
    def figures(self) -> _Figures:
        if not self._found:
            self._found.append(self._worked_out())
        return self._found[0]

    def _worked_out(self) -> _Figures:
        tally, deadline, is_cut = Tally(), Deadline(self._seconds), self._is_cut
        try:
            if self._puzzle is not None:
                tally.follow(Start(self._puzzle, deadline).grid, deadline)
        except BudgetExceededError:
            is_cut = True
        return _Figures(tally.hardest, tally.level, tally.effort, is_cut)

    def __getstate__(self) -> object:
        return {"_found": [self.figures]}  # a worker hands over no work


@attrs.frozen(repr=False)
class Review(Drawn, Generic[C]):
    """What `review` found. It draws itself over the picture, with `str()` and in a notebook.

    The difficulty costs more than all the rest. So it is worked out, in the time that was left,
    when you first read `hardest`, `technique`, `level`, `effort` or `unproven`, or show, compare or
    pickle the review.

    Attributes:
        picture: The author's picture, which is the goal; or else a solution, if one was found.
        verdict: Whether the puzzle has one solution, as `check` says.
        stalled: The cells that line logic leaves open.
        ambiguous: The cells on which the solutions disagree. They are among the stalled ones.
        fixes: The changes to `picture` that leave fewer cells stalled, the best first. Each is
            meant alone. At most 2,000 are tried, the stalled cells first.
    """

    _puzzle: Puzzle[C] | None  # None if the time ran out while a picture's clues were counted
    picture: Picture[C] | None
    verdict: Verdict[C]
    stalled: frozenset[C]
    ambiguous: frozenset[C]
    fixes: tuple[Fix[C], ...]
    _unproven: tuple[str, ...]
    _difficulty: _Difficulty = attrs.field(eq=attrgetter("figures"))

    @cached_property
    def puzzle(self) -> Puzzle[C]:
        """The puzzle."""
        if self._puzzle is not None:
            return self._puzzle
        assert self.picture is not None, "a review is of a puzzle or of a picture"
        return Puzzle.from_picture(self.picture)

    @property
    def hardest(self) -> Tactic | None:
        """The hardest tactic among the puzzle's `steps`, or None if it has none."""
        return self._difficulty.figures.hardest

    @property
    def level(self) -> int:
        """What a player must be able to see, from 1 to 5, as `grade` says."""
        return self._difficulty.figures.level

    @property
    def effort(self) -> int:
        """How long it is, in points for each step."""
        return self._difficulty.figures.effort

    @property
    def unproven(self) -> tuple[str, ...]:
        """The names of the attributes for which the time ran out.

        Each holds what was found by then, so `ambiguous` may lack cells, and `effort` may be too
        low. With `effort`, so may `hardest` and `level`.
        """
        return self._unproven + ("effort",) * self._difficulty.figures.is_cut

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
        unknown = _Difficulty(None, 0, is_cut=True)
        return Review(None, picture, Undecided(), frozenset(), frozenset(), (), _PARTS, unknown)
    return _Reviewer(puzzle, deadline).review()


class _Reviewer(Generic[C]):
    """Works through the parts of a review, and keeps what each has found when the time runs out."""

    def __init__(self, puzzle: Puzzle[C], deadline: Deadline) -> None:
        self._puzzle, self._deadline = puzzle, deadline
        self._grid: Grid | None = None
        self._stalled: list[int] = []
        self._ambiguous: set[C] = set()
        self._improvements: list[Improvement] = []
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
        solvable = None if isinstance(verdict, Unsolvable) else puzzle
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
            tuple(name for name in _PARTS if name in self._unproven),
            _Difficulty(solvable, self._deadline.seconds_left()),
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
