"""A view, taken apart into what is decided, independent regions, and the interior.

That takes one constraint at a time. The *pair rule* decides more from two, still without counting.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property
from typing import Any, Self

import attrs

from cluegrid._core.deadline import Deadline
from cluegrid.minesweeper._model.view import View
from cluegrid.minesweeper._solve.constraints import (
    EXPLODED,
    MINED,
    OPEN,
    SAFE,
    Constraint,
    ConstraintSystem,
    by_cell,
    connected,
    constraints_in,
    marked,
    propagate,
    settled,
)
from cluegrid.minesweeper._solve.sweep import Count, Sweep, counted


@attrs.define(init=False, eq=False)  # whose cached property, unlike Python 3.11's, takes no lock
class Region:
    """Open constraints that share cells with each other and with no other constraint."""

    constraints: Sequence[Constraint]
    cells: frozenset[int]
    _deadline: Deadline

    def __init__(self, constraints: Sequence[Constraint], deadline: Deadline) -> None:
        self.constraints, self._deadline = constraints, deadline
        self.cells = frozenset[int]().union(*(constraint.cells for constraint in constraints))

    @cached_property
    def count(self) -> Count:
        return counted(self.constraints, self._deadline)


@attrs.frozen
class Position:
    """Every hidden cell is in exactly one of `safe`, `mines`, a region, or `interior`."""

    safe: frozenset[int]
    mines: frozenset[int]
    regions: tuple[Region, ...]
    interior: frozenset[int]  # in no constraint
    mines_left: int  # in the regions and the interior
    deadline: Deadline  # for all the work on it, and on the positions that follow from it

    @classmethod
    def of(cls, system: ConstraintSystem, deadline: Deadline) -> Self:
        blank = cls(frozenset(), frozenset(), (), system.hidden, system.mines, deadline)
        return blank.given(system.constraints)

    @classmethod
    def seen_in(cls, view: View[Any], deadline: Deadline) -> Self:
        """Do what `of` does with a view's system, but with the kernel's help."""
        marks = settled(view)
        safe, mines, cells = (marked(marks, mark) for mark in (SAFE, MINED, OPEN))
        left = view.mines - len(mines) - marks.count(EXPLODED)
        constraints = constraints_in(view._codes.flat(), marks, view._board.offsets)
        return cls(safe, mines, (), cells, left, deadline).given(constraints)

    def given(self, constraints: Iterable[Constraint]) -> Self:
        """Add constraints. The regions that they do not touch keep what was counted of them.

        Raises:
            InvalidPuzzleError: A single constraint cannot be met.
        """
        self.deadline.check()
        pending = list(constraints)
        cells = frozenset[int]().union(*(constraint.cells for constraint in pending))
        regions = []
        for region in self.regions:
            if region.cells.isdisjoint(cells):
                regions.append(region)
            else:
                pending += region.constraints
        safe, mines = set(self.safe), set(self.mines)
        groups = connected(propagate(pending, safe, mines))
        regions += (Region(group, self.deadline) for group in groups)
        return type(self)(
            frozenset(safe),
            frozenset(mines),
            tuple(regions),
            self.interior - cells,
            self.mines_left - (len(mines) - len(self.mines)),
            self.deadline,
        )

    @property
    def constraints(self) -> list[Constraint]:
        return [constraint for region in self.regions for constraint in region.constraints]

    @cached_property
    def open_cells(self) -> frozenset[int]:
        return self.interior.union(*(region.cells for region in self.regions))

    def layouts(self) -> Iterator[frozenset[int]]:
        """Yield the mines among the open cells, for every layout. There must be at least one."""
        if not self.open_cells:
            return iter([frozenset()])
        total = Constraint(self.open_cells, self.mines_left)
        return Sweep([*self.constraints, total], self.deadline).listed()


def pair_rule(cells: Set[int], others: Set[int], surplus: int) -> int:
    """Compare two constraints, of which the first needs `surplus` more mines than the second.

    The cells that they share give both the same mines, so the surplus must lie on the first one's
    own cells. If it fills them all, the second one's own cells are safe. Players know this as the
    1-2 pattern. Return 1 in that case, -1 if it holds the other way round, and otherwise 0.
    """
    if cells == others:
        return 0
    if surplus == len(cells - others):
        return 1
    return -1 if -surplus == len(others - cells) else 0


def deciding_pairs(constraints: Sequence[Constraint]) -> Iterator[tuple[Constraint, Constraint]]:
    """Yield each `(more, less)`: `more` has mines on all its own cells, and `less` on none."""
    touching = by_cell(constraints)
    for more in constraints:
        for index in sorted({index for cell in more.cells for index in touching[cell]}):
            less = constraints[index]
            if pair_rule(more.cells, less.cells, more.need - less.need) > 0:
                yield more, less


def propagated_by_pairs(position: Position) -> Position:
    """Decide all that follows from two constraints at a time. This needs no counting."""
    while pairs := list(deciding_pairs(position.constraints)):
        mines = [Constraint(more.cells - less.cells, more.need - less.need) for more, less in pairs]
        position = position.given(
            mines + [Constraint(less.cells - more.cells, 0) for more, less in pairs]
        )
    return position
