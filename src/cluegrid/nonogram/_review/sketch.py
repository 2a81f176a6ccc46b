"""A picture that is changed one cell at a time, and solved by line logic after each change.

The *smoothing* of a change is the number of edges between colours that the change removes along the
cell's lines. Long runs are easy to place, so a smoother picture is easier to solve.

The *loosening* of a change is the factor by which it multiplies the placements of the clues of the
cell's lines. The fewer placements a clue has, the more it tells.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Generic, TypeAlias

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import draw_below
from cluegrid._kernel import twinned
from cluegrid.nonogram._model.clue import EMPTY, clue_along, room_needed
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._review.trials import Trials
from cluegrid.nonogram._solve.lines.frame import CellColor, Frame
from cluegrid.nonogram._solve.lines.grid import Grid

# A cell, its new colour, and the smoothing of that change. The kernel makes plain tuples.
Proposal: TypeAlias = tuple[int, int, int]


@twinned
def proposals(
    frame: Frame, colors: list[int], cells: Sequence[int], count: int, rng: Random
) -> list[Proposal]:
    """Return changes to up to `count` different cells, which are drawn at random from `cells`.

    A filled cell is emptied. An empty cell gets the colour of a filled cell beside it, or if there
    is none, any colour. Each change is a tuple of the cell, its new colour, and the net number of
    edges between colours that it removes.
    """
    if len(cells) > count:
        drawn = [cells[draw_below(len(cells), rng)] for _ in range(count)]
        cells = list(dict.fromkeys(drawn))  # without repeats, in the order drawn
    ink_count = len(frame.colors) - 1
    changes = []
    for cell in cells:
        beside = frame.crossings.beside(cell, colors)
        old_color = colors[cell]
        new_color = EMPTY
        if old_color == EMPTY:
            inks_beside = [color for color in beside if color != EMPTY]
            if inks_beside:
                new_color = inks_beside[draw_below(len(inks_beside), rng)]
            else:
                new_color = 1 + draw_below(ink_count, rng)
        smoothing = beside.count(new_color) - beside.count(old_color)
        changes.append((cell, new_color, smoothing))
    return changes


@twinned
def loosening(frame: Frame, colors: list[int], cell: int, color: int) -> float:
    """Return the factor by which a new colour in a cell multiplies the placements of its lines."""
    factor = 1.0
    for line, position in frame.crossings.spots(cell):
        line_colors = [colors[each] for each in frame.lines[line]]
        old_runs, old_slack = _runs_and_slack(line_colors)
        line_colors[position] = color
        runs, slack = _runs_and_slack(line_colors)
        # A line has (runs + slack)! / (runs! * slack!) placements.
        factor *= _factorial_ratio(runs + slack, old_runs + old_slack)
        factor *= _factorial_ratio(old_runs, runs)
        factor *= _factorial_ratio(old_slack, slack)
    return factor


def _runs_and_slack(colors: Sequence[int]) -> tuple[int, int]:
    """Count the runs of a line with these colours, and the cells that its clue could do without."""
    clue = clue_along(colors, range(len(colors)))
    return len(clue), len(colors) - room_needed(clue)


def _factorial_ratio(top: int, bottom: int) -> float:
    """Return `top! / bottom!`, for numbers that differ by little."""
    ratio = 1.0
    for number in range(bottom + 1, top + 1):
        ratio *= number
    for number in range(top + 1, bottom + 1):
        ratio /= number
    return ratio


class Sketch(Generic[C]):
    """An editable copy of a puzzle's picture, whose clues follow every change.

    Cells are indices, and colours are the dense colours of the puzzle's `Frame`.

    Attributes:
        colors: The current colour of each cell. Change it with `paint`, which updates the clues.
        givens: The cells that the solver knows from the start, with their colours.
        deadline: The deadline for all work on the sketch.
    """

    def __init__(
        self, puzzle: Puzzle[C], goal: Picture[C], rng: Random, deadline: Deadline
    ) -> None:
        self._puzzle = puzzle
        self._rng = rng
        self._original = Frame.of(puzzle, deadline).remembering()
        self._clues = list(self._original.clues)
        dense = self._original.dense
        self.colors = [dense[color] for color in deadline.watching(goal._colors)]
        self.givens = list(self._original.givens)
        self.deadline = deadline

    def frame(self) -> Frame:
        """Return the puzzle in the solver's form, with the current clues and givens."""
        original = self._original
        # This runs for every trial, and `attrs.evolve` would be slower.
        return Frame(
            colors=original.colors,
            dense=original.dense,
            clues=tuple(self._clues),
            givens=tuple(self.givens),
            lines=original.lines,
            crossings=original.crossings,
            fit=original.fit,
        )

    def paint(self, cell: int, color: int) -> int:
        """Change a cell, and return the colour that the cell had before."""
        old_color = self.colors[cell]
        self.colors[cell] = color
        for line, _ in self._original.crossings.spots(cell):
            self._clues[line] = clue_along(self.colors, self._original.lines[line])
        return old_color

    def paint_all(self, change: Iterable[CellColor]) -> tuple[CellColor, ...]:
        """Change several cells, and return them with the colours that they had before."""
        undo = []
        for cell, color in change:
            old_color = self.paint(cell, color)
            undo.append(CellColor(cell, old_color))
        return tuple(undo)

    def propagated(self) -> Grid:
        """Return the grid that line logic reaches from the current clues and givens."""
        grid = Grid(self.frame(), self.deadline)
        grid.propagate(self.deadline)
        return grid

    def stalled(self) -> list[int]:
        """Return the cells that line logic leaves open."""
        return self.propagated().open_cells(self.deadline)

    def trials(self, grid: Grid | None = None) -> Trials:
        """Return trials of changes to the current picture, which start from `grid`.

        Without a grid they start from the givens, and their counts of open cells are exact.
        """
        if grid is None:
            grid = Grid(self.frame(), self.deadline)
        return Trials(grid, self.colors, self.deadline)

    def smoothing(self, change: CellColor) -> int:
        """Count the edges between colours that a change removes, less the edges that it adds."""
        cell, color = change
        beside = self._original.crossings.beside(cell, self.colors)
        return beside.count(color) - beside.count(self.colors[cell])

    def loosening(self, proposal: Proposal) -> float:
        """Return the factor by which a change would multiply the placements of its cell's lines."""
        cell, color, _ = proposal
        return loosening(self._original, self.colors, cell, color)

    def proposals(self, cells: Sequence[int], count: int) -> list[Proposal]:
        """Return random changes to up to `count` of the cells, without making them.

        Each is a tuple of the cell, its new colour, and the net number of edges between colours
        that it removes.
        """
        return proposals(self._original, self.colors, cells, count, self._rng)

    def random_changes(self, cells: Sequence[int], count: int) -> list[CellColor]:
        """Return up to `count` random cells of `cells`, each with a new colour to try."""
        return [CellColor(cell, color) for cell, color, _ in self.proposals(cells, count)]

    def picture(self) -> Picture[C]:
        """Return the current picture, in the puzzle's own colours."""
        own_colors = self._original.colors
        colors = [own_colors[dense] for dense in self.deadline.watching(self.colors)]
        return Picture(self._puzzle._board, tuple(colors), self._puzzle.palette)

    def puzzle(self) -> Puzzle[C]:
        """Return the puzzle of the current picture and givens, with the original's metadata."""
        picture = self.picture()
        board = self._puzzle._board
        given_cells = self.deadline.watching(sorted(given.cell for given in self.givens))
        givens = {board.cell(cell): picture._at(cell) for cell in given_cells}
        return Puzzle._from_picture_unchecked(
            picture, self.deadline, givens=givens, metadata=self._puzzle.metadata
        )
