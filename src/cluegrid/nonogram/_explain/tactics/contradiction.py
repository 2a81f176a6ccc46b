"""The tactic for when no line says anything by itself: a contradiction.

A *trial* supposes a colour for one cell, and solves the lines breadth first until a line breaks.
Its trail then gives the *chain*: just the links that lead from the supposition to that line. The
shortest chain of several trials is put into a player's tactics, which makes a *refutation*.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from cluegrid._core.deadline import Deadline
from cluegrid._kernel import twinned
from cluegrid.nonogram._explain.tactics.one_line import Finding, fault
from cluegrid.nonogram._explain.tactics.ranks import RANKS, rank_of
from cluegrid.nonogram._explain.tactics.trail import Link, Trail, follow
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import Options, undecided

_SHORTEST_CHAIN = 3  # in links; where two lines cross in just one cell, no chain has fewer
_TRIALS_PER_LINK = 8  # the longer the best chain so far, the longer the search for a better chain
_PATIENCE = 1.5  # a trial may take this many times the turns of the quickest trial so far


class Refutation(NamedTuple):
    """A supposition, the findings that follow from it, and the line that then breaks.

    Attributes:
        supposed: The cell and the colour that are tried.
        links: Each finding with its line, in order.
        broken: The line that breaks.
        fault: Why that line breaks.
        real: What was known of each of these lines without the supposition.
    """

    supposed: CellColor
    links: Sequence[tuple[int, Finding]]
    broken: int
    fault: Finding
    real: Mapping[int, Options]


# The supposed cell and colour, each link's line and losses, and the line that breaks. The kernel
# makes plain tuples.
Chain: TypeAlias = tuple[tuple[int, int], Sequence[tuple[int, Options]], int]


@twinned
def shortest_chain(grid: Grid, deadline: Deadline) -> Chain | None:
    """Return the shortest of several proofs that a cell of a propagated grid cannot have a colour.

    The result is None if line logic contradicts no colour.
    """

    @cache  # the trials meet the same cells again and again
    def lines_through(cell: int) -> dict[int, None]:
        return dict.fromkeys(grid.frame.lines_through(cell))

    best: Chain | None = None
    fewest_links = math.inf
    fewest_turns = math.inf
    for tried, supposed in enumerate(_refuted_colors(grid, deadline)):
        trail = Trail(grid, deadline)
        if _breaks_a_line(trail, supposed, fewest_turns * _PATIENCE, lines_through, deadline):
            fewest_turns = min(fewest_turns, len(trail.turns))
            broken = trail.turns[-1]
            links = trail.links_to(trail.needed(broken, trail.facts(broken), losses=None))
            if len(links) < fewest_links:
                best = (supposed, links, broken)
                fewest_links = len(links)
        if fewest_links <= _SHORTEST_CHAIN or tried > _TRIALS_PER_LINK * fewest_links:
            break
    return best


def _refuted_colors(grid: Grid, deadline: Deadline) -> Iterator[CellColor]:
    """Yield each undecided cell and colour that line logic contradicts, without ruling it out.

    Like a player, try the cells on nearly finished lines first.
    """
    frame = grid.frame
    open_counts = [undecided(grid.options(line)).bit_count() for line in range(len(frame.lines))]
    # This is a bucket sort, since `sorted` could not stop at the deadline.
    by_open_count: defaultdict[int, list[int]] = defaultdict(list)
    for cell in deadline.watching(grid.open_cells(deadline)):
        open_count = sum(open_counts[line] for line in frame.lines_through(cell))
        by_open_count[open_count].append(cell)
    for open_count in sorted(by_open_count):
        for cell in by_open_count[open_count]:
            for color in reversed(grid.colors_of(cell)):
                if grid.refutes(cell, color, deadline):
                    yield CellColor(cell, color)


def _breaks_a_line(
    trail: Trail,
    supposed: CellColor,
    most_turns: float,
    lines_through: Callable[[int], dict[int, None]],
    deadline: Deadline,
) -> bool:
    """Suppose a cell's colour, solve lines breadth first, and return whether a clue fails to fit.

    At most about `most_turns` lines are solved. The work is recorded on `trail`, which must be new.
    A line that fails is the last of `trail.turns`.
    """
    grid = trail.now
    line, position = grid.frame.crossings.spots(supposed.cell)[0]
    options = grid.options(line)
    for color in range(len(options)):
        if color != supposed.color:
            options[color] &= ~(1 << position)
    trail.record(line, options)

    queue = dict(lines_through(supposed.cell))  # a dict serves as an ordered set
    while queue and len(trail.turns) < most_turns:
        deadline.check()
        line = next(iter(queue))
        trail.turns.append(line)
        options = grid.options(line)
        fit = grid.fit(line, options)
        if fit is None:
            return True
        _, solved = fit
        if solved != options:
            for cell in trail.record(line, solved):
                queue |= lines_through(cell)
        del queue[line]
    return False


def refutation(chain: Chain, real_grid: Grid, deadline: Deadline) -> Refutation:
    """Retell a proof by contradiction as deductions that use a player's easiest tactics.

    The result also says which line's clue then fails and why. `real_grid` lacks the supposition,
    and stays as it is.
    """
    grid = real_grid.copy()
    links, broken = _follow_chain(chain, grid, deadline)
    frame = grid.frame
    why = fault(frame.clues[broken], len(frame.lines[broken]), grid.options(broken), deadline)
    lines = [broken, *(line for line, _ in links)]
    real = {line: real_grid.options(line) for line in lines}
    supposed, _, _ = chain
    return Refutation(CellColor(*supposed), links, broken, why, real)


@twinned
def chain_ranks(chain: Chain, real_grid: Grid, deadline: Deadline) -> list[int]:
    """Return the position in `RANKS` of each deduction that `refutation` tells for a chain."""
    links, _ = _follow_chain(chain, real_grid.copy(), deadline)
    return [RANKS.index(rank_of(finding)) for _, finding in links]


def _follow_chain(
    chain: Chain, grid: Grid, deadline: Deadline
) -> tuple[list[tuple[int, Finding]], int]:
    """Make a chain's supposition in the grid, and then its links by the easiest tactics.

    Return each deduction with its line, and the line whose clue then fails.
    """
    (cell, color), links, broken = chain
    grid.fix(cell, color)
    deductions: list[tuple[int, Finding]] = []
    for line, losses in links:
        # A tactic may find more than the chain asked for, and so break a line early.
        if grid.fit(line, grid.options(line)) is None:
            return deductions, line
        deductions += [(line, finding) for finding in follow(Link(line, losses), grid, deadline)]
    return deductions, broken
