"""The order of the steps, from the easiest to see.

A *rank* is a tactic with some number of anchors. A *tier* has a rank for each one-line tactic, and
its ranks differ in nothing else.
"""

from typing import NamedTuple

from cluegrid.nonogram._explain.tactics.one_line import MOST_ANCHORS, TACTICS, Finding
from cluegrid.nonogram._model.step import Tactic


class Rank(NamedTuple):
    """How hard a step is.

    Attributes:
        tactic: The step's tactic.
        anchors: The number of blocks that a player must first match to their runs.
        must_decide: Whether a step counts only if it decides a cell, rather than only ruling out
            some of a cell's colours.
    """

    tactic: Tactic
    anchors: int = 0
    must_decide: bool = False


def _tier(anchors: int, *, must_decide: bool = False) -> list[Rank]:
    return [Rank(tactic, anchors, must_decide) for tactic in TACTICS]


RANKS = (*_tier(0), *_tier(1), *_tier(MOST_ANCHORS), Rank(Tactic.PLACEMENTS))
# Players seldom pencil in the colours that a cell has lost, so steps that decide a cell come first.
RANKS_IN_COLOR = (*_tier(0, must_decide=True), *_tier(1, must_decide=True), *RANKS)


def rank_of(finding: Finding) -> Rank:
    """Return the one of `RANKS` that a one-line finding has."""
    anchors = len(finding.anchors)
    if finding.tactic is Tactic.GLUE:
        anchors -= 1  # The glued block is an anchor too, but makes the step no harder.
    return Rank(finding.tactic, anchors)
