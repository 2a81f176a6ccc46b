"""What two overlapping constraints decide together."""

from collections.abc import Iterator, Sequence, Set

from cluegrid.minesweeper._counting.constraints import Constraint, by_cell
from cluegrid.minesweeper._counting.position import Position


def pair_rule(cells: Set[int], others: Set[int], surplus: int) -> int:
    """Compare two constraints, of which the first needs `surplus` more mines than the second.

    The cells that they share give both the same mines, so the surplus must lie on the first one's
    own cells. If it fills them all, the second one's own cells are safe. Players know this as the
    1-2 pattern. Return 1 in that case, -1 if it holds the other way round, and otherwise 0.
    """
    if cells == others:
        return 0
    if surplus == len(cells - others):
        return 1
    return -1 if -surplus == len(others - cells) else 0


def deciding_pairs(constraints: Sequence[Constraint]) -> Iterator[tuple[Constraint, Constraint]]:
    """Yield each `(more, less)`: `more` has mines on all its own cells, and `less` on none."""
    touching = by_cell(constraints)
    for more in constraints:
        for index in sorted({index for cell in more.cells for index in touching[cell]}):
            less = constraints[index]
            if pair_rule(more.cells, less.cells, more.need - less.need) > 0:
                yield more, less


def propagated_by_pairs(position: Position) -> Position:
    """Decide all that follows from two constraints at a time. This needs no counting."""
    while pairs := list(deciding_pairs(position.constraints)):
        mines = [Constraint(more.cells - less.cells, more.need - less.need) for more, less in pairs]
        position = position.given(
            mines + [Constraint(less.cells - more.cells, 0) for more, less in pairs]
        )
    return position
