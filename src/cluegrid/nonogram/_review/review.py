"""The author's report: where a puzzle is unfair, what would mend it, and how hard it is.

A review has five *parts*: the verdict, the stalled cells, the ambiguous cells, the fixes and the
difficulty. When the time runs out during a part, that part keeps what it has found so far, and is
listed as *unproven*.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.deadline import Deadline
from cluegrid.errors import BudgetExceededError, InvalidPuzzleError
from cluegrid.nonogram._explain.start import Start
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle, as_puzzle
from cluegrid.nonogram._model.step import Tactic
from cluegrid.nonogram._model.verdict import (
    Ambiguous,
    Undecided,
    Unique,
    Unsolvable,
    Verdict,
    solutions_in,
)
from cluegrid.nonogram._review.fixes import Improvement, improvements
from cluegrid.nonogram._review.grade import Tally, Technique, technique_for
from cluegrid.nonogram._review.pieces import Pieces
from cluegrid.nonogram._review.sketch import Sketch
from cluegrid.nonogram._solve.incremental import answers
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.solver import check
from cluegrid.topology._internal import Drawn

# The names of the parts, in the order of `Review.unproven`. "effort" names the whole difficulty.
_PARTS = ("verdict", "stalled", "ambiguous", "fixes", "effort")


@attrs.frozen
class Fix(Generic[C]):
    """A change to one cell of a picture that lets line logic get further.

    Attributes:
        cell: The cell to change.
        color: The cell's new colour, or 0 for empty.
        stalled: The number of cells that line logic leaves open after the change. If that is 0, the
            changed puzzle has exactly one solution.
    """

    cell: C
    color: int
    stalled: int


@attrs.frozen(repr=False)
class Review(Drawn, Generic[C]):
    """An author's report on a puzzle, which `review` returns.

    With `str()` and in a notebook, a review draws its findings over the picture.

    Attributes:
        puzzle: The puzzle that was reviewed.
        picture: The puzzle's goal. Without a goal it is a solution, or None if none was found.
        verdict: Whether the puzzle has one solution, several or none, as `check` reports it.
        stalled: The cells that line logic leaves open.
        ambiguous: The cells on which the solutions disagree. All these cells are also stalled.
        fixes: The changes to one cell of `picture` that leave fewer cells stalled, the best first.
            Each fix is meant to be made alone. At most 2,000 changes are tried, starting with the
            stalled cells.
        hardest: The hardest tactic in the puzzle's step-by-step solve, or None if it has no steps.
        level: What a player must be able to see, from 1 to 5, as `grade` measures it.
        effort: How long the solve is: the sum of the points of its steps, as `grade` measures it.
        unproven: The names of the attributes that are incomplete because the time ran out, among
            `"verdict"`, `"stalled"`, `"ambiguous"`, `"fixes"` and `"effort"`. Each such attribute
            holds what was found in time. `"effort"` means that `effort`, `level`, `hardest` and
            `technique` may all be too low, and is also listed after `with_level=False`.
    """

    puzzle: Puzzle[C]
    picture: Picture[C] | None
    verdict: Verdict[C]
    stalled: frozenset[C]
    ambiguous: frozenset[C]
    fixes: tuple[Fix[C], ...]
    hardest: Tactic | None
    level: int
    effort: int
    unproven: tuple[str, ...]

    @property
    def technique(self) -> Technique:
        """The simplest technique that makes all the steps of the puzzle's solve."""
        return technique_for(self.hardest)

    def __repr__(self) -> str:
        verdict = type(self.verdict).__name__.lower()
        return f"<Review of {self.puzzle!r}: {verdict}, {len(self.stalled)} cells stalled>"


