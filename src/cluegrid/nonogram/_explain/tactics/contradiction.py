"""The tactic for when no line says anything by itself: a contradiction.

Suppose a colour for one cell, and work the lines breadth first until one breaks. Most of what that
finds plays no part. So walk back from the broken line, as a SAT solver analyses a conflict: keep
just the facts that it needs to break, then those that the lines which gave them needed, and so on.
Every *fact* is of one kind: that a cell does not have a colour.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.tactics.one_line import Finding, all_findings, fault
from cluegrid.nonogram._explain.tactics.reading import Reading
from cluegrid.nonogram._solve.lines.bits import positions
from cluegrid.nonogram._solve.lines.frame import CellColor, Frame
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import Options, undecided


class Refutation(NamedTuple):
    """A supposition, the findings that follow from it, and the line that then breaks.

    Attributes:
        real: What was truly known of each of those lines.
    """

    supposed: CellColor
    links: Sequence[tuple[int, Finding]]
    broken: int
    fault: Finding
    real: Mapping[int, Options]


class Link(NamedTuple):
    """A line, and for each colour, the cells that it takes the colour from."""

    line: int
    losses: Options


class Chain(NamedTuple):
    """The links that lead from a supposition to a line that breaks."""

    supposed: CellColor
    links: Sequence[Link]
    broken: int


class _Fact(NamedTuple):
    """A colour that a cell has lost, as one of the cell's lines sees it."""

    turn: int  # of the line that found it, or _SUPPOSED
    color: int
    origin: int  # the cell's position on that line
    position: int


_SUPPOSED = -1
_Crossing = Callable[[int], dict[int, None]]  # the lines through a cell, as an ordered set


def _lines_through(frame: Frame, cell: int) -> dict[int, None]:
    return dict.fromkeys(frame.lines_through(cell))


class Trial:
    """A supposition laid over a grid, which stays as it is."""

    def __init__(self, grid: Grid, supposed: CellColor, lines_through: _Crossing) -> None:
        self._grid, self._supposed, self._lines_through = grid, supposed, lines_through
        self._now = grid.copy()
        self._lost: dict[tuple[int, int], tuple[int, int]] = {}  # cell and colour: turn and origin
        self.turns: list[int] = []  # the lines that were worked, in order
        line, position = grid.frame.crossings.spots(supposed.cell)[0]
        kept = [
            mask if color == supposed.color else mask & ~(1 << position)
            for color, mask in enumerate(grid.options(line))
        ]
        self._queue = self._narrow(line, grid.options(line), kept)

    def breaks(self, most_turns: float, deadline: Deadline) -> bool:
        """Work the lines until one breaks, which is then the last of `turns`."""
        queue, now = self._queue, self._now
        while queue and len(self.turns) < most_turns:
            deadline.check()
            self.turns.append(line := next(iter(queue)))
            found = now.fit(line, before := now.options(line))
            if found is None:
                return True
            if found[1] != before:
                queue |= self._narrow(line, before, found[1])
            del queue[line]
        return False

    def chain(self, deadline: Deadline) -> Chain:
        """Trim a trial that has broken a line."""
        colors, last = len(self._grid.frame.colors), len(self.turns) - 1
        wanted: defaultdict[int, list[int]] = defaultdict(lambda: [0] * colors)
        for turn in range(last, _SUPPOSED, -1):
            if turn == last or turn in wanted:
                line, losses = self.turns[turn], wanted.get(turn)
                for fact in self._needed(turn, partial(self._proves, line, losses), deadline):
                    wanted[fact.turn][fact.color] |= 1 << fact.origin
        links = [Link(self.turns[turn], wanted[turn]) for turn in sorted(wanted)]
        return Chain(self._supposed, links, self.turns[last])

    def followed(self, chain: Chain, deadline: Deadline) -> Refutation:
        """Follow a chain in a fresh trial, with the easiest tactic for each of its facts."""
        frame, links = self._grid.frame, list[tuple[int, Finding]]()
        for line, losses in [*chain.links, Link(chain.broken, ())]:
            clue, length = frame.clues[line], len(frame.lines[line])
            while found := self._grid.fit(line, before := self._now.options(line)):
                wanted = [mask & lost for mask, lost in zip(before, losses, strict=True)]
                if not any(wanted):
                    break
                reading = Reading(clue, length, before, found[1])
                tried = all_findings(reading, found[1], deadline)
                finding = _cut(next(each for each in tried if _serves(each, wanted)), wanted)
                links.append((line, finding))
                self._narrow(line, before, finding.after)
            else:  # a tactic may find more than the chain asked for, and so break a line early
                real = {each: self._grid.options(each) for each in (line, *dict(links))}
                why = fault(clue, length, before, deadline)
                return Refutation(chain.supposed, links, line, why, real)
        raise AssertionError("a chain ends in a line that breaks")

    def _needed(
        self, turn: int, suffice: Callable[[Sequence[_Fact]], bool], deadline: Deadline
    ) -> list[_Fact]:
        """Return some facts that a turn could not do without. The latest are dropped first."""
        facts = sorted(fact for fact in self._facts(self.turns[turn]) if fact.turn < turn)
        for place in reversed(range(len(facts))):
            deadline.check()
            fewer = facts[:place] + facts[place + 1 :]
            if facts[place].turn != _SUPPOSED and suffice(fewer):
                facts = fewer
        return [fact for fact in facts if fact.turn != _SUPPOSED]

    def _proves(self, line: int, losses: Options | None, facts: Sequence[_Fact]) -> bool:
        options = self._grid.options(line)
        for fact in facts:
            options[fact.color] &= ~(1 << fact.position)
        found = self._grid.fit(line, options)
        if found is None or losses is None:
            return found is None
        return not any(mask & lost for mask, lost in zip(found[1], losses, strict=True))

    def _facts(self, line: int) -> Iterator[_Fact]:
        cells, real = self._grid.frame.lines[line], self._grid.options(line)
        for color, (old, new) in enumerate(zip(real, self._now.options(line), strict=True)):
            for position in positions(old & ~new):
                turn, origin = self._lost[cells[position], color]
                yield _Fact(turn, color, origin, position)

    def _narrow(self, line: int, before: Options, kept: Options) -> dict[int, None]:
        """Note the facts that a line has found in the latest turn. Return the lines that change."""
        cells, turn = self._grid.frame.lines[line], len(self.turns) - 1
        changed: dict[int, None] = {}
        for color, old in enumerate(before):
            for origin in positions(old & ~kept[color]):
                self._lost[cells[origin], color] = turn, origin
                changed |= self._lines_through(cells[origin])
        self._now.keep(line, kept)
        return changed


