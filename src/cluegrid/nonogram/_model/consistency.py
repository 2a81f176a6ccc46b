"""The checks that find a mistake in a puzzle without solving it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import attrs

from cluegrid._core.cells import C
from cluegrid.errors import InvalidPuzzleError, PuzzleError
from cluegrid.nonogram._model.clue import Clue, ClueLike, as_clue, room_needed, spelled
from cluegrid.nonogram._model.picture import Picture
from cluegrid.topology._internal import Numbering


@attrs.frozen
class Reporter:
    """Makes the error for each kind of mistake. A file reader's subclass adds the line number.

    Attributes:
        letters: The letter that a file uses for each colour. None names colours by their numbers.
    """

    letters: Mapping[int, str] | None = None

    def on_clue(self, place: int, reason: str) -> PuzzleError:
        """Return the error for a clue that is too long. `place` is its line's index."""
        return InvalidPuzzleError(reason)

    def on_totals(self, reason: str) -> PuzzleError:
        """Return the error for two axes whose clues add up to different totals."""
        return InvalidPuzzleError(reason)

    def on_goal(self, reason: str) -> PuzzleError:
        """Return the error for a goal that does not solve the clues."""
        return InvalidPuzzleError(reason)


DEFAULT_REPORTER = Reporter()


def as_clues(board: Numbering[C], written: Iterable[ClueLike]) -> tuple[Clue, ...]:
    """Check that a caller wrote one list of runs for each line, and return the lists as clues."""
    written = list(written)
    if len(written) != len(board.lines):
        raise InvalidPuzzleError(f"{len(board.lines)} lines need as many clues, not {len(written)}")
    clues = []
    for line, clue in zip(board.lines, written, strict=True):
        try:
            clues.append(as_clue(clue))
        except InvalidPuzzleError as error:
            raise InvalidPuzzleError(f"{line}: {error}") from None
    return tuple(clues)


def check_clues(
    board: Numbering[C], clues: tuple[Clue, ...], goal: Picture[C] | None, reporter: Reporter
) -> None:
    """Check that each clue fits its line, that the totals agree, and that the goal solves them.

    `goal` is None if the puzzle has none. `reporter` makes the error that is raised.
    """
    if goal is not None and goal._board == board and goal._solves(clues):
        return  # clues that have a solution pass the other checks too
    for place, (line, clue) in enumerate(zip(board.lines, clues, strict=True)):
        needed = room_needed(clue)
        if needed > len(line.cells):
            reason = f"{line} needs {needed} cells, but has only {len(line.cells)}"
            raise reporter.on_clue(place, reason)
    _check_totals(board, clues, reporter)
    if goal is not None:
        check_goal(goal, board, clues, reporter)


def _check_totals(board: Numbering[C], clues: Sequence[Clue], reporter: Reporter) -> None:
    """Check that the axes, such as rows and columns, ask for equally many cells of each colour.

    An axis that misses or repeats a cell is not compared. `reporter` makes the error.
    """
    totals = _totals_by_axis(board, clues)
    first_totals = totals[board.lines[0].axis]
    if all(counts == first_totals for counts in totals.values()):
        return
    # An axis that misses or repeats cells may rightly differ. Such an axis is slow to recognise,
    # so the search for one waits until some totals differ.
    comparable = {axis: counts for axis, counts in totals.items() if _covers_once(board, axis)}
    colors = sorted(set().union(*comparable.values()))
    for color in colors:
        total_by_axis = {axis: counts[color] for axis, counts in comparable.items()}
        if len(set(total_by_axis.values())) > 1:
            subject = "the totals"
            if colors != [1]:
                subject += f" for colour {_color_name(color, reporter.letters)}"
            details = ", ".join(f"{axis}s {total}" for axis, total in total_by_axis.items())
            raise reporter.on_totals(f"{subject} disagree: {details}")


def _totals_by_axis(board: Numbering[C], clues: Sequence[Clue]) -> Mapping[str, Counter[int]]:
    """Count, for each axis, the cells of each colour that its clues ask for."""
    totals: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for line, clue in zip(board.lines, clues, strict=True):
        counts = totals[line.axis]
        for length, color in clue:
            counts[color] += length
    return totals


def _covers_once(board: Numbering[C], axis: str) -> bool:
    """Return whether every cell of the board is on exactly one line of an axis."""
    lines = [line.cells for line in board.lines if line.axis == axis]
    total_length = sum(len(cells) for cells in lines)
    covered = set().union(*lines)
    return total_length == len(covered) == board.size


def _color_name(color: int, letters: Mapping[int, str] | None) -> str:
    if letters is None:
        return str(color)
    return letters[color] or "black"  # files write no letter for black


def check_givens(goal: Picture[C], givens: Mapping[C, int]) -> None:
    """Check that each given cell has the same colour in the goal."""
    for cell, color in givens.items():
        if goal[cell] != color:
            raise InvalidPuzzleError(f"the goal contradicts the given cell {cell!r}")


def check_goal(
    goal: Picture[C],
    board: Numbering[C],
    clues: Sequence[Clue],
    reporter: Reporter = DEFAULT_REPORTER,
) -> None:
    """Raise an error unless the goal is on the board and solves the clues.

    `reporter` makes the error for a goal that breaks a clue, which names the first such line.
    """
    if goal._board != board:
        raise InvalidPuzzleError(f"the goal is on {goal.topology!r}, not on {board.topology!r}")
    for line, clue, goal_clue in zip(board.lines, clues, goal._clues(), strict=True):
        if goal_clue != clue:
            raise reporter.on_goal(
                f"the goal contradicts {line}: it has {spelled(goal_clue, reporter.letters)}, "
                f"but the clue is {spelled(clue, reporter.letters)}"
            )
