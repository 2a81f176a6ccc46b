"""What the numbers say about the hidden cells, and what follows from each alone.

A constraint that needs no more mines makes its cells safe, and one that needs as many as it has
cells makes them mines. Repeating this is constraint propagation, known as the single-point
strategy.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from cluegrid._core.checks import expect
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._model.view import FLAG, MINE, ZERO, View

NO_CELL = -1

Neighbors = Callable[[int], Sequence[int]]


class Constraint(NamedTuple):
    """Exactly `need` of `cells` hold mines."""

    cells: frozenset[int]
    need: int
    source: int = NO_CELL  # the number that says so, if one does


class ConstraintSystem(NamedTuple):
    """All that a view tells. Flags are the player's opinion, so flagged cells count as hidden."""

    hidden: frozenset[int]
    flagged: frozenset[int]
    constraints: list[Constraint]
    mines: int  # among the hidden cells
    is_over: bool = False


def impossible() -> InvalidPuzzleError:
    return InvalidPuzzleError("no layout of the mines explains these numbers")


def system_of(view: View[Any]) -> ConstraintSystem:
    expect(view, View, "view")
    codes, neighbors = list(view._codes), view._board.neighbors
    covered = [cell for cell, code in enumerate(codes) if code < ZERO]
    exploded = frozenset(cell for cell in covered if codes[cell] == MINE)
    hidden = frozenset(covered) - exploded
    constraints = []
    for cell, code in enumerate(codes):
        if code >= ZERO:
            around = neighbors(cell)
            cells, need = hidden.intersection(around), code - ZERO
            if exploded:
                need -= len(exploded.intersection(around))
            if not 0 <= need <= len(cells):
                raise InvalidPuzzleError(
                    f"no layout explains the {code - ZERO} at {view._board.cell(cell)!r}"
                )
            if cells:
                constraints.append(Constraint(cells, need, cell))
    flagged = frozenset(cell for cell in covered if codes[cell] == FLAG)
    mines = view.mines - len(exploded)
    is_cleared = mines == len(hidden)
    if not 0 <= mines <= len(hidden) or (
        is_cleared and any(need < len(cells) for cells, need, _ in constraints)
    ):
        raise impossible()
    return ConstraintSystem(
        hidden, flagged, constraints, mines, is_over=is_cleared or bool(exploded)
    )


def propagate(
    constraints: Iterable[Constraint], safe: set[int], mines: set[int]
) -> list[Constraint]:
    """Add to `safe` and `mines` all that single constraints decide, and return the others."""
    pending, known = list(constraints), safe | mines
    while True:
        before, still_open = len(known), []
        # To and fro, so that a chain of deductions runs quickly either way.
        for constraint in reversed(pending):
            cells, need, source = constraint
            if not known.isdisjoint(cells):
                cells, need = cells - known, need - len(cells & mines)
            if 0 < need < len(cells):
                still_open.append(
                    constraint if cells is constraint.cells else Constraint(cells, need, source)
                )
            elif need in (0, len(cells)):
                (mines if need else safe).update(cells)
                known.update(cells)
            else:
                raise impossible()
        pending = still_open
        if len(known) == before:
            return pending


def by_cell(constraints: Sequence[Constraint]) -> dict[int, list[int]]:
    """Return the indices of the constraints that each cell is in."""
    touching = defaultdict(list)
    for index, constraint in enumerate(constraints):
        for cell in constraint.cells:
            touching[cell].append(index)
    return dict(touching)


def connected(constraints: Sequence[Constraint]) -> Iterator[list[Constraint]]:
    """Yield the groups of constraints that share cells. Each ends far from its first."""
    touching, seen = by_cell(constraints), set()
    for first in range(len(constraints)):
        if first in seen:
            continue
        seen.add(first)
        group = [first]
        for index in group:  # which grows, breadth first
            for cell in constraints[index].cells:
                for other in touching.pop(cell, ()):
                    if other not in seen:
                        seen.add(other)
                        group.append(other)
        yield [constraints[index] for index in group]
