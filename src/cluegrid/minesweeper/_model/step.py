"""One step of a solve, and the tactics that a step may use."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.words import member_repr


class Tactic(StrEnum):
    """How a step finds its cells, from the easiest to see.

    Attributes:
        SATISFIED: A number has all its mines, so its other cells are safe.
        FULL: A number has only as many cells left as mines.
        SUBSET: One number's cells are all among another's, which settles the rest of those.
        OVERLAP: Two numbers share some cells, and their difference settles all the others.
        GROUP: Three numbers or more cannot be satisfied at once unless a cell is as it is.
        MINE_COUNT: It takes the number of mines that are left on the whole board.
    """

    SATISFIED = "satisfied"
    FULL = "full"
    SUBSET = "subset"
    OVERLAP = "overlap"
    GROUP = "group"
    MINE_COUNT = "mine_count"

    __repr__ = member_repr


# The level of a board whose hardest step has this tactic.
LEVELS = dict(zip(Tactic, (1, 1, 2, 3, 4, 5), strict=True))


@attrs.frozen
class Step(Generic[C]):
    """Something that follows from the numbers and from the steps before it.

    Attributes:
        tactic: How it follows.
        forced: Whether each cell that the step decides is a mine. The safe ones come first.
        because: The cells whose numbers it reads, in board order.
        evidence: The known mines and the unopened safe cells that it counts. With those numbers,
            and in a `MINE_COUNT` the total, they alone force the conclusion.
        pattern: What players call the shape that two numbers are part of, once their known mines
            are taken off: `"1-1"`, `"1-2"`, `"1-2-1"`, `"1-2-2-1"`, or None.
        reason: The explanation without its conclusion, for a hint in stages.
        explanation: The reason and then the conclusion, in English.
        premises: In a hint, the steps that it rests on and that the board does not show, in order.
    """

    tactic: Tactic
    forced: Mapping[C, bool]
    because: tuple[C, ...]
    evidence: frozenset[C]
    pattern: str | None
    reason: str
    explanation: str
    premises: "tuple[Step[C], ...]" = ()

    @property
    def cell(self) -> C:
        """The first of `forced`: a cell to reveal if there is one, and else a mine to flag."""
        return next(iter(self.forced))

    @property
    def is_mine(self) -> bool:
        """Whether `cell` is a mine."""
        return self.forced[self.cell]
