"""Where a player sees that each run of a line can lie.

Line solving finds that exactly, but cannot say why. A player slides the runs to one end of the line
and then to the other, around the crosses: the *leftmost-rightmost* method. That overlooks the
blocks. So the player may take a *premise*, such as that only some runs can cover a block, and slide
again. A `Reading` is the outcome, with the premises that it took. It may allow a run too many
starts, but never too few, so all that follows from it is true.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final, NamedTuple, Self, TypeAlias

import attrs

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


# The other kind of premise: a run cannot stop right beside a block of its colour.
KEEP_APART: Final = None
Premise: TypeAlias = Anchor | None


@attrs.frozen
class Reading:
    """One line as a player has understood it so far."""

    clue: Clue
    length: int
    options: Options
    open_cells: int
    blocks: Sequence[Block]
    starts: tuple[int, ...]  # for each run, where it can start; 0 if it has no room
    premises: tuple[Premise, ...] = ()

    @classmethod
    def of(cls, clue: Clue, length: int, options: Options) -> Self:
        open_cells = undecided(options)
        known = [cells & ~open_cells for cells in options]
        blocks = sorted(
            Block(start, stop, color)
            for color in range(EMPTY + 1, len(options))
            for start, stop in stretches(known[color])
        )
        starts = [fitting(options[color], size) for size, color in clue]
        return cls(clue, length, options, open_cells, blocks, _slid(clue, starts))

    def counted(self) -> Self:
        """Count the blocks off from each end: up to the first open cell, they are the runs."""
        starts, runs = list(self.starts), range(len(self.clue))
        for run, block in zip(runs, self.blocks, strict=False):
            if not self.open_cells & span(0, block.start):
                starts[run] &= 1 << block.start
        for run, block in zip(reversed(runs), reversed(self.blocks), strict=False):
            if not self.open_cells >> block.stop:
                starts[run] &= (1 << block.stop) >> self.clue[run].length
        return attrs.evolve(self, starts=_slid(self.clue, starts))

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

    def refined(self) -> Iterator[Self]:
        """Yield the readings that take one more premise, if that tells anything."""
        for premise, starts in self._premises():
            if tuple(starts) != self.starts:
                premises = (*self.premises, premise)
                yield attrs.evolve(self, starts=_slid(self.clue, starts), premises=premises)

    def _premises(self) -> Iterator[tuple[Premise, list[int]]]:
        for block in self.blocks:
            if runs := list(self.covering(block)):
                starts, first, last = list(self.starts), runs[0], runs[-1]
                starts[first] &= span(0, block.start + 1)
                starts[last] &= span(block.stop - self.clue[last].length, self.length)
                yield Anchor(block, runs), starts
        known = [cells & ~self.open_cells for cells in self.options]
        touching = (known[color] << 1 | known[color] >> size for size, color in self.clue)
        yield KEEP_APART, [ours & ~bad for ours, bad in zip(self.starts, touching, strict=True)]


def readings(plain: Reading, premises: int, deadline: Deadline) -> list[Reading]:
    """Return the different readings that take exactly so many premises."""
    level, seen = [plain], {plain.starts}
    for _ in range(premises):
        refined = (each for one in level for each in one.refined())
        deeper = {each.starts: each for each in deadline.watching(refined, _READINGS_PER_LOOK)}
        level = [each for starts, each in deeper.items() if starts not in seen]
        seen.update(deeper)
    return level


def _slid(clue: Clue, starts: list[int]) -> tuple[int, ...]:
    """Keep the starts that leave room for the runs before and after. Stop at a run with none."""
    rooms = [size + (color == after.color) for (size, color), after in pairwise(clue)]
    for run, room in enumerate(rooms):
        if not starts[run]:
            return tuple(starts)
        starts[run + 1] &= -1 << (lowest(starts[run]) + room)
    if all(starts):
        for run in reversed(range(len(rooms))):
            starts[run] &= span(0, starts[run + 1].bit_length() - rooms[run])
    return tuple(starts)
