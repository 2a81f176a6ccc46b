"""The ways to decide cells, from the easiest: one number, two, a group, the mine count.

Each works on constraints from which the known cells have been taken off, as players *reduce* a
number by its flags. A group is a minimal unsatisfiable core: suppose the cell's opposite, take in
numbers until no layout is left, and then drop each number that the contradiction can do without.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from itertools import islice
from typing import NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._model.step import Tactic
from cluegrid.minesweeper._solve.constraints import (
    Constraint,
    ConstraintSystem,
    Neighbors,
    connected_groups,
    constraints_by_cell,
    propagate,
)
from cluegrid.minesweeper._solve.odds import Odds
from cluegrid.minesweeper._solve.position import Position, pair_rule
from cluegrid.minesweeper._solve.sweep import count_layouts

_MOST_GROUPS = 600  # to try, in the search for a smaller one
_NONE = frozenset[int]()


class Deduction(NamedTuple):
    """Some numbers decide cells. Of two numbers, the one whose own cells are mines comes first."""

    tactic: Tactic
    safe: frozenset[int]
    mines: frozenset[int]
    numbers: Sequence[Constraint]

    @property
    def order(self) -> tuple[bool, bool, int, list[int]]:
        """Of two with as many numbers, the least is the easier, and then the more useful."""
        is_harder, sources = self.tactic is Tactic.OVERLAP, [at.source for at in self.numbers]
        return is_harder, not self.safe, min(self.safe or self.mines), sources


def by_one(number: Constraint) -> Deduction | None:
    if not number.need:
        return Deduction(Tactic.SATISFIED, number.cells, _NONE, [number])
    if number.need == len(number.cells):
        return Deduction(Tactic.FULL, _NONE, number.cells, [number])
    return None


def by_two(one: Constraint, other: Constraint) -> Deduction | None:
    if not (way := pair_rule(one.cells, other.cells, one.need - other.need)):
        return None
    more, less = (one, other)[::way]
    safe, mines = less.cells - more.cells, more.cells - less.cells
    return Deduction(Tactic.OVERLAP if safe and mines else Tactic.SUBSET, safe, mines, [more, less])


def by_group(constraints: Sequence[Constraint], deadline: Deadline) -> Deduction | None:
    """Find a small group that decides a cell, where no two numbers do."""
    certain, touching = dict(decided(constraints, deadline)), constraints_by_cell(constraints)

    def proves(cell: int) -> Callable[[Sequence[Constraint]], bool]:
        return lambda group: _refutes(
            group, Constraint(frozenset([cell]), 1 - certain[cell]), deadline
        )

    def deduction(cell: int, group: Sequence[Constraint]) -> Deduction:
        return _about(Tactic.GROUP, frozenset([cell]), certain[cell], group)

    if not certain:
        return None
    cells = sorted(certain, key=lambda cell: (certain[cell], cell))
    # Small groups are few, so all are tried. A large one is found around a cell, and pared.
    for size in range(3, len(constraints) + 1):
        groups = list(islice(_groups(size, cells, constraints, touching), _MOST_GROUPS))
        if len(groups) == _MOST_GROUPS:
            break
        for cell, group in groups:
            if proves(cell)(group):
                return deduction(cell, group)
    ring = next(filter(proves(cells[0]), _rings(cells[0], constraints, touching)))
    return deduction(cells[0], _pared(ring, proves(cells[0])))


def by_count(system: ConstraintSystem, deadline: Deadline) -> Deduction | None:
    """Find what the mines that are left decide, with few of the numbers."""
    odds = Odds(Position.from_system(system, deadline))
    if not (certain := odds.safe | odds.mines):
        return None
    cell = min(certain, key=lambda at: (at in odds.mines, at not in odds.position.interior, at))
    opposite = Constraint(frozenset([cell]), int(cell in odds.safe))

    def proves(numbers: Sequence[Constraint]) -> bool:
        try:
            Odds(Position.from_system(system._replace(constraints=[*numbers, opposite]), deadline))
        except InvalidPuzzleError:
            return True
        return False

    numbers = [] if proves([]) else _pared(system.constraints, proves)
    # The cells that touch none of those numbers are all alike.
    others = system.hidden.difference(*(number.cells for number in numbers))
    cells = others if cell in others else frozenset([cell])
    return _about(Tactic.MINE_COUNT, cells, cell in odds.mines, numbers)


def decided(constraints: Sequence[Constraint], deadline: Deadline) -> Iterator[tuple[int, bool]]:
    """Yield each cell that the constraints decide without the mine count, and if it is a mine."""
    for group in connected_groups(constraints):
        count = count_layouts(group, deadline)
        for cells, summed in count.boxes:
            if (mined := sum(summed)) in (0, sum(count.by_mines) * len(cells)):
                yield from ((cell, bool(mined)) for cell in cells)


def pattern(
    found: Deduction, numbers: Mapping[int, Constraint], neighbors: Neighbors
) -> str | None:
    """Name the shape that two numbers are part of.

    A *wall* is a row of numbers, each of which touches up to three hidden cells, and shares two
    with the next. That says it without directions, so it holds on any board.
    """

    def next_along(number: Constraint, far: Set[int]) -> Iterator[Constraint]:
        beside = (numbers[at] for at in sorted(neighbors(number.source)) if at in numbers)
        return (at for at in beside if far < at.cells & number.cells < number.cells)

    if found.tactic not in (Tactic.SUBSET, Tactic.OVERLAP):
        return None
    two, one = found.numbers
    if one.need != 1 or two.source not in neighbors(one.source):
        return None
    if two.need == 1:
        return "1-1"
    if (two.need, len(two.cells), len(found.mines)) != (2, 3, 1):
        return None
    thirds = list(next_along(two, found.mines))
    if any(third.need == 1 for third in thirds):
        return "1-2-1"
    for third in thirds:
        if (third.need, len(third.cells)) == (2, 3) and any(
            fourth.need == 1 for fourth in next_along(third, third.cells - two.cells)
        ):
            return "1-2-2-1"
    return "1-2"


def _about(
    tactic: Tactic, cells: frozenset[int], are_mines: bool, numbers: Sequence[Constraint]
) -> Deduction:
    return Deduction(tactic, *((_NONE, cells) if are_mines else (cells, _NONE)), numbers)


def _groups(
    size: int,
    cells: Sequence[int],
    constraints: Sequence[Constraint],
    touching: Mapping[int, list[int]],
) -> Iterator[tuple[int, list[Constraint]]]:
    """Yield each cell with each group of so many constraints that hang together from it."""

    def grown(group: list[int], options: list[int], seen: set[int]) -> Iterator[list[int]]:
        if len(group) == size:
            yield group
            return
        for place, index in enumerate(options):  # the options before it stay out for good
            fresh = {other for at in constraints[index].cells for other in touching[at]} - seen
            yield from grown([*group, index], options[place + 1 :] + sorted(fresh), seen | fresh)

    for cell in cells:
        for group in grown([], touching[cell], set(touching[cell])):
            yield cell, [constraints[index] for index in group]


def _rings(
    cell: int, constraints: Sequence[Constraint], touching: Mapping[int, list[int]]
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


def _refutes(constraints: Sequence[Constraint], supposed: Constraint, deadline: Deadline) -> bool:
    deadline.check()
    try:
        left = propagate([*constraints, supposed], set(), set())
    except InvalidPuzzleError:
        return True
    return not all(count_layouts(group, deadline).by_mines for group in connected_groups(left))


def _pared(
    constraints: list[Constraint], proves: Callable[[Sequence[Constraint]], bool]
) -> list[Constraint]:
    """Drop each constraint that the proof can do without, the last first."""
    for index in reversed(range(len(constraints))):
        if proves(fewer := constraints[:index] + constraints[index + 1 :]):
            constraints = fewer
    return constraints
