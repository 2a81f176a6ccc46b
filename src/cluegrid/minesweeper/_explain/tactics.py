"""The ways to prove one cell, from the simplest up: one number, two, a group, the mine total.

A group is a minimal unsatisfiable core. Suppose the cell's opposite, take in numbers until no
layout is left, and then drop each number that the contradiction can do without.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._solve.constraints import Constraint, by_cell, connected, propagate
from cluegrid.minesweeper._solve.position import deciding_pairs
from cluegrid.minesweeper._solve.sweep import Sweep


class Deduction(NamedTuple):
    """Some constraints decide a cell."""

    is_mine: bool
    cell: int
    constraints: Sequence[Constraint]
    uses_total: bool = False


def by_one(constraints: Sequence[Constraint]) -> Deduction | None:
    return _best(
        Deduction(constraint.need > 0, min(constraint.cells), [constraint])
        for constraint in constraints
        if constraint.need in (0, len(constraint.cells))
    )


def by_two(constraints: Sequence[Constraint]) -> Deduction | None:
    """The constraint that the cell belongs to comes first."""
    return _best(
        Deduction(is_mine, min(own.cells - other.cells), [own, other])
        for more, less in deciding_pairs(constraints)
        for is_mine, own, other in ((True, more, less), (False, less, more))
        if own.cells - other.cells
    )


def by_group(
    constraints: Sequence[Constraint], certain: Sequence[tuple[int, bool]]
) -> Deduction | None:
    """Find a small group for one of the `certain` cells, in ever wider rings around each."""
    touching, decided = by_cell(constraints), set(_decided(constraints))
    searches = [
        (is_mine, cell, _rings(cell, constraints, touching))
        for cell, is_mine in certain
        if cell in decided
    ]
    while searches:
        found, wider = [], []
        for is_mine, cell, rings in searches:
            if group := next(rings, None):
                wider.append((is_mine, cell, rings))
                if _proves(group, cell, is_mine):
                    found.append(Deduction(is_mine, cell, _pared(group, cell, is_mine)))
        if found:
            return _best(found)
        searches = wider
    return None


def by_total(constraints: Sequence[Constraint], certain: Sequence[tuple[int, bool]]) -> Deduction:
    cell, is_mine = certain[0]
    return Deduction(is_mine, cell, constraints, uses_total=True)


def _best(deductions: Iterable[Deduction]) -> Deduction | None:
    return min(
        deductions, key=lambda one: (len(one.constraints), one.is_mine, one.cell), default=None
    )


def _decided(constraints: Sequence[Constraint]) -> Iterator[int]:
    """Yield the cells that the constraints decide without the mine total."""
    for sweep in map(Sweep, connected(constraints)):
        for box, counts in zip(sweep.boxes, sweep.box_counts, strict=True):
            if sum(counts.by_mines) in (0, sweep.layouts * len(box.cells)):
                yield from box.cells


def _rings(
    cell: int, constraints: Sequence[Constraint], touching: dict[int, list[int]]
) -> Iterator[list[Constraint]]:
    """Yield the constraints within one step of a cell, then two, four and so on, nearest first."""
    reached, ring, steps = dict.fromkeys(touching[cell]), touching[cell], 0
    while ring:
        beside = {
            index for at in ring for near in constraints[at].cells for index in touching[near]
        }
        ring = sorted(beside - reached.keys())
        steps += 1
        if not ring or steps.bit_count() == 1:
            yield [constraints[index] for index in reached]
        reached.update(dict.fromkeys(ring))


def _proves(constraints: Sequence[Constraint], cell: int, is_mine: bool) -> bool:
    """Suppose the opposite, and see that no layout is left."""
    try:
        left = propagate(
            [*constraints, Constraint(frozenset([cell]), int(not is_mine))], set(), set()
        )
    except InvalidPuzzleError:
        return True
    return not all(Sweep(group).layouts for group in connected(left))


def _pared(constraints: list[Constraint], cell: int, is_mine: bool) -> list[Constraint]:
    """Drop each constraint that the proof can do without, the furthest first."""
    for index in reversed(range(len(constraints))):
        fewer = constraints[:index] + constraints[index + 1 :]
        if _proves(fewer, cell, is_mine):
            constraints = fewer
    return constraints
