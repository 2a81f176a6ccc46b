"""What the numbers say about the hidden cells, and what follows from each number alone.

A constraint that needs no more mines makes its cells safe. A constraint that needs as many mines as
it has cells makes them all mines. Repeating these two rules is constraint propagation, which
minesweeper solvers call the single-point strategy.

A cell's *mark* says what is known of the cell. A board's marks are `bytes`, which are quick to
search.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from cluegrid._kernel import twinned
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._model.view import FLAG, HIDDEN, MINE, ZERO, View
from cluegrid.topology._internal import Offsets

NO_CELL = -1

# The marks. The kernel has the same constants.
UNDECIDED = 0  # hidden or flagged, and it may or may not be a mine
SAFE = 1  # hidden or flagged, and proved safe
MINED = 2  # hidden or flagged, and proved to be a mine
EXPLODED = 3  # a revealed mine
NUMBER = 4  # a revealed safe cell

_MARK_BY_COVER = {HIDDEN: UNDECIDED, FLAG: UNDECIDED, MINE: EXPLODED}
_MARK_BY_CODE = bytes(_MARK_BY_COVER.get(code, NUMBER) for code in range(256))  # for `translate`

Neighbors: TypeAlias = Callable[[int], Sequence[int]]


class Constraint(NamedTuple):
    """The fact that exactly `need` of `cells` hold mines."""

    cells: frozenset[int]
    need: int
    source: int = NO_CELL  # the cell whose number states the fact, if there is one


class ConstraintSystem(NamedTuple):
    """All that a view tells about the mines.

    Attributes:
        hidden: The unrevealed cells. A flag is only the player's opinion, so flagged cells count.
        flagged: The hidden cells that have a flag.
        constraints: What the numbers say about the hidden cells.
        mines: The number of mines among the hidden cells.
        is_over: Whether a mine, or every safe cell, has been revealed.
    """

    hidden: frozenset[int]
    flagged: frozenset[int]
    constraints: list[Constraint]
    mines: int
    is_over: bool = False


def no_layout_error() -> InvalidPuzzleError:
    return InvalidPuzzleError("no layout of the mines explains these numbers")


def system_of(view: View[Any]) -> ConstraintSystem:
    """Return a view's constraints, before any reasoning.

    Raises:
        InvalidPuzzleError: One number or the mine total is impossible in itself, or the total makes
            every hidden cell a mine and a number disagrees.
    """
    codes = view._codes.flat()
    marks = _initial_marks(codes)
    constraints = constraints_in(codes, marks, view._board.offsets)
    for cells, need, source in constraints:
        if not 0 <= need <= len(cells):
            number = codes[source] - ZERO
            cell = view._board.cell(source)
            raise InvalidPuzzleError(f"no layout explains the {number} at {cell!r}")
    hidden = cells_marked(marks, UNDECIDED)
    mines = view.mines - marks.count(EXPLODED)
    if not 0 <= mines <= len(hidden):
        raise no_layout_error()
    is_cleared = mines == len(hidden)
    if is_cleared and any(constraint.need < len(constraint.cells) for constraint in constraints):
        raise no_layout_error()
    flagged = frozenset([cell for cell in hidden if codes[cell] == FLAG])
    is_over = is_cleared or EXPLODED in marks
    return ConstraintSystem(hidden, flagged, constraints, mines, is_over)


def marks_of(view: View[Any]) -> bytes:
    """Return what single numbers prove of each cell, as a byte such as `SAFE` or `UNDECIDED`.

    Raises:
        InvalidPuzzleError: A number cannot be satisfied.
    """
    codes = view._codes.flat()
    marks = propagate_marks(codes, _initial_marks(codes), view._board.offsets)
    if marks is None:
        system_of(view)  # if one number alone is at fault, this raises an error that names it
        raise no_layout_error()
    return marks


def _initial_marks(codes: Sequence[int]) -> bytes:
    """Return `UNDECIDED`, `EXPLODED` or `NUMBER` for each of a view's cell codes."""
    if not isinstance(codes, bytes):  # some number is too large for a byte
        codes = bytes([min(code, ZERO) for code in codes])
    return codes.translate(_MARK_BY_CODE)


@twinned
def cells_marked(marks: bytes, wanted: int) -> frozenset[int]:
    """Return the index of each cell whose byte in `marks` is `wanted`, such as `SAFE`."""
    return frozenset([cell for cell, mark in enumerate(marks) if mark == wanted])


