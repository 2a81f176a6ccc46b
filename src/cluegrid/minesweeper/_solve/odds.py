"""Exact mine probabilities: the regions' counts, weighted by the mine total.

Each region knows how many layouts it has for each number of mines. The mines that the regions leave
go anywhere in the *interior*, the hidden cells that touch no number. So a region's layout weighs as
much as the ways to finish the rest of the board: a convolution of the other regions' counts with a
binomial. One pass backward and one forward over the regions give every weight.

The *extra* mines of some regions are the mines that they hold beyond the fewest that they can. The
lists of counts and weights in this module are indexed by the number of extra mines.
"""

from collections.abc import Collection, Iterator
from fractions import Fraction
from math import comb, perm
from operator import mul
from random import Random
from typing import Any, NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid._core.random import draw_sample, draw_weighted
from cluegrid._kernel import twinned
from cluegrid.minesweeper._model.view import View
from cluegrid.minesweeper._solve.cached import cached_property
from cluegrid.minesweeper._solve.constraints import no_layout_error
from cluegrid.minesweeper._solve.position import Position
from cluegrid.minesweeper._solve.sweep import MOST_BITS, MOST_STATES, Count, Sweep, too_wide_error


def mine_chances(view: View[Any], deadline: Deadline) -> dict[int, Fraction]:
    """Return the chance of a mine on each unrevealed cell, in no particular order."""
    chances: dict[int, Fraction] = {}
    for group in Odds(Position.from_view(view, deadline)).groups:
        chances.update(dict.fromkeys(group.cells, group.risk))
    return chances


@twinned
class Group(NamedTuple):
    """Cells that each hold a mine with the chance `mine_weight / total_weight`."""

    cells: Collection[int]
    mine_weight: int
    total_weight: int

    @property
    def risk(self) -> Fraction:
        """The exact chance that any one of the cells is a mine."""
        return Fraction(self.mine_weight, self.total_weight)

    @property
    def safety(self) -> float:
        """The chance that any one of the cells is safe."""
        return (self.total_weight - self.mine_weight) / self.total_weight


