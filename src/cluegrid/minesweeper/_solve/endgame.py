"""Perfect play, by searching the whole game tree, for when few layouts are left.

This is expectimax with memoisation. Revealing a cell splits the layouts into *outcomes*, one for
each number that the cell can show. A move is worth the number of layouts in which the best play
from there on wins. A move is *informative* if it has more than one outcome.

A set of layouts is an int with a bit for each layout.
"""

from typing import NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid._kernel import twinned
from cluegrid.errors import BudgetExceededError
from cluegrid.minesweeper._solve.constraints import Neighbors
from cluegrid.minesweeper._solve.position import Position

MOST_LAYOUTS = 1500
_MOST_DEPTH = 100  # moves, which is well within Python's recursion limit
_MOST_WORK = 300_000  # moves examined; this is a count and not a time, so the result never varies


def endgame_move(position: Position, neighbors: Neighbors) -> int | None:
    """Return the cell to reveal that wins in the most layouts, given perfect play afterwards.

    The result is None if no cell can show more than one number.

    Raises:
        BudgetExceededError: The tree is too large, or the position's deadline has passed.
    """
    undecided = position.undecided
    layouts = list(position.layouts())
    neighbors_by_cell = {
        cell: undecided.intersection(neighbors(cell)) for cell in sorted(undecided)
    }
    return search_game_tree(neighbors_by_cell, layouts, _MOST_WORK, _MOST_DEPTH, position.deadline)


class _Move(NamedTuple):
    """A cell to reveal.

    Attributes:
        cell: The cell.
        outcomes: For each number that the cell can show, the set of layouts in which it does.
        safe_count: The number of layouts in all the outcomes, in which the cell is safe.
    """

    cell: int
    outcomes: list[int]
    safe_count: int


@twinned
def search_game_tree(
    neighbors_by_cell: dict[int, frozenset[int]],
    layouts: list[frozenset[int]],
    most_work: int,
    most_depth: int,
    deadline: Deadline,
) -> int | None:
    """Do the search of `endgame_move`, given the mines of each layout.

    `neighbors_by_cell` maps each undecided cell to its undecided neighbours. Examining more than
    `most_work` moves, or looking more than `most_depth` moves ahead, raises `BudgetExceededError`.
    """
    moves = []
    for cell, neighbors in neighbors_by_cell.items():
        outcomes = [0] * (len(neighbors) + 1)
        for index, mines in enumerate(layouts):
            if cell not in mines:
                number = len(mines & neighbors)
                outcomes[number] |= 1 << index
        moves.append(_Move(cell, outcomes, sum(outcomes).bit_count()))
    all_layouts = (1 << len(layouts)) - 1
    _, best_cell = _Search(most_work, most_depth, deadline).best_play(all_layouts, moves, depth=0)
    return best_cell


class _Search:
    """The cache and the budget of one search."""

    def __init__(self, most_work: int, most_depth: int, deadline: Deadline) -> None:
        self._wins_by_layouts: dict[int, int] = {}
        self._work_left = most_work
        self._most_depth = most_depth
        self._deadline = deadline

    def best_play(self, layouts: int, moves: list[_Move], depth: int) -> tuple[int, int | None]:
        """Return in how many of `layouts` the best play wins, and the first cell of that play.

        `layouts` has a bit for each layout, and `depth` counts the moves made so far. The cell is
        None if no move can tell the layouts apart. A search that is too large raises
        `BudgetExceededError`.
        """
        self._work_left -= len(moves)
        self._deadline.check()
        if self._work_left < 0 or depth > self._most_depth:
            raise BudgetExceededError("the game tree is too large to search")
        moves = _informative_moves(layouts, moves)
        if not moves:  # the player can only bet on one layout
            return 1, None
        candidates = moves
        if moves[0].safe_count == layouts.bit_count():
            # Information at no risk never hurts, so no other move needs trying.
            candidates = moves[:1]
        most_wins = 0
        best_cell = None
        for move in candidates:
            if move.safe_count <= most_wins:
                break
            wins = move.safe_count  # an upper bound, until each outcome's losses are subtracted
            for outcome in move.outcomes:
                wins -= outcome.bit_count() - self._wins_in(outcome, moves, depth + 1)
                if wins <= most_wins:
                    break
            if wins > most_wins:
                most_wins = wins
                best_cell = move.cell
        return most_wins, best_cell

    def _wins_in(self, layouts: int, moves: list[_Move], depth: int) -> int:
        """Return in how many layouts of the bit set `layouts` the best play wins, with a cache."""
        if layouts.bit_count() == 1:
            return 1
        if layouts not in self._wins_by_layouts:
            wins, _ = self.best_play(layouts, moves, depth)
            self._wins_by_layouts[layouts] = wins
        return self._wins_by_layouts[layouts]


def _informative_moves(layouts: int, moves: list[_Move]) -> list[_Move]:
    """Return the moves that can show more than one number within `layouts`, safest first.

    `layouts` has a bit for each layout. Each move's outcomes are narrowed to those layouts.
    """
    informative = []
    for cell, outcomes, _ in moves:
        narrowed = []
        for outcome in outcomes:
            remaining = outcome & layouts
            if remaining:
                narrowed.append(remaining)
        if len(narrowed) > 1:
            # The outcomes are disjoint, so their sum is their union.
            informative.append(_Move(cell, narrowed, sum(narrowed).bit_count()))
    return sorted(informative, key=lambda move: (-move.safe_count, move.cell))