def constraints_in(codes: Sequence[int], marks: bytes, offsets: Offsets) -> list[Constraint]:
    """Return each number's constraint on its undecided neighbours.

    `codes` are a view's, and `marks` says what is known of each cell, such as `UNDECIDED`. A number
    is left out if it has no undecided neighbour and already touches all its mines.
    """
    return list(map(Constraint._make, constraint_tuples(codes, marks, offsets)))


@twinned
def constraint_tuples(
    codes: Sequence[int], marks: bytes, offsets: Offsets
) -> list[tuple[frozenset[int], int, int]]:
    """Return each constraint of `constraints_in` as a plain tuple, which the kernel can build.

    A tuple holds a number's undecided neighbours, the mines among them, and the number's cell.
    """
    undecided = cells_marked(marks, UNDECIDED)
    mines = cells_marked(marks, MINED) | cells_marked(marks, EXPLODED)
    constraints = []
    for source, code in enumerate(codes):
        if code >= ZERO:
            neighbors = offsets.neighbors(source)
            cells = undecided.intersection(neighbors)
            need = code - ZERO
            if mines:
                need -= len(mines.intersection(neighbors))
            if cells or need:
                constraints.append((cells, need, source))
    return constraints


@twinned
def propagate_marks(codes: Sequence[int], marks: bytes, offsets: Offsets) -> bytes | None:
    """Return `marks` with `SAFE` or `MINED` on each cell that one number at a time decides.

    The result is None if a number cannot be satisfied.
    """
    safe: set[int] = set()
    mines: set[int] = set()
    try:
        propagate(constraints_in(codes, marks, offsets), safe, mines)
    except InvalidPuzzleError:
        return None
    new_marks = bytearray(marks)
    for cell in safe:
        new_marks[cell] = SAFE
    for cell in mines:
        new_marks[cell] = MINED
    return bytes(new_marks)


def propagate(
    constraints: Iterable[Constraint], safe: set[int], mines: set[int]
) -> list[Constraint]:
    """Add to `safe` and `mines` every cell that follows from one constraint at a time.

    Returns:
        The constraints that still have undecided cells, reduced to those cells.

    Raises:
        InvalidPuzzleError: A constraint cannot be satisfied.
    """
    pending = list(constraints)
    decided = safe | mines
    while True:
        decided_before = len(decided)
        remaining = []
        # Each pass reverses the order, so that a chain of deductions runs quickly either way.
        for constraint in reversed(pending):
            cells, need, source = constraint
            is_reduced = not decided.isdisjoint(cells)
            if is_reduced:
                need -= len(cells & mines)
                cells = cells - decided
            if 0 < need < len(cells):
                remaining.append(Constraint(cells, need, source) if is_reduced else constraint)
            elif need == 0:
                safe.update(cells)
                decided.update(cells)
            elif need == len(cells):
                mines.update(cells)
                decided.update(cells)
            else:
                raise no_layout_error()
        if len(decided) == decided_before:
            return remaining
        pending = remaining


@twinned
def cells_in(constraints: Iterable[Constraint]) -> frozenset[int]:
    """Return every cell that is in one of the constraints."""
    no_cells: frozenset[int] = frozenset()
    return no_cells.union(*[constraint.cells for constraint in constraints])


def constraints_by_cell(constraints: Sequence[Constraint]) -> dict[int, list[int]]:
    """Return, for each cell, the indices of the constraints that the cell is in."""
    indices_by_cell = defaultdict(list)
    for index, constraint in enumerate(constraints):
        for cell in constraint.cells:
            indices_by_cell[cell].append(index)
    return dict(indices_by_cell)


@twinned
def connected_groups(constraints: Sequence[Constraint]) -> list[list[Constraint]]:
    """Return each group of constraints that are linked by shared cells.

    A group is in breadth-first order, so its last constraint is far from its first.
    """
    unvisited_cells = constraints_by_cell(constraints)
    seen = set()
    groups = []
    for first in range(len(constraints)):
        if first in seen:
            continue
        seen.add(first)
        group = [first]
        for index in group:  # the group grows during the loop
            for cell in sorted(constraints[index].cells):
                for other in unvisited_cells.pop(cell, ()):
                    if other not in seen:
                        seen.add(other)
                        group.append(other)
        groups.append([constraints[index] for index in group])
    return groups
