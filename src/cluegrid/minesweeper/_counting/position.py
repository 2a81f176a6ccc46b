"""A view, taken apart into what is decided, independent regions, and the interior."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Self

import attrs

from cluegrid.minesweeper._counting.constraints import (
    Constraint,
    ConstraintSystem,
    connected,
    propagate,
)
from cluegrid.minesweeper._counting.sweep import Sweep


class Region:
    """Open constraints that share cells with each other and with no other constraint."""

    def __init__(self, constraints: Sequence[Constraint]) -> None:
        self.constraints = constraints
        self.cells = frozenset[int]().union(*(constraint.cells for constraint in constraints))

    @cached_property
    def sweep(self) -> Sweep:
        return Sweep(self.constraints)


@attrs.frozen
class Position:
    """Every hidden cell is in exactly one of `safe`, `mines`, a region, or `interior`."""

    safe: frozenset[int]
    mines: frozenset[int]
    regions: tuple[Region, ...]
    interior: frozenset[int]  # in no constraint
    mines_left: int  # in the regions and the interior

    @classmethod
    def of(cls, system: ConstraintSystem) -> Self:
        blank = cls(frozenset(), frozenset(), (), system.hidden, system.mines)
        return blank.given(system.constraints)

    def given(self, constraints: Iterable[Constraint]) -> Self:
        """Add constraints. The regions that they do not touch keep what was counted of them.

        Raises:
            InvalidPuzzleError: A single constraint cannot be met.
        """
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
        regions += map(Region, groups)
        return type(self)(
            frozenset(safe),
            frozenset(mines),
            tuple(regions),
            self.interior - cells,
            self.mines_left - (len(mines) - len(self.mines)),
        )

    @property
    def constraints(self) -> list[Constraint]:
        return [constraint for region in self.regions for constraint in region.constraints]

    @cached_property
    def open_cells(self) -> frozenset[int]:
        return self.interior.union(*(region.cells for region in self.regions))
