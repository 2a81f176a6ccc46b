"""What two overlapping clues decide together."""

from collections.abc import Iterator, Sequence

from cluegrid.minesweeper._counting.constraints import Constraint, by_cell
from cluegrid.minesweeper._counting.position import Position


def deciding_pairs(clues: Sequence[Constraint]) -> Iterator[tuple[Constraint, Constraint]]:
    """Yield each `(more, less)` where `more` has mines on all its own cells, and `less` on none.

    That is so exactly when `more` exceeds `less` by as many mines as it has cells of its own.
    """
    touching = by_cell(clues)
    for more in clues:
        for index in sorted({index for cell in more.cells for index in touching[cell]}):
            less = clues[index]
            if more.cells != less.cells and more.need - less.need == len(more.cells - less.cells):
                yield more, less


def settled_by_pairs(position: Position) -> Position:
    """Settle all that follows from two clues at a time. This needs no counting."""
    while pairs := list(deciding_pairs(position.clues)):
        mines = [Constraint(more.cells - less.cells, more.need - less.need) for more, less in pairs]
        position = position.given(
            mines + [Constraint(less.cells - more.cells, 0) for more, less in pairs]
        )
    return position
