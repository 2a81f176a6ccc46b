"""The steps for when no line says anything by itself: a contradiction, or else a search.

Suppose a colour for one cell, and work the lines breadth first until one breaks. Most of what that
finds plays no part. So walk back from the broken line, as a SAT solver analyses a conflict: keep
just the facts that it needs to break, then those that the lines which gave them needed, and so on.
Every *fact* is of one kind: that a cell does not have a colour.
"""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.narrator import MOST_PREMISES, Narrator
from cluegrid.nonogram._explain.tactics.one_line import Finding
from cluegrid.nonogram._explain.wording import are
from cluegrid.nonogram._model.step import Step, Tactic
from cluegrid.nonogram._solve.lines.bits import positions
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import Options, undecided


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


_SHORT = 3  # links; where two lines cross in just one cell, no chain has fewer
_TRIALS_PER_LINK = 8  # the longer the best chain so far, the longer the search for a better
_PATIENCE = 1.5  # a trial may take this many times the turns of the quickest so far


class Exclusion(NamedTuple):
    """A step that takes a colour from a cell."""

    excluded: CellColor
    step: Step[Any]


def contradiction(grid: Grid, narrator: Narrator[C], deadline: Deadline) -> Exclusion | None:
    """Find a supposition about one cell that soon breaks a line, in a propagated grid."""
    best: Chain | None = None
    fewest_turns = math.inf
    for tried, supposed in enumerate(_refuted(grid, deadline)):
        trial = Trial(grid, narrator, supposed)
        if trial.breaks(fewest_turns * _PATIENCE, deadline):
            fewest_turns = min(fewest_turns, len(trial.turns))
            found = trial.chain(deadline)
            if best is None or len(found.links) < len(best.links):
                best = found
        if best and (len(best.links) <= _SHORT or tried > _TRIALS_PER_LINK * len(best.links)):
            break
    if best is None:
        return None
    because, summary = Trial(grid, narrator, best.supposed).told(best)
    line, position, before, after = _without(grid, best.supposed)
    where, color = narrator.board.lines[line], narrator.words.color(best.supposed.color)
    reason = f"Suppose that in {where}, {are(1 << position)} {color}. {summary}"
    step = narrator.cell_step(Tactic.CONTRADICTION, line, before, after, reason, because)
    return Exclusion(best.supposed, step)


def search(
    grid: Grid, narrator: Narrator[C], impossible: Sequence[CellColor], deadline: Deadline
) -> Exclusion:
    """Choose among the colours that no solution has, the one whose loss helps most."""

    def left_open(excluded: CellColor) -> float:
        other, *more = (c for c in grid.colors_of(excluded.cell) if c != excluded.color)
        outcome = None if more else grid.probe(excluded.cell, other, deadline)
        return math.inf if outcome is None else outcome.surplus

    excluded = min(impossible, key=left_open)
    line, _, before, after = _without(grid, excluded)
    reason = (
        "No line decides anything more, and no supposition about one cell breaks a line. "
        "That leaves trying every possibility, which takes a computer or much patience."
    )
    return Exclusion(excluded, narrator.cell_step(Tactic.SEARCH, line, before, after, reason))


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


def _without(grid: Grid, excluded: CellColor) -> tuple[int, int, Options, Options]:
    """Return a cell's first line, its position, and the line with and without its colour."""
    line, position = grid.frame.crossings.spots(excluded.cell)[0]
    before = grid.options(line)
    after = list(before)
    after[excluded.color] &= ~(1 << position)
    return line, position, before, after
