"""What the numbers say about the hidden cells, and what follows from each alone."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from cluegrid._core.checks import expect
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._game.view import FLAG, MINE, ZERO, View

NO_CELL = -1

Neighbors = Callable[[int], Sequence[int]]


class Constraint(NamedTuple):
    """Exactly `need` of `cells` hold mines."""

    cells: frozenset[int]
    need: int
    source: int = NO_CELL  # the number that says so, if one does


class Sight(NamedTuple):
    """All that a view tells. Flags are the player's opinion, so flagged cells count as hidden."""

    hidden: frozenset[int]
    flagged: frozenset[int]
    clues: list[Constraint]
    mines: int  # among the hidden cells
    is_over: bool = False


def impossible() -> InvalidPuzzleError:
    return InvalidPuzzleError("no layout of the mines explains these numbers")


def sight_of(view: View[Any]) -> Sight:
    expect(view, View, "view")
    codes, neighbors = list(view._codes), view._board.neighbors
    covered = [cell for cell, code in enumerate(codes) if code < ZERO]
    exploded = frozenset(cell for cell in covered if codes[cell] == MINE)
    hidden = frozenset(covered) - exploded
    clues = []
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
                clues.append(Constraint(cells, need, cell))
    flagged = frozenset(cell for cell in covered if codes[cell] == FLAG)
    mines = view.mines - len(exploded)
    is_cleared = mines == len(hidden)
    if not 0 <= mines <= len(hidden) or (
        is_cleared and any(need < len(cells) for cells, need, _ in clues)
    ):
        raise impossible()
    return Sight(hidden, flagged, clues, mines, is_over=is_cleared or bool(exploded))


def settle(clues: Iterable[Constraint], safe: set[int], mines: set[int]) -> list[Constraint]:
    """Add to `safe` and `mines` all that single clues decide, and return the clues left open."""
    pending, known = list(clues), safe | mines
    while True:
        before, still_open = len(known), []
        # To and fro, so that a chain of deductions runs quickly either way.
        for clue in reversed(pending):
            cells, need, source = clue
            if not known.isdisjoint(cells):
                cells, need = cells - known, need - len(cells & mines)
            if 0 < need < len(cells):
                still_open.append(clue if cells is clue.cells else Constraint(cells, need, source))
            elif need in (0, len(cells)):
                (mines if need else safe).update(cells)
                known.update(cells)
            else:
                raise impossible()
        pending = still_open
        if len(known) == before:
            return pending


def by_cell(clues: Sequence[Constraint]) -> dict[int, list[int]]:
    """Return the indices of the clues that each cell is in."""
    touching = defaultdict(list)
    for index, clue in enumerate(clues):
        for cell in clue.cells:
            touching[cell].append(index)
    return dict(touching)


def connected(clues: Sequence[Constraint]) -> Iterator[list[Constraint]]:
    """Yield the groups of clues that share cells. Each ends with a clue far from its first."""
    touching, seen = by_cell(clues), set()
    for first in range(len(clues)):
        if first in seen:
            continue
        seen.add(first)
        group = [first]
        for index in group:  # which grows, breadth first
            for cell in clues[index].cells:
                for other in touching.pop(cell, ()):
                    if other not in seen:
                        seen.add(other)
                        group.append(other)
        yield [clues[index] for index in group]
