"""The hint for a player who crosses nothing out: the fill that rests on the least.

Such a player's board shows only filled cells, so every empty cell that a fill needs takes a step of
its own, a *premise*. The search goes in *rounds*. A round solves every line that has changed, and
records on a trail all that it learns short of filling a cell. Each cell that a line could fill
makes a *plan*: the line, and the few facts from the trail that the line needs for that cell. The
most promising plans are put into a player's tactics, and the *lightest* outcome wins.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from cluegrid._core.deadline import LINES_PER_CHECK, Deadline
from cluegrid.nonogram._explain.solve import Deduction, no_solution
from cluegrid.nonogram._explain.tactics.one_line import Finding, newly_filled
from cluegrid.nonogram._explain.tactics.trail import Fact, Trail, findings_in, follow
from cluegrid.nonogram._model.step import Tactic
from cluegrid.nonogram._solve.lines.bits import positions, span, stretches
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import Options

# What makes a hint heavy. Each anchor is harder to keep in mind than the anchor before it. A step
# with three anchors, or that tries every placement, is too hard to tell in a few words.
_PREMISE_WEIGHT = 4
_WEIGHT_BY_ANCHORS = (0, 1, 4, math.inf)  # a glue's own block counts too
_MOST_STRETCHES = 5  # that one hint fills, so that its text stays short


class _Plan(NamedTuple):
    line: int
    facts: frozenset[Fact]

    @property
    def least_weight(self) -> int:
        """A lower bound on the hint's difficulty: a fixed cost for each line solving it needs."""
        return _PREMISE_WEIGHT * len({fact.turn for fact in self.facts})


def lightest_fill(grid: Grid, deadline: Deadline) -> Sequence[Deduction]:
    """Return the easiest series of deductions found that ends by filling a cell.

    The result is empty if none is simple enough to tell. The grid stays as it is. Raise
    `InvalidPuzzleError` if a clue turns out not to fit.
    """
    trail = Trail(grid, deadline)
    best: Sequence[Deduction] = ()
    best_weight = math.inf
    tried: set[_Plan] = set()
    changed: Collection[int] = range(len(grid.frame.lines))
    for round_count in count(1):
        narrowings = trail.now.narrowings(deadline.watching(changed, LINES_PER_CHECK))
        if narrowings is None:
            raise no_solution()
        for plan in _plans(trail, narrowings, deadline):
            if plan.least_weight >= best_weight:
                break
            if plan in tried:
                continue
            tried.add(plan)
            deductions = list(_carry_out(plan, trail, grid.copy(), deadline))
            weight = _weight(deductions)
            if weight < best_weight:
                best = deductions
                best_weight = weight
        # A plan that is new in a later round needs a premise from each round so far.
        if best_weight <= _PREMISE_WEIGHT * round_count:
            break
        changed = _record_all_but_fills(trail, narrowings, deadline)
        if not changed:
            break
    return best


def fills(finding: Finding) -> int:
    """Return the bit set of the undecided cells that a deduction shows to be filled."""
    return newly_filled(finding.before, finding.after)


def only_fills(deduction: Deduction) -> Deduction:
    """Return a deduction that concludes no more than its first few stretches of filled cells."""
    finding = deduction.finding
    filled = fills(finding)
    all_stretches: list[tuple[int, int]] = []
    for cells in finding.after:
        all_stretches += stretches(cells & filled)
    kept = 0
    for start, stop in sorted(all_stretches)[:_MOST_STRETCHES]:
        kept |= span(start, stop)
    return deduction._replace(finding=finding.limited_to(kept))


def _plans(
    trail: Trail, narrowings: Iterable[tuple[int, Options, Options]], deadline: Deadline
) -> list[_Plan]:
    """Return the ways to fill a cell, each as a line and the recorded facts that it needs.

    `narrowings` has lines with their options before and after solving. The ways that need the
    fewest earlier line solvings come first, and among equals, those that fill more cells.
    """
    cell_counts: dict[_Plan, int] = {}
    for line, options, solved in deadline.watching(narrowings, LINES_PER_CHECK):
        fillable = newly_filled(options, solved)
        if not fillable:
            continue
        # What the line found by itself, it can find again.
        facts = [fact for fact in trail.facts(line) if trail.turns[fact.turn] != line]
        for position in positions(fillable):
            losses = [(1 << position) & ~cells for cells in solved]  # all colours but its own
            nearest_first = sorted(facts, key=lambda fact: abs(fact.position - position))
            plan = _Plan(line, frozenset(trail.needed(line, nearest_first, losses)))
            cell_counts[plan] = cell_counts.get(plan, 0) + 1
    return sorted(cell_counts, key=lambda plan: (plan.least_weight, -cell_counts[plan]))


def _carry_out(plan: _Plan, trail: Trail, grid: Grid, deadline: Deadline) -> Iterator[Deduction]:
    """Yield the deductions that prove a plan's facts, and then one that fills a cell of its line.

    All but that last one are made in `grid`. Stop early if one of them already fills a cell.
    """
    for link in trail.links_to(plan.facts):
        for finding in follow(link, grid, deadline):
            yield Deduction(link.line, finding)
            if fills(finding):  # a tactic may find more than the plan asked for
                return
    for finding in findings_in(grid, plan.line, deadline):
        if fills(finding):
            yield Deduction(plan.line, finding)
            return
    raise no_solution()  # only a broken line has no such finding


def _weight(deductions: Sequence[Deduction]) -> float:
    weight: float = _PREMISE_WEIGHT * (len(deductions) - 1)
    for deduction in deductions:
        if deduction.finding.tactic is Tactic.PLACEMENTS:
            return math.inf
        weight += _WEIGHT_BY_ANCHORS[len(deduction.finding.anchors)]
    return weight


def _record_all_but_fills(
    trail: Trail, narrowings: Iterable[tuple[int, Options, Options]], deadline: Deadline
) -> list[int]:
    """Record on the trail what solving each line found, except in the cells that it would fill.

    Return the lines through the cells that lost a colour, in order.
    """
    changed_cells = set()
    for line, _, solved in deadline.watching(narrowings, LINES_PER_CHECK):
        # Earlier turns of this round may have narrowed the line since it was solved.
        before = trail.now.options(line)
        after = [old & new for old, new in zip(before, solved, strict=True)]
        filled = newly_filled(before, after)
        kept = [new | (old & filled) for old, new in zip(before, after, strict=True)]
        trail.turns.append(line)
        changed_cells.update(trail.record(line, kept))
    changed_lines = set()
    for cell in deadline.watching(changed_cells):
        changed_lines.update(trail.now.frame.lines_through(cell))
    return sorted(changed_lines)