class Odds:
    """The counted layouts of a whole position, and the chances that follow from them.

    Attributes:
        position: The position.
        states: The number of states that counting the regions took.

    Raises:
        InvalidPuzzleError: The position has no layout.
        BudgetExceededError: Counting needs too much memory, or the position's deadline has passed.
    """

    position: Position
    states: int
    _counts: list[Count]  # one for each region
    _spare_mines: int  # the mines that are left when every region holds its fewest
    # `_futures[i][extra]` is the weight of the ways to fill region i, the later regions and the
    # interior, if the earlier regions hold `extra` mines. The last list is for the interior alone.
    _futures: list[list[int]]
    _total_weight: int

    def __init__(self, position: Position) -> None:
        self.position = position
        self.states = 0
        self._counts = []
        self._spare_mines = position.mines_left
        for region in position.regions:
            count = region.count
            if not count.by_mines:
                raise no_layout_error()
            self.states += count.states
            if self.states > MOST_STATES:
                raise too_wide_error()
            self._counts.append(count)
            self._spare_mines -= count.fewest
        self._futures = self._compute_futures()
        self._total_weight = self._futures[0][0]
        if not self._total_weight:
            raise no_layout_error()

    def _compute_futures(self) -> list[list[int]]:
        interior_size = len(self.position.interior)
        most_extra = sum([len(count.by_mines) - 1 for count in self._counts])
        bits_per_weight = most_extra * interior_size.bit_length()
        bits_per_weight += sum([sum(count.by_mines).bit_length() for count in self._counts])
        if len(self._counts) * most_extra * bits_per_weight > MOST_BITS:
            raise too_wide_error()
        futures = [_interior_weights(interior_size, self._spare_mines, most_extra)]
        for count in reversed(self._counts):
            self.position.deadline.check()
            futures.append(correlate(count.by_mines, futures[-1]))
        futures.reverse()
        return futures

    @cached_property
    def layout_count(self) -> int:
        """The number of layouts. On a huge board this takes long, as the number is huge."""
        # The weights are only in proportion to the true counts. Any weight but 0 gives the scale.
        interior_weights = self._futures[-1]
        extra = next(extra for extra, weight in enumerate(interior_weights) if weight)
        true_count = comb(len(self.position.interior), self._spare_mines - extra)
        return self._total_weight * true_count // interior_weights[extra]

    @cached_property
    def groups(self) -> list[Group]:
        """All the hidden cells, in groups whose cells have the same chance of a mine."""
        position = self.position
        groups = [Group(position.safe, 0, 1), Group(position.mines, 1, 1)]
        past = [1]  # the number of layouts of the regions so far
        for count, future in zip(self._counts, self._futures[1:], strict=True):
            position.deadline.check()
            # The weight of one layout of this region, for each number of its extra mines.
            weights = correlate(past, future)
            groups += box_groups(count.boxes, weights, self._total_weight)
            past = convolve(past, count.by_mines)
        groups.append(self._interior_group(past))
        return [group for group in groups if group.cells]

    def _interior_group(self, region_layouts: list[int]) -> Group:
        """Return the cells that touch no number, with their common chance of a mine.

        `region_layouts[i]` counts the layouts of all the other undecided cells that have `i` mines
        more than the fewest.
        """
        interior = self.position.interior
        weighted_mines = [
            weight * (self._spare_mines - extra) for extra, weight in enumerate(self._futures[-1])
        ]
        [mine_weight] = correlate(region_layouts, weighted_mines)
        return Group(interior, mine_weight, self._total_weight * len(interior))

    @cached_property
    def safe(self) -> frozenset[int]:
        """The hidden cells that are safe in every layout."""
        safe_groups = [group for group in self.groups if group.mine_weight == 0]
        return frozenset(cell for group in safe_groups for cell in group.cells)

    @cached_property
    def mines(self) -> frozenset[int]:
        """The hidden cells that are mines in every layout."""
        mine_groups = [group for group in self.groups if group.mine_weight == group.total_weight]
        return frozenset(cell for group in mine_groups for cell in group.cells)

    def draw_mines(self, rng: Random) -> Iterator[int]:
        """Yield the hidden mines of one layout. Every layout is equally likely."""
        yield from self.position.mines
        extra_so_far = 0
        for region, future in zip(self.position.regions, self._futures[1:], strict=True):
            weights = [
                layouts * future[extra_so_far + extra]
                for extra, layouts in enumerate(region.count.by_mines)
            ]
            extra = draw_weighted(weights, rng)
            sweep = Sweep(region.constraints, self.position.deadline)
            yield from sweep.draw_mines(region.count.fewest + extra, rng)
            extra_so_far += extra
        yield from draw_sample(self._spare_mines - extra_so_far, self.position.interior, rng)


def _interior_weights(interior_size: int, spare_mines: int, most_extra: int) -> list[int]:
    """Return weights in proportion to `comb(interior_size, spare_mines - extra)`.

    The list is indexed by `extra`, from 0 to `most_extra`. The binomials themselves would have a
    million bits on a million cells.
    """
    weights = [0] * (most_extra + 1)
    fewest = max(spare_mines - most_extra, 0)
    most = min(spare_mines, interior_size)
    if fewest <= most:
        # Each binomial follows from the one before. This first weight makes every division exact.
        weight = perm(most, most - fewest)
        for mines in range(fewest, most + 1):
            weights[spare_mines - mines] = weight
            weight = weight * (interior_size - mines) // (mines + 1)
    return weights


@twinned
def box_groups(
    boxes: list[tuple[list[int], list[int]]], weights: list[int], total_weight: int
) -> list[Group]:
    """Return a group for each of a region's `Count.boxes`.

    `weights[i]` is the weight of one layout of the region with `i` mines more than its fewest.
    """
    return [
        Group(cells, sum(map(mul, mines_in_box, weights)), total_weight * len(cells))
        for cells, mines_in_box in boxes
    ]


@twinned
def correlate(shorter: list[int], longer: list[int]) -> list[int]:
    """Return the dot product of `shorter` with each stretch of `longer` of the same length."""
    offsets = range(len(longer) - len(shorter) + 1)
    return [sum(map(mul, shorter, longer[offset : offset + len(shorter)])) for offset in offsets]


@twinned
def convolve(first: list[int], second: list[int]) -> list[int]:
    """Return the layout counts of two independent parts of the board, taken together.

    Each list is indexed by the number of mines beyond the fewest that its part can hold.
    """
    joint = [0] * (len(first) + len(second) - 1)
    for first_extra, first_layouts in enumerate(first):
        for joint_extra, second_layouts in enumerate(second, start=first_extra):
            joint[joint_extra] += first_layouts * second_layouts
    return joint
