"""Proving a game's moves safe, by reading only the numbers near each move.

What the numbers prove at one moment of a game stays true for the rest of it, so the proofs are kept
from move to move. A number is read only once, when a search outward from a move first reaches it.

The *frontier* is the constraints that have been read, and still have undecided cells. A
constraint's *source* is the cell of its number.
"""

from collections.abc import Iterable, Set
from typing import Any

from cluegrid._core.deadline import Deadline
from cluegrid.minesweeper._model.view import ZERO, View
from cluegrid.minesweeper._solve.constraints import Constraint, cells_in, connected_groups
from cluegrid.minesweeper._solve.sweep import count_layouts
from cluegrid.topology._internal import Offsets


class Frontier:
    """What the numbers of one game in play have proved so far, and the constraints that remain."""

    def __init__(self, offsets: Offsets, deadline: Deadline) -> None:
        self._neighbors = offsets.neighbors
        self._deadline = deadline
        self._sources_read: set[int] = set()
        self._decided: set[int] = set()
        self._mines: set[int] = set()
        self._constraints: dict[int, Constraint] = {}  # by source

    def proves_safe(self, view: View[Any], cell: int) -> bool:
        """Return whether a hidden cell is known to be safe, or the numbers alone now prove that.

        `view` must be no earlier in the game than the views of the calls before. Raise
        `BudgetExceededError` if the cell's region is too wide to count, or if the time is up.
        """
        for region in connected_groups(self._search_from(view, cell)):
            if cell in cells_in(region):
                for cells, mines_in_box in count_layouts(region, self._deadline).boxes:
                    if not any(mines_in_box):
                        self.add_safe(cells)
        return cell in self._decided and cell not in self._mines

    def add_safe(self, cells: Iterable[int]) -> None:
        """Record that some cells are certainly safe, and all that follows from single numbers."""
        self._propagate(self._decide(cells, is_mine=False))

    def _search_from(self, view: View[Any], start: int) -> list[Constraint]:
        """Read the numbers that undecided cells link to `start`, and return their constraints.

        The nearest come first. If `start` is decided on the way, stop and return no constraints.
        """
        sources: dict[int, None] = {}  # an ordered set
        cells = [start]
        seen = {start}
        for cell in self._deadline.watching(cells):  # the list grows during the loop
            if cell not in self._decided:
                self._read_around(view, cell)
            if start in self._decided:
                return []
            if cell in self._decided:
                continue
            for source in self._sources_beside(cell):
                sources[source] = None
                unseen = self._constraints[source].cells - seen
                seen.update(unseen)
                cells.extend(unseen)
        return [self._constraints[source] for source in sources if source in self._constraints]

    def _read_around(self, view: View[Any], cell: int) -> None:
        """Read the unread numbers beside a cell, or if it has been revealed, record it as safe."""
        codes = view._codes
        if codes[cell] >= ZERO:
            self.add_safe([cell])
            return
        for source in self._neighbors(cell):
            if source not in self._sources_read and codes[source] >= ZERO:
                self._sources_read.add(source)
                neighbors = frozenset(self._neighbors(source))
                undecided = [other for other in neighbors - self._decided if codes[other] < ZERO]
                need = codes[source] - ZERO - len(neighbors & self._mines)
                self._constraints[source] = Constraint(frozenset(undecided), need, source)
                self._propagate([source])

    def _sources_beside(self, cell: int) -> Set[int]:
        """Return the neighbours of a cell whose numbers are on the frontier."""
        return self._constraints.keys() & self._neighbors(cell)

    def _decide(self, cells: Iterable[int], *, is_mine: bool) -> list[int]:
        """Record cells as mines or as safe, and return the sources of the constraints reduced."""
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
