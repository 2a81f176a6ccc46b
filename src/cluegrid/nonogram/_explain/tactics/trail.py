"""The few lines that a conclusion needs, among the many that were solved on the way.

Line solving is quick, but most of what it finds plays no part in any one conclusion. So a `Trail`
records which *turn*, or solving of one line, found each *fact*. Every fact is of one kind: that a
cell does not have a colour. The trail then walks back from the conclusion, as a SAT solver analyses
a conflict. It keeps just the facts that the conclusion needs, then the facts that their turns
needed, and so on. A turn that is kept is a *link*, and only links are put into a player's tactics.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.tactics.one_line import Finding, all_findings
from cluegrid.nonogram._explain.tactics.reading import plain_reading
from cluegrid.nonogram._solve.lines.bits import positions
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import Options

_SUPPOSED = -1  # the turn of a fact that is recorded before any line is solved


class Fact(NamedTuple):
    """A colour that a cell has lost, as one of the cell's lines sees it."""

    turn: int
    color: int
    origin: int  # the cell's position on the line of that turn
    position: int  # the cell's position on the line that sees the fact


class Link(NamedTuple):
    """A line, and for each colour, the cells from which the line must take that colour."""

    line: int
    losses: Options


class Trail:
    """Facts that are laid over a grid, which itself stays as it is.

    Attributes:
        now: A copy of the grid that has all the facts.
        turns: The line of each turn. Add a turn before recording its facts.
    """

    def __init__(self, grid: Grid, deadline: Deadline) -> None:
        self._grid = grid
        self._deadline = deadline
        self.now = grid.copy()
        self.turns: list[int] = []
        # For each cell and lost colour, the fact's turn and origin.
        self._sources: dict[tuple[int, int], tuple[int, int]] = {}

    def record(self, line: int, kept: Options) -> list[int]:
        """Narrow a line of `now` to `kept`, and credit the losses to the latest of `turns`.

        Return the cells that changed, each once for every colour that it lost.
        """
        cells = self._grid.frame.lines[line]
        turn = len(self.turns) - 1
        changed = []
        for color, old in enumerate(self.now.options(line)):
            for origin in positions(old & ~kept[color]):
                self._sources[cells[origin], color] = (turn, origin)
                changed.append(cells[origin])
        self.now.keep(line, kept)
        return changed

    def facts(self, line: int) -> list[Fact]:
        """Return a record of each colour that a line's cells have lost here, from the earliest."""
        cells = self._grid.frame.lines[line]
        now = self.now.options(line)
        facts = []
        for color, old in enumerate(self._grid.options(line)):
            for position in positions(old & ~now[color]):
                turn, origin = self._sources[cells[position], color]
                facts.append(Fact(turn, color, origin, position))
        return sorted(facts)

    def needed(self, line: int, facts: Sequence[Fact], losses: Options | None) -> list[Fact]:
        """Return a minimal part of `facts` from which solving a line rules out `losses`.

        A fact is a colour that a cell has lost, and `losses` has a bit set of cells for each
        colour. With None, the goal is that the clue does not fit. The facts are dropped one by one,
        from the last. What is supposed always holds, and is left out of the result.
        """
        options = self._grid.options(line)
        for fact in facts:
            options[fact.color] &= ~(1 << fact.position)
        needed = []
        for fact in reversed(facts):
            if fact.turn == _SUPPOSED:
                continue
            self._deadline.check()
            options[fact.color] |= 1 << fact.position
            if not self._proves(line, options, losses):
                options[fact.color] &= ~(1 << fact.position)
                needed.append(fact)
        return needed

    def links_to(self, facts: Iterable[Fact]) -> list[Link]:
        """Return the line solvings that some facts depend on, directly or not, from the earliest.

        Each is a line, with the colours that it must rule out in its cells.
        """
        color_count = len(self._grid.frame.colors)
        losses_by_turn: defaultdict[int, list[int]] = defaultdict(lambda: [0] * color_count)
        links: list[Link] = []
        while True:
            for fact in facts:
                losses_by_turn[fact.turn][fact.color] |= 1 << fact.origin
            if not losses_by_turn:
                return links[::-1]
            turn = max(losses_by_turn)
            link = Link(self.turns[turn], losses_by_turn.pop(turn))
            links.append(link)
            earlier = [fact for fact in self.facts(link.line) if fact.turn < turn]
            facts = self.needed(link.line, earlier, link.losses)

    def _proves(self, line: int, options: Options, losses: Options | None) -> bool:
        fit = self._grid.fit(line, options)
        if fit is None:
            return True
        if losses is None:
            return False
        _, solved = fit
        return not any(left & lost for left, lost in zip(solved, losses, strict=True))


def follow(link: Link, grid: Grid, deadline: Deadline) -> Iterator[Finding]:
    """Rule out the colours `link.losses` in a line of the grid, and yield each deduction made.

    The easiest tactics are used, and only those cells change. If the line's clue does not fit,
    nothing is yielded.
    """
    line, losses = link
    while True:
        before = grid.options(line)
        wanted = [cells & lost for cells, lost in zip(before, losses, strict=True)]
        if not any(wanted):
            return
        useful = (each for each in findings_in(grid, line, deadline) if _takes_any(each, wanted))
        finding = next(useful, None)
        if finding is None:
            return
        wanted_cells = 0
        for cells in wanted:
            wanted_cells |= cells
        finding = finding.limited_to(wanted_cells)
        grid.keep(line, finding.after)
        yield finding


def findings_in(grid: Grid, line: int, deadline: Deadline) -> Iterator[Finding]:
    """Yield the deductions that a line allows, from the easiest, without making them.

    Nothing is yielded if the line's clue does not fit.
    """
    plain = plain_reading(grid, line)
    if plain is not None:
        yield from all_findings(plain, deadline)


def _takes_any(finding: Finding, wanted: Options) -> bool:
    """Return whether a deduction leaves out any of `wanted`, a bit set of cells for each colour."""
    return any(lost & ~kept for lost, kept in zip(wanted, finding.after, strict=True))
