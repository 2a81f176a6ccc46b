"""Constraint propagation: line logic, carried across crossing lines until nothing changes.

A queue holds the lines that have changed since they were last solved, as in the AC-3 algorithm.
Solving a line may rule out colours, and that queues the other lines through the cells that lost
them. The order of the queue does not matter: propagation always ends in the same state, or at a
*contradiction*, which is a line whose clue does not fit.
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

# The colour of each cell, by index. These are the puzzle's own colours, and not the dense ones.
Coloring: TypeAlias = tuple[int, ...]

# A line, its present options, and the fewer options that line solving would leave.
Narrowing: TypeAlias = tuple[int, Options, Options]


@twinned
class Propagator:
    """The dense colours that each cell may still have.

    Each line holds its own options, and all the lines through a cell always agree on that cell.

    Attributes:
        frame: The puzzle that is being solved.
        surplus: How many colours are yet to be ruled out, summed over all cells. A propagated grid
            with a surplus of 0 is solved.
        fits: How many lines this propagator has solved, which is the measure of a search's effort.
            A copy counts from 0.
    """

    def __init__(self, frame: Frame, deadline: Deadline) -> None:
        all_cells = [(1 << len(cells)) - 1 for cells in frame.lines]
        self._set_up(frame, [all_cells.copy() for _ in frame.colors])
        self._enqueue(range(len(frame.lines)))
        self.surplus = frame.size * (len(frame.colors) - 1)
        for cell, color in deadline.watching(frame.givens):
            self.fix(cell, color)
        for cell, color in deadline.watching(enumerate(frame.marks)):
            if color >= 0:
                self.fix(cell, color)

    def _set_up(self, frame: Frame, planes: list[list[int]]) -> None:
        self.frame = frame
        self.fits = 0
        # Each colour has a *plane*: for each line, the set of its cells that may have the colour.
        self._planes = planes
        self._layers = frame.crossings.layers
        self._has_contradiction = False
        self._queue: deque[int] = deque()
        self._queued_lines: set[int] = set()
        # The last fit of each line. A fit is up to date while its options equal the line's.
        self._last_fits: dict[int, Fit] = {}

    def copy(self) -> Self:
        """Return an independent propagator with the same possible colours and queued lines."""
        duplicate = type(self).__new__(type(self))
        duplicate._set_up(self.frame, [plane.copy() for plane in self._planes])
        duplicate.surplus = self.surplus
        duplicate._has_contradiction = self._has_contradiction
        duplicate._enqueue(self._queue)
        return duplicate

    # Changing the options. What follows from a change is left to the next propagation.

    def fix(self, cell: int, color: int) -> None:
        """Rule out every colour of a cell except `color`."""
        for other_color in self.colors_of(cell):
            if other_color != color:
                self.exclude(cell, other_color)

    def exclude(self, cell: int, color: int) -> None:
        """Rule out one colour of a cell."""
        line_at, position_at = self._layers[0]
        line = line_at[cell]
        options = self.options(line)
        options[color] &= ~(1 << position_at[cell])
        self.keep(line, options)

    def keep(self, line: int, options: Options) -> None:
        """Rule out each colour of a line's cells that `options` lacks, without propagating.

        `options` has, for each colour, the bit set of the cells that may keep it.
        """
        surplus_before = self.surplus
        self._narrow_to(line, options)
        if self.surplus != surplus_before:
            self._enqueue([line])

    def repaint(self, frame: Frame, change: Iterable[tuple[int, int]]) -> None:
        """Take on the `frame` of a picture in which some cells have changed, and queue their lines.

        `change` pairs those cells with their new colours. A cell that has lost its new colour is
        decided as that colour. The kernel's twin has no such method, as its `Trials` needs none.
        """
        self.frame = frame
        self._last_fits.clear()
        for cell, color in change:
            if color not in self.colors_of(cell):
                for line, position in frame.crossings.spots(cell):
                    self._planes[color][line] |= 1 << position
                self.surplus += 1
                self.fix(cell, color)
            self._enqueue(frame.lines_through(cell))

    def _narrow_to(self, line: int, options: Options) -> None:
        """Do what `keep` does, but queue only the lines that cross the changed cells."""
        cells = self.frame.lines[line]
        queue = self._queue
        queued_lines = self._queued_lines
        for plane, kept in zip(self._planes, options, strict=True):
            lost = plane[line] & ~kept
            if not lost:
                continue
            lost_cells = [cells[position] for position in positions(lost)]
            plane[line] ^= lost
            self.surplus -= len(lost_cells)
            for line_at, position_at in self._layers:
                for cell in lost_cells:
                    other_line = line_at[cell]
                    if other_line != line and other_line != NO_LINE:
                        plane[other_line] ^= 1 << position_at[cell]
                        # This loop is too hot for a call to `_enqueue`.
                        if other_line not in queued_lines:
                            queued_lines.add(other_line)
                            queue.append(other_line)

    # Propagating

    def propagate(self, deadline: Deadline) -> bool:
        """Solve the queued lines until no line changes. Return False on a contradiction.

        If the deadline interrupts the work, a later call continues it.
        """
        while self._queue and not self._has_contradiction:
            deadline.check()
            line = self._dequeue()
            line_fit = self._solve_line(line)
            if line_fit is None:
                self._has_contradiction = True
            else:
                self._narrow_to(line, line_fit.options)
        return not self._has_contradiction

    def _solve_line(self, line: int) -> Fit | None:
        """Return the starts and colours that a line's clue still allows, or None if it allows none.

        The call is counted in `fits`, and its result is kept for `starts`.
        """
        frame = self.frame
        self.fits += 1
        options = tuple(self.options(line))  # `frame.fit` may have a cache, which needs a hash.
        line_fit = frame.fit(frame.clues[line], len(frame.lines[line]), options)
        if line_fit is not None:
            self._last_fits[line] = line_fit
        return line_fit

    def _enqueue(self, lines: Iterable[int]) -> None:
        for line in lines:
            if line not in self._queued_lines:
                self._queued_lines.add(line)
                self._queue.append(line)

    def _dequeue(self) -> int:
        self._queued_lines.remove(self._queue[0])
        return self._queue.popleft()

    # Trying a colour

    def gain(self, cell: int, color: int, deadline: Deadline) -> int | None:
        """Count the colours that line logic would rule out in all cells, if `cell` had `color`.

        The grid is propagated first, and the trial leaves no other trace in its options. The result
        is None if the colour leads to a contradiction.
        """
        if not self.propagate(deadline):
            return None
        trial = self.copy()
        trial.fix(cell, color)
        is_consistent = trial.propagate(deadline)
        self.fits += trial.fits
        return self.surplus - trial.surplus if is_consistent else None

    # Reading the options

    def options(self, line: int) -> list[int]:
        """Return, for each colour, the bit set of a line's cells that may have the colour."""
        return [plane[line] for plane in self._planes]

    def fit(self, line: int, options: Options) -> tuple[list[int], list[int]] | None:
        """Solve one line as if it had these `options`, without changing the grid.

        Return the bit sets of each run's possible starts and of each colour's possible cells, or
        None if no placement agrees with `options`.
        """
        frame = self.frame
        return frame.fit(frame.clues[line], len(frame.lines[line]), tuple(options))

    def narrowings(self, lines: Iterable[int]) -> list[Narrowing] | None:
        """Return how line solving would narrow each of `lines`, or None if a clue does not fit.

        Each item is a line, and each colour's bit set of possible cells before and after. A line
        that would stay as it is has no item in the result.
        """
        narrowings: list[Narrowing] = []
        for line in lines:
            options = self.options(line)
            line_fit = self.fit(line, options)
            if line_fit is None:
                return None
            _, kept_options = line_fit
            if kept_options != options:
                narrowings.append((line, tuple(options), tuple(kept_options)))
        return narrowings

    def starts(self, line: int) -> list[int]:
        """Return, for each run of a line, its possible starts as a bit set. Propagate first."""
        line_fit = self._last_fits.get(line)
        if line_fit is None or line_fit.options != self.options(line):
            line_fit = self._solve_line(line)
        assert line_fit is not None, "a propagated grid has no contradiction"
        return line_fit.starts

    def colors_of(self, cell: int) -> list[int]:
        """Return the colours that a cell may still have, lowest first."""
        line_at, position_at = self._layers[0]
        line = line_at[cell]
        cell_bit = 1 << position_at[cell]
        return [color for color, plane in enumerate(self._planes) if plane[line] & cell_bit]

    def open_cells(self, deadline: Deadline = NEVER) -> list[int]:
        """Return the cells that may still have more than one colour, lowest first."""
        if not self.surplus:
            return []
        is_open = bytearray(self.frame.size)
        for line, cells in enumerate(self.frame.lines):
            deadline.check()
            for position in positions(undecided(self.options(line))):
                is_open[cells[position]] = True
        # No deadline is checked in this pass over the whole board, so it must run in C.
        return list(compress(range(self.frame.size), is_open))

    def open_spots(self) -> int:
        """Count the undecided cells, each once for every line that it lies on."""
        options_by_line = zip(*self._planes, strict=True)
        return sum(undecided(options).bit_count() for options in options_by_line)

    def coloring(self, deadline: Deadline = NEVER) -> Coloring:
        """Return each cell's highest possible colour, numbered as in the puzzle.

        For a solved grid, that is the solution.
        """
        coloring = [EMPTY] * self.frame.size
        # Every cell has a spot in the first layer, so the lines of that layer cover the board.
        covering_lines = sorted(set(self._layers[0].lines))
        for line in deadline.watching(covering_lines, LINES_PER_CHECK):
            cells = self.frame.lines[line]
            for color, plane in zip(self.frame.colors[1:], self._planes[1:], strict=True):
                for position in positions(plane[line]):
                    coloring[cells[position]] = color
        return tuple(coloring)
