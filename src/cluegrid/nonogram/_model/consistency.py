"""The mistakes in a puzzle that show without solving it."""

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
    """Makes the error for each kind of mistake. A file's reader extends it to name the line.

    Attributes:
        letters: What the author calls each colour, if not by its number.
    """

    letters: Mapping[int, str] | None = None

    def on_clue(self, place: int, reason: str) -> PuzzleError:
        return InvalidPuzzleError(reason)

    def on_totals(self, reason: str) -> PuzzleError:
        return InvalidPuzzleError(reason)

    def on_goal(self, reason: str) -> PuzzleError:
        return InvalidPuzzleError(reason)


CALLER = Reporter()


def as_clues(board: Numbering[C], written: Iterable[ClueLike]) -> tuple[Clue, ...]:
    """Check the form of a caller's clues: one list of runs for each line."""
    listed = list(written)
    if len(listed) != len(board.lines):
        raise InvalidPuzzleError(f"{len(board.lines)} lines need as many clues, not {len(listed)}")
    clues = []
    for line, clue in zip(board.lines, listed, strict=True):
        try:
            clues.append(as_clue(clue))
        except InvalidPuzzleError as error:
            raise InvalidPuzzleError(f"{line}: {error}") from None
    return tuple(clues)


def check_clues(
    board: Numbering[C], clues: tuple[Clue, ...], goal: Picture[C] | None, reporter: Reporter
) -> None:
    """Check that each clue fits its line, that the totals agree, and that the goal solves them."""
    if goal is not None and goal._board == board and goal._solves(clues):
        return  # a solution proves the rest
    for place, (line, clue) in enumerate(zip(board.lines, clues, strict=True)):
        if (needed := room_needed(clue)) > len(line.cells):
            raise reporter.on_clue(
                place, f"{line} needs {needed} cells, but has only {len(line.cells)}"
            )
    _check_totals(board, clues, reporter)
    if goal is not None:
        check_goal(goal, board, clues, reporter)


def _check_totals(board: Numbering[C], clues: Sequence[Clue], reporter: Reporter) -> None:
    """Compare the cells of each colour along the axes that cover every cell once."""
    totals: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for line, clue in zip(board.lines, clues, strict=True):
        filled = totals[line.axis]
        for length, color in clue:
            filled[color] += length
    if all(one == other for one in totals.values() for other in totals.values()):
        return
    whole = {axis: filled for axis, filled in totals.items() if _covers_once(board, axis)}
    colors = sorted(set().union(*whole.values()))
    for color in colors:
        if len({filled[color] for filled in whole.values()}) > 1:
            name = color if reporter.letters is None else reporter.letters[color] or "black"
            which = f" for colour {name}" if colors != [1] else ""
            sums = ", ".join(f"{axis}s {filled[color]}" for axis, filled in whole.items())
            raise reporter.on_totals(f"the totals{which} disagree: {sums}")


def _covers_once(board: Numbering[C], axis: str) -> bool:
    lines = [line.cells for line in board.lines if line.axis == axis]
    return sum(map(len, lines)) == len(set().union(*lines)) == board.size


def check_givens(goal: Picture[C], givens: Mapping[C, int]) -> None:
    for cell, color in givens.items():
        if goal[cell] != color:
            raise InvalidPuzzleError(f"the goal contradicts the given cell {cell!r}")


def check_goal(
    goal: Picture[C], board: Numbering[C], clues: Sequence[Clue], reporter: Reporter = CALLER
) -> None:
    if goal._board != board:
        raise InvalidPuzzleError(f"the goal is on {goal.topology!r}, not on {board.topology!r}")
    for line, clue, drawn in zip(board.lines, clues, goal._clues(), strict=True):
        if drawn != clue:
            raise reporter.on_goal(
                f"the goal contradicts {line}: it has {spelled(drawn, reporter.letters)}, "
                f"but the clue is {spelled(clue, reporter.letters)}"
            )
