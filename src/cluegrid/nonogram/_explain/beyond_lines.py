"""The steps for when no line says anything by itself: a contradiction, or else a search."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.chain import Chain, Trial
from cluegrid.nonogram._explain.narrator import Narrator
from cluegrid.nonogram._explain.step import Step, Tactic
from cluegrid.nonogram._explain.wording import are
from cluegrid.nonogram._logic.frame import CellColor
from cluegrid.nonogram._logic.grid import Grid
from cluegrid.nonogram._logic.line import Options, undecided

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
