"""The steps from a position, and the hint: the next step that a player can mark."""

from collections.abc import Iterator, Mapping

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.facts import StepMaker
from cluegrid.nonogram._explain.fill import fills, lightest_fill, only_fills
from cluegrid.nonogram._explain.names import chosen_color_names
from cluegrid.nonogram._explain.solve import Deduction, Solve
from cluegrid.nonogram._explain.start import Start, puzzle_in
from cluegrid.nonogram._explain.tactics.one_line import newly_decided
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.step import Step
from cluegrid.nonogram._play.worksheet import Position


def steps(
    position: Position[C],
    *,
    color_names: Mapping[int, str] | None = None,
    timeout: float | None = None,
) -> Iterator[Step[C]]:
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
        color_names: What the text calls the colours, such as `{1: "red"}`. A colour that is left
            out, or with None every colour, is named after its look in the palette. A puzzle that
            has only one colour says "filled" instead.
        timeout: The most seconds to spend on finding all the steps. The time that your own code
            takes between two steps does not count. None means no limit.

    Yields:
        Each step, with the cells that it decides and its reason.

    Raises:
        InvalidPuzzleError: The steps have shown that the puzzle has no solution.
        BudgetExceededError: The steps have taken `timeout` seconds.
        ValueError: `color_names` has a key that is not a colour of the palette from 1, has a blank
            name, or leaves two colours with the same name. Or `timeout` is negative.
    """
    deadline = Deadline(timeout)
    names = chosen_color_names(puzzle_in(position).palette, color_names)
    return deadline.pausing(_steps(position, names, deadline))


def _steps(
    position: Position[C], color_names: Mapping[int, str], deadline: Deadline
) -> Iterator[Step[C]]:
    start = Start(position, deadline)
    maker = StepMaker(start, color_names, deadline)
    if start.wrong:
        yield maker.correction(start.wrong)
    if isinstance(position, Puzzle) or not start.is_won():
        for deduction in Solve(start.grid, deadline):
            yield maker.step(deduction)


def hint(
    position: Position[C],
    *,
    crosses: bool = True,
    color_names: Mapping[int, str] | None = None,
    timeout: float | None = None,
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
        crosses: Whether the player marks empty cells. With False, the hint only fills cells, and
            is chosen to rest on few steps that the board does not show.
        color_names: What the text calls the colours, such as `{1: "red"}`. A colour that is left
            out, or with None every colour, is named after its look in the palette. A puzzle that
            has only one colour says "filled" instead.
        timeout: The seconds after which to give up. None means no limit.

    Returns:
        The step, or None if the puzzle is solved, or is ambiguous and only choices are left. The
        step's `premises` are the earlier steps that it relies on and that the board does not show.
        A hint about one line begins its text with what the premises show of that line.

    Raises:
        InvalidPuzzleError: Looking for a hint has shown that the puzzle has no solution.
        BudgetExceededError: `timeout` seconds have passed.
        ValueError: `color_names` has a key that is not a colour of the palette from 1, has a blank
            name, or leaves two colours with the same name. Or `timeout` is negative.
    """
    deadline = Deadline(timeout)
    names = chosen_color_names(puzzle_in(position).palette, color_names)
    start = Start(position, deadline)
    maker = StepMaker(start, names, deadline)
    if start.wrong:
        return maker.correction(start.wrong)
    if start.is_won():
        return None

    way_to_fill = () if crosses else lightest_fill(start.grid, deadline)
    # Where no simple fill is found, a player who crosses nothing must follow the solve too.
    deductions = way_to_fill or Solve(start.grid, deadline)
    unmarked: list[Deduction] = []
    for deduction in deductions:
        finding = deduction.finding
        if crosses and newly_decided(finding.before, finding.after):
            return maker.hint(deduction, unmarked)
        if not crosses and fills(finding):
            return maker.hint(only_fills(deduction), unmarked)
        unmarked.append(deduction)
    return None
