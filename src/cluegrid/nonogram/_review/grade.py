"""How hard a puzzle is: what a player must be able to see, and how much work the solve is.

The model is a player who always takes the easiest step. A step has *points* for how hard it is to
see once the player looks at its line. A step also has a *hunt*: the number of lines that the player
must look at to find a line that offers any step. The step's *strain* is its points times its hunt.
The effort is the sum of the points. The level depends on the hardest step and on the mean strain,
which does not grow with the length of the solve.
"""

from bisect import bisect_right
from collections.abc import Sequence
from enum import StrEnum
from math import sqrt
from typing import Any

import attrs

from cluegrid._core.deadline import Deadline
from cluegrid._core.words import member_repr
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._explain.solve import Choice, Solve
from cluegrid.nonogram._explain.start import Start
from cluegrid.nonogram._explain.tactics.contradiction import chain_ranks
from cluegrid.nonogram._explain.tactics.ranks import RANKS, Rank
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle, as_puzzle
from cluegrid.nonogram._model.step import Tactic
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.solver import first_two

HIGHEST_LEVEL = 5

# A step that is seen at a glance counts 1. These are estimates, and were not measured on people.
_POINTS = {
    Tactic.EMPTY_LINE: 1,
    Tactic.FULL_LINE: 1,
    Tactic.FINISHED_LINE: 1,
    Tactic.CAP: 1,
    Tactic.OVERLAP: 2,
    Tactic.SMALL_GAP: 2,
    Tactic.JOIN: 2,
    Tactic.SPLIT: 2,
    Tactic.GLUE: 2,
    Tactic.OUT_OF_REACH: 3,
    Tactic.PLACEMENTS: 10,
    Tactic.CONTRADICTION: 30,
    Tactic.SEARCH: 300,
}
_POINTS_PER_ANCHOR = 2
_SUPPOSITION_FACTOR = 2  # how many times harder a step is when the player cannot mark it
_TACTIC_ORDER = {tactic: place for place, tactic in enumerate(Tactic)}  # the easiest is 0

_LINES_IN_SIGHT = 20  # on a board with more lines, a player looks first near their latest marks
# The mean strain is taken over at least this many steps, since a tiny board is never a strain.
_FEWEST_STEPS = 10
_STRAIN_THRESHOLDS = (2.5, 3.5)  # the least mean strain of level 2, and of level 3
_LOWEST_LEVELS = {Tactic.PLACEMENTS: 3, Tactic.CONTRADICTION: 4, Tactic.SEARCH: 5}
_MOST_CONTRADICTIONS_AT_LEVEL_4 = 3
_LONGEST_CHAIN_AT_LEVEL_4 = 6  # in steps from the supposition to the line that breaks


class Technique(StrEnum):
    """The kind of reasoning that a puzzle needs. A member equals its value as text.

    Attributes:
        LINE: Line logic, which looks at one line at a time.
        LOOKAHEAD: Line logic, and also supposing a colour for one cell until line logic
            contradicts that colour.
        SEARCH: A search through the possibilities, because lookahead is not enough.
    """

    LINE = "line"
    LOOKAHEAD = "lookahead"
    SEARCH = "search"

    __repr__ = member_repr


@attrs.frozen
class Grade:
    """A puzzle's difficulty, which `grade` returns. A `Review` has the same three figures.

    Attributes:
        technique: The simplest technique that solves the puzzle.
        level: What a player must be able to see, from 1 to 5. Line logic is level 1 to 3, a few
            short contradictions are level 4, and anything more is level 5.
        effort: How long the solve is: the sum of the points of its steps, where a step that is seen
            at a glance counts 1.
    """

    technique: Technique
    level: int
    effort: int


