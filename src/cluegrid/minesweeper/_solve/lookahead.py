"""Choosing a guess by the chance of surviving both the guess and the move after it.

This is a two-ply expectimax, which minesweeper solvers call *secondary safety*. For each candidate
cell and each number that the cell could show, the position is counted again to rate the next move.

A cell's *safety* is its chance of being no mine. Its *outlook* is the rating of the next move,
averaged over the numbers that the cell can show. Its *score* is its safety times its outlook.
"""

from collections import defaultdict
from collections.abc import Iterable, Set

from cluegrid._kernel import twinned
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._solve.constraints import Constraint
from cluegrid.minesweeper._solve.odds import Odds
from cluegrid.topology._internal import Offsets

_NEAR_SAFEST = 0.9  # a candidate needs this share of the safety of the first cell that scores
_MOST_CANDIDATES = 40
_MOST_INTERIOR_CANDIDATES = 6
# How unknown a neighbour is when a number touches it. A neighbour in the interior counts as 1.
_CONSTRAINED_NEIGHBOR_WEIGHT = 0.4

_PROGRESS_BONUS = 0.05  # for a guess that leaves a certain move
_BEST_RATING = 1 + _PROGRESS_BONUS
_SECOND_SAFEST_SHARE = 0.2  # of a rating, since a second good guess in reserve has some value
_NEGLIGIBLE_CHANCE = 1e-9


def lookahead_move(odds: Odds, offsets: Offsets, *, among: Set[int]) -> int:
    """Return a cell of `among` with a high chance of surviving both this guess and the next move.

    It is the best of at most `_MOST_CANDIDATES` cells that are nearly the safest. A cell that can
    show only one number is passed over, but if all are, the safest is returned.
    """
    safeties = _candidate_safeties(odds, offsets)
    candidates = [cell for cell in safeties if cell in among]
    candidates.sort(key=lambda cell: (-safeties[cell], cell))
    best_cell = candidates[0]
    best_score = 0.0
    least_safety = 0.0
    undecided = odds.position.undecided
    for cell in candidates[:_MOST_CANDIDATES]:
        safety = safeties[cell]
        if safety < least_safety or safety * _BEST_RATING <= best_score:
            break
        neighbors = undecided.intersection(offsets.neighbors(cell))
        outlook = _outlook(odds, cell, neighbors, safety, to_beat=best_score / safety)
        if outlook is not None and safety * outlook > best_score:
            best_cell = cell
            best_score = safety * outlook
            least_safety = max(least_safety, safety * _NEAR_SAFEST)
    return best_cell


def _candidate_safeties(odds: Odds, offsets: Offsets) -> dict[int, float]:
    """Return, by cell, the chance of being safe for each cell that is worth trying as a guess.

    Those are the cells beside a number, and the few others that have the fewest unknown neighbours.
    Certain mines are left out.
    """
    safeties: dict[int, float] = {}
    for group in odds.groups:
        if group.mine_weight == group.total_weight:
            continue
        cells: Iterable[int] = group.cells
        if cells is odds.position.interior:
            cells = _best_interior_cells(odds, offsets)
        safeties.update(dict.fromkeys(cells, group.safety))
    return safeties


def _best_interior_cells(odds: Odds, offsets: Offsets) -> list[int]:
    """Return the few cells that touch no number and have the fewest unknown neighbours.

    Their numbers would tell the most. A neighbour that touches a number counts for less, and a cell
    with no unknown neighbour comes last.
    """
    unknown = odds.position.undecided - odds.mines
    cells_by_counts = group_by_neighbors(odds.position.interior, unknown, offsets)
    ranked = []
    for (in_interior, constrained), cells in cells_by_counts.items():
        rank = in_interior + _CONSTRAINED_NEIGHBOR_WEIGHT * constrained
        if rank == 0:  # the cell's number would tell nothing, so the cell comes last
            rank = len(unknown)
        ranked += [(rank, cell) for cell in cells[:_MOST_INTERIOR_CANDIDATES]]
    return [cell for _, cell in sorted(ranked)[:_MOST_INTERIOR_CANDIDATES]]


@twinned
def group_by_neighbors(
    interior: frozenset[int], unknown: frozenset[int], offsets: Offsets
) -> dict[tuple[int, int], list[int]]:
    """Return the cells of `interior` in ascending lists, keyed by two counts of their neighbours.

    The first count is of those in `interior`, and the second of those in the rest of `unknown`.
    """
    cells_by_counts = defaultdict(list)
    for cell in sorted(interior):
        unknown_neighbors = unknown.intersection(offsets.neighbors(cell))
        in_interior = len(unknown_neighbors & interior)
        cells_by_counts[in_interior, len(unknown_neighbors) - in_interior].append(cell)
    return cells_by_counts


def _outlook(
    odds: Odds, cell: int, neighbors: frozenset[int], safety: float, *, to_beat: float
) -> float | None:
    """Return how safe the next move would be, averaged over the numbers that `cell` can show.

    `_rate_next_move` gives the figure for each number. `neighbors` are the cell's undecided ones,
    and `safety` is the chance that the cell is safe. The result is None if the cell can show only
    one number, or as soon as it is clear that the mean will not exceed `to_beat`.
    """
    cell_is_safe = Constraint(frozenset([cell]), need=0)
    outlook = 0.0
    chance_left = 1.0  # of the numbers that have not been tried yet
    possible_numbers = 0
    for mines in range(len(neighbors) + 1):
        number = Constraint(neighbors, mines)
        try:
            odds_after = Odds(odds.position.with_constraints([cell_is_safe, number]))
        except InvalidPuzzleError:  # the cell cannot show this number
            continue
        chance = odds_after.layout_count / odds.layout_count / safety
        outlook += chance * _rate_next_move(odds_after, revealed=cell)
        chance_left -= chance
        possible_numbers += 1
        if outlook + chance_left * _BEST_RATING <= to_beat:
            return None
        if chance_left < _NEGLIGIBLE_CHANCE:
            break
    return outlook if possible_numbers > 1 else None


def _rate_next_move(odds: Odds, *, revealed: int) -> float:
    """Rate the move after `revealed` by a blend of the two best chances that a cell is safe.

    The rating is `_BEST_RATING` if that move needs no guess.
    """
    # The revealed cell is itself among the safe cells. The first test saves computing the groups.
    if len(odds.position.safe) > 1 or odds.safe - {revealed}:
        return _BEST_RATING
    safeties = []
    for group in odds.groups:
        if 0 < group.mine_weight < group.total_weight:
            safeties.append(group.safety)
            if len(group.cells) > 1:  # the group may hold the second safest cell too
                safeties.append(group.safety)
    if not safeties:  # the game is won
        return _BEST_RATING
    second_best, best = sorted(safeties)[-2:]
    return best + _SECOND_SAFEST_SHARE * (second_best - best)
