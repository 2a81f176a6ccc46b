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
    """Yield the solve that a good player would make, lazily.

    The steps end when every cell is decided, or on an ambiguous puzzle, when only choices are left.
    A game or a worksheet that is won has none. On a worksheet that no solution fits, the first is a
    `Tactic.CORRECTION`, and the others go on from the marks that it leaves.

    >>> puzzle = Puzzle.from_clues(rows=[[3], [1]], columns=[[1], [1], [1], [1]])
    >>> next(steps(puzzle)).explanation
    'In row 1, the 3 can slide only within cells 1 to 4. So cells 2 and 3 are filled.'

    Args:
        position: A puzzle, a game, its view or a worksheet.
        timeout: The seconds that all the steps together may take to find. The time that you spend
            between two of them does not count.

    Raises:
        InvalidPuzzleError: The steps have shown that the puzzle has no solution.
        BudgetExceededError: The time ran out.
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
    """Return the easiest move. It decides a cell, and following the hints wins any fair puzzle.

    A wrong mark gets a `Tactic.CORRECTION` first. None means that the puzzle is solved, or that
    only choices are left. What the move rests on and the board does not show is in its `premises`.

    >>> from cluegrid import Picture
    >>> step = hint(Puzzle.from_picture(Picture.from_rows(["###.", "...#"])))
    >>> step.line.axis, step.reason, step.forced
    ('row', 'In row 1, the 3 can slide only within cells 1 to 4.', {(0, 1): 1, (0, 2): 1})

    Args:
        position: A puzzle, a game, its view or a worksheet.
        crosses: False is for a player who crosses nothing out. The move then fills a cell.
        timeout: The seconds after which to give up.

    Raises:
        InvalidPuzzleError: The puzzle has proved to have no solution.
        BudgetExceededError: The time ran out.
    """
    deadline = Deadline(timeout)
    start = Start(shown_in(position), deadline)
    if start.wrong:
        return start.facts.correction(start.wrong)
    solve, unmarked = Solve(start.grid, deadline, crosses=crosses), list[Deduction]()
    for deduction in () if start.is_won() else solve:
        if shown(deduction.finding.before, deduction.finding.after, crosses):
            step = start.facts.step(deduction)
            premises = start.facts.premises(step, unmarked)
            return attrs.evolve(step, premises=premises) if premises else step
        unmarked.append(deduction)
    return None
