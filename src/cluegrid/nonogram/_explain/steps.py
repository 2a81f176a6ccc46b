"""The steps from a position, and the hint: the first of them that a player can mark."""

from collections.abc import Iterator

import attrs

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.solve import Deduction, Solve, shown
from cluegrid.nonogram._explain.start import Start
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.step import Step
from cluegrid.nonogram._play.worksheet import Position, shown_in


def steps(position: Position[C], *, timeout: float | None = None) -> Iterator[Step[C]]:
    """Yield the steps of a solve, as a good player would make it: always the easiest step first.

    The steps are computed lazily. They end when every cell is decided, or in an ambiguous puzzle,
    when only choices are left. A game or a worksheet that is won has no steps. If no solution fits
    a worksheet's marks, the first step is a `Tactic.CORRECTION`, and the other steps go on from the
    marks that remain.

    >>> puzzle = Puzzle.from_clues(rows=[[3], [1]], columns=[[1], [1], [1], [1]])
    >>> next(steps(puzzle)).explanation
    'In row 1, the 3 can slide only within cells 1 to 4. So cells 2 and 3 are filled.'

    Args:
        position: Where to start: a puzzle, a game, a game's view or a worksheet.
        timeout: The most seconds to spend on finding all the steps. The time that your own code
            takes between two steps does not count. None means no limit.

    Yields:
        Each step, with the cells that it decides and its reason.

    Raises:
        InvalidPuzzleError: The steps have shown that the puzzle has no solution.
        BudgetExceededError: The steps have taken `timeout` seconds.
        ValueError: `timeout` is negative.
    """
    deadline = Deadline(timeout)
    return deadline.pausing(_steps(shown_in(position), deadline))


def _steps(position: Position[C], deadline: Deadline) -> Iterator[Step[C]]:
    start = Start(position, deadline)
    if start.wrong:
        yield start.facts.correction(start.wrong)
    if isinstance(position, Puzzle) or not start.is_won():
        yield from map(start.facts.step, Solve(start.grid, deadline))


def hint(
    position: Position[C], *, crosses: bool = True, timeout: float | None = None
) -> Step[C] | None:
    """Return the easiest step that decides a cell, with its reason.

    Following the hints wins any puzzle that has exactly one solution. If no solution fits a
    worksheet's marks, the hint is a `Tactic.CORRECTION`, which names the marks to take back.

    >>> from cluegrid import Picture
    >>> step = hint(Puzzle.from_picture(Picture.from_rows(["###.", "...#"])))
    >>> step.line.axis, step.reason, step.forced
    ('row', 'In row 1, the 3 can slide only within cells 1 to 4.', {(0, 1): 1, (0, 2): 1})

    Args:
        position: A puzzle, a game, a game's view or a worksheet.
        crosses: Whether the player marks empty cells. With False, the hint always fills a cell.
        timeout: The seconds after which to give up. None means no limit.

    Returns:
        The step, or None if the puzzle is solved, or is ambiguous and only choices are left. The
        step's `premises` are the earlier steps that it relies on and that the board does not show.

    Raises:
        InvalidPuzzleError: Looking for a hint has shown that the puzzle has no solution.
        BudgetExceededError: `timeout` seconds have passed.
        ValueError: `timeout` is negative.
    """
    deadline = Deadline(timeout)
    start = Start(shown_in(position), deadline)
    if start.wrong:
        return start.facts.correction(start.wrong)
    solve = Solve(start.grid, deadline, crosses=crosses)
    unmarked: list[Deduction] = []
    for deduction in () if start.is_won() else solve:
        if shown(deduction.finding.before, deduction.finding.after, crosses):
            step = start.facts.step(deduction)
            premises = start.facts.premises(step, unmarked)
            return attrs.evolve(step, premises=premises) if premises else step
        unmarked.append(deduction)
    return None
