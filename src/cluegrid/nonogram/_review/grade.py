"""How hard a puzzle is: what a player must be able to see, and how much work it is.

The model is a player who always takes the easiest step. A step has *points* for how hard it is to
see once they look at its line, and a *hunt*: the lines that they must look at to find one that
offers anything. Its *strain* is the product. The mean strain does not grow with a puzzle's length.
"""

from bisect import bisect_right
from enum import StrEnum
from math import sqrt
from typing import Any

import attrs

from cluegrid._core.checks import expect
from cluegrid._core.deadline import Deadline
from cluegrid._core.words import member_repr
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._explain.solve import Deduction, Solve
from cluegrid.nonogram._explain.start import Start
from cluegrid.nonogram._explain.tactics.one_line import Finding
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.step import Tactic
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.solver import first_two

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
_PER_ANCHOR = 2
_IN_ONES_HEAD = 2  # how many times harder a step is under a supposition
_EASE = {tactic: place for place, tactic in enumerate(Tactic)}

_LINES_IN_SIGHT = 20  # on a larger board, a player looks first near their latest marks
_FEWEST_STEPS = 10  # to take the mean over, as a hunt or two on a tiny board is no strain
_STRAINS = (2.5, 3.5)  # the least mean strain of levels 2 and 3
_FEW, _SHORT = 3, 6  # level 4 has at most so many contradictions, each of at most so many steps


class Technique(StrEnum):
    """What it takes to solve a puzzle.

    Attributes:
        LINE: One line at a time.
        LOOKAHEAD: Also supposing one cell's colour, until line logic contradicts it.
        SEARCH: More than that.
    """

    LINE = "line"
    LOOKAHEAD = "lookahead"
    SEARCH = "search"

    __repr__ = member_repr


@attrs.frozen
class Grade:
    """A puzzle's difficulty, as `review` finds it too.

    Attributes:
        technique: The simplest that solves it.
        level: What a player must be able to see. Line logic is 1 to 3, a few short contradictions
            are 4, and anything more is 5.
        effort: How long it is, in points for each of its `steps`.
    """

    technique: Technique
    level: int
    effort: int


def grade(puzzle: Puzzle[Any], *, timeout: float | None = None) -> Grade:
    """Say how hard a fair puzzle is.

    >>> grade(Puzzle.from_clues(rows=[[2], [1]], columns=[[1], [2]]))
    Grade(technique=Technique.LINE, level=1, effort=3)

    Raises:
        InvalidPuzzleError: The puzzle does not have exactly one solution.
        BudgetExceededError: `timeout` seconds have passed.
    """
    expect(puzzle, Puzzle, "puzzle")
    deadline = Deadline(timeout)
    found = first_two(puzzle, deadline)
    if len(found) != 1:
        fault = "several solutions" if found else "no solution"
        raise InvalidPuzzleError(f"a puzzle with {fault} has no grade")
    tally = Tally()
    tally.follow(Start(puzzle, deadline).grid, deadline)
    return Grade(technique_for(tally.hardest), tally.level, tally.effort)


def technique_for(hardest: Tactic | None) -> Technique:
    if hardest is Tactic.SEARCH:
        return Technique.SEARCH
    return Technique.LOOKAHEAD if hardest is Tactic.CONTRADICTION else Technique.LINE


@attrs.define
class Tally:
    """The figures of a solve so far. If it is cut short, none is too high."""

    hardest: Tactic | None = None
    level: int = 1
    effort: int = 0
    _contradictions: int = 0

    def follow(self, grid: Grid, deadline: Deadline) -> None:
        """Count all the steps from a grid."""
        solve, strain, steps = Solve(grid, deadline), 0.0, 0
        for deduction in solve:
            self._count(deduction)
            strain, steps = strain + _points(deduction.finding) * solve.hunt(), steps + 1
        nearness = min(sqrt(_LINES_IN_SIGHT / len(grid.frame.lines)), 1)
        mean = nearness * strain / max(steps, _FEWEST_STEPS)
        self.level = max(self.level, 1 + bisect_right(_STRAINS, mean))

    def follow_beyond_lines(self, grid: Grid, deadline: Deadline) -> None:
        """Find just the level of a puzzle that line logic does not finish, which is quicker."""
        solve = Solve(grid, deadline)
        while self.level < 5 and (deduction := solve.beyond_lines()):
            self._count(deduction)
            grid.keep(deduction.line, deduction.finding.after)

    def _count(self, deduction: Deduction) -> None:
        finding, links = deduction.finding, deduction.refutation and deduction.refutation.links
        self.effort += _points(finding) + _IN_ONES_HEAD * sum(_points(at[1]) for at in links or ())
        if self.hardest is None or _EASE[finding.tactic] > _EASE[self.hardest]:
            self.hardest = finding.tactic
        if links is not None:
            self._contradictions += 1
            level = 4 if self._contradictions <= _FEW and len(links) <= _SHORT else 5
        elif finding.tactic is Tactic.SEARCH:
            level = 5
        else:
            level = 3 if finding.tactic is Tactic.PLACEMENTS else 2 if _anchors(finding) else 1
        self.level = max(self.level, level)


def _anchors(finding: Finding) -> int:
    return len(finding.anchors) - (finding.tactic is Tactic.GLUE)  # whose own block comes free


def _points(finding: Finding) -> int:
    return _POINTS[finding.tactic] + _PER_ANCHOR * _anchors(finding)
