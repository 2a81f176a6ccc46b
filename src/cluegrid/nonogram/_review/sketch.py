"""A picture that is changed a cell at a time, and solved by line logic again and again."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, prod
from random import Random
from typing import Generic, TypeAlias

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import draw_below
from cluegrid._kernel import twinned
from cluegrid.nonogram._model.clue import EMPTY, clue_along, room_needed
from cluegrid.nonogram._model.picture import Picture
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._solve.lines.frame import CellColor, Frame
from cluegrid.nonogram._solve.lines.grid import Grid

# A cell, its new colour, and the *smoothing*: how many edges between colours the change removes.
# Long runs are easy to place, so a smoother picture is easier to solve.
Proposal: TypeAlias = tuple[int, int, int]


@twinned
def proposals(
    frame: Frame, colors: list[int], cells: Sequence[int], count: int, rng: Random
) -> list[Proposal]:
    """Propose changes to up to `count` different cells, at random.

    A filled cell is emptied, and an empty one is filled like a cell beside it.
    """
    inks, found = len(frame.colors) - 1, []
    if len(cells) > count:
        cells = list({cells[draw_below(len(cells), rng)]: None for _ in range(count)})
    for cell in cells:
        beside, own, color = frame.crossings.beside(cell, colors), colors[cell], EMPTY
        if own == EMPTY:
            choices = [each for each in beside if each != EMPTY]
            color = choices[draw_below(len(choices), rng)] if choices else 1 + draw_below(inks, rng)
        found.append((cell, color, beside.count(color) - beside.count(own)))
    return found


class Sketch(Generic[C]):
    """A puzzle's goal, whose clues follow every change. Colours are the frame's dense ones."""

    def __init__(
        self, puzzle: Puzzle[C], goal: Picture[C], rng: Random, deadline: Deadline
    ) -> None:
        self._puzzle, self._rng, self.deadline = puzzle, rng, deadline
        self._base = Frame.of(puzzle, deadline).remembering()
        self._clues = list(self._base.clues)
        self.givens = list(self._base.givens)
        self.colors = list(map(self._base.dense.__getitem__, deadline.watching(goal._colors)))

    def frame(self) -> Frame:
        """Return the puzzle as it is now."""
        base, clues, givens = self._base, tuple(self._clues), tuple(self.givens)
        return Frame(base.colors, base.dense, clues, givens, base.lines, base.crossings, base.fit)

    def paint(self, cell: int, color: int) -> int:
        """Change a cell, and return the colour that it had."""
        before, self.colors[cell] = self.colors[cell], color
        for line, _ in self._base.crossings.spots(cell):
            self._clues[line] = clue_along(self.colors, self._base.lines[line])
        return before

    def propagated(self) -> Grid:
        grid = Grid(self.frame(), self.deadline)
        grid.propagate(self.deadline)
        return grid

    def stalled(self) -> list[int]:
        """Return the cells that line logic leaves open."""
        return self.propagated().open_cells(self.deadline)

    def stalled_with(self, cell: int, color: int) -> int:
        """Count the cells that line logic would leave open if one cell had another colour."""
        clues = self._clues.copy()
        before = self.paint(cell, color)
        try:
            grid = self.propagated()
            # With two colours, each open cell has one too many, which saves listing them.
            is_plain = len(self._base.colors) == 2
            return grid.surplus if is_plain else len(grid.open_cells(self.deadline))
        finally:
            self.colors[cell], self._clues = before, clues

    def loosening(self, cell: int, color: int) -> Fraction:
        """Return the factor by which a change multiplies the placements of the cell's lines.

        The more ways there are to lay a clue, the less it tells.
        """
        lines = self._base.lines_through(cell)
        before, old = self._placements(lines), self.paint(cell, color)
        after = self._placements(lines)
        self.paint(cell, old)
        return Fraction(after, before)

    def _placements(self, lines: Sequence[int]) -> int:
        clues = ((self._clues[line], len(self._base.lines[line])) for line in lines)
        return prod(comb(size - room_needed(clue) + len(clue), len(clue)) for clue, size in clues)

    def smoothing(self, change: CellColor) -> int:
        """Count the edges between colours that a change removes. Long runs are easy to place."""
        cell, color = change
        beside = self._base.crossings.beside(cell, self.colors)
        return beside.count(color) - beside.count(self.colors[cell])

    def sample(self, cells: Sequence[int], count: int) -> list[CellColor]:
        """Propose changes to up to `count` different cells, at random.

        A filled cell is emptied, and an empty one is filled like a cell beside it.
        """
        return [CellColor(cell, color) for cell, color, _ in self.proposals(cells, count)]

    def proposals(self, cells: Sequence[int], count: int) -> list[Proposal]:
        """Do what `sample` does, and give each change with its smoothing."""
        return proposals(self._base, self.colors, cells, count, self._rng)

    def picture(self) -> Picture[C]:
        colors = tuple(map(self._base.colors.__getitem__, self.deadline.watching(self.colors)))
        return Picture(self._puzzle._board, colors, self._puzzle.palette)
