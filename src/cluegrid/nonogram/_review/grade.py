"""How hard a puzzle is: the technique that it takes, and a person's work on its steps."""

from bisect import bisect_right
from enum import StrEnum
from typing import Any

import attrs

from cluegrid._core.checks import expect
from cluegrid._core.deadline import Deadline
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.step import Step, Tactic
from cluegrid.nonogram._solve.lines.frame import Frame
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid
from cluegrid.nonogram._solve.lines.probing import refuted_colors
from cluegrid.nonogram._solve.solver import first_two

_LOOKAHEAD_POINTS = 20
_SEARCH_POINTS = 100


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

    def __repr__(self) -> str:
        return f"Technique.{self.name}"


@attrs.frozen
class Grade:
    """A puzzle's difficulty.

    Attributes:
        technique: The simplest that solves it.
        score: 1 for each round of line logic and 20 for each of lookahead. If that is not
            enough, 100 more, and 1 for each cell left.
    """

    technique: Technique
    score: int


def grade(puzzle: Puzzle[Any], *, timeout: float | None = None) -> Grade:
    """Grade a puzzle. A round works all lines at once, so turning the puzzle changes nothing.

    >>> grade(Puzzle.from_clues(rows=[[2], [1]], columns=[[1], [2]]))
    Grade(technique=Technique.LINE, score=2)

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
    return _graded(Frame.of(puzzle, deadline).remembering(), found[0]._colors, deadline)


def _graded(frame: Frame, solution: Coloring, deadline: Deadline) -> Grade:
    grid, technique = Grid.blank(frame, deadline), Technique.LINE
    score = grid.propagate_in_rounds(deadline)
    while cells := grid.open_cells(deadline):
        refuted = refuted_colors(grid, solution, deadline)
        if not refuted:
            return Grade(Technique.SEARCH, score + _SEARCH_POINTS + len(cells))
        for cell, color in deadline.watching(refuted):
            grid.exclude(cell, color)
        technique = Technique.LOOKAHEAD
        score += _LOOKAHEAD_POINTS + grid.propagate_in_rounds(deadline)
    return Grade(technique, score)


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
_IN_ONES_HEAD = 2  # how many times harder a step is under a supposition

# The least effort of levels 2 to 5: near the quintiles of a large sample from webpbn.com.
_THRESHOLDS = (180, 325, 515, 950)


def effort_of(step: Step[Any]) -> int:
    return _POINTS[step.tactic] + _IN_ONES_HEAD * sum(map(effort_of, step.because))


def level_of(effort: int) -> int:
    return 1 + bisect_right(_THRESHOLDS, effort)
