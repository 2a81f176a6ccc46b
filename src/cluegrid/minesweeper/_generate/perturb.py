"""Perturbation: moving a few mines wherever a walk gets stuck.

Take a number at which the walk stalled, and make its unknown neighbours all safe or all mines, so
that the number decides them. Each neighbour that changes *trades* its content with a cell that the
player knows nothing of. That keeps the mine total, and leaves the earlier steps true. If only a
known cell is left to trade with, the walk is *spoilt*, and a new walk must start from the top.
"""

from collections.abc import Callable, Container, Iterable
from itertools import islice
from random import Random

import attrs

from cluegrid._core.deadline import Deadline
from cluegrid._core.random import draw_below
from cluegrid.minesweeper._generate.walk import NeighborTable, Walk

# A cell's content, as a layout stores it.
_SAFE = 0
_MINE = 1

_NUMBERS_CONSIDERED = 32  # the oldest numbers of the frontier
# A perturbation may move this many more mines than the cheapest one would, to avoid cycles.
_SLACK = 2
_QUICK_DRAWS = 40  # random cells to try for a trade, before listing all the candidates


@attrs.define
class Perturber:
    """Changes a layout in place. It keeps the mine total, and puts no mine on a `safe` cell."""

    _neighbors: NeighborTable
    _layout: bytearray
    _safe: Container[int]
    _rng: Random
    _deadline: Deadline

    def run(self, walk: Walk) -> bool:
        """Play a no-guess solve to its end, moving mines wherever it is stuck.

        Return whether it cleared the board without any change. A change can spoil earlier steps, so
        only such a solve proves anything. The solve is abandoned once a change does spoil it.
        """
        for changes in range(len(self._layout)):
            self._deadline.check()
            if walk.advance():
                return changes == 0
            if not walk.frontier:
                self._breach_wall(walk)
                return False
            if not self._unstick(walk):
                return False
        return False

    def move_any_mine(self) -> None:
        """Move a random mine to a random cell that can take it, if there is any."""
        cells = range(len(self._layout))
        self._move_mine(self._draw_cell(self._is_mine, [cells]), targets=[cells])

    def _move_mine(self, source: int | None, targets: Iterable[Iterable[int]]) -> None:
        """Move the mine on `source` to a random cell, from the first pool that has a suitable one.

        Nothing moves if `source` is None, or if no cell in the pools of `targets` can take a mine.
        """
        target = self._draw_cell(self._can_take_mine, targets)
        if source is not None and target is not None:
            self._layout[source] = _SAFE
            self._layout[target] = _MINE

    def _is_mine(self, cell: int) -> bool:
        return self._layout[cell] == _MINE

    def _can_take_mine(self, cell: int) -> bool:
        return self._layout[cell] == _SAFE and self._can_toggle(cell)

    def _unstick(self, walk: Walk) -> bool:
        """Make one number's unknown neighbours all safe or all mines, by moving mines.

        Return whether the walk can go on, which it cannot if a known cell had to change or a swap
        failed.
        """
        number, content = self._draw_change(walk)
        cells = walk.frontier[number]
        if content == _MINE and not all(self._can_toggle(cell) for cell in cells):
            content = _SAFE
        for cell in sorted(cells):
            if self._layout[cell] == content:
                continue
            if not self._trade(walk, cell, excluded=cells):
                return False
        return True

    def _draw_change(self, walk: Walk) -> tuple[int, int]:
        """Draw a number's cell, and the content (`_SAFE` or `_MINE`) for its unknown neighbours.

        Only changes that move nearly the fewest mines are drawn.
        """
        costs = {}  # the number of mines that each change would move
        for number, cells in islice(walk.frontier.items(), _NUMBERS_CONSIDERED):
            mines = walk.need(number)
            costs[number, _SAFE] = mines
            costs[number, _MINE] = len(cells) - mines
        highest_cost = min(costs.values()) + _SLACK
        cheap_changes = [change for change, cost in costs.items() if cost <= highest_cost]
        return cheap_changes[draw_below(len(cheap_changes), self._rng)]

    def _trade(self, walk: Walk, cell: int, excluded: Container[int]) -> bool:
        """Swap a cell's content with the opposite content of a random cell outside `excluded`.

        Return whether the walk can go on. It cannot if no such cell exists, or if that cell was
        already known.
        """
        content = self._layout[cell]
        walk.toggle(cell)
        partner = self._draw_partner(walk, content, excluded)
        if partner is None:
            self._layout[cell] = content  # undo the toggle, to keep the mine total
            return False
        if partner in walk.known:  # the trade spoils the walk
            self._layout[partner] = content
            return False
        walk.toggle(partner)
        return True

    def _draw_partner(self, walk: Walk, content: int, excluded: Container[int]) -> int | None:
        """Draw a cell outside `excluded` that can change to `content`, or return None.

        The first choice is an unknown cell that touches no number, the second is any unknown cell,
        and the last is a known cell.
        """

        def is_suitable(cell: int) -> bool:
            return self._layout[cell] != content and cell not in excluded and self._can_toggle(cell)

        def is_untouched(cell: int) -> bool:
            return cell not in walk.known and walk.frontier.keys().isdisjoint(self._neighbors[cell])

        # Early in a walk nearly any cell will do, and listing them all would be the slowest step.
        for _ in range(_QUICK_DRAWS):
            cell = draw_below(len(self._layout), self._rng)
            if is_untouched(cell) and is_suitable(cell):
                return cell
        unknown = walk.unknown_cells()
        untouched = filter(is_untouched, unknown)
        return self._draw_cell(is_suitable, pools=[untouched, unknown, walk.known])

    def _breach_wall(self, walk: Walk) -> None:
        """Move one mine, to help a solve in which no number touches an unknown cell.

        The mine is drawn from the known mines that wall those cells in. If there is no such wall, a
        mine moves from an unknown cell to a known one. Nothing moves if no cell can take it.
        """
        unknown = walk.unknown_cells()
        beside_unknown = {neighbor for cell in unknown for neighbor in self._neighbors[cell]}
        wall = sorted(cell for cell in beside_unknown if cell in walk.known)

        source = self._draw_cell(self._is_mine, pools=[wall, unknown])
        # Only the mine total can clear an island that has no wall, so its mines move out.
        self._move_mine(source, targets=[unknown, walk.known] if wall else [walk.known])

    def _draw_cell(
        self, is_suitable: Callable[[int], bool], pools: Iterable[Iterable[int]]
    ) -> int | None:
        """Draw a suitable cell from the first pool that has one, or return None."""
        for pool in pools:
            untried = list(pool)
            for _ in self._deadline.watching(range(len(untried))):
                index = draw_below(len(untried), self._rng)
                cell = untried[index]
                if is_suitable(cell):
                    return cell
                # Moving the last cell into the gap removes a cell in constant time.
                untried[index] = untried[-1]
                untried.pop()
        return None

    def _can_toggle(self, cell: int) -> bool:
        """Return whether a cell's content may change.

        A mine can always be removed. A mine cannot be added on a `safe` cell, or where that would
        leave the new mine, or a mine beside it, without any safe neighbour.
        """
        if self._layout[cell] == _MINE:
            return True
        if cell in self._safe or not self._has_safe_neighbor(cell, besides=cell):
            return False
        return all(
            self._has_safe_neighbor(neighbor, besides=cell)
            for neighbor in self._neighbors[cell]
            if self._layout[neighbor] == _MINE
        )

    def _has_safe_neighbor(self, cell: int, *, besides: int) -> bool:
        return any(
            self._layout[neighbor] == _SAFE and neighbor != besides
            for neighbor in self._neighbors[cell]
        )
