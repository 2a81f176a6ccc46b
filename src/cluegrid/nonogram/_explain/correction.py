"""The marks to take back from a worksheet that no solution fits."""

from collections import defaultdict
from collections.abc import Mapping

from cluegrid._core.cells import C, FrozenByCell
from cluegrid._core.deadline import Deadline
from cluegrid._core.words import listed
from cluegrid.nonogram._explain.narrator import Narrator
from cluegrid.nonogram._explain.wording import cells
from cluegrid.nonogram._model.step import Step, Tactic
from cluegrid.nonogram._solve.incremental import IncrementalSolver

_MOST_LINES = 6  # beyond these, the sentence counts the marks instead of listing them


def wrong_marks(
    solver: IncrementalSolver, marks: Mapping[int, int], deadline: Deadline
) -> dict[int, int] | None:
    """Return a *minimal correction set*, or None if the puzzle itself has no solution.

    Some solution fits the other marks, and none fits those together with any one of these.
    """
    if solver.solution(marks.items(), deadline):
        return {}
    solution = solver.solution((), deadline)
    if solution is None:
        return None
    # Among several solutions, move to one that agrees with more marks for as long as there is any.
    wrong = {}
    for cell, color in deadline.watching(marks.items()):
        if solution[cell] != color:
            right = [
                (at, own) for at, own in deadline.watching(marks.items()) if solution[at] == own
            ]
            if better := solver.solution([*right, (cell, color)], deadline, solution):
                solution = better
            else:
                wrong[cell] = color
    return wrong


def correction(wrong: Mapping[int, int], narrator: Narrator[C], deadline: Deadline) -> Step[C]:
    board = narrator.board
    by_line: defaultdict[int, int] = defaultdict(int)
    ruled_out: dict[C, frozenset[int]] = {}
    for cell, color in deadline.watching(wrong.items()):
        ruled_out[board.cell(cell)] = frozenset([color])
        line, position = narrator.frame.crossings.spots(cell)[0]
        by_line[line] |= 1 << position
    lines = sorted(by_line)
    places = [f"{cells(by_line[line])} of {board.lines[line]}" for line in lines[:_MOST_LINES]]
    if rest := sum(by_line[line].bit_count() for line in lines[_MOST_LINES:]):
        places.append(f"{rest} more")
    sentence = f"No solution fits these marks. Take back {listed(places)}."
    return Step(Tactic.CORRECTION, None, FrozenByCell({}), FrozenByCell(ruled_out), (), sentence)
