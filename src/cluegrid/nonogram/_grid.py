"""The solver's working state, and line logic carried across crossing lines."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self, TypeAlias

import attrs

from cluegrid._deadline import Deadline
from cluegrid.nonogram._bits import positions
from cluegrid.nonogram._clue import EMPTY, Clue, Run
from cluegrid.nonogram._line import Fit, Options, fit, undecided
from cluegrid.nonogram._puzzle import Puzzle

# A colour for each cell, by number.
Coloring: TypeAlias = tuple[int, ...]


@attrs.frozen
class Frame:
    """What stays fixed while a puzzle is solved. Lines, cells and colours are dense numbers."""

    colors: list[int]  # the puzzle's own colour for each of ours
    clues: list[Clue]
    lines: list[Sequence[int]]
    # For each cell, its line and position there, for every line that it is on.
    crossings: list[tuple[tuple[int, int], ...]]

    @classmethod
    def of(cls, puzzle: Puzzle[Any], deadline: Deadline) -> Self:
        in_clues = (run.color for clue in puzzle.clues for run in clue)
        colors = sorted({EMPTY, *in_clues, *puzzle.givens.values()})
        clues = list(puzzle.clues)
        if colors[-1] != len(colors) - 1:
            dense = {color: ours for ours, color in enumerate(colors)}
            clues = [tuple(Run(length, dense[color]) for length, color in clue) for clue in clues]
        lines = [line.cells for line in puzzle._board.lines]
        crossings: list[tuple[tuple[int, int], ...]] = [()] * puzzle._board.size
        for line, cells in enumerate(lines):
            deadline.check()
            for position, cell in enumerate(cells):
                crossings[cell] += ((line, position),)
        return cls(colors, clues, lines, crossings)


@attrs.define
class Grid:
    """The colours that each cell may still have. All lines through a cell always agree on it."""

    frame: Frame
    deadline: Deadline
    # For each colour and each line, the cells of that line that may have the colour.
    _planes: list[list[int]]

    @classmethod
    def settled(cls, puzzle: Puzzle[Any], deadline: Deadline) -> Self | None:
        """Apply line logic to a puzzle until it sticks. None means a contradiction."""
        frame = Frame.of(puzzle, deadline)
        anything = [(1 << len(cells)) - 1 for cells in frame.lines]
        grid = cls(frame, deadline, [anything.copy() for _ in frame.colors])
        for cell, color in puzzle.givens.items():
            deadline.check()
            grid._fix(puzzle._board.number(cell), frame.colors.index(color))
        return grid if grid._settle(range(len(frame.lines))) else None

    def assuming(self, line: int, options: Options) -> Self | None:
        """Return a settled copy with one line narrowed to `options`, which must suit its clue."""
        grid = type(self)(self.frame, self.deadline, [plane.copy() for plane in self._planes])
        return grid if grid._settle(grid._narrow(line, options)) else None

    def options(self, line: int) -> Options:
        return [plane[line] for plane in self._planes]

    def open_lines(self) -> Iterator[tuple[int, Fit]]:
        """Yield each line that has an undecided cell, and how its clue fits."""
        for line in range(len(self.frame.lines)):
            if undecided(self.options(line)):
                found = self._fit(line)
                assert found is not None, "a settled grid has no contradiction"
                yield line, found

    def open_spots(self) -> int:
        """Count the undecided cells, each once for every line that it is on."""
        return sum(undecided(options).bit_count() for options in zip(*self._planes, strict=True))

    def coloring(self) -> Coloring:
        """Return the puzzle's own colour for each cell, or for an undecided one, its highest."""
        coloring = [EMPTY] * len(self.frame.crossings)
        for color, plane in zip(self.frame.colors[1:], self._planes[1:], strict=True):
            for cells, mask in zip(self.frame.lines, plane, strict=True):
                for position in positions(mask):
                    coloring[cells[position]] = color
        return tuple(coloring)

    def _fit(self, line: int) -> Fit | None:
        self.deadline.check()
        return fit(self.frame.clues[line], len(self.frame.lines[line]), self.options(line))

    def _fix(self, cell: int, color: int) -> None:
        for other, plane in enumerate(self._planes):
            if other != color:
                for line, position in self.frame.crossings[cell]:
                    plane[line] &= ~(1 << position)

    def _settle(self, lines: Iterable[int]) -> bool:
        """Work `lines`, and each line that this changes. False means a contradiction."""
        queue = deque(lines)
        waiting = set(queue)
        while queue:
            line = queue.popleft()
            waiting.remove(line)
            found = self._fit(line)
            if found is None:
                return False
            changed = self._narrow(line, found.options) - waiting
            waiting |= changed
            queue.extend(changed)
        return True

    def _narrow(self, line: int, options: Options) -> set[int]:
        """Keep only `options` in a line. Return the other lines that this changes."""
        cells, crossings = self.frame.lines[line], self.frame.crossings
        changed = set()
        for plane, kept in zip(self._planes, options, strict=True):
            lost = plane[line] & ~kept
            if lost:
                plane[line] = kept
                for position in positions(lost):
                    for other, there in crossings[cells[position]]:
                        if other != line:
                            plane[other] ^= 1 << there
                            changed.add(other)
        return changed
