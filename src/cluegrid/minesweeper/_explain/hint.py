"""The simplest certain move, and why it is certain."""

from collections.abc import Callable, Mapping
from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid.errors import BudgetExceededError
from cluegrid.minesweeper._explain.tactics import Deduction, by_group, by_one, by_total, by_two
from cluegrid.minesweeper._explain.wording import Explainer, Words
from cluegrid.minesweeper._model.view import View
from cluegrid.minesweeper._solve.constraints import Constraint, ConstraintSystem, system_of
from cluegrid.minesweeper._solve.odds import Odds
from cluegrid.minesweeper._solve.position import Position, propagated_by_pairs


@attrs.frozen
class Hint(Generic[C]):
    """A certain move.

    Attributes:
        cell: The cell to reveal, or to flag.
        is_mine: Whether it holds a mine.
        because: The numbers that it rests on, and then the flagged mines that it counts.
        explanation: A sentence that says why.
    """

    cell: C
    is_mine: bool
    because: tuple[C, ...]
    explanation: str


def hint(
    view: View[C], *, name: Callable[[C], str] = str, words: Mapping[str, str] | None = None
) -> Hint[C] | None:
    """Return the simplest certain move, or None if there is none or the game is over.

    It tries one number, then two, then a group, then the mine total, and prefers a safe cell to
    a mine. A flag counts only if it can be proved right, and then that mine is not repeated.

    >>> hint(View.from_rows(["F1.", "11.", "..."], mines=1)).explanation
    'The 1 at (0, 1) already touches its flagged mine, so (0, 2) is safe.'

    Args:
        view: What the player sees.
        name: How the explanation writes a cell.
        words: Your game's own for `"mine"`, `"mines"`, `"a mine"`, `"flag"` and `"flagged"`.
            The second and third follow from the first unless you give them.

    Raises:
        InvalidPuzzleError: No layout explains the view.
        ValueError: `words` has another key.
        BudgetExceededError: The position is too wide to count, and no two numbers decide a cell.
    """
    system, board, own = system_of(view), view._board, Words.of(words or {})
    deduction, flags = _simplest(system)
    if deduction is None or system.is_over:
        return None
    explanation = Explainer(view, name, own, flags).sentence(deduction)
    numbers = sorted(constraint.source for constraint in deduction.constraints)
    if not deduction.uses_total:
        flags = flags.intersection(cell for at in numbers for cell in board.neighbors(at))
    because = tuple(map(board.cell, [*numbers, *sorted(flags)]))
    return Hint(board.cell(deduction.cell), deduction.is_mine, because, explanation)


def _simplest(system: ConstraintSystem) -> tuple[Deduction | None, frozenset[int]]:
    """Return a deduction, and the flags that are proved right."""
    position = Position.of(system)
    try:
        odds = Odds(position)
    except BudgetExceededError:
        flags = propagated_by_pairs(position).mines & system.flagged
        constraints = _without(flags, system.constraints)
        if deduction := by_one(constraints) or by_two(constraints):
            return deduction, flags
        raise
    flags = odds.mines & system.flagged
    certain = [(cell, False) for cell in sorted(odds.safe)]
    certain += [(cell, True) for cell in sorted(odds.mines - flags)]
    if not certain:
        return None, flags
    constraints = _without(flags, system.constraints)
    deduction = by_one(constraints) or by_two(constraints) or by_group(constraints, certain)
    return deduction or by_total(constraints, certain), flags


def _without(mines: frozenset[int], constraints: list[Constraint]) -> list[Constraint]:
    return [
        Constraint(cells - mines, need - len(cells & mines), source)
        for cells, need, source in constraints
        if not cells <= mines
    ]
