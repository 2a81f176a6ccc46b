"""The steps from a position, and the hint: the first of them that a player would make."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import attrs

from cluegrid._core.cells import C, FrozenByCell
from cluegrid._core.deadline import Deadline
from cluegrid.errors import BudgetExceededError
from cluegrid.minesweeper._explain.solve import Solve
from cluegrid.minesweeper._explain.tactics import Deduction, pattern
from cluegrid.minesweeper._explain.wording import Explainer, Words
from cluegrid.minesweeper._model.step import Step, Tactic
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
    subset 1-2-1 {(0, 0): True}
    satisfied None {(0, 1): False}
    full None {(0, 2): True}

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
        BudgetExceededError: The time ran out, or a step needs a position that is too wide to count.
        ValueError: `words` has an unknown key, or `timeout` is negative.
    """
    view = view_of(position, "position")
    own = Words.of(words or {})
    deadline = Deadline(timeout)

    def found() -> Iterator[Step[C]]:
        if position is view:
            _certain_mines(system_of(view), deadline)  # which refuses an impossible view
        solve = Solve(position, deadline)
        explainer = Explainer(view, solve, name, own)
        yield from (_step(view, solve, each, explainer) for each in solve)

    return deadline.pausing(found())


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
        BudgetExceededError: The time ran out, or the hint needs a position that is too wide to
            count.
        ValueError: `words` has an unknown key, or `timeout` is negative.
    """
    view = view_of(view, "view")
    own = Words.of(words or {})
    deadline = Deadline(timeout)
    system = system_of(view)
    proved = _certain_mines(system, deadline) & system.flagged
    if system.is_over:
        return None
    solve, unmarked = Solve(view, deadline), list[Step[C]]()
    solve.learn((), proved)
    explainer = Explainer(view, solve, name, own)
    for step in (_step(view, solve, each, explainer) for each in solve):
        if flags or not step.is_mine:
            return attrs.evolve(step, premises=_premises(step, unmarked))
        unmarked.append(step)
    return None


def _certain_mines(system: ConstraintSystem, deadline: Deadline) -> frozenset[int]:
    position = Position.from_system(system, deadline)
    try:
        return Odds(position).mines
    except BudgetExceededError:
        deadline.check()
        return propagate_pairs(position).mines


def _step(view: View[C], solve: Solve, found: Deduction, explainer: Explainer[C]) -> Step[C]:
    cell, sources = view._board.cell, sorted(number.source for number in found.numbers)
    forced = {cell(at): at in found.mines for at in (*sorted(found.safe), *sorted(found.mines))}
    around = {at for source in sources for at in solve.neighbors(source)}
    counted = solve.known if found.tactic is Tactic.MINE_COUNT else around & solve.known.keys()
    # A full number needs all its cells, whether some are known mines or not.
    evidence = [at for at in counted if not (found.tactic is Tactic.FULL and solve.known[at])]
    shape = pattern(found, solve.numbers, solve.neighbors)
    reason = explainer.reason(found, shape)
    return Step(
        found.tactic,
        FrozenByCell(forced),
        tuple(map(cell, sources)),
        frozenset(map(cell, evidence)),
        shape,
        reason,
        f"{reason} {explainer.conclusion(found)}",
    )


def _premises(step: Step[Any], earlier: list[Step[C]]) -> tuple[Step[C], ...]:
    """Walk back, and keep each step that decided a cell which a kept one counts."""
    kept, read = list[Step[C]](), set(step.evidence)
    for each in reversed(earlier):
        if not read.isdisjoint(each.forced):
            kept.append(each)
            read |= each.evidence
    return tuple(reversed(kept))
