"""Perturbation: moving a few mines wherever a walk gets stuck.

Take a number at which the walk stalled, and make its unknown neighbours all safe or all mines, so
that the number decides them. Each mine that comes or goes is traded with a cell that the player
knows nothing of, which keeps the mine total and leaves the earlier steps true.
"""

from collections.abc import Callable, Container, Iterable
from itertools import islice
from random import Random

import attrs

from cluegrid._core.deadline import Deadline
from cluegrid._core.random import draw_below
from cluegrid.minesweeper._generate.walk import Around, Walk

_NUMBERS_CONSIDERED = 32  # the oldest of the frontier
# A perturbation may move this many mines more than the cheapest, so that it does not cycle.
_SLACK = 2
_BLIND_DRAWS = 40  # random cells to try for a trade, before listing all that suit


@attrs.define
class Perturber:
    """Changes `layout` in place, keeping its mine total, and its `spared` cells free."""

    _around: Around
    _layout: bytearray
    _spared: Container[int]
    _rng: Random
    _deadline: Deadline

    def walks_through(self, walk: Walk) -> bool:
        """Walk the board once, perturbing as it goes. True means that it needed no change.

        A change can spoil earlier steps, so only such a clean walk proves anything.
        """
        for changes in range(len(self._layout)):
            self._deadline.check()
            if walk.finish():
                return changes == 0
            if not walk.frontier:
                self._breach(walk)
                break
            if not self._unstick(walk):
                break
        return False

    def _unstick(self, walk: Walk) -> bool:
        """Empty or fill the unknown cells of one number. False means that the walk is spoilt."""
        choices = [
            (moved, number, fill)
            for number, cells in islice(walk.frontier.items(), _NUMBERS_CONSIDERED)
            for moved, fill in ((walk.need(number), 0), (len(cells) - walk.need(number), 1))
        ]
        most = min(choices)[0] + _SLACK
        choices = [choice for choice in choices if choice[0] <= most]
        _, number, fill = choices[draw_below(len(choices), self._rng)]
        cells = walk.frontier[number]
        if fill and not all(self._layout[cell] or self._can_toggle(cell) for cell in cells):
            fill = 0
        return all(
            self._trade(walk, cell, apart_from=cells)
            for cell in sorted(cells)
            if self._layout[cell] != fill
        )

    def _trade(self, walk: Walk, cell: int, apart_from: Container[int]) -> bool:
        """Swap a cell with one of the other kind, best with one that no number touches yet."""
        kind = self._layout[cell]

        def suits(other: int) -> bool:
            return (
                self._layout[other] != kind and other not in apart_from and self._can_toggle(other)
            )

        def is_untouched(other: int) -> bool:
            return other not in walk.known and walk.frontier.keys().isdisjoint(self._around[other])

        walk.toggle(cell)
        # Early on, nearly any cell will do, and listing them all would be the slowest step.
        draws = (draw_below(len(self._layout), self._rng) for _ in range(_BLIND_DRAWS))
        other = next((other for other in draws if is_untouched(other) and suits(other)), None)
        if other is None:
            unknown = walk.unknown()
            other = self._any(suits, filter(is_untouched, unknown), unknown, walk.known)
        if other is not None and other not in walk.known:
            walk.toggle(other)
            return True
        self._layout[cell if other is None else other] ^= 1
        return False

    def _breach(self, walk: Walk) -> None:
        """No number touches the unknown cells, so move a mine of the wall around them."""
        unknown = walk.unknown()
        wall = sorted(
            {near for cell in unknown for near in self._around[cell] if near in walk.known}
        )
        mine = self._any(lambda cell: self._layout[cell] == 1, wall, unknown)
        # An island with no wall can be cleared only by the mine total, so it is emptied.
        gap = self._any(
            lambda cell: not self._layout[cell] and self._can_toggle(cell),
            unknown if wall else (),
            walk.known,
        )
        if mine is not None and gap is not None:
            self._layout[mine], self._layout[gap] = 0, 1

    def _any(self, suits: Callable[[int], bool], *pools: Iterable[int]) -> int | None:
        """Return a random cell that suits, from the first pool that has one."""
        for pool in map(list, pools):
            for _ in self._deadline.watching(range(len(pool))):
                index = draw_below(len(pool), self._rng)
                pool[index], pool[-1] = pool[-1], pool[index]
                if suits(cell := pool.pop()):
                    return cell
        return None

    def _can_toggle(self, cell: int) -> bool:
        """A mine can always go. One may not come where it would bury itself or a neighbour."""
        layout, around = self._layout, self._around
        if layout[cell]:
            return True
        return cell not in self._spared and all(
            any(not layout[other] and other != cell for other in around[mine])
            for mine in (cell, *around[cell])
            if mine == cell or layout[mine]
        )
