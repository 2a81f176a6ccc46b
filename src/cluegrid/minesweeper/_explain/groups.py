"""The tactics that read many numbers: a group, and the count of the mines that are left.

Counting the layouts says which cells are certain, but not why. To explain a certain cell, suppose
its opposite, and find a few numbers that then cannot all be satisfied. Logicians call such a set a
minimal unsatisfiable core.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import TypeAlias

from cluegrid._core.deadline import Deadline
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._explain.chain import chain_for
from cluegrid.minesweeper._explain.tactics import NO_CELLS, Deduction
from cluegrid.minesweeper._model.step import Tactic
from cluegrid.minesweeper._solve.constraints import (
    Constraint,
    ConstraintSystem,
    connected_groups,
    constraints_by_cell,
    propagate,
)
from cluegrid.minesweeper._solve.odds import Odds
from cluegrid.minesweeper._solve.position import Position
from cluegrid.minesweeper._solve.sweep import count_layouts

_SMALLEST_GROUP = 3  # one number or two would have made an easier step
_MOST_GROUPS = 600  # of one size; with more, trying them all would take too long

# Says whether some numbers are enough to prove a cell.
_Proof: TypeAlias = Callable[[Sequence[Constraint]], bool]


def certain_cells(numbers: Sequence[Constraint], deadline: Deadline) -> dict[int, bool]:
    """Return each cell that the numbers decide without the mine count, with True for a mine."""
    certain: dict[int, bool] = {}
    for region in connected_groups(numbers):
        count = count_layouts(region, deadline)
        layouts = sum(count.by_mines)
        for cells, mines_in_box in count.boxes:
            mines = sum(mines_in_box)
            if mines in (0, layouts * len(cells)):
                certain.update(dict.fromkeys(cells, mines > 0))
    return certain


def by_group(numbers: Sequence[Constraint], deadline: Deadline) -> Deduction | None:
    """Return a deduction of one cell from a few numbers together, or None if they decide none.

    Call this only once no single number and no pair decides anything. The mine total is not used.
    """
    certain = certain_cells(numbers, deadline)
    if not certain:
        return None
    cells = sorted(certain, key=lambda cell: (certain[cell], cell))  # the safe cells come first
    touching = constraints_by_cell(numbers)
    proofs = {cell: partial(_refutes, _opposite(cell, certain[cell]), deadline) for cell in cells}

    def deduction(cell: int, group: Sequence[Constraint]) -> Deduction:
        return _deduction(Tactic.GROUP, frozenset([cell]), certain[cell], group)

    def large_group(cell: int) -> Deduction:
        """Take in ever more numbers around a cell, and then drop those that are not needed."""
        enough = next(filter(proofs[cell], _ever_wider_groups(cell, numbers, touching)))
        return deduction(cell, _without_needless(enough, proofs[cell]))

    # Small groups are few, so all of them are tried.
    for size in range(_SMALLEST_GROUP, len(numbers) + 1):
        groups = list(islice(_groups_of_size(size, cells, numbers, touching), _MOST_GROUPS))
        if len(groups) == _MOST_GROUPS:
            break
        found = (deduction(cell, group) for cell, group in groups if proofs[cell](group))
        clearest = _first_with_a_chain(found, deadline)
        if clearest is not None:
            return clearest
    return _first_with_a_chain(map(large_group, cells), deadline)


def _first_with_a_chain(deductions: Iterator[Deduction], deadline: Deadline) -> Deduction | None:
    """Return the first deduction that `chain_for` can explain step by step.

    If it can explain none, return the first of all, or None if there are no deductions.
    """
    first = None
    for deduction in deductions:
        if chain_for(deduction, deadline) is not None:
            return deduction
        first = first or deduction
    return first


def by_mine_count(system: ConstraintSystem, deadline: Deadline) -> Deduction | None:
    """Return a deduction from the count of mines left, or None if no cell is certain.

    It decides one cell, or all the cells that touch none of the numbers that it cites. It cites no
    needless number.
    """
    odds = Odds(Position.from_system(system, deadline))
    certain = odds.safe | odds.mines
    if not certain:
        return None

    def preference(cell: int) -> tuple[bool, bool, int]:
        """Prefer a safe cell, and then a cell that touches no number."""
        return cell in odds.mines, cell not in odds.position.interior, cell

    cell = min(certain, key=preference)
    is_mine = cell in odds.mines

    def proves(numbers: Sequence[Constraint]) -> bool:
        supposed = system._replace(constraints=[*numbers, _opposite(cell, is_mine)])
        try:
            Odds(Position.from_system(supposed, deadline))
        except InvalidPuzzleError:
            return True
        return False

    numbers = [] if proves([]) else _without_needless(system.constraints, proves)
    # The cells that touch none of these numbers are all alike, so the proof holds for each.
    untouched = system.hidden.difference(*(number.cells for number in numbers))
    cells = untouched if cell in untouched else frozenset([cell])
    return _deduction(Tactic.MINE_COUNT, cells, is_mine, numbers)


def _opposite(cell: int, is_mine: bool) -> Constraint:
    """Return the constraint that a cell is safe if `is_mine`, and otherwise that it is a mine."""
    return Constraint(frozenset([cell]), need=0 if is_mine else 1)


def _deduction(
    tactic: Tactic, cells: frozenset[int], are_mines: bool, numbers: Sequence[Constraint]
) -> Deduction:
    if are_mines:
        return Deduction(tactic, NO_CELLS, cells, numbers)
    return Deduction(tactic, cells, NO_CELLS, numbers)


def _refutes(supposed: Constraint, deadline: Deadline, numbers: Sequence[Constraint]) -> bool:
    """Return whether no layout satisfies both the numbers and a supposition."""
    deadline.check()
    try:
        remaining = propagate([*numbers, supposed], set(), set())
    except InvalidPuzzleError:
        return True
    counts = (count_layouts(region, deadline) for region in connected_groups(remaining))
    return any(not count.by_mines for count in counts)


def _groups_of_size(
    size: int,
    cells: Sequence[int],
    numbers: Sequence[Constraint],
    touching: Mapping[int, list[int]],
) -> Iterator[tuple[int, list[Constraint]]]:
    """Yield each of `cells` with each set of `size` numbers that shared cells connect to it.

    `touching` gives, for each cell, the indices in `numbers` of the numbers beside it.
    """

    def grow(group: list[int], candidates: list[int], seen: set[int]) -> Iterator[list[int]]:
        if len(group) == size:
            yield group
            return
        for place, index in enumerate(candidates):
            # The candidates before this one are left out from here on, so no group comes twice.
            new = _sharing_a_cell([index], numbers, touching) - seen
            yield from grow([*group, index], candidates[place + 1 :] + sorted(new), seen | new)

    for cell in cells:
        for group in grow([], touching[cell], set(touching[cell])):
            yield cell, [numbers[index] for index in group]


def _ever_wider_groups(
    cell: int, numbers: Sequence[Constraint], touching: Mapping[int, list[int]]
) -> Iterator[list[Constraint]]:
    """Yield the numbers within 1, 2, 4 and more steps of a cell, and last all that it reaches.

    The numbers beside the cell are one step away, and each further step is to a number that shares
    a cell. Each list has the nearest first. `touching` gives, for each cell, the indices in
    `numbers` of the numbers beside it.
    """
    reached = list(touching[cell])
    outermost = touching[cell]
    distance = 1
    while outermost:
        outermost = sorted(_sharing_a_cell(outermost, numbers, touching).difference(reached))
        is_a_power_of_two = distance.bit_count() == 1
        if is_a_power_of_two or not outermost:
            yield [numbers[index] for index in reached]
        reached += outermost
        distance += 1


def _sharing_a_cell(
    indices: Sequence[int], numbers: Sequence[Constraint], touching: Mapping[int, list[int]]
) -> set[int]:
    """Return the indices of the numbers that share a cell with any of the numbers at `indices`.

    `touching` gives, for each cell, the indices in `numbers` of the numbers beside it.
    """
    sharing = set()
    for index in indices:
        for cell in numbers[index].cells:
            sharing.update(touching[cell])
    return sharing


def _without_needless(numbers: list[Constraint], proves: _Proof) -> list[Constraint]:
    """Drop each number without which `proves` still accepts the rest, and return those left.

    `proves` must accept the whole list. The last number is tried first.
    """
    for index in reversed(range(len(numbers))):
        fewer = numbers[:index] + numbers[index + 1 :]
        if proves(fewer):
            numbers = fewer
    return numbers
