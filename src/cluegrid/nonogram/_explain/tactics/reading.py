"""Where a player sees that each run of a line can lie.

Line solving finds that exactly, but cannot say why. A player slides the runs to one end of the line
and then to the other, around the crosses: the *leftmost-rightmost* method. Sliding overlooks that
each block needs a run. So the player may *anchor* a block, by seeing which runs can cover it, and
slide again. A `Reading` is the outcome. A reading may allow a run too many starts, but never too
few, so everything that follows from a reading is true.

Sets of cells and of starts are bit sets of positions in the line. An *ink* is any colour but empty.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._model.clue import EMPTY, Clue
from cluegrid.nonogram._solve.lines.bits import fitting, lowest, span, stretches
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import Options, undecided

FIRST_INK = EMPTY + 1
_READINGS_PER_CHECK = 8  # of the deadline; a long line has thousands of readings


class Block(NamedTuple):
    """A stretch of cells that are known to have one ink, up to but not including `stop`."""

    start: int
    stop: int
    color: int

    @property
    def cells(self) -> int:
        return span(self.start, self.stop)

    @property
    def length(self) -> int:
        return self.stop - self.start


class Anchor(NamedTuple):
    """A block, and the runs that can cover it, by their places in the clue."""

    block: Block
    runs: Sequence[int]


class Reading:
    """One line as a player has understood it so far.

    Most tactics need only a part of a reading, so the blocks and the starts are computed on demand.

    Args:
        clue: The line's clue.
        length: The number of cells in the line.
        options: What is known of the line.
        solved: The options that line solving leaves. They only tell a tactic where to look.

    Attributes:
        open_cells: The cells that still have several colours.
        fillable: The open cells that cannot be empty, by line solving.
        wipeable: The open cells that lose some ink, by line solving. A tactic can change only cells
            that are fillable or wipeable.
        anchors: The blocks that the player has anchored, in order.
    """

    __slots__ = (
        "_blocks",
        "_starts",
        "anchors",
        "clue",
        "fillable",
        "length",
        "open_cells",
        "options",
        "solved",
        "wipeable",
    )

    def __init__(self, clue: Clue, length: int, options: Options, solved: Options) -> None:
        self.clue = clue
        self.length = length
        self.options = options
        self.solved = solved
        self.open_cells = undecided(options)
        self.fillable = self.open_cells & ~solved[EMPTY]
        self.wipeable = 0
        for ink in range(FIRST_INK, len(options)):
            self.wipeable |= options[ink] & ~solved[ink]
        self.anchors: tuple[Anchor, ...] = ()
        self._blocks: list[Block] | None = None
        self._starts: tuple[int, ...] | None = None

    @property
    def blocks(self) -> Sequence[Block]:
        """The stretches of cells that are known to have one colour other than empty, in order."""
        if self._blocks is None:
            self._blocks = []
            for ink in range(FIRST_INK, len(self.options)):
                for start, stop in stretches(self.known(ink)):
                    self._blocks.append(Block(start, stop, ink))
            self._blocks.sort()
        return self._blocks

    @property
    def starts(self) -> tuple[int, ...]:
        """For each run, the bit set of the starts that a player sees as possible, or 0 if none."""
        if self._starts is None:
            starts = lone_starts(self.clue, self.options)
            self._count_off(starts)
            self._starts = _slide(self.clue, starts)
        return self._starts

    @property
    def settles_a_color(self) -> bool:
        """Whether line solving changes all the undecided cells that may have some one colour.

        Empty does not count as that colour. It is also true if no undecided cell may have it.
        """
        unchanged = self.open_cells & ~self.fillable & ~self.wipeable
        if not unchanged:
            return True
        return any(not cells & unchanged for cells in self.options[FIRST_INK:])

    def known(self, color: int) -> int:
        """Return the bit set of the cells that are known to have a colour."""
        return self.options[color] & ~self.open_cells

    def not_crossed(self) -> int:
        """Return the bit set of the cells that are not known to be empty."""
        return span(0, self.length) & (self.open_cells | ~self.options[EMPTY])

    def reach(self, run: int) -> tuple[int, int]:
        """Return the first cell that a run can cover, and the cell after the last."""
        starts = self.starts[run]
        last_start = starts.bit_length() - 1
        return lowest(starts), last_start + self.clue[run].length

    def covering(self, block: Block) -> dict[int, int]:
        """Return the runs that can cover a block, each with the bit set of the starts that do."""
        start, stop, color = block
        early_enough = span(0, start + 1)
        found = {}
        for run, starts in enumerate(self.starts):
            if starts & early_enough and self.clue[run].color == color:
                covering_starts = starts & span(stop - self.clue[run].length, start + 1)
                if covering_starts:
                    found[run] = covering_starts
        return found

    def without_counting_off(self) -> "Reading":
        """Return a copy that does not match the blocks at the line's ends to the outer runs.

        Its starts come only from sliding the runs. The matching would hide why a clue does not fit.
        """
        return self._with_starts(lone_starts(self.clue, self.options), self.anchors)

    def anchored(self) -> Iterator["Reading"]:
        """Yield a copy for each block of filled cells whose need for a run rules out some start.

        In the copy, the runs are slid again with that block covered, and it is added to `anchors`.
        """
        for block in self.blocks:
            runs = list(self.covering(block))
            if not runs:
                continue
            # The first of these runs cannot start after the block, nor the last end before it.
            first, last = runs[0], runs[-1]
            starts = list(self.starts)
            starts[first] &= span(0, block.start + 1)
            starts[last] &= span(block.stop - self.clue[last].length, self.length)
            if tuple(starts) != self.starts:
                yield self._with_starts(starts, (*self.anchors, Anchor(block, runs)))

    def _with_starts(self, starts: list[int], anchors: tuple[Anchor, ...]) -> "Reading":
        """Return a copy with these `anchors`, and those `starts` that leave all the runs room."""
        reading = Reading(self.clue, self.length, self.options, self.solved)
        reading.anchors = anchors
        reading._blocks = self._blocks
        reading._starts = _slide(self.clue, starts)
        return reading

    def _count_off(self, starts: list[int]) -> None:
        """Narrow `starts` in place, by matching the blocks at each end of the line to its runs.

        From either end up to the first undecided cell, the blocks are the clue's runs in order.
        """
        runs = range(len(starts))
        first_open = lowest(self.open_cells) if self.open_cells else self.length
        for run, block in zip(runs, self.blocks, strict=False):
            if block.start > first_open:
                break
            starts[run] &= 1 << block.start
        last_open = self.open_cells.bit_length() - 1
        for run, block in zip(reversed(runs), reversed(self.blocks), strict=False):
            if block.stop <= last_open:
                break
            starts[run] &= (1 << block.stop) >> self.clue[run].length


def plain_reading(grid: Grid, line: int) -> Reading | None:
    """Return the reading of a grid's line with no anchors, or None if its clue does not fit."""
    options = grid.options(line)
    fit = grid.fit(line, options)
    if fit is None:
        return None
    _, solved = fit
    return Reading(grid.frame.clues[line], len(grid.frame.lines[line]), options, solved)


