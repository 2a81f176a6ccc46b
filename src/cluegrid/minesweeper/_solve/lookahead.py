"""Choosing a guess by the chance of surviving it and the move after it.

This is a two-ply expectimax, which minesweeper solvers call *secondary safety*. For each candidate
cell and each number that it could show, the position is counted again for its safest move.
"""

from collections.abc import Iterator, Set

from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._solve.constraints import Constraint, Neighbors
from cluegrid.minesweeper._solve.odds import Odds

_NEAR_SAFEST = 0.9  # a candidate has at least this share of the best safety
_MOST_CANDIDATES = 40
_INTERIOR_CANDIDATES = 6
_KNOWN_ODDS_WEIGHT = 0.4  # of a neighbour that a number touches, against one in the interior
_PROGRESS_BONUS = 0.05  # for a guess that leaves a certain move
_SECOND_SAFEST_SHARE = 0.2  # having a second good guess in reserve counts for something


def lookahead_move(odds: Odds, neighbors: Neighbors, *, among: Set[int]) -> int:
    """Pick among the cells near the safest. Those that can show only one number come last."""
    candidates = [(cell, safety) for cell, safety in _candidates(odds, neighbors) if cell in among]
    candidates.sort(key=lambda each: (-each[1], each[0]))
    best, chosen, threshold = 0.0, candidates[0][0], 0.0
    for cell, safety in candidates[:_MOST_CANDIDATES]:
        if safety < threshold or safety * (1 + _PROGRESS_BONUS) <= best:
            break
        outlook = _outlook(odds, neighbors, cell, safety, to_beat=best / safety)
        if outlook is not None and safety * outlook > best:
            best, chosen = safety * outlook, cell
            threshold = threshold or safety * _NEAR_SAFEST
    return chosen


def _candidates(odds: Odds, neighbors: Neighbors) -> Iterator[tuple[int, float]]:
    """Yield cells and their safety: all beside a number, and the most promising of the interior."""
    position = odds.position
    open_cells = position.open_cells - odds.mines

    def unknowns(cell: int) -> tuple[float, int]:
        # The fewer unknown neighbours, the more a number tells. Known odds make one count less.
        around = open_cells.intersection(neighbors(cell))
        inside = len(around & position.interior)
        return (inside + _KNOWN_ODDS_WEIGHT * (len(around) - inside)) or len(open_cells), cell

    for group in odds.groups:
        if group.mined < group.out_of:
            cells = group.cells
            if cells is position.interior:
                cells = sorted(cells, key=unknowns)[:_INTERIOR_CANDIDATES]
            yield from ((cell, group.safety) for cell in cells)


def _outlook(
    odds: Odds, neighbors: Neighbors, cell: int, safety: float, *, to_beat: float
) -> float | None:
    """Rate the next move, averaged over the numbers that a safe `cell` can show.

    None means that it can show only one, or that it will not reach `to_beat`.
    """
    around = odds.position.open_cells.intersection(neighbors(cell))
    outlook, unseen, outcomes = 0.0, 1.0, 0
    for count in range(len(around) + 1):
        try:
            after = Odds(
                odds.position.given([Constraint(frozenset([cell]), 0), Constraint(around, count)])
            )
        except InvalidPuzzleError:
            continue
        chance = after.layouts / odds.layouts / safety
        outlook += chance * _next_move(after, cell)
        unseen -= chance
        outcomes += 1
        if outlook + unseen * (1 + _PROGRESS_BONUS) <= to_beat:
            return None
        if unseen < 1e-9:
            break
    return outlook if outcomes > 1 else None


def _next_move(after: Odds, revealed: int) -> float:
    if len(after.position.safe) > 1 or after.safe - {revealed}:
        return 1 + _PROGRESS_BONUS
    safeties = [
        group.safety
        for group in after.groups
        if 0 < group.mined < group.out_of
        for _ in range(min(len(group.cells), 2))
    ]
    if not safeties:  # the game is won
        return 1 + _PROGRESS_BONUS
    second, first = sorted(safeties)[-2:]
    return first + _SECOND_SAFEST_SHARE * (second - first)
