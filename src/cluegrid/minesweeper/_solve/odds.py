"""Exact mine probabilities: the regions' counts, weighted by the mine total.

Each region knows how many layouts it has for each number of mines. The mines that the regions leave
go anywhere in the *interior*, the hidden cells that touch no number. So a region's layout weighs as
much as the ways to finish the rest of the board: a convolution of the other regions' counts with a
binomial. One pass backward and one forward over the regions give every weight.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from math import comb, perm
from operator import mul
from random import Random
from typing import NamedTuple

import attrs

from cluegrid._core.cells import ByCell, C
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import draw_sample, draw_weighted
from cluegrid.minesweeper._model.view import View
from cluegrid.minesweeper._solve.constraints import impossible
from cluegrid.minesweeper._solve.position import Position
from cluegrid.minesweeper._solve.sweep import MOST_BITS, MOST_STATES, Count, Sweep, too_wide


def probabilities(view: View[C], *, timeout: float | None = None) -> Mapping[C, Fraction]:
    """Return the exact chance of a mine on each unrevealed cell, flagged or not, in board order.

    Every layout that explains the numbers and the mine total counts as equally likely.

    >>> probabilities(View.from_rows([".1.1..."], mines=2))[0, 2]
    Fraction(2, 3)

    Raises:
        InvalidPuzzleError: No layout explains the view.
        BudgetExceededError: The position is too wide to count, or `timeout` seconds have passed.
    """
    chances: dict[int, Fraction] = {}
    for group in Odds(Position.seen_in(view, Deadline(timeout))).groups:
        chances.update(dict.fromkeys(group.cells, Fraction(group.mined, group.out_of)))
    cells = sorted(chances)
    return ByCell(zip(map(view._board.cell, cells), map(chances.__getitem__, cells), strict=True))


class Group(NamedTuple):
    """Cells that each hold a mine with the chance `mined / out_of`."""

    cells: Collection[int]
    mined: int
    out_of: int

    @property
    def safety(self) -> float:
        return (self.out_of - self.mined) / self.out_of


@attrs.define(init=False, eq=False)  # whose cached properties, unlike Python 3.11's, take no lock
class Odds:
    """The count of a position's layouts.

    Lists here go by *extra* mines: those that some regions hold beyond the fewest they can.

    Raises:
        InvalidPuzzleError: There is no layout.
        BudgetExceededError: The position is too wide to count.
    """

    position: Position
    states: int
    _counts: list[Count]
    _spare: int
    _futures: list[list[int]]
    _total: int

    def __init__(self, position: Position) -> None:
        self.position = position
        self._counts = counts = list[Count]()
        self.states = 0
        for region in position.regions:
            counts.append(count := region.count)
            self.states += count.states
            if not count.by_mines:
                raise impossible()
            if self.states > MOST_STATES:
                raise too_wide()
        most_extra = sum([len(each.by_mines) - 1 for each in counts])
        bits = most_extra * len(position.interior).bit_length()
        bits += sum([sum(each.by_mines).bit_length() for each in counts])
        if len(counts) * most_extra * bits > MOST_BITS:
            raise too_wide()
        self._spare = position.mines_left - sum(each.fewest for each in counts)
        # Before each region and after the last: the weight of all the ways to finish.
        self._futures = [_interior_weights(len(position.interior), self._spare, most_extra)]
        for _, by_mines, _, _ in reversed(counts):
            position.deadline.check()
            later = self._futures[0]
            extras = range(len(later) - len(by_mines) + 1)
            self._futures.insert(0, [_dot(by_mines, later, extra) for extra in extras])
        self._total = self._futures[0][0]
        if not self._total:
            raise impossible()

    @cached_property
    def layouts(self) -> int:
        """How many there are. On a huge board this takes long, as the number is huge."""
        extra, weight = next(pair for pair in enumerate(self._futures[-1]) if pair[1])
        return self._total * comb(len(self.position.interior), self._spare - extra) // weight

    @cached_property
    def groups(self) -> list[Group]:
        """All the hidden cells."""
        position = self.position
        groups = [Group(position.safe, 0, 1), Group(position.mines, 1, 1)]
        past = [1]
        for (_, by_mines, boxes, _), future in zip(self._counts, self._futures[1:], strict=True):
            position.deadline.check()
            weights = [_dot(past, future, extra) for extra in range(len(by_mines))]
            for cells, summed in boxes:
                mined = sum(map(mul, summed, weights))
                groups.append(Group(cells, mined, self._total * len(cells)))
            past = _product(past, by_mines)
        inside = [weight * (self._spare - extra) for extra, weight in enumerate(self._futures[-1])]
        groups.append(
            Group(position.interior, _dot(past, inside, 0), self._total * len(position.interior))
        )
        return [group for group in groups if group.cells]

    def drawn(self, rng: Random) -> Iterator[int]:
        """Yield the mines of one layout, each of them equally likely."""
        yield from self.position.mines
        extra = 0
        for region, future in zip(self.position.regions, self._futures[1:], strict=True):
            own = draw_weighted(list(map(mul, region.count.by_mines, future[extra:])), rng)
            sweep = Sweep(region.constraints, self.position.deadline)
            yield from sweep.drawn(region.count.fewest + own, rng)
            extra += own
        yield from draw_sample(self._spare - extra, self.position.interior, rng)

    @cached_property
    def safe(self) -> frozenset[int]:
        return frozenset(cell for group in self.groups if not group.mined for cell in group.cells)

    @cached_property
    def mines(self) -> frozenset[int]:
        certain = (group for group in self.groups if group.mined == group.out_of)
        return frozenset(cell for group in certain for cell in group.cells)


def _interior_weights(cells: int, spare: int, most_extra: int) -> list[int]:
    """Return numbers in proportion to the ways to put `spare - extra` mines on the interior.

    The binomials themselves would have a million bits on a million cells.
    """
    weights = [0] * (most_extra + 1)
    fewest, most = max(spare - most_extra, 0), min(spare, cells)
    if fewest <= most:
        weight = perm(most, most - fewest)
        for mines in range(fewest, most + 1):
            weights[spare - mines] = weight
            weight = weight * (cells - mines) // (mines + 1)
    return weights


def _dot(short: Sequence[int], long: Sequence[int], offset: int) -> int:
    return sum(map(mul, short, long[offset : offset + len(short)]))


def _product(one: Sequence[int], other: Sequence[int]) -> list[int]:
    product = [0] * (len(one) + len(other) - 1)
    for first, a in enumerate(one):
        for mines, b in enumerate(other, first):
            product[mines] += a * b
    return product
