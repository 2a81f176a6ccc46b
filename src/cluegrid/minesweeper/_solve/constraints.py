"""What the numbers say about the hidden cells, and what follows from each alone.

A constraint that needs no more mines makes its cells safe, and one that needs as many as it has
cells makes them mines. Repeating this is constraint propagation, known as the single-point
strategy.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from cluegrid._core.checks import expect
from cluegrid._kernel import twinned
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._model.view import FLAG, ZERO, View
from cluegrid.topology._internal import Offsets

NO_CELL = -1

# A cell's *mark* is what is known of it. A board's marks are `bytes`, which are quick to search.
OPEN, SAFE, MINED, EXPLODED, SHOWN = range(5)
_MARK_BY_CODE = bytes([OPEN, OPEN, EXPLODED]).ljust(256, bytes([SHOWN]))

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
    codes = view._codes.flat()
    marks = unsettled(codes)
    constraints = constraints_in(codes, marks, view._board.offsets)
    for cells, need, source in constraints:
        if not 0 <= need <= len(cells):
            shown, cell = codes[source] - ZERO, view._board.cell(source)
            raise InvalidPuzzleError(f"no layout explains the {shown} at {cell!r}")
    hidden, mines = marked(marks, OPEN), view.mines - marks.count(EXPLODED)
    is_cleared = mines == len(hidden)
    if not 0 <= mines <= len(hidden) or (
        is_cleared and any(need < len(cells) for cells, need, _ in constraints)
    ):
        raise impossible()
    flagged = frozenset([cell for cell in hidden if codes[cell] == FLAG])
    return ConstraintSystem(hidden, flagged, constraints, mines, is_cleared or EXPLODED in marks)


def settled(view: View[Any]) -> bytes:
    """Return each cell's mark, with all that single numbers decide."""
    expect(view, View, "view")
    codes = view._codes.flat()
    marks = single_points(codes, unsettled(codes), view._board.offsets)
    if marks is None:
        system_of(view)  # which names the number, if one alone is at fault
        raise impossible()
    return marks


def unsettled(codes: Sequence[int]) -> bytes:
    """Return each cell's mark before any reasoning."""
    if not isinstance(codes, bytes):
        codes = bytes([min(code, ZERO) for code in codes])
    return codes.translate(_MARK_BY_CODE)


@twinned
def marked(marks: bytes, mark: int) -> frozenset[int]:
    return frozenset([cell for cell, own in enumerate(marks) if own == mark])


def constraints_in(codes: Sequence[int], marks: bytes, offsets: Offsets) -> list[Constraint]:
    """Return what each number needs of its open neighbours, unless that is nothing of none."""
    return list(map(Constraint._make, needs_in(codes, marks, offsets)))


@twinned
def needs_in(
    codes: Sequence[int], marks: bytes, offsets: Offsets
) -> list[tuple[frozenset[int], int, int]]:
    still_open, mines = marked(marks, OPEN), marked(marks, MINED) | marked(marks, EXPLODED)
    needs = []
    for cell, code in enumerate(codes):
        if code >= ZERO:
            around = offsets.neighbors(cell)
            cells, need = still_open.intersection(around), code - ZERO
            if mines:
                need -= len(mines.intersection(around))
            if cells or need:
                needs.append((cells, need, cell))
    return needs


@twinned
def single_points(codes: Sequence[int], before: bytes, offsets: Offsets) -> bytes | None:
    """Return the marks after `propagate`, or None if a number cannot be met."""
    safe, mines = set[int](), set[int]()
    try:
        propagate(constraints_in(codes, before, offsets), safe, mines)
    except InvalidPuzzleError:
        return None
    marks = bytearray(before)
    for cell in safe | mines:
        marks[cell] = SAFE if cell in safe else MINED
    return bytes(marks)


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
            for cell in sorted(constraints[index].cells):
                for other in touching.pop(cell, ()):
                    if other not in seen:
                        seen.add(other)
                        group.append(other)
        yield [constraints[index] for index in group]
