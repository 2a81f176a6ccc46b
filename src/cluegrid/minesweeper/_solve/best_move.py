"""The cell to reveal next.

With no safe cell it tries, in order: perfect play, when few layouts are left; an unavoidable 50/50,
whose cells no number will ever tell apart; and the best chance of surviving two moves. A position
that is too wide to count gets rough chances instead, by iterative proportional fitting of the odds.
"""

from collections import Counter, defaultdict
from contextlib import suppress
from math import fsum

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid.errors import BudgetExceededError, IllegalMoveError
from cluegrid.minesweeper._model.view import FLAG, View
from cluegrid.minesweeper._solve.constraints import (
    EXPLODED,
    SAFE,
    SHOWN,
    Constraint,
    Neighbors,
    marked,
    settled,
    system_of,
)
from cluegrid.minesweeper._solve.endgame import MOST_LAYOUTS, endgame_move
from cluegrid.minesweeper._solve.lookahead import lookahead_move
from cluegrid.minesweeper._solve.odds import Odds
from cluegrid.minesweeper._solve.position import Position, propagated_by_pairs

# Looking ahead counts the position a hundred times over, so it must be quick to count.
_MOST_CELLS_TO_LOOK_AHEAD = 5000
_MOST_STATES_TO_LOOK_AHEAD = 20_000


def best_move(view: View[C], *, timeout: float | None = None) -> C:
    """Return the cell to reveal: a safe one if there is any, and otherwise a strong guess.

    The same view always gets the same answer. Flags are not trusted, so the cell may have a flag
    that must come off first.

    >>> best_move(View.from_rows([".1..."], mines=1))
    (0, 3)

    Raises:
        IllegalMoveError: The game is over.
        InvalidPuzzleError: No layout explains the view. A certain move may be found first.
        BudgetExceededError: `timeout` seconds have passed.
    """
    deadline, marks = Deadline(timeout), settled(view)
    if EXPLODED in marks or len(marks) - marks.count(SHOWN) <= view.mines:
        system_of(view)  # which refuses an impossible view
        raise IllegalMoveError("there is no move: the game is over")
    if SAFE in marks:
        cells = marked(marks, SAFE)
    else:
        cells = _best_cells(Position.seen_in(view, deadline), view._board.offsets.neighbors)
    deadline.check()  # a search that it cut short has left a weaker move
    unflagged = (cell for cell in sorted(cells) if view._codes[cell] != FLAG)
    return view._board.cell(next(unflagged, min(cells)))


def _best_cells(position: Position, neighbors: Neighbors) -> frozenset[int]:
    try:
        odds = Odds(position)
        return odds.safe or frozenset([_guess(odds, neighbors)])
    except BudgetExceededError:
        return _without_counting(position)


def _guess(odds: Odds, neighbors: Neighbors) -> int:
    flip = unavoidable_flip(odds, neighbors)
    # Two cells would show the same news. The sides of a longer flip may not, so they are weighed.
    if len(flip) == 2:
        return min(flip)
    if (
        len(odds.position.open_cells) <= _MOST_CELLS_TO_LOOK_AHEAD
        and odds.states <= _MOST_STATES_TO_LOOK_AHEAD
    ):
        with suppress(BudgetExceededError):
            if odds.layouts <= MOST_LAYOUTS:
                cell = endgame_move(odds.position, neighbors)
                if cell is not None:
                    return cell
        with suppress(BudgetExceededError):
            return lookahead_move(odds, neighbors, among=flip or odds.position.open_cells)
    if flip:
        return min(flip)
    safest = max(odds.groups, key=lambda group: (group.safety, -min(group.cells)))
    return min(safest.cells, key=lambda cell: (len(neighbors(cell)), cell))


def _without_counting(position: Position) -> frozenset[int]:
    position.deadline.check()
    position = propagated_by_pairs(position)
    if position.safe:
        return position.safe
    chances = estimated_chances(position)
    return frozenset([min(chances, key=lambda cell: (chances[cell], cell))])


def unavoidable_flip(odds: Odds, neighbors: Neighbors) -> frozenset[int]:
    """Return the cells of a 50/50 that must be guessed some day, so best now, to see its numbers.

    Constraints of one mine in two cells link cells into two sides, of which just one has mines.
    """
    partners = defaultdict(list)
    for constraint in odds.position.constraints:
        if len(constraint.cells) == 2:
            one, other = constraint.cells
            partners[one].append(other)
            partners[other].append(one)
    mines = odds.mines
    seen: set[int] = set()
    for first in sorted(partners):
        if first in seen:
            continue
        sides, linked = {first: 1}, [first]
        for cell in linked:  # which grows
            for partner in partners[cell]:
                if partner not in sides:
                    sides[partner] = -sides[cell]
                    linked.append(partner)
        seen.update(linked)
        # What each onlooker's number, and the mine total, would gain if the sides swapped.
        gains = Counter[int]()
        for cell, side in sides.items():
            gains.update(dict.fromkeys(neighbors(cell), side))
        telling = {cell for cell, gain in gains.items() if gain} - sides.keys() - mines
        if not telling and not sum(sides.values()):
            return frozenset(sides)
    return frozenset()


_ROUNDS = 30


def estimated_chances(position: Position) -> dict[int, float]:
    """Scale the odds of each constraint's cells in turn until their chances add up to its need."""
    cells = position.open_cells
    chances = dict.fromkeys(cells, 0.5)
    constraints = [Constraint(cells, position.mines_left), *position.constraints]
    for _round in range(_ROUNDS):
        for members, need, _ in constraints:
            expected = fsum(chances[cell] for cell in members)
            # The nudge keeps a need of none or all from dividing by zero.
            ratio = (need + 1e-9) / (expected + 1e-9)
            ratio *= (len(members) - expected + 1e-9) / (len(members) - need + 1e-9)
            for cell in members:
                mine = chances[cell] * ratio
                chances[cell] = mine / (mine + 1 - chances[cell])
    return chances
