"""Where a player sees that each run of a line can lie.

Line solving finds that exactly, but cannot say why. A player slides the runs to one end of the line
and then to the other, around the crosses: the *leftmost-rightmost* method. That overlooks that each
block needs a run. So the player may *anchor* a block, by seeing which runs can cover it, and slide
again. A `Reading` is the outcome. It may allow a run too many starts, but never too few, so all
that follows from it is true.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import pairwise
from typing import NamedTuple, Self

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._model.clue import EMPTY, Clue
from cluegrid.nonogram._solve.lines.bits import fitting, lowest, span, stretches
from cluegrid.nonogram._solve.lines.line import Options, undecided

_READINGS_PER_LOOK = 8  # at the clock; a long line has thousands


class Block(NamedTuple):
    """A stretch of cells that are known to have one colour, up to but not including `stop`."""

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
    """A block, and the runs that can cover it, by their place in the clue."""

    block: Block
    runs: Sequence[int]


class Reading:
    """One line as a player has understood it so far. Most tactics need only a part of it.

    Attributes:
        fillable: The open cells that line solving leaves no way to be empty.
        wipeable: The open cells that it takes some ink from. No tactic need look at any others.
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
        "wipeable",
    )

    def __init__(self, clue: Clue, length: int, options: Options, solved: Options) -> None:
        self.clue, self.length, self.options = clue, length, options
        self.open_cells = undecided(options)
        self.fillable, self.wipeable = self.open_cells & ~solved[EMPTY], 0
        for color in range(EMPTY + 1, len(options)):
            self.wipeable |= options[color] & ~solved[color]
        self.anchors: tuple[Anchor, ...] = ()
        self._blocks: list[Block] | None = None
        self._starts: tuple[int, ...] | None = None

    @property
    def blocks(self) -> Sequence[Block]:
        if self._blocks is None:
            self._blocks = [
                Block(start, stop, color)
                for color in range(EMPTY + 1, len(self.options))
                for start, stop in stretches(self.known(color))
            ]
            self._blocks.sort()
        return self._blocks

    @property
    def starts(self) -> tuple[int, ...]:
        """For each run, where it can start; 0 if it has no room."""
        if self._starts is None:
            self._starts = _slid(self.clue, self._counted(self._unslid()))
        return self._starts

    @property
    def settles_a_color(self) -> bool:
        """Whether line solving has something to say of every open cell that may have some ink."""
        untold = self.open_cells & ~self.fillable & ~self.wipeable
        return not untold or not all(cells & untold for cells in self.options[EMPTY + 1 :])

    def known(self, color: int) -> int:
        return self.options[color] & ~self.open_cells

    def uncounted(self) -> Self:
        """Return the reading without the counting off, which would hide why a line is broken."""
        plainer = copy(self)
        plainer._starts = _slid(self.clue, self._unslid())
        return plainer

    def _unslid(self) -> list[int]:
        """Return where each run fits by itself. Beside a block of its colour, it would merge."""
        options, known = self.options, [cells & ~self.open_cells for cells in self.options]
        return [
            fitting(options[color], size) & ~(known[color] << 1 | known[color] >> size)
            for size, color in self.clue
        ]

    def _counted(self, starts: list[int]) -> list[int]:
        """Count the blocks off from each end: up to the first open cell, they are the runs."""
        first_open, last_open = lowest(self.open_cells), self.open_cells.bit_length() - 1
        for run, block in zip(range(len(starts)), self.blocks, strict=False):
            if block.start > first_open >= 0:
                break
            starts[run] &= 1 << block.start
        for run, block in zip(reversed(range(len(starts))), reversed(self.blocks), strict=False):
            if block.stop <= last_open:
                break
            starts[run] &= (1 << block.stop) >> self.clue[run].length
        return starts

    def reach(self, run: int) -> tuple[int, int]:
        """Return the first cell that a run can cover, and the one after the last."""
        starts = self.starts[run]
        return lowest(starts), starts.bit_length() - 1 + self.clue[run].length

    def covering(self, block: Block) -> dict[int, int]:
        """Return the runs that can cover a block, each with the starts at which it does."""
        start, stop, color = block
        in_time = span(0, start + 1)
        return {
            run: covering
            for run, starts in enumerate(self.starts)
            if starts & in_time
            and self.clue[run].color == color
            and (covering := starts & span(stop - self.clue[run].length, start + 1))
        }

    def anchored(self) -> Iterator[Self]:
        """Yield the readings that anchor one more block, if that tells anything."""
        for block in self.blocks:
            if runs := list(self.covering(block)):
                starts, first, last = list(self.starts), runs[0], runs[-1]
                starts[first] &= span(0, block.start + 1)
                starts[last] &= span(block.stop - self.clue[last].length, self.length)
                if tuple(starts) != self.starts:
                    deeper = copy(self)
                    deeper._starts = _slid(self.clue, starts)
                    deeper.anchors = (*self.anchors, Anchor(block, runs))
                    yield deeper


def readings(plain: Reading, anchors: int, deadline: Deadline) -> list[Reading]:
    """Return the different readings that take exactly so many anchors."""
    level, seen = [plain], set[tuple[int, ...]]()
    for _ in range(anchors):
        seen.update(each.starts for each in level)
        anchored = (each for one in level for each in one.anchored())
        deeper = {each.starts: each for each in deadline.watching(anchored, _READINGS_PER_LOOK)}
        level = [each for starts, each in deeper.items() if starts not in seen]
    return level


def _slid(clue: Clue, starts: list[int]) -> tuple[int, ...]:
    """Keep the starts that leave room for the runs before and after. Stop at a run with none."""
    rooms = [size + (color == after.color) for (size, color), after in pairwise(clue)]
    for run, room in enumerate(rooms):
        if not starts[run]:
            return tuple(starts)
        starts[run + 1] &= -((starts[run] & -starts[run]) << room)
    if all(starts):
        for run in reversed(range(len(rooms))):
            starts[run] &= ((1 << starts[run + 1].bit_length()) - 1) >> rooms[run]
    return tuple(starts)
