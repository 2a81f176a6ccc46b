"""50/50s: cells that no number will ever tell apart."""

from collections import Counter, defaultdict

from cluegrid.minesweeper._counting.constraints import Neighbors
from cluegrid.minesweeper._counting.odds import Odds


def unavoidable_flip(odds: Odds, neighbors: Neighbors) -> int | None:
    """Return a cell of a 50/50 that must be guessed some day. Guessing now shows its number early.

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
        if not telling and not sum(sides.values()) and first not in mines:
            return first
    return None
