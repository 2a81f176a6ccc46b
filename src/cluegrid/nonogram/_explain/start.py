"""Where a solve begins: the marks of a position, less the marks that are wrong."""

from collections.abc import Mapping, Sequence
from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.solve import no_solution
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.view import View, marks_of
from cluegrid.nonogram._play.worksheet import Position, Worksheet, shown_in
from cluegrid.nonogram._solve.incremental import IncrementalSolver
from cluegrid.nonogram._solve.lines.frame import Frame
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import undecided

UNMARKED = -1  # in a list that has a colour for each cell
_LINES_PER_CHECK = 8  # of the deadline


def puzzle_in(position: Position[C]) -> Puzzle[C]:
    shown = shown_in(position)
    return shown if isinstance(shown, Puzzle) else shown.puzzle


class Start(Generic[C]):
    """A position as a solve begins with it.

    Attributes:
        puzzle: The position's puzzle.
        wrong: The colour of each mark that must be taken back, by the index of its cell.
        grid: The puzzle with all the other marks.
    """

    def __init__(self, position: Position[C], deadline: Deadline) -> None:
        self._deadline = deadline
        self.puzzle = puzzle_in(position)
        self._frame = Frame.of(self.puzzle, deadline)
        if len(self._frame.colors) == 1:
            # A blank puzzle gets an ink, since a player must still see that its cells are empty.
            self._frame = attrs.evolve(self._frame, colors=(0, 1), dense={0: 0, 1: 1})
        self.wrong: Mapping[int, int] = {}
        shown = shown_in(position)
        if isinstance(shown, Puzzle):
            self.grid = Grid.blank(self._frame, deadline)
        else:
            self.grid = self._sort_out_marks(shown)

    def is_won(self) -> bool:
        """Return whether every filled cell is marked. Ask before a solve changes the grid."""
        clues = self._deadline.watching(self._frame.clues, _LINES_PER_CHECK)
        for line, clue in enumerate(clues):
            options = self.grid.options(line)
            filled = ~undecided(options) & ~options[EMPTY]
            filled_count = sum((cells & filled).bit_count() for cells in options)
            if filled_count != sum(run.length for run in clue):
                return False
            if self.grid.fit(line, options) is None:
                return False
        return True

    def _sort_out_marks(self, shown: View[C] | Worksheet[C]) -> Grid:
        """Put the marks that must be taken back into `wrong`, and return a grid with the others.

        A game has judged its marks already, so those of a `View` are trusted if the clues have
        their colours.
        """
        marks = shown._as_ints()
        grid = self._grid_with(marks)
        is_judged = isinstance(shown, View)
        if grid is not None and (is_judged or self._is_plainly_right(grid)):
            return grid
        solver = IncrementalSolver(self._frame)
        self.wrong = _wrong_marks(solver, dict(marks_of(shown)), self._deadline)
        right = [UNMARKED if cell in self.wrong else color for cell, color in enumerate(marks)]
        grid = self._grid_with(right)
        assert grid is not None, "the right marks have colours of the clues"
        return grid

    def _grid_with(self, marks: Sequence[int]) -> Grid | None:
        """Return the grid with these marks, or None if the clues lack the colour of a mark."""
        if len(self._frame.colors) < len(self.puzzle.palette):
            dense = {**self._frame.dense, UNMARKED: UNMARKED}
            if not set(marks) <= dense.keys():
                return None
            marks = [dense[color] for color in marks]
        return Grid.blank(attrs.evolve(self._frame, marks=marks), self._deadline)

    def _is_plainly_right(self, grid: Grid) -> bool:
        """Return whether a grid has no marks besides givens, or line logic solves it from them."""
        frame = self._frame
        surplus_without_marks = (frame.size - len(frame.givens)) * (len(frame.colors) - 1)
        if grid.surplus == surplus_without_marks:
            return True
        finished = grid.copy()
        return finished.propagate(self._deadline) and not finished.surplus


def _wrong_marks(
    solver: IncrementalSolver, marks: Mapping[int, int], deadline: Deadline
) -> dict[int, int]:
    """Return the marks to take back, as colours by cell, so that some solution fits the rest.

    Each mark in turn is kept if a solution fits it and the marks kept so far, so the result does
    not depend on which solutions the solver finds. Raise `InvalidPuzzleError` if the puzzle has no
    solution even without marks.
    """
    if solver.solution(marks.items(), deadline):
        return {}
    solution = solver.solution((), deadline)
    if solution is None:
        raise no_solution()
    kept: list[tuple[int, int]] = []  # `solution` always agrees with these marks.
    wrong = {}
    for cell, color in deadline.watching(marks.items()):
        if solution[cell] != color:
            other_solution = solver.solution([*kept, (cell, color)], deadline, near=solution)
            if other_solution is None:
                wrong[cell] = color
                continue
            solution = other_solution
        kept.append((cell, color))
    return wrong
