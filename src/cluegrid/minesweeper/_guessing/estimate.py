"""Rough mine probabilities, for a position that is too wide to count.

This is iterative proportional fitting, applied to the odds so that every chance stays below 1.
"""

from math import fsum

from cluegrid.minesweeper._counting.constraints import Constraint
from cluegrid.minesweeper._counting.position import Position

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
