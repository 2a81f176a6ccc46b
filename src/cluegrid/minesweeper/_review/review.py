"""Whether logic clears a board, and how hard that is."""

from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.deadline import Deadline
from cluegrid.minesweeper._explain.solve import Solve
from cluegrid.minesweeper._model.step import LEVELS, Tactic
from cluegrid.minesweeper._play.game import Minefield

# A step that is seen at a glance counts 1. These are estimates, and were not measured on people.
_POINTS = dict(zip(Tactic, (1, 1, 3, 5, 15, 15), strict=True))


@attrs.frozen
class Review(Generic[C]):
    """What `review` found.

    Attributes:
        stalled: The safe cells that logic cannot reach. With none, the game needs no guess.
        hardest: The hardest tactic among the game's `steps`, or None if it has none.
        level: What a player must be able to see: 1 for single numbers, 2 for a `SUBSET`, 3 for an
            `OVERLAP`, 4 for a `GROUP`, and 5 for the `MINE_COUNT` or a guess.
        effort: How long the solve is, in points for each step.
    """

    stalled: frozenset[C]
    hardest: Tactic | None
    level: int
    effort: int


def review(field: Minefield[C], *, timeout: float | None = None) -> Review[C]:
    """Say how hard a game is from where it stands, and where it needs a guess.

    Make the first reveal before you ask, as that is always a guess. The answer tells of the mines.

    >>> review(Minefield.from_rows(["*..", "..."]).reveal((0, 2)))
    Review(stalled=frozenset({(1, 0)}), hardest=None, level=5, effort=0)

    Raises:
        BudgetExceededError: The time ran out, or the solve met a position too wide to count.
    """
    expect(field, Minefield, "field")
    solve = Solve(field, Deadline(timeout))
    tactics = [deduction.tactic for deduction in solve]
    stalled = frozenset(field.view._board.cell(at) for at in solve.unknown if not field._layout[at])
    hardest = max(set(tactics), key=list(Tactic).index, default=None)
    level = 5 if stalled else LEVELS[hardest or Tactic.SATISFIED]
    return Review(stalled, hardest, level, sum(map(_POINTS.__getitem__, tactics)))
