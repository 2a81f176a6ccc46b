"""The cell to reveal next."""

from contextlib import suppress

from cluegrid._core.cells import C
from cluegrid.errors import BudgetExceededError, IllegalMoveError
from cluegrid.minesweeper._counting.constraints import Neighbors, system_of
from cluegrid.minesweeper._counting.odds import Odds
from cluegrid.minesweeper._counting.pairs import propagated_by_pairs
from cluegrid.minesweeper._counting.position import Position
from cluegrid.minesweeper._game.view import View
from cluegrid.minesweeper._guessing.coin_flips import unavoidable_flip
from cluegrid.minesweeper._guessing.endgame import MOST_LAYOUTS, endgame_move
from cluegrid.minesweeper._guessing.estimate import estimated_chances
from cluegrid.minesweeper._guessing.lookahead import lookahead_move

# Looking ahead counts the position a hundred times over, so it must be quick to count.
_MOST_CELLS_TO_LOOK_AHEAD = 5000
_MOST_STATES_TO_LOOK_AHEAD = 20_000


def best_move(view: View[C]) -> C:
    """Return the cell to reveal: a safe one if there is any, and otherwise a strong guess.

    The same view always gets the same answer. Flags are not trusted, so the cell may have a flag
    that must come off first.

    >>> best_move(View.from_rows([".1..."], mines=1))
    (0, 3)

    Raises:
        IllegalMoveError: The game is over.
        InvalidPuzzleError: No layout explains the view. A certain move may be found first.
    """
    system = system_of(view)
    if system.is_over:
        raise IllegalMoveError("there is no move: the game is over")
    position = Position.of(system)
    cells = position.safe or _best_cells(position, view._board.neighbors)
    return view._board.cell(min(cells - system.flagged or cells))


def _best_cells(position: Position, neighbors: Neighbors) -> frozenset[int]:
    try:
        odds = Odds(position)
        return odds.safe or frozenset([_guess(odds, neighbors)])
    except BudgetExceededError:
        return _without_counting(position)


def _guess(odds: Odds, neighbors: Neighbors) -> int:
    flip = unavoidable_flip(odds, neighbors)
    if flip is not None:
        return flip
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
            return lookahead_move(odds, neighbors)
    safest = max(odds.groups, key=lambda group: (group.safety, -min(group.cells)))
    return min(safest.cells, key=lambda cell: (len(neighbors(cell)), cell))


def _without_counting(position: Position) -> frozenset[int]:
    position = propagated_by_pairs(position)
    if position.safe:
        return position.safe
    chances = estimated_chances(position)
    return frozenset([min(chances, key=lambda cell: (chances[cell], cell))])
