"""Whether logic clears a board, and how hard that is."""

from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.deadline import Deadline
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._explain.solve import Solve
from cluegrid.minesweeper._explain.tactics import Deduction
from cluegrid.minesweeper._model.step import HIGHEST_LEVEL, LOWEST_LEVEL, Tactic
from cluegrid.minesweeper._play.game import Minefield

# The effort of one step, where a step that is seen at a glance counts 1. These are estimates, and
# were not measured on people.
_POINTS = {
    Tactic.SATISFIED: 1,
    Tactic.FULL: 1,
    Tactic.SUBSET: 3,
    Tactic.OVERLAP: 5,
    Tactic.GROUP: 15,
    Tactic.MINE_COUNT: 15,
}
_EASIEST_FIRST = list(Tactic)


@attrs.frozen
class Review(Generic[C]):
    """How hard a minesweeper game is, and where it needs a guess. `review` returns this.

    Attributes:
        stalled: The safe cells that logic cannot reach. If this is empty, the game needs no guess.
        hardest: The tactic of the hardest of the game's `steps`, or None if there are no steps.
        level: What a player must be able to see: 1 for single numbers, 2 for a `SUBSET`, 3 for an
            `OVERLAP`, 4 for a `GROUP`, and 5 for the `MINE_COUNT` or a guess. A count that
            needs no number, such as "no mine is left", is level 1.
        effort: The length of the solve, as a sum of points. A step scores from 1 to 15 points,
            depending on its tactic.
    """

    stalled: frozenset[C]
    hardest: Tactic | None
    level: int
    effort: int


def review(field: Minefield[C], *, timeout: float | None = None) -> Review[C]:
    """Solve a game by logic from its current position, and report how hard that is.

    Make the first reveal before you call this, since the first reveal is always a guess. The result
    reveals something of where the mines are, so do not send it to a player.

    >>> review(Minefield.from_rows(["*..", "..."]).reveal((0, 2)))
    Review(stalled=frozenset({(1, 0)}), hardest=None, level=5, effort=0)

    Args:
        field: The game. Its flags are ignored.
        timeout: The seconds after which to give up, or None for no limit.

    Returns:
        The game's level and effort, and the safe cells that only a guess can reach.

    Raises:
        InvalidPuzzleError: No cell has been revealed yet.
        BudgetExceededError: The time ran out, or counting the layouts needs too much memory.
        ValueError: `timeout` is negative.
    """
    expect(field, Minefield, "field")
    deadline = Deadline(timeout)
    if not field.revealed:
        raise InvalidPuzzleError(
            "a board with no number showing has no level; reveal its start first, as in "
            "review(field.reveal(start))"
        )
    solve = Solve(field, deadline)
    deductions = list(solve)
    board = field.view._board
    stalled = frozenset(board.cell(index) for index in solve.unknown if not field._layout[index])
    effort = sum(map(_points, deductions))
    hardest = max(deductions, key=_difficulty, default=None)
    if hardest is None:
        return Review(stalled, None, HIGHEST_LEVEL if stalled else LOWEST_LEVEL, effort)
    return Review(stalled, hardest.tactic, HIGHEST_LEVEL if stalled else hardest.level, effort)


def _points(deduction: Deduction) -> int:
    return 1 if deduction.is_read_off_the_counter else _POINTS[deduction.tactic]


def _difficulty(deduction: Deduction) -> int:
    """Rank a deduction by its tactic, easiest lowest. Using the mine count alone ranks lowest."""
    return -1 if deduction.is_read_off_the_counter else _EASIEST_FIRST.index(deduction.tactic)
