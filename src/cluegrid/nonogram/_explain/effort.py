"""A person's work on a puzzle, counted from the steps of its solve."""

from bisect import bisect_right
from typing import Any

from cluegrid.nonogram._explain.step import Step, Tactic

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
