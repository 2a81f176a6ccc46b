"""A view, taken apart into the decided cells, independent regions, and the interior.

A *region* is a group of constraints that share cells with each other, and with no other constraint.
The *interior* is the undecided cells that are in no constraint.

A `Position` decides the cells that follow from one constraint at a time. The *pair rule* decides
more cells by comparing two constraints, still without counting layouts.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from typing import Any, Self

import attrs

from cluegrid._core.deadline import Deadline
from cluegrid.minesweeper._model.view import View
from cluegrid.minesweeper._solve.cached import cached_property
from cluegrid.minesweeper._solve.constraints import (
    EXPLODED,
    MINED,
    SAFE,
    UNDECIDED,
    Constraint,
    ConstraintSystem,
    cells_in,
    cells_marked,
    connected_groups,
    constraints_by_cell,
    constraints_in,
    marks_of,
    propagate,
)
from cluegrid.minesweeper._solve.sweep import Count, Sweep, count_layouts


class Region:
    """A connected group of constraints on undecided cells. Its layouts are counted on first use."""

    def __init__(self, constraints: Sequence[Constraint], deadline: Deadline) -> None:
        self.constraints = constraints
        self.cells = cells_in(constraints)
        self._deadline = deadline

    @cached_property
    def count(self) -> Count:
        return count_layouts(self.constraints, self._deadline)


@attrs.frozen
class Position:
    """What is known of the hidden cells. Each is in `safe`, `mines`, one region, or `interior`.

    Attributes:
        safe: The cells that are proved safe.
        mines: The cells that are proved to be mines.
        regions: The constraints on the undecided cells.
        interior: The undecided cells that are in no constraint.
        mines_left: The number of mines in the regions and the interior.
        deadline: The limit for all the work on this position, and on the positions made from it.
    """

    safe: frozenset[int]
    mines: frozenset[int]
    regions: tuple[Region, ...]
    interior: frozenset[int]
    mines_left: int
    deadline: Deadline

    @classmethod
    def from_system(cls, system: ConstraintSystem, deadline: Deadline) -> Self:
        unconstrained = cls(
            safe=frozenset(),
            mines=frozenset(),
            regions=(),
            interior=system.hidden,
            mines_left=system.mines,
            deadline=deadline,
        )
        return unconstrained.with_constraints(system.constraints)

    @classmethod
    def from_view(cls, view: View[Any], deadline: Deadline) -> Self:
        """Return a view's position. This is faster than `from_system`, as it can use the kernel.

        Raise `InvalidPuzzleError` if one number at a time leads to a contradiction.
        """
        marks = marks_of(view)
        mines = cells_marked(marks, MINED)
        unconstrained = cls(
            safe=cells_marked(marks, SAFE),
            mines=mines,
            regions=(),
            interior=cells_marked(marks, UNDECIDED),
            mines_left=view.mines - len(mines) - marks.count(EXPLODED),
            deadline=deadline,
        )
        constraints = constraints_in(view._codes.flat(), marks, view._board.offsets)
        return unconstrained.with_constraints(constraints)

    def with_constraints(self, constraints: Iterable[Constraint]) -> Self:
        """Return the position with more constraints, propagated one constraint at a time.

        A region that shares no cell with them keeps its cached count of layouts.

        Raises:
            InvalidPuzzleError: Propagation finds a constraint that cannot be satisfied.
        """
        self.deadline.check()
        pending = list(constraints)
        touched_cells = cells_in(pending)
        regions = []
        for region in self.regions:
            if region.cells.isdisjoint(touched_cells):
                regions.append(region)
            else:
                pending.extend(region.constraints)
        safe = set(self.safe)
        mines = set(self.mines)
        remaining = propagate(pending, safe, mines)
        for group in connected_groups(remaining):
            regions.append(Region(group, self.deadline))
        mines_found = len(mines) - len(self.mines)
        return type(self)(
            frozenset(safe),
            frozenset(mines),
            tuple(regions),
            self.interior - touched_cells,
            self.mines_left - mines_found,
            self.deadline,
        )

    @property
    def constraints(self) -> list[Constraint]:
        """The constraints of all the regions."""
        return [constraint for region in self.regions for constraint in region.constraints]

    @property
    def undecided(self) -> frozenset[int]:
        """The cells of the regions and of the interior."""
        return self.interior.union(*(region.cells for region in self.regions))

    def layouts(self) -> Iterator[frozenset[int]]:
        """Yield the mines among the undecided cells, for each layout. A layout must exist."""
        if not self.undecided:
            return iter([frozenset()])
        mine_total = Constraint(self.undecided, self.mines_left)
        return Sweep([*self.constraints, mine_total], self.deadline).layouts()


def pair_rule(first: Set[int], second: Set[int], surplus: int) -> int:
    """Compare the cells of two constraints, of which the first needs `surplus` more mines.

    The shared cells give both constraints the same mines, so the surplus must lie on the cells that
    only the first has. If the surplus fills all those cells, then the cells that only the second
    has are safe. Players know this as the 1-2 pattern.

    Returns:
        1 if the first constraint's unshared cells are mines and the second's are safe, -1 if it is
        the other way round, and 0 if the pair decides nothing.
    """
    if first == second:
        return 0
    if surplus == len(first - second):
        return 1
    if -surplus == len(second - first):
        return -1
    return 0


def deciding_pairs(constraints: Sequence[Constraint]) -> Iterator[tuple[Constraint, Constraint]]:
    """Yield each pair `(more, fewer)` of constraints whose comparison decides cells.

    The cells that only `more` has are mines, and the cells that only `fewer` has are safe.
    """
    indices_by_cell = constraints_by_cell(constraints)
    for more in constraints:
        overlapping = {index for cell in more.cells for index in indices_by_cell[cell]}
        for index in sorted(overlapping):
            fewer = constraints[index]
            if pair_rule(more.cells, fewer.cells, more.need - fewer.need) == 1:
                yield more, fewer


def propagate_pairs(position: Position) -> Position:
    """Return the position with every cell decided that follows from two constraints at a time."""
    while True:
        all_mines = []
        all_safe = []
        for more, fewer in deciding_pairs(position.constraints):
            all_mines.append(Constraint(more.cells - fewer.cells, more.need - fewer.need))
            all_safe.append(Constraint(fewer.cells - more.cells, 0))
        conclusions = all_mines + all_safe
        if not conclusions:
            return position
        position = position.with_constraints(conclusions)
