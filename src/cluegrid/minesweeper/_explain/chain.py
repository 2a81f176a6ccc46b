"""Why a group decides a cell, told as a player would work it out.

Suppose the cell's opposite, and apply the tactics for one number and for two to the group's own
numbers. Each such deduction is a *link* of the chain. Soon a number *breaks*: it has more mines
than it shows, or too few cells left for the mines that it needs. The chain is then trimmed to the
links that the broken number depends on.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.minesweeper._explain.tactics import Deduction, by_one_number, by_two_numbers
from cluegrid.minesweeper._solve.constraints import Constraint


class Chain(NamedTuple):
    """A supposition, and how it leads to a number that cannot be satisfied.

    Attributes:
        cell: The cell about which something is supposed.
        is_mine: Whether the cell is supposed to be a mine.
        links: The deductions that follow from the supposition, in order.
        broken: The number that breaks, reduced by the supposition and by the links.
    """

    cell: int
    is_mine: bool
    links: Sequence[Deduction]
    broken: Constraint


def chain_for(group: Deduction, deadline: Deadline) -> Chain | None:
    """Suppose the opposite of a deduction's one cell, and follow that to a contradiction.

    Only the deduction's own numbers are read, one or two at a time. The result is None if that
    leads to no contradiction.
    """
    (cell,) = group.cells
    is_mine = cell in group.safe
    supposed = {cell: is_mine}
    links: list[Deduction] = []
    while True:
        deadline.check()
        numbers = [_reduced(number, supposed) for number in group.numbers]
        for number in numbers:
            if not 0 <= number.need <= len(number.cells):
                return Chain(cell, is_mine, _trimmed(links, number, group.numbers), number)
        link = _easiest_link([number for number in numbers if number.cells])
        if link is None:
            return None
        links.append(link)
        supposed.update(dict.fromkeys(link.safe, False))
        supposed.update(dict.fromkeys(link.mines, True))


def _reduced(number: Constraint, is_mine: Mapping[int, bool]) -> Constraint:
    """Return what a number still needs, once the cells that are keys of `is_mine` are known."""
    decided = number.cells & is_mine.keys()
    mines = [cell for cell in decided if is_mine[cell]]
    return Constraint(number.cells - decided, number.need - len(mines), number.source)


def _easiest_link(numbers: Sequence[Constraint]) -> Deduction | None:
    for number in numbers:
        link = by_one_number(number)
        if link is not None:
            return link
    for first, second in combinations(numbers, 2):
        link = by_two_numbers(first, second)
        if link is not None:
            return link
    return None


def _trimmed(
    links: Sequence[Deduction], broken: Constraint, group: Sequence[Constraint]
) -> list[Deduction]:
    """Return the deductions that the contradiction at `broken` rests on, in their order.

    Each keeps only the cells that `broken` or a later kept deduction reads. `group` holds the
    numbers as they were before the supposition.
    """
    cells_of = {number.source: number.cells for number in group}
    read = set(cells_of[broken.source])
    kept = []
    for link in reversed(links):
        if read.isdisjoint(link.cells):
            continue
        kept.append(link._replace(safe=link.safe & read, mines=link.mines & read))
        for number in link.numbers:
            read |= cells_of[number.source]
    kept.reverse()
    return kept
