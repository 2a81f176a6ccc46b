"""A proof by contradiction, trimmed to the steps that matter.

Suppose a colour for one cell, and work the lines breadth first until one breaks. Most of what that
finds plays no part. So walk back from the broken line, as a SAT solver analyses a conflict: keep
just the facts that it needs to break, then those that the lines which gave them needed, and so on.
Every *fact* is of one kind: that a cell does not have a colour.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.narrator import MOST_PREMISES, Narrator
from cluegrid.nonogram._explain.step import Step
from cluegrid.nonogram._explain.tactics import Finding
from cluegrid.nonogram._logic.bits import positions
from cluegrid.nonogram._logic.frame import CellColor
from cluegrid.nonogram._logic.grid import Grid
from cluegrid.nonogram._logic.line import Options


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

    position: int
    color: int
    turn: int  # of the line that found it, or _SUPPOSED
    origin: int  # the cell's position on that line


_SUPPOSED = -1
_MOST_TOLD = 5  # of more steps, the sentence gives only the count


class Trial:
    """A supposition laid over a grid, which stays as it is."""

    def __init__(self, grid: Grid, narrator: Narrator[Any], supposed: CellColor) -> None:
        self._grid, self._narrator, self._supposed = grid, narrator, supposed
        self._facts: defaultdict[int, list[_Fact]] = defaultdict(list)
        self.turns: list[int] = []  # the lines that were worked, in order
        line, position = grid.frame.crossings.spots(supposed.cell)[0]
        kept = [
            mask if color == supposed.color else mask & ~(1 << position)
            for color, mask in enumerate(grid.options(line))
        ]
        self._narrow(line, kept)

    def breaks(self, most_turns: float, deadline: Deadline) -> bool:
        """Work the lines until one breaks, which is then the last of `turns`."""
        queue = deque(self._facts)
        while queue and len(self.turns) < most_turns:
            deadline.check()
            line = queue.popleft()
            self.turns.append(line)
            found = self._narrator.fit(line, self._options(line))
            if found is None:
                return True
            changed = self._narrow(line, found.options)
            queue += [other for other in changed if other != line and other not in queue]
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

    def told(self, chain: Chain) -> tuple[list[Step[Any]], str]:
        """Follow a chain in a fresh trial. Return its steps, and a sentence that sums them up."""
        narrator, steps, briefs = self._narrator, [], []
        for line, losses in [*chain.links, Link(chain.broken, ())]:
            while found := narrator.fit(line, before := self._options(line)):
                wanted = [mask & lost for mask, lost in zip(before, losses, strict=True)]
                if not any(wanted):
                    break
                tried = _findings(narrator, line, before)
                finding = next((each for each in tried if _serves(each, wanted)), None)
                finding = _cut(finding or narrator.placements(line, found), before, wanted)
                steps.append(narrator.line_step(line, before, finding))
                outcome = narrator.words.outcome(before, finding.claim.options)
                briefs.append(f"in {narrator.board.lines[line]}, {outcome}; ")
                self._narrow(line, finding.claim.options)
            else:  # a tactic may find more than the chain asked for, and so break a line early
                way = (
                    f"after {len(steps)} steps, "
                    if len(steps) > _MOST_TOLD
                    else "".join(briefs) + "and "
                )
                ending = f"{narrator.board.lines[line]} breaks: {narrator.fault(line, before)}"
                return steps, f"Then {way}{ending}."
        raise AssertionError("a chain ends in a line that breaks")

    def _needed(
        self, turn: int, suffice: Callable[[Sequence[_Fact]], bool], deadline: Deadline
    ) -> list[_Fact]:
        """Return some facts that a turn could not do without. The latest are dropped first."""
        facts = [fact for fact in self._facts[self.turns[turn]] if fact.turn < turn]
        for place in reversed(range(len(facts))):
            deadline.check()
            fewer = facts[:place] + facts[place + 1 :]
            if facts[place].turn != _SUPPOSED and suffice(fewer):
                facts = fewer
        return [fact for fact in facts if fact.turn != _SUPPOSED]

    def _proves(self, line: int, losses: Options | None, facts: Sequence[_Fact]) -> bool:
        found = self._narrator.fit(line, self._options(line, facts))
        if found is None or losses is None:
            return found is None
        return not any(mask & lost for mask, lost in zip(found.options, losses, strict=True))

    def _options(self, line: int, facts: Sequence[_Fact] | None = None) -> Options:
        options = list(self._grid.options(line))
        for fact in self._facts.get(line, ()) if facts is None else facts:
            options[fact.color] &= ~(1 << fact.position)
        return options

    def _narrow(self, line: int, kept: Options) -> dict[int, None]:
        """Note the facts that a line has found in the latest turn. Return the lines that change."""
        frame, turn, changed = self._grid.frame, len(self.turns) - 1, dict[int, None]()
        for color, (old, new) in enumerate(zip(self._options(line), kept, strict=True)):
            for origin in positions(old & ~new):
                cell = frame.lines[line][origin]
                for other, position in frame.crossings.spots(cell):
                    self._facts[other].append(_Fact(position, color, turn, origin))
                    changed[other] = None
        return changed


def _findings(narrator: Narrator[Any], line: int, options: Options) -> Iterator[Finding]:
    for premises in range(MOST_PREMISES + 1):
        yield from narrator.findings(line, options, premises)


def _serves(finding: Finding, wanted: Options) -> bool:
    return any(lost & ~kept for lost, kept in zip(wanted, finding.claim.options, strict=True))


def _cut(finding: Finding, before: Options, wanted: Options) -> Finding:
    """Keep only what a finding says of the cells that are wanted."""
    cells = sum(1 << position for position in set().union(*map(positions, wanted)))
    options = [old & (new | ~cells) for old, new in zip(before, finding.claim.options, strict=True)]
    return finding._replace(claim=finding.claim._replace(options=options))
