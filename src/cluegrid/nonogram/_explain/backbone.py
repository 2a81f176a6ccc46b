"""Which colours each cell has in some solution. The cells that have just one are the *backbone*.

Ask for a solution with a colour that no solution so far has shown. Each that turns up shows new
colours in many cells at once, so few questions are needed.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._logic.frame import CellColor
from cluegrid.nonogram._logic.grid import Coloring, Grid
from cluegrid.nonogram._search.questions import Questions


class Answer(NamedTuple):
    """Whether any solution gives a cell a colour."""

    asked: CellColor
    is_possible: bool


def answers(
    grid: Grid,
    questions: Questions,
    marks: Mapping[int, int],
    solutions: Sequence[Coloring],
    deadline: Deadline,
) -> Iterator[Answer]:
    """Answer for each colour that a grid leaves open, as soon as the answer is known.

    Only the solutions that agree with `marks` count. `solutions` are one or more of them.
    """
    colors = grid.frame.colors
    unseen = {
        (cell, colors[color]): CellColor(cell, color)
        for cell in deadline.watching(grid.open_cells(deadline))
        for color in grid.colors_of(cell)
    }
    found = list(solutions)
    while unseen:
        if not found:
            question = next(iter(unseen))
            if solution := questions.solution([*marks.items(), question], deadline, solutions[0]):
                found.append(solution)
            else:
                yield Answer(unseen.pop(question), is_possible=False)
        while found:
            for shown in filter(unseen.__contains__, enumerate(deadline.watching(found.pop()))):
                yield Answer(unseen.pop(shown), is_possible=True)
