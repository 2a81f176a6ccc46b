"""The steps from a position, and the hint: the first of them that a player would make."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import attrs

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid.errors import BudgetExceededError
from cluegrid.minesweeper._explain.facts import Facts
from cluegrid.minesweeper._explain.solve import Solve
from cluegrid.minesweeper._explain.tactics import NO_CELLS
from cluegrid.minesweeper._explain.wording import Explainer, Words
from cluegrid.minesweeper._model.step import Step
from cluegrid.minesweeper._model.view import View
from cluegrid.minesweeper._play.game import Minefield, view_of
from cluegrid.minesweeper._solve.constraints import ConstraintSystem, system_of
from cluegrid.minesweeper._solve.odds import Odds
from cluegrid.minesweeper._solve.position import Position, propagate_pairs


def steps(
    position: View[C] | Minefield[C],
    *,
    name: Callable[[C], str] = str,
    words: Mapping[str, str] | None = None,
    timeout: float | None = None,
) -> Iterator[Step[C]]:
    """Yield the steps of the solve that a good player would make, lazily. Flags are ignored.

    From a view, the steps decide exactly the cells whose chance of a mine is 0 or 1. From a
    `Minefield`, they also open each safe cell and read its number, until the game is won or needs a
    guess. The steps then reveal more than the player sees, so pass `field.view` to prevent that.

    >>> for step in steps(View.from_rows(["...", "121"], mines=2)):
    ...     print(step.tactic, step.pattern, step.forced)
    subset 1-2-1 {(0, 1): False, (0, 0): True, (0, 2): True}

    Args:
        position: A view, or a game whose safe cells the solve may open.
        name: A function that returns a cell's name, for the explanations.
        words: Replacements for the stock terms, such as `{"mine": "bee"}`, or None for none. The
            keys are `"mine"`, `"mines"`, `"a mine"` and `"flag"`. Unless you give `"mines"` and
            `"a mine"`, they follow from `"mine"`.
        timeout: The seconds that all the steps together may take to find, or None for no limit. The
            time that you spend between two steps does not count.

    Yields:
        The easiest step that follows from the numbers and from the steps before it.

    Raises:
        InvalidPuzzleError: No layout of the mines explains the view.
        BudgetExceededError: The time ran out, or counting the layouts needs too much memory.
        ValueError: `words` has an unknown key, or `timeout` is negative.
    """
    view = view_of(position, "position")
    own_words = Words.of(words or {})
    deadline = Deadline(timeout)

    def all_steps() -> Iterator[Step[C]]:
        if position is view:
            _certain_mines(system_of(view), deadline)  # this refuses an impossible view
        solve = Solve(position, deadline)
        facts = Facts(view._board, solve, Explainer(view, solve, name, own_words), deadline)
        yield from map(facts.step, solve)

    return deadline.pausing(all_steps())


def hint(
    view: View[C] | Minefield[C],
    *,
    flags: bool = True,
    name: Callable[[C], str] = str,
    words: Mapping[str, str] | None = None,
    timeout: float | None = None,
) -> Step[C] | None:
    """Find the easiest certain move, and explain why it is certain.

    The move is a safe cell to reveal, unless a mine without a flag is easier to find. A flag counts
    only if it can be proved right, so a wrong flag never misleads.

    >>> hint(View.from_rows(["F1.", "11.", "..."], mines=1)).explanation
    'The 1 at (0, 1) already touches its mine. So (0, 2) and (1, 2) are safe.'

    Args:
        view: What the player sees. If this is a `Minefield`, only its view is used.
        flags: Whether the player sets flags. With False, the move is always a safe cell, and the
            step's `premises` prove the unflagged mines that it relies on.
        name: A function that returns a cell's name, for the explanation.
        words: Replacements for the stock terms, such as `{"mine": "bee"}`, or None for none. The
            keys are `"mine"`, `"mines"`, `"a mine"` and `"flag"`. Unless you give `"mines"` and
            `"a mine"`, they follow from `"mine"`.
        timeout: The seconds after which to give up, or None for no limit.

    Returns:
        The step that proves the move, or None if the player has to guess. The result is also None
        once a mine or every safe cell has been revealed.

    Raises:
        InvalidPuzzleError: No layout of the mines explains the view.
        BudgetExceededError: The time ran out, or counting the layouts needs too much memory.
        ValueError: `words` has an unknown key, or `timeout` is negative.
    """
    view = view_of(view, "view")
    own_words = Words.of(words or {})
    deadline = Deadline(timeout)
    system = system_of(view)
    right_flags = _certain_mines(system, deadline) & system.flagged
    if system.is_over:
        return None
    solve = Solve(view, deadline)
    solve.learn(safe=NO_CELLS, mines=right_flags)
    facts = Facts(view._board, solve, Explainer(view, solve, name, own_words), deadline)
    unmarked: list[Step[C]] = []
    for step in map(facts.step, solve):
        if flags or not step.is_mine:
            return attrs.evolve(step, premises=_premises(step, unmarked))
        unmarked.append(step)
    return None


def _certain_mines(system: ConstraintSystem, deadline: Deadline) -> frozenset[int]:
    """Return the cells that are mines in every layout. Raise `InvalidPuzzleError` if none exists.

    If counting the layouts would take too much memory, return just the mines that follow from one
    or two numbers at a time. An impossible position may then go unnoticed.
    """
    position = Position.from_system(system, deadline)
    try:
        return Odds(position).mines
    except BudgetExceededError:
        deadline.check()  # this raises the error again if the time ran out
        return propagate_pairs(position).mines


def _premises(step: Step[C], earlier: Sequence[Step[C]]) -> tuple[Step[C], ...]:
    """Return the `earlier` steps that `step` relies on, directly or through others, in order."""
    relied_on = set(step.evidence)
    kept = []
    for premise in reversed(earlier):
        if not relied_on.isdisjoint(premise.forced):
            kept.append(premise)
            relied_on |= premise.evidence
    return tuple(reversed(kept))