def lone_starts(clue: Clue, options: Options) -> list[int]:
    """Return, for each run, the bit set of the starts at which it fits, ignoring the other runs.

    A run may not touch a known cell of its own colour. It need not cover the line's filled cells.
    """
    open_cells = undecided(options)
    starts = []
    for length, color in clue:
        known = options[color] & ~open_cells
        # Right after or right before a block of its own colour, the run would merge with the block.
        merging = known << 1 | known >> length
        starts.append(fitting(options[color], length) & ~merging)
    return starts


def readings(plain: Reading, anchors: int, deadline: Deadline) -> list[Reading]:
    """Return the views of a line after working out which runs cover `anchors` more of its blocks.

    Each leaves the runs different starts, which fewer blocks would not give. For 0, the result is
    `[plain]`.
    """
    level = [plain]
    seen: set[tuple[int, ...]] = set()
    for _ in range(anchors):
        seen.update(reading.starts for reading in level)
        deeper = (anchored for reading in level for anchored in reading.anchored())
        by_starts = {}
        for reading in deadline.watching(deeper, _READINGS_PER_CHECK):
            if reading.starts not in seen:
                by_starts[reading.starts] = reading
        level = list(by_starts.values())
    return level


def _slide(clue: Clue, starts: list[int]) -> tuple[int, ...]:
    """Narrow each run's bit set of starts to leave room for the other runs, and return them all.

    `starts` is changed too. The narrowing stops at a run that has no start left.
    """
    # The least distance from each run's start to the next run's. Runs of one colour need a gap.
    strides = [
        run.length + 1 if run.color == following.color else run.length
        for run, following in pairwise(clue)
    ]
    for run, stride in enumerate(strides):
        if not starts[run]:
            return tuple(starts)
        earliest = starts[run] & -starts[run]
        starts[run + 1] &= -(earliest << stride)  # a negated bit is that bit and all above it
    if all(starts):
        for run in reversed(range(len(strides))):
            up_to_latest = (1 << starts[run + 1].bit_length()) - 1
            starts[run] &= up_to_latest >> strides[run]
    return tuple(starts)
