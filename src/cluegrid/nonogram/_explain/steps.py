"""A whole solve, as a good player would make it: always the easiest step that there is."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Generic, NamedTuple

import attrs

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._explain.correction import correction, wrong_marks
from cluegrid.nonogram._explain.narrator import MOST_PREMISES, Narrator
from cluegrid.nonogram._explain.tactics.contradiction import Exclusion, contradiction, search
from cluegrid.nonogram._explain.tactics.one_line import Finding
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.step import Step, Tactic
from cluegrid.nonogram._model.view import View, marks_of
from cluegrid.nonogram._play.worksheet import Position, Worksheet, shown_in
from cluegrid.nonogram._solve.incremental import IncrementalSolver, answers
from cluegrid.nonogram._solve.lines.frame import CellColor, Frame
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import undecided


class _Tier(NamedTuple):
    """A kind of line step. All lines are tried for one kind before any is tried for the next."""

    premises: int | None  # None for the last resort, which tries the placements
    must_decide: bool  # players seldom pencil in a colour that a cell cannot have


_TIERS = (
    _Tier(0, must_decide=True),
    _Tier(1, must_decide=True),
    _Tier(0, must_decide=False),
    _Tier(1, must_decide=False),
    _Tier(MOST_PREMISES, must_decide=False),
    _Tier(None, must_decide=False),
)
_EASE = {tactic: place for place, tactic in enumerate(Tactic)}


class _Lead(NamedTuple):
    """A line's best finding. The least lead is the easiest, and then the most useful."""

    ease: int
    minus_cells: int
    line: int
    finding: Finding


def steps(position: Position[C], *, timeout: float | None = None) -> Iterator[Step[C]]:
    """Yield the solve that a good player would make, lazily.

    The steps end when every cell is decided, or on an ambiguous puzzle, when only choices are left.
    On a worksheet that no solution fits, the first is a `Tactic.CORRECTION`, and the others go on
    from the marks that it leaves.

    >>> puzzle = Puzzle.from_clues(rows=[[3], [1]], columns=[[1], [1], [1], [1]])
    >>> next(steps(puzzle)).explanation
    'In row 1, the 3 can slide only within cells 1 to 4. So cells 2 and 3 are filled.'

    Args:
        position: A puzzle, a game, its view or a worksheet.
        timeout: The seconds that all the steps together may take to find. The time that you spend
            between two of them does not count.

    Raises:
        InvalidPuzzleError: The steps have shown that the puzzle has no solution.
        BudgetExceededError: The time ran out.
    """
    deadline = Deadline(timeout)
    return deadline.pausing(steps_until(shown_in(position), deadline))


def steps_until(start: Puzzle[C] | View[C] | Worksheet[C], deadline: Deadline) -> Iterator[Step[C]]:
    if isinstance(start, Puzzle):
        puzzle, givens = start, deadline.watching(start.givens.items())
        marks = {start._board.index(cell): color for cell, color in givens}
    else:
        puzzle, marks = start.puzzle, marks_of(start, deadline)
    solve = _Solve(puzzle, deadline)
    if isinstance(start, Worksheet) and len(marks) > len(puzzle.givens):
        wrong = wrong_marks(solve.solver, marks, deadline)
        if wrong is None:
            raise _no_solution()
        if wrong:
            yield correction(wrong, solve.narrator, deadline)
            for cell in deadline.watching(wrong):
                del marks[cell]
    solve.enter(marks)
    while step := solve.line_step() or solve.hard_step():
        yield step


def _no_solution() -> InvalidPuzzleError:
    return InvalidPuzzleError("the puzzle has no solution")


class _Solve(Generic[C]):
    """What the player knows so far, and what each line could tell them next."""

    def __init__(self, puzzle: Puzzle[C], deadline: Deadline) -> None:
        frame = Frame.of(puzzle, deadline).remembering()
        if len(frame.colors) == 1:  # a player must still see that a blank puzzle's cells are empty
            frame = attrs.evolve(frame, colors=(0, 1), dense={0: 0, 1: 1})
        self.narrator, self.solver = Narrator(puzzle, frame, deadline), IncrementalSolver(frame)
        self._grid, self._deadline = Grid.blank(frame, deadline), deadline
        self._marks: Mapping[int, int] = {}
        # For each tier: the lines that have changed since it tried them, and the others' leads.
        self._stale = [set(range(len(frame.lines))) for _ in _TIERS]
        self._leads: list[dict[int, _Lead]] = [{} for _ in _TIERS]

    def enter(self, marks: Mapping[int, int]) -> None:
        """Start from these colours, which some solution has."""
        self._marks, frame = marks, self._grid.frame
        for line, cells in enumerate(frame.lines if marks else ()):
            self._deadline.check()
            known = [0] * len(frame.colors)
            for position, cell in enumerate(cells):
                if cell in marks:
                    known[frame.dense[marks[cell]]] |= 1 << position
            unmarked, options = ~sum(known), self._grid.options(line)
            kept = [mask & (own | unmarked) for mask, own in zip(options, known, strict=True)]
            self._grid.narrow(line, kept)

    def line_step(self) -> Step[C] | None:
        for tier, stale, leads in zip(_TIERS, self._stale, self._leads, strict=True):
            while stale:
                self._deadline.check()
                line = stale.pop()
                leads.pop(line, None)
                if lead := self._lead(line, tier):
                    leads[line] = lead
            if leads:
                _, _, line, finding = min(leads.values())
                step = self.narrator.line_step(line, self._grid.options(line), finding)
                self._changed({line, *self._grid.narrow(line, finding.claim.options)})
                return step
        return None

    def hard_step(self) -> Step[C] | None:
        self._grid.propagate(self._deadline)  # it finds nothing, but probing starts from a fixpoint
        found = contradiction(self._grid, self.narrator, self._deadline) or self._searched()
        if found is None:
            return None
        self._grid.exclude(*found.excluded)
        self._changed(set(self._grid.frame.lines_through(found.excluded.cell)))
        return found.step

    def _lead(self, line: int, tier: _Tier) -> _Lead | None:
        options = self._grid.options(line)
        found = self.narrator.fit(line, options)
        if found is None:
            raise _no_solution()
        if found.options == options:
            return None
        if tier.premises is None:
            findings = iter([self.narrator.placements(line, found)])
        else:
            findings = self.narrator.findings(line, options, tier.premises)
        best, open_cells = None, undecided(options)
        for finding in findings:
            if best and not tier.premises and _EASE[finding.tactic] > best.ease:
                break  # one reading yields its findings from the easiest
            decided = (open_cells & ~undecided(finding.claim.options)).bit_count()
            lead = _Lead(_EASE[finding.tactic], -decided, line, finding)
            if (decided or not tier.must_decide) and (best is None or lead[:2] < best[:2]):
                best = lead
        return best

    def _changed(self, lines: set[int]) -> None:
        for stale in self._stale:
            stale |= lines

    def _searched(self) -> Exclusion | None:
        if not self._grid.surplus:
            return None
        colors_of = self._grid.colors_of
        left = [
            each
            for each in self._deadline.watching(self._impossible)
            if each.color in colors_of(each.cell) and len(colors_of(each.cell)) > 1
        ]
        return search(self._grid, self.narrator, left, self._deadline) if left else None

    @cached_property
    def _impossible(self) -> list[CellColor]:
        """The colours, open when the first search was needed, that no solution has."""
        solution = self.solver.solution(self._marks.items(), self._deadline)
        if solution is None:
            raise _no_solution()
        answered = answers(self._grid, self.solver, self._marks, [solution], self._deadline)
        return sorted(asked for asked, is_possible in answered if not is_possible)
