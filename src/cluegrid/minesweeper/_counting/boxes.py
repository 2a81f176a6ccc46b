"""Cells that touch the same clues are interchangeable, so they are counted as one box."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from cluegrid.minesweeper._counting.constraints import Constraint, by_cell


class Box(NamedTuple):
    """Some cells, and the indices of the clues that they are all in."""

    cells: list[int]
    clues: tuple[int, ...]


def boxes_of(clues: Sequence[Constraint]) -> list[Box]:
    """Return the boxes in an order that keeps few clues half counted at any time."""
    cells_by_clues = defaultdict(list)
    for cell, indices in by_cell(clues).items():
        cells_by_clues[tuple(indices)].append(cell)
    waiting: list[list[tuple[int, ...]]] = [[] for _ in clues]
    for key in cells_by_clues:
        for index in key:
            waiting[index].append(key)

    def cost(index: int) -> tuple[int, int]:
        newly_open = set().union(*waiting[index]) - begun
        return len(newly_open), len(waiting[index])

    boxes: list[Box] = []
    begun: set[int] = set()
    for start in reversed(range(len(clues))):
        begun = {start} if waiting[start] else set()
        while begun:
            for key in tuple(waiting[min(begun, key=cost)]):
                boxes.append(Box(cells_by_clues[key], key))
                begun.update(key)
                for index in key:
                    waiting[index].remove(key)
                    if not waiting[index]:
                        begun.remove(index)
    return boxes
