"""The state of a solve, as the searches and the rest of the package use it.

A grid is *propagated* if line logic has run on it until nothing changed, and met no contradiction.
"""

from collections.abc import Iterable, Iterator
from typing import Any, Self

from cluegrid._core.deadline import NEVER, Deadline
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._solve.lines.bits import positions
from cluegrid.nonogram._solve.lines.frame import Frame
from cluegrid.nonogram._solve.lines.line import Fit, Options, undecided
from cluegrid.nonogram._solve.lines.propagator import Coloring, Propagator

__all__ = ["Coloring", "Grid"]


class Grid(Propagator):
    """A `Propagator`, from Python or from the kernel, with the methods that need no twin."""

    __slots__ = ()

    @classmethod
    def blank(cls, frame: Frame, deadline: Deadline = NEVER) -> Self:
        """Return a grid that holds just the frame's givens and marks, and is not yet propagated."""
        return cls(frame, deadline)

    @classmethod
    def propagated(cls, puzzle: Puzzle[Any], deadline: Deadline) -> Self | None:
        """Return a puzzle's grid once line logic has stalled, or None on a contradiction."""
        grid = cls(Frame.of(puzzle, deadline), deadline)
        return grid if grid.propagate(deadline) else None

    def assuming(self, line: int, options: Options, deadline: Deadline) -> Self | None:
        """Return a propagated copy in which a line has only `options`, or None on a contradiction.

        `options` has, for each colour, the bit set of the cells that may keep it.
        """
        grid = self.copy()
        grid.keep(line, options)
        return grid if grid.propagate(deadline) else None

    def with_colors(self, assumed: Iterable[tuple[int, int]], deadline: Deadline) -> Self | None:
        """Return a propagated copy in which cells have assumed colours, or None on a contradiction.

        `assumed` pairs cells with colours, numbered as in the puzzle.
        """
        grid = self.copy()
        dense = self.frame.dense
        for cell, color in deadline.watching(assumed):
            if color not in dense:
                return None
            grid.fix(cell, dense[color])
        return grid if grid.propagate(deadline) else None

    def probe(self, cell: int, color: int, deadline: Deadline) -> Self | None:
        """Return a propagated copy in which a cell has a colour, or None on a contradiction."""
        grid = self.copy()
        grid.fix(cell, color)
        return grid if grid.propagate(deadline) else None

    def refutes(self, cell: int, color: int, deadline: Deadline) -> bool:
        """Return whether line logic contradicts a colour in a cell. `probe` would be slower."""
        return self.gain(cell, color, deadline) is None

    def narrow(self, line: int, options: Options) -> set[int]:
        """Keep only `options` in a line, and return the other lines whose cells lose a colour.

        `options` has, for each colour, the bit set of the cells that may keep it. The consequences
        for those lines are left to the next propagation.
        """
        changed_cells = 0
        for cells, kept in zip(self.options(line), options, strict=True):
            changed_cells |= cells & ~kept
        self.keep(line, options)

        line_cells = self.frame.lines[line]
        crossings = self.frame.crossings
        changed_lines = set()
        for position in positions(changed_cells):
            for crossing_line, _ in crossings.spots(line_cells[position]):
                changed_lines.add(crossing_line)
        return changed_lines - {line}

    def open_lines(self) -> Iterator[tuple[int, Fit]]:
        """Yield each unfinished line of a propagated grid, with its possible starts and colours."""
        for line in range(len(self.frame.lines)):
            options = self.options(line)
            if undecided(options):
                yield line, Fit(self.starts(line), options)
