"""One step of a solve, and the tactics that a step may use."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.words import member_repr


class Tactic(StrEnum):
    """A player's way to decide cells. The members are in order, from the easiest to see.

    Attributes:
        SATISFIED: A number already touches all its mines, so its other neighbours are safe.
        FULL: A number has only as many undecided neighbours as it needs mines, so all are mines.
        SUBSET: One number's undecided neighbours all touch a second number too. Comparing the two
            numbers decides the second number's other neighbours.
        OVERLAP: Two numbers share some neighbours. The difference between the numbers decides all
            the neighbours that they do not share.
        GROUP: Three or more numbers together decide a cell: its other value would leave no way to
            satisfy them all.
        MINE_COUNT: The number of mines that are left on the whole board decides cells.
    """

    SATISFIED = "satisfied"
    FULL = "full"
    SUBSET = "subset"
    OVERLAP = "overlap"
    GROUP = "group"
    MINE_COUNT = "mine_count"

    __repr__ = member_repr


# The level of a board whose hardest step has this tactic. A `MINE_COUNT` step that reads no number,
# such as "no mine is left", has the lowest level instead.
LEVELS = {
    Tactic.SATISFIED: 1,
    Tactic.FULL: 1,
    Tactic.SUBSET: 2,
    Tactic.OVERLAP: 3,
    Tactic.GROUP: 4,
    Tactic.MINE_COUNT: 5,
}
LOWEST_LEVEL = min(LEVELS.values())
HIGHEST_LEVEL = max(LEVELS.values())


@attrs.frozen
class Step(Generic[C]):
    """One deduction: the cells that follow from some numbers and from the earlier steps, and why.

    `hint` returns a step, and `steps` yields them.

    Attributes:
        tactic: The kind of reasoning that the step uses.
        forced: The cells that the step decides, each with True for a mine or False for a safe
            cell. The safe cells come first.
        because: The cells whose numbers the step reads, in board order.
        evidence: The known mines, and the safe but unrevealed cells, that the step relies on. These
            cells and the numbers of `because` are enough to prove the conclusion. A `MINE_COUNT`
            step also needs the mine total.
        pattern: The players' name for the shape of the step's numbers, once their known mines are
            subtracted: `"1-1"`, `"1-2"`, `"1-2-1"` or `"1-2-2-1"`. It is None for any other step.
        reason: The explanation without its conclusion, for a hint that is given in stages.
        explanation: The reason and then the conclusion, in English.
        premises: The earlier steps that a hint rests on and that the board does not show, in
            order. Only `hint` fills this in.
        supposed: In a `GROUP` step that is told as a chain, the cell that is tried, with True if it
            is supposed to be a mine. Otherwise None.
        chain: The steps that lead from the supposition to the number that breaks. These steps are
            true only under the supposition.
        breaks: The cell of the number that the supposition leaves with too many mines or too few,
            or None if the step is not told as a chain.
    """

    tactic: Tactic
    forced: Mapping[C, bool]
    because: tuple[C, ...]
    evidence: frozenset[C]
    pattern: str | None
    reason: str
    explanation: str
    premises: "tuple[Step[C], ...]" = ()
    supposed: Mapping[C, bool] | None = None
    chain: "tuple[Step[C], ...]" = ()
    breaks: C | None = None

    @property
    def cell(self) -> C:
        """The first cell of `forced`: a safe cell if the step finds any, and otherwise a mine."""
        return next(iter(self.forced))

    @property
    def is_mine(self) -> bool:
        """Whether the step's `cell` is a mine to flag, rather than a safe cell to reveal."""
        return self.forced[self.cell]