def _serves(finding: Finding, wanted: Options) -> bool:
    return any(lost & ~kept for lost, kept in zip(wanted, finding.after, strict=True))


def _cut(finding: Finding, wanted: Options) -> Finding:
    """Keep only what a finding says of the cells that are wanted."""
    cells = sum(1 << position for position in set().union(*map(positions, wanted)))
    options = [old & (new | ~cells) for old, new in zip(finding.before, finding.after, strict=True)]
    return finding._replace(after=options)


_SHORT = 3  # links; where two lines cross in just one cell, no chain has fewer
_TRIALS_PER_LINK = 8  # the longer the best chain so far, the longer the search for a better
_PATIENCE = 1.5  # a trial may take this many times the turns of the quickest so far


def refutation(grid: Grid, deadline: Deadline) -> Refutation | None:
    """Find a supposition about one cell that soon breaks a line, in a propagated grid."""
    best: Chain | None = None
    fewest_turns, lines_through = math.inf, cache(partial(_lines_through, grid.frame))
    for tried, supposed in enumerate(_refuted(grid, deadline)):
        trial = Trial(grid, supposed, lines_through)
        if trial.breaks(fewest_turns * _PATIENCE, deadline):
            fewest_turns = min(fewest_turns, len(trial.turns))
            found = trial.chain(deadline)
            if best is None or len(found.links) < len(best.links):
                best = found
        if best and (len(best.links) <= _SHORT or tried > _TRIALS_PER_LINK * len(best.links)):
            break
    return best and Trial(grid, best.supposed, lines_through).followed(best, deadline)


def _refuted(grid: Grid, deadline: Deadline) -> Iterator[CellColor]:
    """Yield the colours that probing refutes. Like a player, try nearly finished lines first."""
    frame = grid.frame
    left = [undecided(grid.options(line)).bit_count() for line in range(len(frame.lines))]
    # A bucket sort, since `sorted` could not stop at the deadline.
    by_crowding: defaultdict[int, list[int]] = defaultdict(list)
    for cell in deadline.watching(grid.open_cells(deadline)):
        by_crowding[sum(left[line] for line in frame.lines_through(cell))].append(cell)
    for cell in chain.from_iterable(by_crowding[each] for each in sorted(by_crowding)):
        for color in reversed(grid.colors_of(cell)):
            if grid.refutes(cell, color, deadline):
                yield CellColor(cell, color)
