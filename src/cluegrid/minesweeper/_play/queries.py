"""The solver's public questions: what fits a position, how likely a mine is, and what to reveal.

Each function takes a view or a game. It hands only the view to `_solve`, so it cannot cheat.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from cluegrid._core.cells import ByCell, C
from cluegrid._core.deadline import Deadline
from cluegrid.minesweeper._model.view import View
from cluegrid.minesweeper._play.game import Minefield, view_of
from cluegrid.minesweeper._solve.best_move import choose_move
from cluegrid.minesweeper._solve.layouts import all_layouts
from cluegrid.minesweeper._solve.odds import mine_chances


def probabilities(
    view: View[C] | Minefield[C], *, timeout: float | None = None
) -> Mapping[C, Fraction]:
    """Compute the exact chance of a mine on each unrevealed cell.

    Every layout that explains the numbers and the mine total counts as equally likely. Flags are
    ignored, so a flagged cell gets a chance like any other.

    >>> probabilities(View.from_rows([".1.1..."], mines=2))[0, 2]
    Fraction(2, 3)

    Args:
        view: What the player sees. If this is a `Minefield`, only its view is used.
        timeout: The seconds after which to give up, or None for no limit.

    Returns:
        A mapping from each hidden or flagged cell to its chance, in board order.

    Raises:
        InvalidPuzzleError: No layout of the mines explains the view.
        BudgetExceededError: The time ran out, or counting the layouts needs too much memory.
        ValueError: `timeout` is negative.
    """
    view = view_of(view, "view")
    chances = mine_chances(view, Deadline(timeout))
    cell_at = view._board.cell
    return ByCell({cell_at(index): chances[index] for index in sorted(chances)})


def best_move(view: View[C] | Minefield[C], *, timeout: float | None = None) -> C:
    """Choose the cell to reveal next: a safe cell if there is any, and otherwise a strong guess.

    The same view always gets the same answer. Flags are not trusted, so the cell may have a flag
    that must come off first.

    >>> best_move(View.from_rows([".1..."], mines=1))
    (0, 3)

    Args:
        view: What the player sees. If this is a `Minefield`, only its view is used.
        timeout: The seconds after which to give up, or None for no limit.

    Returns:
        A cell that is hidden or flagged.

    Raises:
        IllegalMoveError: The game is over, as a mine or every safe cell has been revealed.
        InvalidPuzzleError: No layout of the mines explains the view. The fault may go unnoticed if
            the search finds a safe cell first.
        BudgetExceededError: The time ran out.
        ValueError: `timeout` is negative.
    """
    view = view_of(view, "view")
    return view._board.cell(choose_move(view, Deadline(timeout)))


def solutions(
    view: View[C] | Minefield[C], *, timeout: float | None = None
) -> Iterator[frozenset[C]]:
    """Yield every layout of the mines that explains the numbers and the mine total, lazily.

    Flags are ignored. An impossible view yields nothing.

    >>> layouts = solutions(View.from_rows([".1."], mines=1))
    >>> sorted(sorted(mines) for mines in layouts)
    [[(0, 0)], [(0, 2)]]

    Args:
        view: What the player sees. If this is a `Minefield`, only its view is used.
        timeout: The seconds that the whole search may take, or None for no limit. The time that you
            spend between two layouts does not count.

    Yields:
        The cells that hold a mine in one layout, including any mine that has been revealed.

    Raises:
        BudgetExceededError: The time ran out, or counting the layouts needs too much memory.
        ValueError: `timeout` is negative.
    """
    view = view_of(view, "view")
    deadline = Deadline(timeout)
    cell_at = view._board.cell
    layouts = (frozenset(map(cell_at, mines)) for mines in all_layouts(view, deadline))
    return deadline.pausing(layouts)
