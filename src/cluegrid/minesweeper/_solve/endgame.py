"""Perfect play, by searching the whole game tree, for when few layouts are left.

This is expectimax with memoisation. Revealing a cell splits the layouts by the number that it would
show, and a move is worth the layouts in which the best play from there on wins. A set of layouts is
an int with a bit for each.
"""

from typing import NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid._kernel import twinned
from cluegrid.errors import BudgetExceededError
from cluegrid.minesweeper._solve.constraints import Neighbors
from cluegrid.minesweeper._solve.position import Position

MOST_LAYOUTS = 1500
_MOST_DEPTH = 100  # moves, well within Python's stack
_MOST_WORK = 300_000  # cells looked at: a count, not a time, so that the move never varies


class _Move(NamedTuple):
    """A cell, and for each number that it can show, the layouts in which it does."""

    survived: int  # how many layouts those are in all
    cell: int
    outcomes: list[int]


def endgame_move(position: Position, neighbors: Neighbors) -> int | None:
    """Return the cell that wins in the most layouts, or None if no cell can tell anything.

    Raises:
        BudgetExceededError: The tree is too large.
    """
    cells, layouts = sorted(position.open_cells), list(position.layouts())
    around = {cell: position.open_cells.intersection(neighbors(cell)) for cell in cells}
    return searched(around, layouts, _MOST_WORK, _MOST_DEPTH, position.deadline)


@twinned
def searched(
    around: dict[int, frozenset[int]],
    layouts: list[frozenset[int]],
    most_work: int,
    most_depth: int,
    deadline: Deadline,
) -> int | None:
    moves = []
    for cell, others in around.items():
        outcomes = [0] * (len(others) + 1)
        for index, mines in enumerate(layouts):
            if cell not in mines:
                outcomes[len(mines & others)] |= 1 << index
        moves.append(_Move(0, cell, outcomes))
    return _Search(most_work, most_depth, deadline).best((1 << len(layouts)) - 1, moves)[1]


class _Search:
    def __init__(self, work_left: int, most_depth: int, deadline: Deadline) -> None:
        self._wins: dict[int, int] = {}
        self._work_left, self._most_depth, self._deadline = work_left, most_depth, deadline

    def best(self, layouts: int, moves: list[_Move], depth: int = 0) -> tuple[int, int | None]:
        """Return in how many of `layouts` the best play wins, and its first cell."""
        self._work_left -= len(moves)
        self._deadline.check()
        if self._work_left < 0 or depth > self._most_depth:
            raise BudgetExceededError("the game tree is too large to search")
        moves = self._telling(layouts, moves)
        # News at no risk never hurts, so then nothing else needs trying.
        is_free = moves and moves[0].survived == layouts.bit_count()
        # When no cell tells anything, the player can only bet on one layout.
        most, chosen = int(not moves), None
        for move in moves[:1] if is_free else moves:
            if move.survived <= most:
                break
            wins = move.survived  # at best; each outcome takes its losses off
            for outcome in move.outcomes:
                wins -= outcome.bit_count() - self._wins_in(outcome, moves, depth + 1)
                if wins <= most:
                    break
            else:
                most, chosen = wins, move.cell
        return most, chosen

    def _wins_in(self, layouts: int, moves: list[_Move], depth: int) -> int:
        if layouts.bit_count() == 1:
            return 1
        if layouts not in self._wins:
            self._wins[layouts] = self.best(layouts, moves, depth)[0]
        return self._wins[layouts]

    @staticmethod
    def _telling(layouts: int, moves: list[_Move]) -> list[_Move]:
        """Keep the moves that can show more than one number, safest first."""
        telling = []
        for _, cell, outcomes in moves:
            left = [some for outcome in outcomes if (some := outcome & layouts)]
            if len(left) > 1:
                telling.append(_Move(sum(left).bit_count(), cell, left))
        return sorted(telling, key=lambda move: (-move.survived, move.cell))
