"""50/50s: cells that no number will ever tell apart."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._clues import Clue
from cluegrid.minesweeper._odds import Odds

Neighbors = Callable[[int], Sequence[int]]

_MOST_MISSING_WALLS = 2


def unavoidable_flip(odds: Odds, neighbors: Neighbors) -> int | None:
    """Return a cell of a 50/50 that must be guessed some day. Guessing now shows its number early.

    Clues of one mine in two cells link cells into two sides, of which exactly one holds mines.
    """
    partners = defaultdict(list)
    for clue in odds.position.clues:
        if len(clue.cells) == 2:
            one, other = clue.cells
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


def flip_chances(odds: Odds, neighbors: Neighbors) -> dict[int, float]:
    """Return, for some cells, the chance of being safe and yet one half of a future 50/50.

    Two cells are a 50/50 in the layouts where one of them is a mine, and so is every cell that
    could tell which: their *walls*. That risk must be run anyway, so running it now is free.
    """
    chances = defaultdict[int, float](float)
    for pair, walls in _walled_pairs(odds, neighbors):
        with suppress(InvalidPuzzleError):
            flip = Odds(odds.position.given([Clue(pair, 1), Clue(walls, len(walls))]))
            for cell in pair:
                chances[cell] += flip.layouts / (2 * odds.layouts)
    return chances


def _walled_pairs(
    odds: Odds, neighbors: Neighbors
) -> Iterator[tuple[frozenset[int], frozenset[int]]]:
    mines, open_cells = odds.mines, odds.position.open_cells
    for region in odds.position.regions:
        for box in region.sweep.boxes:
            for one, other in combinations(sorted(set(box.cells) - mines), 2):
                pair = frozenset((one, other))
                walls = (frozenset(neighbors(one)) ^ frozenset(neighbors(other))) - pair - mines
                if len(walls) <= _MOST_MISSING_WALLS and walls <= open_cells:
                    yield pair, walls
