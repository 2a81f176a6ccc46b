"""Constraint propagation: line logic, carried across crossing lines until nothing changes.

A queue holds the lines that may have something new to say, as in the AC-3 algorithm. The order does
not matter: it always ends at the same *fixpoint*, or at a line whose clue no longer fits.
"""

from collections import deque
from collections.abc import Callable, Iterator
from operator import and_
from typing import Any, Self, TypeAlias

import attrs

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._logic.bits import positions
from cluegrid.nonogram._logic.frame import NO_LINE, CellColor, Frame
from cluegrid.nonogram._logic.line import Fit, Options, undecided
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.puzzle import Puzzle

# A colour for each cell, by index.
Coloring: TypeAlias = tuple[int, ...]


@attrs.define
class Grid:
    """The colours that each cell may still have. All lines through a cell always agree on it."""

    frame: Frame
    # For each colour and each line, the cells of that line that may have the colour.
    _planes: list[list[int]]
    # What `propagate` has yet to do: cells to fix, and lines to work.
    _givens: list[CellColor] = attrs.Factory(list)
    _queue: deque[int] = attrs.Factory(deque)
    # The last fit that `propagate` made of each line. It holds while its options are the line's.
    _fits: dict[int, Fit] = attrs.Factory(dict)

    @classmethod
    def blank(cls, frame: Frame) -> Self:
        anything = [(1 << len(cells)) - 1 for cells in frame.lines]
        planes = [anything.copy() for _ in frame.colors]
        return cls(frame, planes, list(frame.givens), deque(range(len(frame.lines))))

    @classmethod
    def propagated(cls, puzzle: Puzzle[Any], deadline: Deadline) -> Self | None:
        """Apply line logic to a puzzle until it stalls. None means a contradiction."""
        grid = cls.blank(Frame.of(puzzle, deadline))
        return grid if grid.propagate(deadline) else None

    def assuming(self, line: int, options: Options, deadline: Deadline) -> Self | None:
        """Return a propagated copy with a line narrowed to `options`; None is a contradiction."""
        grid = type(self)(self.frame, [plane.copy() for plane in self._planes])
        grid._queue.extend({line, *grid._narrow(line, options)})
        return grid if grid.propagate(deadline) else None

    def probe(self, cell: int, color: int, deadline: Deadline) -> Self | None:
        """Return a propagated copy in which a cell has a colour, or None on a contradiction."""
        return self.assuming(*self._keeping(cell, lambda each: each == color), deadline)

    def narrow(self, line: int, options: Options) -> set[int]:
        """Keep only `options` of a line, and return the other lines that change.

        What follows is left to the next propagation.
        """
        changed = self._narrow(line, options)
        self._queue = deque({*self._queue, line, *changed})
        return changed

    def exclude(self, cell: int, color: int) -> None:
        """Rule out one colour of a cell, and leave what follows to the next propagation."""
        self._narrow(*self._keeping(cell, lambda each: each != color))
        self._queue = deque({*self._queue, *self.frame.lines_through(cell)})

    def propagate_in_rounds(self, deadline: Deadline) -> int:
        """Propagate a solvable grid with all lines at once, and count the rounds that help."""
        self._fix_givens(deadline)
        rounds, lines = 0, set(self._queue)
        self._queue.clear()
        while True:
            news = {}
            for line in lines:
                deadline.check()
                found = self._fit(line)
                if found is not None and found.options != self.options(line):
                    news[line] = found.options
            if not news:
                return rounds
            rounds, lines = rounds + 1, set()
            for line, options in news.items():
                lines |= self._narrow(line, list(map(and_, options, self.options(line))))

    def propagate(self, deadline: Deadline) -> bool:
        """Work the lines until none changes. False means a contradiction.

        If the deadline passes, a later call goes on from there.
        """
        self._fix_givens(deadline)
        waiting = set(self._queue)
        while self._queue:
            deadline.check()
            line = self._queue.popleft()
            waiting.remove(line)
            found = self._fit(line)
            if found is None:
                return False
            self._fits[line] = found
            changed = self._narrow(line, found.options) - waiting
            waiting |= changed
            self._queue.extend(changed)
        return True

    def options(self, line: int) -> Options:
        return [plane[line] for plane in self._planes]

    def open_lines(self) -> Iterator[tuple[int, Fit]]:
        """Yield each line that has an undecided cell, and how its clue fits."""
        for line in range(len(self.frame.lines)):
            if undecided(options := self.options(line)):
                found = self._fits.get(line)
                if found is None or found.options != options:
                    found = self._fit(line)
                assert found is not None, "a propagated grid has no contradiction"
                yield line, found

    def open_cells(self) -> list[int]:
        cells: set[int] = set()
        for line, options in zip(self.frame.lines, zip(*self._planes, strict=True), strict=True):
            cells.update(line[position] for position in positions(undecided(options)))
        return sorted(cells)

    def colors_of(self, cell: int) -> list[int]:
        line, position = (each[cell] for each in self.frame.crossings[0])
        return [color for color, plane in enumerate(self._planes) if plane[line] >> position & 1]

    def open_spots(self) -> int:
        """Count the undecided cells, each once for every line that it is on."""
        return sum(undecided(options).bit_count() for options in zip(*self._planes, strict=True))

    def coloring(self) -> Coloring:
        """Return the puzzle's own colour for each cell, or for an undecided one, its highest."""
        line_at, position_at = self.frame.crossings[0]
        coloring = [EMPTY] * len(line_at)
        for color, plane in zip(self.frame.colors[1:], self._planes[1:], strict=True):
            coloring = [
                color if plane[line] >> position & 1 else lower
                for line, position, lower in zip(line_at, position_at, coloring, strict=True)
            ]
        return tuple(coloring)

    def _fit(self, line: int) -> Fit | None:
        frame = self.frame
        return frame.fit(frame.clues[line], len(frame.lines[line]), tuple(self.options(line)))

    def _fix_givens(self, deadline: Deadline) -> None:
        while self._givens:
            deadline.check()
            cell, color = self._givens.pop()
            self._narrow(*self._keeping(cell, color.__eq__))

    def _keeping(self, cell: int, keeps: Callable[[int], bool]) -> tuple[int, Options]:
        """Return a line through a cell, and its options with only some colours left to the cell."""
        line, position = (each[cell] for each in self.frame.crossings[0])
        options = enumerate(self.options(line))
        return line, [
            cells if keeps(color) else cells & ~(1 << position) for color, cells in options
        ]

    def _narrow(self, line: int, options: Options) -> set[int]:
        """Keep only `options`, a part of what a line has. Return the other lines that change."""
        cells = self.frame.lines[line]
        changed = set()
        for plane, kept in zip(self._planes, options, strict=True):
            if kept == plane[line]:
                continue
            lost = [cells[position] for position in positions(plane[line] ^ kept)]
            plane[line] = kept
            for line_at, position_at in self.frame.crossings:
                for cell in lost:
                    other = line_at[cell]
                    if other != line and other != NO_LINE:
                        plane[other] ^= 1 << position_at[cell]
                        changed.add(other)
        return changed
