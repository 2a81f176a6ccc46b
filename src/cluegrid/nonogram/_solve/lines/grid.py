"""The state of a solve, as the rest of the package uses it."""

from collections.abc import Iterator
from typing import Any, Self

from cluegrid._core.deadline import NEVER, Deadline
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._solve.lines.bits import positions
from cluegrid.nonogram._solve.lines.frame import Frame
from cluegrid.nonogram._solve.lines.line import Fit, Options, undecided
from cluegrid.nonogram._solve.lines.propagator import Coloring, Propagator

__all__ = ["Coloring", "Grid"]


class Grid(Propagator):
    """A propagator of either kind, and all that is written just once on top of it."""

    __slots__ = ()

    @classmethod
    def blank(cls, frame: Frame, deadline: Deadline = NEVER) -> Self:
        """Return the grid with just the givens, and every line yet to be worked."""
        return cls(frame, deadline)

    @classmethod
    def propagated(cls, puzzle: Puzzle[Any], deadline: Deadline) -> Self | None:
        """Apply line logic to a puzzle until it stalls. None means a contradiction."""
        grid = cls(Frame.of(puzzle, deadline), deadline)
        return grid if grid.propagate(deadline) else None

    def assuming(self, line: int, options: Options, deadline: Deadline) -> Self | None:
        """Return a propagated copy with a line narrowed to `options`; None is a contradiction."""
        grid = self.copy()
        grid.keep(line, options)
        return grid if grid.propagate(deadline) else None

    def probe(self, cell: int, color: int, deadline: Deadline) -> Self | None:
        """Return a propagated copy in which a cell has a colour, or None on a contradiction."""
        grid = self.copy()
        grid.fix(cell, color)
        return grid if grid.propagate(deadline) else None

    def refutes(self, cell: int, color: int, deadline: Deadline) -> bool:
        """Return whether line logic contradicts a colour. This is quicker than a `probe`."""
        return self.gain(cell, color, deadline) is None

    def narrow(self, line: int, options: Options) -> set[int]:
        """Keep only `options` of a line, and return the other lines that change.

        What follows is left to the next propagation.
        """
        frame, lost = self.frame, 0
        for cells, kept in zip(self.options(line), options, strict=True):
            lost |= cells & ~kept
        self.keep(line, options)
        changed = (frame.lines[line][position] for position in positions(lost))
        return {other for cell in changed for other, _ in frame.crossings.spots(cell)} - {line}

    def open_lines(self) -> Iterator[tuple[int, Fit]]:
        """Yield each line of a propagated grid with an undecided cell, and how its clue fits."""
        for line in range(len(self.frame.lines)):
            if undecided(options := self.options(line)):
                yield line, Fit(self.starts(line), options)
