"""A view, taken apart into what is settled, independent regions, and the interior."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Self

import attrs

from cluegrid.minesweeper._counting.constraints import Constraint, Sight, connected, settle
from cluegrid.minesweeper._counting.sweep import Sweep


class Region:
    """Open clues that share cells with each other and with no other clue."""

    def __init__(self, clues: Sequence[Constraint]) -> None:
        self.clues = clues
        self.cells = frozenset[int]().union(*(clue.cells for clue in clues))

    @cached_property
    def sweep(self) -> Sweep:
        return Sweep(self.clues)


@attrs.frozen
class Position:
    """Every hidden cell is in exactly one of `safe`, `mines`, a region, or `interior`."""

    safe: frozenset[int]
    mines: frozenset[int]
    regions: tuple[Region, ...]
    interior: frozenset[int]  # in no clue
    mines_left: int  # in the regions and the interior

    @classmethod
    def of(cls, sight: Sight) -> Self:
        blank = cls(frozenset(), frozenset(), (), sight.hidden, sight.mines)
        return blank.given(sight.clues)

    def given(self, clues: Iterable[Constraint]) -> Self:
        """Add clues. The regions that they do not touch keep what was counted of them.

        Raises:
            InvalidPuzzleError: A single clue cannot be met.
        """
        pending = list(clues)
        cells = frozenset[int]().union(*(clue.cells for clue in pending))
        regions = []
        for region in self.regions:
            if region.cells.isdisjoint(cells):
                regions.append(region)
            else:
                pending += region.clues
        safe, mines = set(self.safe), set(self.mines)
        groups = connected(settle(pending, safe, mines))
        regions += map(Region, groups)
        return type(self)(
            frozenset(safe),
            frozenset(mines),
            tuple(regions),
            self.interior - cells,
            self.mines_left - (len(mines) - len(self.mines)),
        )

    @property
    def clues(self) -> list[Constraint]:
        return [clue for region in self.regions for clue in region.clues]

    @cached_property
    def open_cells(self) -> frozenset[int]:
        return self.interior.union(*(region.cells for region in self.regions))