def review(
    picture: Picture[C] | Puzzle[C],
    *,
    verdict: Verdict[C] | None = None,
    with_level: bool = True,
    timeout: float | None = None,
) -> Review[C]:
    """Find where a puzzle is unfair, which single cells would mend it, and how hard it is.

    >>> report = review(Picture.from_rows(["#..", ".#."]))
    >>> sorted(report.ambiguous)
    [(0, 0), (0, 1), (1, 0), (1, 1)]
    >>> report.fixes[0]
    Fix(cell=(1, 0), color=1, stalled=0)

    Args:
        picture: A picture, or a puzzle with or without a goal.
        verdict: What `check` has already returned for this puzzle, so that its search is not
            repeated. Even if the time runs out, the review then has the verdict's solution, and the
            cells on which its two solutions differ. With None or `Undecided`, the review searches.
        with_level: Whether to measure the difficulty, which is usually about half of the work.
            With False, `level` is 1, `effort` is 0, and `unproven` includes `"effort"`.
        timeout: The seconds after which to stop and return what has been found. None means no
            limit. The one pass that reads a picture's clues, or tests `verdict`, always finishes.

    Returns:
        The review. If the time ran out, its `unproven` names the attributes that are incomplete.

    Raises:
        InvalidPuzzleError: `verdict` cannot belong to this puzzle: one of its pictures is no
            solution, its two pictures are the same, or the verdict rules out the puzzle's goal.
        ValueError: `timeout` is negative.
    """
    deadline = Deadline(timeout)
    puzzle = as_puzzle(picture, "picture")  # without the deadline, since every review has a puzzle
    expect(verdict, (Unique, Ambiguous, Unsolvable, Undecided), "verdict", optional=True)
    if verdict is None:
        verdict = Undecided()
    _check_verdict(verdict, puzzle)
    return _Reviewer(puzzle, deadline).review(verdict, with_level)


def _check_verdict(verdict: Verdict[C], puzzle: Puzzle[C]) -> None:
    """Refuse a caller's verdict if it can be seen, without a search, not to fit the puzzle."""
    solutions = solutions_in(verdict)
    if not all(_is_solution(picture, puzzle) for picture in solutions):
        raise InvalidPuzzleError("the verdict holds a picture that does not solve this puzzle")
    if isinstance(verdict, Ambiguous) and verdict.first == verdict.second:
        raise InvalidPuzzleError("the verdict is ambiguous, but its two solutions are the same")
    lists_every_solution = isinstance(verdict, Unique | Unsolvable)
    if lists_every_solution and puzzle.goal is not None and puzzle.goal not in solutions:
        raise InvalidPuzzleError("the verdict rules out this puzzle's goal, which is a solution")


def _is_solution(picture: Picture[C], puzzle: Puzzle[C]) -> bool:
    if picture._board != puzzle._board or not picture._solves(puzzle.clues):
        return False
    return all(picture[cell] == color for cell, color in puzzle.givens.items())


