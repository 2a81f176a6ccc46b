"""The mistakes in a puzzle that show without solving it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from cluegrid._core.cells import C
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._model.clue import Clue, ClueLike, as_clue, room_needed, spelled
from cluegrid.nonogram._model.picture import Picture
from cluegrid.topology._internal import NumberedLine, Numbering

# What a file calls each colour, for the messages.
Letters: TypeAlias = Mapping[int, str] | None


def fitted_clue(written: ClueLike, line: NumberedLine) -> Clue:
    try:
        clue = as_clue(written)
    except InvalidPuzzleError as error:
        raise InvalidPuzzleError(f"{line}: {error}") from None
    needed = room_needed(clue)
    if needed > len(line.cells):
        raise InvalidPuzzleError(f"{line} needs {needed} cells, but has only {len(line.cells)}")
    return clue


def check_totals(board: Numbering[C], clues: Sequence[Clue], letters: Letters = None) -> None:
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
            name = color if letters is None else letters[color] or "black"
            which = f" for colour {name}" if colors != [1] else ""
            sums = ", ".join(f"{axis}s {filled[color]}" for axis, filled in whole.items())
            raise InvalidPuzzleError(f"the totals{which} disagree: {sums}")


def _covers_once(board: Numbering[C], axis: str) -> bool:
    lines = [line.cells for line in board.lines if line.axis == axis]
    return sum(map(len, lines)) == len(set().union(*lines)) == board.size


def check_givens(goal: Picture[C], givens: Mapping[C, int]) -> None:
    for cell, color in givens.items():
        if goal[cell] != color:
            raise InvalidPuzzleError(f"the goal contradicts the given cell {cell!r}")


def check_goal(
    goal: Picture[C], board: Numbering[C], clues: Sequence[Clue], letters: Letters = None
) -> None:
    if goal._board != board:
        raise InvalidPuzzleError(f"the goal is on {goal.topology!r}, not on {board.topology!r}")
    for line, clue, drawn in zip(board.lines, clues, goal._clues(), strict=True):
        if drawn != clue:
            raise InvalidPuzzleError(
                f"the goal contradicts {line}: it has {spelled(drawn, letters)}, "
                f"but the clue is {spelled(clue, letters)}"
            )
