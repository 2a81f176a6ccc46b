"""The patterns that players know by name: 1-1, 1-2, 1-2-1 and 1-2-2-1.

A pattern lies along a *wall*: a row of neighbouring numbers, each of which shares some of its cells
with the next. That describes it without directions, so it holds on any board. The name lists what
the numbers need, which is less than they show if they touch known mines.

Every pattern begins with a deduction from two numbers. In a 1-2-1 or a 1-2-2-1, that deduction
settles all the other cells of the wall too, so a player marks them all at once.
"""

from collections.abc import Iterator, Mapping, Sequence

from cluegrid.minesweeper._explain.tactics import Deduction
from cluegrid.minesweeper._solve.constraints import Constraint, Neighbors, propagate

PATTERNS = ("1-1", "1-2", "1-2-1", "1-2-2-1")


def with_pattern(
    pair: Deduction, numbers: Mapping[int, Constraint], neighbors: Neighbors
) -> Deduction:
    """Return a deduction from two numbers, named and extended if it begins a known pattern.

    The patterns are 1-1, 1-2, 1-2-1 and 1-2-2-1. `numbers` holds every number that has undecided
    neighbours, by its cell.
    """
    second, first = pair.numbers
    if first.need != 1 or second.source not in neighbors(first.source):
        return pair
    if second.need == 1:
        return pair._replace(pattern="1-1")
    if not _needs_two_of_three(second) or len(pair.mines) != 1:
        return pair
    for wall in _longer_walls(first, second, numbers, neighbors):
        safe = set(pair.safe)
        mines = set(pair.mines)
        undecided = propagate(wall, safe, mines)
        if not undecided:
            name = "-".join(str(number.need) for number in wall)
            return Deduction(pair.tactic, frozenset(safe), frozenset(mines), wall, name)
    return pair._replace(pattern="1-2")


def _needs_two_of_three(number: Constraint) -> bool:
    return number.need == 2 and len(number.cells) == 3


def _longer_walls(
    first: Constraint, second: Constraint, numbers: Mapping[int, Constraint], neighbors: Neighbors
) -> Iterator[Sequence[Constraint]]:
    """Yield each 1-2-1 and then each 1-2-2-1 row of numbers that begins with these two.

    `first` must need 1 mine, and `second` 2 mines in 3 cells. `numbers` holds every number that has
    undecided neighbours, by its cell.
    """

    def following(previous: Constraint, last: Constraint) -> list[Constraint]:
        """Return the numbers beside `last` that share its far cell and one more of its cells.

        The far cell is the one that `last` touches and `previous` does not.
        """
        far_cells = last.cells - previous.cells
        beside = [numbers[cell] for cell in sorted(neighbors(last.source)) if cell in numbers]
        return [number for number in beside if far_cells < number.cells & last.cells < last.cells]

    thirds = following(first, second)
    for third in thirds:
        if third.need == 1:
            yield [first, second, third]
    for third in filter(_needs_two_of_three, thirds):
        for fourth in following(second, third):
            if fourth.need == 1:
                yield [first, second, third, fourth]
