"""Constraint propagation: line logic, carried across crossing lines until nothing changes.

A queue holds the lines that may have something new to say, as in the AC-3 algorithm. The order does
not matter: it always ends at the same *fixpoint*, or at a line whose clue no longer fits.
"""

from collections import deque
from collections.abc import Iterable
from itertools import compress
from typing import Self, TypeAlias

from cluegrid._core.deadline import LINES_PER_CHECK, NEVER, Deadline
from cluegrid._kernel import twinned
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._solve.lines.bits import positions
from cluegrid.nonogram._solve.lines.frame import NO_LINE, Frame
from cluegrid.nonogram._solve.lines.line import Fit, Options, undecided

# A colour for each cell, by index.
Coloring: TypeAlias = tuple[int, ...]

Narrowing: TypeAlias = tuple[int, Options, Options]  # a line, before and after


@twinned
class Propagator:
    """The colours that each cell may still have. All lines through a cell always agree on it.

    Attributes:
        surplus: How many colours are yet to be ruled out, over all cells. At 0, all is decided.
        fits: How many lines it has worked, which is the measure of a search's effort.
    """

    def __init__(self, frame: Frame, deadline: Deadline) -> None:
        anything = [(1 << len(cells)) - 1 for cells in frame.lines]
        self._set_up(frame, [anything.copy() for _ in frame.colors])
        self._enqueue(range(len(frame.lines)))
        self.surplus = frame.size * (len(frame.colors) - 1)
        for cell, color in deadline.watching(frame.givens):
            self.fix(cell, color)
        for cell, color in deadline.watching(enumerate(frame.marks)):
            if color >= 0:
                self.fix(cell, color)

    def _set_up(self, frame: Frame, planes: list[list[int]]) -> None:
        self.frame, self.fits = frame, 0
        # For each colour and each line, the cells of that line that may have the colour.
        self._planes = planes
        self._layers = frame.crossings._layers
        self._is_broken = False
        self._queue: deque[int] = deque()
        self._waiting: set[int] = set()
        # The last fit of each line. It holds while its options are the line's.
        self._found: dict[int, Fit] = {}

    def copy(self) -> Self:
        twin = type(self).__new__(type(self))
        twin._set_up(self.frame, [plane.copy() for plane in self._planes])
        twin.surplus, twin._is_broken = self.surplus, self._is_broken
        twin._enqueue(self._queue)
        return twin

    # Changing the options. What follows from a change is left to the next propagation.

    def fix(self, cell: int, color: int) -> None:
        """Rule out all colours of a cell but one."""
        for other in self.colors_of(cell):
            if other != color:
                self.exclude(cell, other)

    def exclude(self, cell: int, color: int) -> None:
        """Rule out one colour of a cell."""
        line_at, position_at = self._layers[0]
        options = self.options(line_at[cell])
        options[color] &= ~(1 << position_at[cell])
        self.keep(line_at[cell], options)

    def keep(self, line: int, options: Options) -> None:
        """Rule out all in a line but `options`."""
        before = self.surplus
        self._keep(line, options)
        if self.surplus != before:
            self._enqueue([line])

    def _keep(self, line: int, options: Options) -> None:
        """Narrow a line, and queue the other lines that change."""
        cells, queue, waiting = self.frame.lines[line], self._queue, self._waiting
        for plane, kept in zip(self._planes, options, strict=True):
            if not (gone := plane[line] & ~kept):
                continue
            lost = [cells[position] for position in positions(gone)]
            plane[line] ^= gone
            self.surplus -= len(lost)
            for line_at, position_at in self._layers:
                for cell in lost:
                    other = line_at[cell]
                    if other != line and other != NO_LINE:
                        plane[other] ^= 1 << position_at[cell]
                        if other not in waiting:
                            waiting.add(other)
                            queue.append(other)

    # Propagating

    def propagate(self, deadline: Deadline) -> bool:
        """Work the lines until none changes. False means a contradiction.

        If the deadline passes, a later call goes on from there.
        """
        while self._queue and not self._is_broken:
            deadline.check()
            line = self._dequeue()
            if found := self._fit(line):
                self._keep(line, found.options)
            else:
                self._is_broken = True
        return not self._is_broken

    def _fit(self, line: int) -> Fit | None:
        frame = self.frame
        self.fits += 1
        found = frame.fit(frame.clues[line], len(frame.lines[line]), tuple(self.options(line)))
        if found:
            self._found[line] = found
        return found

    def _enqueue(self, lines: Iterable[int]) -> None:
        self._queue.extend(line for line in lines if line not in self._waiting)
        self._waiting.update(lines)

    def _dequeue(self) -> int:
        self._waiting.remove(self._queue[0])
        return self._queue.popleft()

    # Trying a colour

    def gain(self, cell: int, color: int, deadline: Deadline) -> int | None:
        """Count what a colour would rule out in a propagated grid. None is a contradiction."""
        if not self.propagate(deadline):
            return None
        trial = self.copy()
        trial.fix(cell, color)
        holds = trial.propagate(deadline)
        self.fits += trial.fits
        return self.surplus - trial.surplus if holds else None

    # Reading the options

    def options(self, line: int) -> list[int]:
        return [plane[line] for plane in self._planes]

    def fit(self, line: int, options: Options) -> tuple[list[int], list[int]] | None:
        """Fit a line's clue to any options. Return the starts and the options that are left."""
        frame = self.frame
        return frame.fit(frame.clues[line], len(frame.lines[line]), tuple(options))

    def narrowings(self, lines: Iterable[int]) -> list[Narrowing] | None:
        """Return the lines that line solving would narrow, or None if one is broken."""
        narrowings = list[Narrowing]()
        for line in lines:
            if (found := self.fit(line, options := self.options(line))) is None:
                return None
            if found[1] != options:
                narrowings.append((line, tuple(options), tuple(found[1])))
        return narrowings

    def starts(self, line: int) -> list[int]:
        """Return where each run of a line can start, in a propagated grid."""
        found = self._found.get(line)
        if found is None or found.options != self.options(line):
            found = self._fit(line)
        assert found is not None, "a propagated grid has no contradiction"
        return found.starts

    def colors_of(self, cell: int) -> list[int]:
        line_at, position_at = self._layers[0]
        line, position = line_at[cell], position_at[cell]
        return [color for color, plane in enumerate(self._planes) if plane[line] >> position & 1]

    def open_cells(self, deadline: Deadline = NEVER) -> list[int]:
        is_open = bytearray(self.frame.size)
        for line, cells in enumerate(self.frame.lines if self.surplus else ()):
            deadline.check()
            for position in positions(undecided(self.options(line))):
                is_open[cells[position]] = True
        return list(compress(range(len(is_open)), is_open))

    def open_spots(self) -> int:
        """Count the undecided cells, each once for every line that it is on."""
        return sum(undecided(options).bit_count() for options in zip(*self._planes, strict=True))

    def coloring(self, deadline: Deadline = NEVER) -> Coloring:
        """Return the puzzle's own colour for each cell, or for an undecided one, its highest."""
        coloring = [EMPTY] * self.frame.size
        line_at, _ = self._layers[0]
        covering = sorted(set(line_at))  # these lines are enough to cover every cell
        for line in deadline.watching(covering, LINES_PER_CHECK):
            cells = self.frame.lines[line]
            for color, plane in zip(self.frame.colors[1:], self._planes[1:], strict=True):
                for position in positions(plane[line]):
                    coloring[cells[position]] = color
        return tuple(coloring)
