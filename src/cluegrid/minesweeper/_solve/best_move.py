"""Choosing the cell to reveal next.

A safe cell always comes first. Without a safe cell, the first of these that applies decides:

1. An *unavoidable 50/50* of two cells: no number will ever tell which of them is the mine.
2. Perfect play, by `endgame` search, when few layouts are left.
3. The best chance of surviving two moves, by `lookahead`.

A position that is too wide to count gets rough chances instead, by iterative proportional fitting.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress
from math import fsum
from typing import Any

from cluegrid._core.deadline import Deadline
from cluegrid.errors import BudgetExceededError, IllegalMoveError
from cluegrid.minesweeper._model.view import FLAG, View
from cluegrid.minesweeper._solve.constraints import (
    EXPLODED,
    NUMBER,
    SAFE,
    Constraint,
    Neighbors,
    cells_marked,
    marks_of,
    system_of,
)
from cluegrid.minesweeper._solve.endgame import MOST_LAYOUTS, endgame_move
from cluegrid.minesweeper._solve.lookahead import lookahead_move
from cluegrid.minesweeper._solve.odds import Odds
from cluegrid.minesweeper._solve.position import Position, propagate_pairs
from cluegrid.topology._internal import Offsets

# Looking ahead counts the position about a hundred times, so the position must be quick to count.
_MOST_CELLS_TO_LOOK_AHEAD = 5000
_MOST_STATES_TO_LOOK_AHEAD = 20_000

_FITTING_ROUNDS = 30
_EPSILON = 1e-9  # keeps the fitting from dividing by zero where no cell, or every cell, is a mine


def choose_move(view: View[Any], deadline: Deadline) -> int:
    """Return the cell to reveal: a safe one, unflagged if possible, or else a strong guess.

    Raise `IllegalMoveError` if the game is over, and `InvalidPuzzleError` if the view is found to
    be impossible.
    """
    marks = marks_of(view)
    unrevealed_count = len(marks) - marks.count(NUMBER)
    if EXPLODED in marks or unrevealed_count <= view.mines:
        system_of(view)  # this raises its own error if the view is impossible
        raise IllegalMoveError("there is no move: the game is over")
    if SAFE in marks:
        best_cells = cells_marked(marks, SAFE)
    else:
        position = Position.from_view(view, deadline)
        best_cells = _best_cells(position, view._board.offsets)
    deadline.check()  # if the deadline cut a search short, the cells are a weaker choice
    for cell in sorted(best_cells):
        if view._codes[cell] != FLAG:
            return cell
    return min(best_cells)


def _best_cells(position: Position, offsets: Offsets) -> frozenset[int]:
    """Return all the safe cells, or if there are none, a set of one cell that is a strong guess.

    If counting the layouts would take too much memory, only pairs of numbers prove cells safe, and
    the guess comes from estimated chances.
    """
    try:
        odds = Odds(position)
        return odds.safe or frozenset([_best_guess(odds, offsets)])
    except BudgetExceededError:
        return _best_cells_without_counting(position)


def _best_guess(odds: Odds, offsets: Offsets) -> int:
    neighbors = offsets.neighbors
    fifty_fifty = _unavoidable_fifty_fifty(odds, neighbors)
    # Either of two cells would reveal as much as the other. The two sides of a longer 50/50 may
    # not, so the searches below compare them.
    if len(fifty_fifty) == 2:
        return min(fifty_fifty)
    is_quick_to_count = (
        len(odds.position.undecided) <= _MOST_CELLS_TO_LOOK_AHEAD
        and odds.states <= _MOST_STATES_TO_LOOK_AHEAD
    )
    if is_quick_to_count:
        with suppress(BudgetExceededError):
            if odds.layout_count <= MOST_LAYOUTS:
                cell = endgame_move(odds.position, neighbors)
                if cell is not None:
                    return cell
        with suppress(BudgetExceededError):
            return lookahead_move(odds, offsets, among=fifty_fifty or odds.position.undecided)
    if fifty_fifty:
        return min(fifty_fifty)
    return _safest_cell(odds, neighbors)


def _safest_cell(odds: Odds, neighbors: Neighbors) -> int:
    """Return a cell of the lowest risk, preferring one with few neighbours.

    Only one of `odds.groups`, the sets of equally risky cells, is considered: the safest, or of
    several, the one with the lowest cell. Within it, a tie goes to the lowest cell.
    """
    safest = max(odds.groups, key=lambda group: (group.safety, -min(group.cells)))
    return min(safest.cells, key=lambda cell: (len(neighbors(cell)), cell))


def _unavoidable_fifty_fifty(odds: Odds, neighbors: Neighbors) -> frozenset[int]:
    """Return the cells of a 50/50 that no number will ever resolve, or else the empty set.

    Such a 50/50 must be guessed at some point. Guessing it at once shows its numbers soonest.

    Two cells are *partners* if a constraint puts exactly one mine on them. A chain of partners has
    two *sides*: every cell of one side is a mine, and every cell of the other side is safe.
    """
    partners = defaultdict(list)
    for constraint in odds.position.constraints:
        if len(constraint.cells) == 2:
            first, second = constraint.cells
            partners[first].append(second)
            partners[second].append(first)
    seen: set[int] = set()
    for start in sorted(partners):
        if start in seen:
            continue
        sides = _sides_of_chain(start, partners)
        seen.update(sides)
        if not _can_be_resolved(sides, neighbors, odds.mines):
            return frozenset(sides)
    return frozenset()


def _sides_of_chain(start: int, partners: Mapping[int, Sequence[int]]) -> dict[int, int]:
    """Return 1 or -1 for each cell that `partners` links to `start`, which gets 1.

    `partners` maps a cell to the cells with which it shares exactly one mine. So either all the
    cells with 1 are mines, or all those with -1.
    """
    sides = {start: 1}
    chain = [start]
    for cell in chain:  # the chain grows during the loop
        for partner in partners[cell]:
            if partner not in sides:
                sides[partner] = -sides[cell]
                chain.append(partner)
    return sides


def _can_be_resolved(sides: Mapping[int, int], neighbors: Neighbors, mines: Set[int]) -> bool:
    """Return whether the mine total, or a number on another cell, could ever settle a 50/50.

    `sides` gives each cell of the 50/50 a 1 or a -1, and the cells of just one sign are mines.
    `mines` are the certain mines, which will never show a number.
    """
    if sum(sides.values()) != 0:  # one side has more cells, and so takes more mines
        return True
    # For each cell, how much its number would change if the mines moved to the other side.
    changes: dict[int, int] = defaultdict(int)
    for cell, side in sides.items():
        for neighbor in neighbors(cell):
            changes[neighbor] += side
    witnesses = [cell for cell, change in changes.items() if change != 0]
    return any(cell not in sides and cell not in mines for cell in witnesses)


def _best_cells_without_counting(position: Position) -> frozenset[int]:
    """Return the cells that pairs of numbers prove safe, or else the one that looks safest."""
    position.deadline.check()
    position = propagate_pairs(position)
    if position.safe:
        return position.safe
    chances = _estimate_chances(position)
    safest = min(chances, key=lambda cell: (chances[cell], cell))
    return frozenset([safest])


def _estimate_chances(position: Position) -> dict[int, float]:
    """Estimate the chance of a mine on each undecided cell, without counting layouts.

    Each constraint in turn scales the odds of its cells, so that their chances add up to about the
    mines that it needs.
    """
    chances = dict.fromkeys(position.undecided, 0.5)
    mine_total = Constraint(position.undecided, position.mines_left)
    constraints = [mine_total, *position.constraints]
    for _round in range(_FITTING_ROUNDS):
        for cells, need, _source in constraints:
            expected = fsum(chances[cell] for cell in cells)
            mine_ratio = (need + _EPSILON) / (expected + _EPSILON)
            safe_ratio = (len(cells) - expected + _EPSILON) / (len(cells) - need + _EPSILON)
            odds_ratio = mine_ratio * safe_ratio
            for cell in cells:
                scaled = chances[cell] * odds_ratio
                chances[cell] = scaled / (scaled + 1 - chances[cell])
    return chances