class _Reviewer(Generic[C]):
    """Works through the parts of one review, and collects what each part finds."""

    def __init__(self, puzzle: Puzzle[C], deadline: Deadline) -> None:
        self._puzzle = puzzle
        self._board = puzzle._board
        self._deadline = deadline
        self._grid: Grid | None = None  # after line logic; None on a contradiction or a timeout
        self._stalled_indices: list[int] = []
        self._stalled: set[C] = set()
        self._ambiguous: set[C] = set()
        # The stalled cells' colours that are in no solution, which the difficulty may need too.
        self._impossible: list[CellColor] | None = None
        self._improvements: list[Improvement] = []
        self._tally = Tally()
        self._unproven: set[str] = set()

    def review(self, known: Verdict[C], with_level: bool) -> Review[C]:
        """Return the review. `known` is the caller's verdict, or `Undecided` if there is none."""
        goal = self._puzzle.goal
        self._find_stalled()
        if goal is not None:
            # These fixes need no search, so they come before the searches, which may take all the
            # time that they are given.
            self._find_fixes(goal, Deadline(self._deadline.seconds_left() / 2))
        verdict = self._find_verdict(known)
        if isinstance(verdict, Ambiguous):
            self._find_ambiguous(verdict)
            # An ambiguous cell is stalled, even if there was no time to list the stalled cells.
            self._stalled |= self._ambiguous
        picture = self._picture(verdict)
        is_unsolvable = isinstance(verdict, Unsolvable)
        if goal is None and not is_unsolvable:
            self._find_fixes(picture, self._deadline)
        if not with_level:
            self._unproven.add("effort")
        elif not is_unsolvable:
            self._find_difficulty()
        return Review(
            puzzle=self._puzzle,
            picture=picture,
            verdict=verdict,
            stalled=frozenset(self._stalled),
            ambiguous=frozenset(self._ambiguous),
            fixes=self._sorted_fixes(),
            hardest=self._tally.hardest,
            level=self._tally.level,
            effort=self._tally.effort,
            unproven=tuple(part for part in _PARTS if part in self._unproven),
        )

    @contextmanager
    def _part(self, name: str) -> Iterator[None]:
        """Run a part of the review, and list it as unproven if the time runs out."""
        try:
            yield
        except BudgetExceededError:
            self._unproven.add(name)

    def _find_stalled(self) -> None:
        with self._part("stalled"):
            self._grid = Grid.propagated(self._puzzle, self._deadline)
            if self._grid is not None:
                self._stalled_indices = self._grid.open_cells(self._deadline)
            for index in self._deadline.watching(self._stalled_indices):  # there may be millions
                self._stalled.add(self._board.cell(index))

    def _find_verdict(self, known: Verdict[C]) -> Verdict[C]:
        if not isinstance(known, Undecided):
            return known
        verdict = check(self._puzzle, timeout=self._deadline.seconds_left())
        if isinstance(verdict, Undecided):
            self._unproven.update(["verdict", "ambiguous"])
            if verdict.found is None:
                return known  # which may hold a solution
        return verdict

    def _picture(self, verdict: Verdict[C]) -> Picture[C] | None:
        """Return the goal, or else the verdict's first solution if it has one."""
        if self._puzzle.goal is not None:
            return self._puzzle.goal
        solutions = solutions_in(verdict)
        if not solutions:
            return None
        # A caller's verdict may be for an equal puzzle that has another palette.
        return attrs.evolve(solutions[0], palette=self._puzzle.palette)

    def _find_ambiguous(self, verdict: Ambiguous[C]) -> None:
        first = verdict.first._colors
        second = verdict.second._colors
        for index, color in enumerate(first):
            if color != second[index]:
                self._ambiguous.add(self._board.cell(index))
        grid = self._grid
        if grid is None:  # line logic ran out of time
            self._unproven.add("ambiguous")
            return
        with self._part("ambiguous"):
            impossible = []
            for question, is_possible in answers(grid, [first, second], self._deadline):
                if not is_possible:
                    impossible.append(question)
                elif grid.frame.colors[question.color] != first[question.cell]:
                    self._ambiguous.add(self._board.cell(question.cell))
            self._impossible = impossible

    def _find_fixes(self, picture: Picture[C] | None, deadline: Deadline) -> None:
        if picture is None or "stalled" in self._unproven:
            self._unproven.add("fixes")
            return
        if not self._stalled_indices:
            return
        with self._part("fixes"):
            sketch = Sketch(self._puzzle, picture, Random(0), deadline)  # fixes use no randomness
            pieces = Pieces(self._board, sketch.frame(), sketch.colors)
            for improvement in improvements(sketch, pieces, self._stalled_indices):
                self._improvements.append(improvement)

    def _sorted_fixes(self) -> tuple[Fix[C], ...]:
        """Return the changes that were found to help, with the puzzle's own cells and colours.

        Those that leave the fewest cells open come first, and among equals, those that keep the
        drawing's shape.
        """
        if self._grid is None:
            return ()
        own_colors = self._grid.frame.colors
        fixes = []
        for improvement in sorted(self._improvements):
            index, dense = improvement.change
            fixes.append(Fix(self._board.cell(index), own_colors[dense], improvement.stalled))
        return tuple(fixes)

    def _find_difficulty(self) -> None:
        with self._part("effort"):
            # After an undecided verdict the time is up, and the puzzle may have no solution.
            self._deadline.check()
            grid = Start(self._puzzle, self._deadline).grid
            self._tally.count_solve(grid, self._deadline, self._impossible)
