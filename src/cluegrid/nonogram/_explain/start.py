"""Where a solve begins: the marks of a position, less those that are wrong."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.facts import Facts
from cluegrid.nonogram._explain.solve import no_solution
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.view import marks_of
from cluegrid.nonogram._play.worksheet import Position, Worksheet, shown_in
from cluegrid.nonogram._solve.incremental import IncrementalSolver
from cluegrid.nonogram._solve.lines.frame import Frame
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import undecided


class Start(Generic[C]):
    """A position as a solve begins with it.

    Attributes:
        wrong: The marks that no solution allows, by index.
        grid: The puzzle, with all the other marks.
    """

    def __init__(self, position: Position[C], deadline: Deadline) -> None:
        shown, self._deadline = shown_in(position), deadline
        puzzle = shown if isinstance(shown, Puzzle) else shown.puzzle
        frame = Frame.of(puzzle, deadline)
        if len(frame.colors) == 1:  # a player must still see that a blank puzzle's cells are empty
            frame = attrs.evolve(frame, colors=(0, 1), dense={0: 0, 1: 1})
        self.wrong: Mapping[int, int] = {}
        if isinstance(shown, Puzzle):
            self.grid = Grid.blank(frame, deadline)
        else:
            marks = shown._as_ints()
            grid = _marked(frame, puzzle, marks, deadline)
            is_unjudged = isinstance(shown, Worksheet)
            if grid is None or (is_unjudged and not _may_stand(grid, frame, deadline)):
                self.wrong = _wrong_marks(IncrementalSolver(frame), dict(marks_of(shown)), deadline)
                right = [-1 if cell in self.wrong else color for cell, color in enumerate(marks)]
                grid = _marked(frame, puzzle, right, deadline)
            assert grid is not None, "the right marks have colours of the clues"
            self.grid = grid
        self.facts = Facts(puzzle, self.grid, deadline)

    def is_won(self) -> bool:
        """Whether every filled cell is marked. Ask before the solve goes on in the grid."""
        for line, clue in enumerate(self._deadline.watching(self.grid.frame.clues, every=8)):
            options = self.grid.options(line)
            marked = ~undecided(options) & ~options[EMPTY]
            filled = sum((cells & marked).bit_count() for cells in options)
            if filled != sum(run.length for run in clue) or not self.grid.fit(line, options):
                return False
        return True


def _marked(
    frame: Frame, puzzle: Puzzle[Any], marks: Sequence[int], deadline: Deadline
) -> Grid | None:
    """Return the grid with these marks, or None if the clues lack the colour of one."""
    if len(frame.colors) < len(puzzle.palette):
        dense = {**frame.dense, -1: -1}
        if not dense.keys() >= set(marks):
            return None
        marks = list(map(dense.__getitem__, marks))
    return Grid.blank(attrs.evolve(frame, marks=marks), deadline)


def _may_stand(grid: Grid, unmarked: Frame, deadline: Deadline) -> bool:
    """Whether it is plain, with no search, that no mark is wrong."""
    if grid.surplus == (unmarked.size - len(unmarked.givens)) * (len(unmarked.colors) - 1):
        return True  # there is none
    finished = grid.copy()
    return finished.propagate(deadline) and not finished.surplus


def _wrong_marks(
    solver: IncrementalSolver, marks: Mapping[int, int], deadline: Deadline
) -> dict[int, int]:
    """Return a *minimal correction set*.

    Some solution fits the other marks, and none fits those together with any one of these.
    """
    if solver.solution(marks.items(), deadline):
        return {}
    solution = solver.solution((), deadline)
    if solution is None:
        raise no_solution()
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
