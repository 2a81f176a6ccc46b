"""Cells in the same constraints are interchangeable, so they are counted as one *box*.

The order of the boxes decides how many states a sweep meets, as an elimination order does in
variable elimination. The greedy choice here is to finish the constraint that begins fewest others.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from cluegrid.minesweeper._counting.constraints import Constraint, by_cell


class Box(NamedTuple):
    """Some cells, and the indices of the constraints that they are all in."""

    cells: list[int]
    constraints: tuple[int, ...]


def boxes_of(constraints: Sequence[Constraint]) -> list[Box]:
    """Return the boxes in an order that keeps few constraints half counted at any time."""
    cells_by_key = defaultdict(list)
    for cell, indices in by_cell(constraints).items():
        cells_by_key[tuple(indices)].append(cell)
    waiting: list[list[tuple[int, ...]]] = [[] for _ in constraints]
    for key in cells_by_key:
        for index in key:
            waiting[index].append(key)

    def cost(index: int) -> tuple[int, int]:
        newly_open = set().union(*waiting[index]) - begun
        return len(newly_open), len(waiting[index])

    boxes: list[Box] = []
    begun: set[int] = set()
    for start in reversed(range(len(constraints))):
        begun = {start} if waiting[start] else set()
        while begun:
            for key in tuple(waiting[min(begun, key=cost)]):
                boxes.append(Box(cells_by_key[key], key))
                begun.update(key)
                for index in key:
                    waiting[index].remove(key)
                    if not waiting[index]:
                        begun.remove(index)
    return boxes
