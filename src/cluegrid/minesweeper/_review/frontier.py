"""Proving a game's moves safe, at a cost that does not grow with the board.

What the numbers prove at one moment of a game stays true for the rest of it. So the proofs are kept
from move to move, and only the constraints beside a newly decided cell are looked at again.

The *frontier* is the constraints that still have undecided cells.
"""

from collections.abc import Iterable, Set
from typing import Any

from cluegrid._core.deadline import Deadline
from cluegrid.minesweeper._model.view import ZERO, View
from cluegrid.minesweeper._solve.constraints import Constraint
from cluegrid.minesweeper._solve.sweep import count_layouts


class Frontier:
    """What the numbers of one game in play have proved so far, and the constraints that remain."""

    def __init__(self, view: View[Any], deadline: Deadline) -> None:
        self._neighbors = view._board.offsets.neighbors
        self._deadline = deadline
        self._revealed: set[int] = set()
        self._decided: set[int] = set()  # the revealed cells too
        self._mines: set[int] = set()
        self._constraints: dict[int, Constraint] = {}  # by the cell of the number
        self.read(view, range(view._board.size))

    def read(self, view: View[Any], cells: Iterable[int]) -> None:
        """Take in the numbers that `view` shows on `cells`, and on all that those cascaded to."""
        pending = list(cells)
        for cell in self._deadline.watching(pending):  # the list grows during the loop
            if cell in self._revealed:
                continue
            number = view._codes[cell] - ZERO
            if number < 0:
                continue
            self._revealed.add(cell)
            self.add_safe([cell])
            neighbors = frozenset(self._neighbors(cell))
            need = number - len(neighbors & self._mines)
            self._constraints[cell] = Constraint(neighbors - self._decided, need, cell)
            self._propagate([cell])
            if number == 0:
                pending.extend(neighbors - self._revealed)

    def add_safe(self, cells: Iterable[int]) -> None:
        """Take in that some cells are certainly safe."""
        self._propagate(self._decide(cells, is_mine=False))

    def proves_safe(self, cell: int) -> bool:
        """Return whether the numbers prove a cell safe, without help from the mine total.

        Raise `BudgetExceededError` if the cell's region is too wide to count, or the time is up.
        """
        if cell not in self._decided:
            self._count_region(cell)
        return cell in self._decided and cell not in self._mines

    def _count_region(self, cell: int) -> None:
        """Decide the cells that are safe in every layout of the region around an undecided cell."""
        region = self._region_around(cell)
        if region:
            for cells, mines_in_box in count_layouts(region, self._deadline).boxes:
                if not any(mines_in_box):
                    self.add_safe(cells)

    def _region_around(self, start: int) -> list[Constraint]:
        """Return the constraints that shared cells link to an undecided cell, nearest first."""
        region: dict[int, Constraint] = {}
        cells = [start]
        seen = {start}
        for cell in cells:  # the list grows during the loop
            for source in self._sources_beside(cell):
                if source not in region:
                    region[source] = self._constraints[source]
                    cells.extend(region[source].cells - seen)
                    seen.update(region[source].cells)
        return list(region.values())

    def _sources_beside(self, cell: int) -> Set[int]:
        """Return the neighbours of a cell whose numbers are on the frontier."""
        return self._constraints.keys() & self._neighbors(cell)

    def _decide(self, cells: Iterable[int], *, is_mine: bool) -> list[int]:
        """Take cells out of their constraints, and return the sources of those constraints."""
        changed = []
        for cell in cells:
            if cell in self._decided:
                continue
            self._decided.add(cell)
            if is_mine:
                self._mines.add(cell)
            for source in self._sources_beside(cell):
                others, need, _ = self._constraints[source]
                self._constraints[source] = Constraint(others - {cell}, need - is_mine, source)
                changed.append(source)
        return changed

    def _propagate(self, sources: list[int]) -> None:
        """Decide all that follows, one constraint at a time, from the numbers on `sources`."""
        for source in sources:  # the list grows during the loop
            if source in self._constraints:
                cells, need, _ = self._constraints[source]
                if need in (0, len(cells)):
                    del self._constraints[source]
                    sources.extend(self._decide(cells, is_mine=need > 0))