def grade(puzzle: Puzzle[Any] | Picture[Any], *, timeout: float | None = None) -> Grade:
    """Measure how hard a puzzle is for a person. The puzzle must have exactly one solution.

    >>> grade(Puzzle.from_clues(rows=[[2], [1]], columns=[[1], [2]]))
    Grade(technique=Technique.LINE, level=1, effort=3)

    Args:
        puzzle: The puzzle, or a picture, which stands for the puzzle that has the picture's clues.
        timeout: The seconds after which to give up. None means no limit.

    Returns:
        The technique that the puzzle needs, its level from 1 to 5, and the effort of its solve.

    Raises:
        InvalidPuzzleError: The puzzle does not have exactly one solution.
        BudgetExceededError: `timeout` seconds have passed.
        ValueError: `timeout` is negative.
    """
    deadline = Deadline(timeout)
    puzzle = as_puzzle(puzzle, "puzzle", deadline)
    solutions = first_two(puzzle, deadline)
    if len(solutions) != 1:
        fault = "several solutions" if solutions else "no solution"
        raise InvalidPuzzleError(f"a puzzle with {fault} has no grade")
    tally = Tally()
    tally.count_solve(Start(puzzle, deadline).grid, deadline)
    return Grade(technique_for(tally.hardest), tally.level, tally.effort)


def technique_for(hardest: Tactic | None) -> Technique:
    """Return the technique of a solve whose hardest step uses this tactic."""
    if hardest is Tactic.SEARCH:
        return Technique.SEARCH
    if hardest is Tactic.CONTRADICTION:
        return Technique.LOOKAHEAD
    return Technique.LINE


@attrs.define
class Tally:
    """The difficulty of a solve so far. If the solve is cut short, each figure is a lower bound."""

    hardest: Tactic | None = None
    level: int = 1
    effort: int = 0
    _contradictions: int = 0

    def count_solve(
        self, grid: Grid, deadline: Deadline, impossible: Sequence[CellColor] | None = None
    ) -> None:
        """Solve a grid as a player would, and update `hardest`, `level` and `effort` by its steps.

        The level also rises, to 3 at most, if the steps are hard to find on average. `impossible`
        may list all the colours of undecided cells that are in no solution, which saves a search.
        """
        solve = Solve(grid, deadline, impossible)
        total_strain = 0.0
        step_count = 0
        for choice in solve.choices():
            self.count_step(choice, grid, deadline)
            total_strain += _points(choice.rank) * solve.hunt()
            step_count += 1
        hunt_scale = min(sqrt(_LINES_IN_SIGHT / len(grid.frame.lines)), 1)
        mean_strain = hunt_scale * total_strain / max(step_count, _FEWEST_STEPS)
        strain_level = 1 + bisect_right(_STRAIN_THRESHOLDS, mean_strain)
        self.level = max(self.level, strain_level)

    def count_beyond_lines(self, grid: Grid, deadline: Deadline) -> None:
        """Count only the steps that need more than line logic, until the highest level is reached.

        For a puzzle that line logic does not finish, this gives the same level as `count_solve` and
        is quicker. The effort is incomplete.
        """
        solve = Solve(grid, deadline)
        while self.level < HIGHEST_LEVEL:
            choice = solve.beyond_lines()
            if choice is None:
                break
            self.count_step(choice, grid, deadline)
            grid.keep(choice.line, choice.after)

    def count_step(self, choice: Choice, grid: Grid, deadline: Deadline) -> None:
        """Add a step that is about to be made in the grid."""
        tactic = choice.rank.tactic
        self.effort += _points(choice.rank)
        self.level = max(self.level, lowest_level(choice.rank))
        if self.hardest is None or _TACTIC_ORDER[tactic] > _TACTIC_ORDER[self.hardest]:
            self.hardest = tactic
        if choice.chain is not None:
            links = [RANKS[place] for place in chain_ranks(choice.chain, grid, deadline)]
            self._count_chain(links)

    def _count_chain(self, links: Sequence[Rank]) -> None:
        """Add the steps that lead from a supposition to the line that breaks."""
        self.effort += _SUPPOSITION_FACTOR * sum(_points(rank) for rank in links)
        self._contradictions += 1
        are_many = self._contradictions > _MOST_CONTRADICTIONS_AT_LEVEL_4
        is_long = len(links) > _LONGEST_CHAIN_AT_LEVEL_4
        if are_many or is_long:
            self.level = HIGHEST_LEVEL


def lowest_level(rank: Rank) -> int:
    """Return the lowest level that a puzzle can have, if its solve has a step of this rank."""
    if rank.tactic in _LOWEST_LEVELS:
        return _LOWEST_LEVELS[rank.tactic]
    return 2 if rank.anchors else 1


def _points(rank: Rank) -> int:
    return _POINTS[rank.tactic] + _POINTS_PER_ANCHOR * rank.anchors
