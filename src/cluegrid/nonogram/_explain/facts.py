"""From a deduction, in positions and dense colours, to a `Step` about the puzzle's own cells."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Generic

import attrs

from cluegrid._core.cells import C, FrozenByCell
from cluegrid._core.deadline import LINES_PER_CHECK, Deadline
from cluegrid.nonogram._explain.evidence import evidence, narrowed_cells
from cluegrid.nonogram._explain.solve import Deduction
from cluegrid.nonogram._explain.start import UNMARKED, Start
from cluegrid.nonogram._explain.tactics.contradiction import Refutation
from cluegrid.nonogram._explain.tactics.one_line import Finding, newly_decided
from cluegrid.nonogram._explain.wording import Wording
from cluegrid.nonogram._model.step import Step, Tactic
from cluegrid.nonogram._solve.lines.bits import positions
from cluegrid.nonogram._solve.lines.line import fit_around, undecided


class StepMaker(Generic[C]):
    """Makes the steps of one solve, with their facts and their words."""

    def __init__(self, start: Start[C], color_names: Mapping[int, str], deadline: Deadline) -> None:
        self._puzzle = start.puzzle
        self._board = start.puzzle._board
        self._grid = start.grid
        self._frame = start.grid.frame
        self._wording = Wording(start.puzzle, color_names)
        self._deadline = deadline

    def step(self, deduction: Deduction) -> Step[C]:
        return self._wording.worded(self._facts(deduction))

    def hint(self, deduction: Deduction, unmarked: Sequence[Deduction]) -> Step[C]:
        """Return a deduction as a worded step, with the earlier steps it relies on as premises.

        `unmarked` has the earlier deductions, in order, whose results the player's board lacks.
        """
        step = self._facts(deduction)
        # Walk back, and keep each deduction that changed a cell on which a kept step relies.
        relied_on = set(step.evidence)
        premises = []
        for earlier in reversed(unmarked):
            if not relied_on.isdisjoint(self._cells(earlier.line, earlier.finding.changed)):
                premise = self.step(earlier)
                premises.append(premise)
                relied_on |= premise.evidence
        if premises:
            step = attrs.evolve(step, premises=tuple(reversed(premises)))
        return self._wording.worded(step)

    def correction(self, wrong: Mapping[int, int]) -> Step[C]:
        """Return the step that takes back the `wrong` marks, which map cell indices to colours.

        The step's line is where the mistake is easiest to see: if possible a line whose marks break
        its clue, and among equals the line with the most wrong marks.
        """
        wrong_counts: Counter[int] = Counter()
        for index in self._deadline.watching(wrong):
            wrong_counts.update(self._board.lines_through(index))
        breaking = {
            line: self._breaking_marks(line, wrong)
            for line in self._deadline.watching(sorted(wrong_counts), LINES_PER_CHECK)
        }
        line = max(breaking, key=lambda line: (bool(breaking[line]), wrong_counts[line]))
        ruled_out = {self._board.cell(index): frozenset([color]) for index, color in wrong.items()}
        step = Step(
            tactic=Tactic.CORRECTION,
            line=self._board.line(line),
            forced=FrozenByCell({}),
            ruled_out=FrozenByCell(ruled_out),
            room=tuple(ruled_out),
            evidence=breaking[line],
        )
        return self._wording.worded(step)

    def _breaking_marks(self, line: int, wrong: Mapping[int, int]) -> frozenset[C]:
        """Return a line's marked cells if they break its clue, and otherwise no cells."""
        indices = self._frame.lines[line]
        colors = {}
        for position, index in enumerate(indices):
            if index in wrong:
                colors[position] = wrong[index]
            elif self._frame.marks[index] != UNMARKED:
                colors[position] = self._frame.colors[self._frame.marks[index]]
        if fit_around(self._puzzle.clues[line], len(indices), colors) is not None:
            return frozenset()
        return frozenset(self._board.cell(indices[position]) for position in colors)

    def _facts(self, deduction: Deduction) -> Step[C]:
        """Return a deduction as a `Step` whose `reason` and `explanation` are not yet written."""
        line, finding, refutation = deduction
        if refutation is not None:
            return self._contradiction(deduction, refutation)
        if finding.tactic is Tactic.SEARCH:
            return self._search(deduction)
        return Step(
            tactic=finding.tactic,
            line=self._board.line(line),
            forced=self._forced(line, finding),
            ruled_out=self._ruled_out(line, finding),
            runs=tuple(finding.runs),
            room=self._cells(line, finding.room),
            anchors=self._anchors(line, finding),
            rivals=self._rivals(line, finding),
            evidence=self._evidence(line, finding),
        )

    def _contradiction(self, deduction: Deduction, refutation: Refutation) -> Step[C]:
        broken = refutation.broken
        fault = refutation.fault
        supposed_cell = self._board.cell(refutation.supposed.cell)
        supposed_color = self._frame.colors[refutation.supposed.color]
        chain = tuple(self.step(Deduction(line, finding)) for line, finding in refutation.links)

        relied_on = {supposed_cell, *self._evidence(broken, fault)}
        for link in chain:
            relied_on |= link.evidence
        # The chain also relies on cells that are known only under the supposition.
        really_known: set[C] = set()
        for line, options in {**refutation.real, deduction.line: deduction.finding.before}.items():
            length = len(self._frame.lines[line])
            really_known.update(self._cells(line, narrowed_cells(options, length)))

        return Step(
            tactic=Tactic.CONTRADICTION,
            line=None,
            forced=self._forced(deduction.line, deduction.finding),
            ruled_out=self._ruled_out(deduction.line, deduction.finding),
            runs=tuple(fault.runs),
            room=self._cells(broken, fault.room),
            anchors=self._anchors(broken, fault),
            evidence=frozenset(relied_on & really_known),
            supposed=FrozenByCell({supposed_cell: supposed_color}),
            chain=chain,
            breaks=self._board.line(broken),
        )

    def _search(self, deduction: Deduction) -> Step[C]:
        # A search starts afresh from the marks that the solve began with, and needs nothing else.
        known = [index for index, color in enumerate(self._frame.marks) if color != UNMARKED]
        known += [given.cell for given in self._frame.givens]
        return Step(
            tactic=Tactic.SEARCH,
            line=None,
            forced=self._forced(deduction.line, deduction.finding),
            ruled_out=self._ruled_out(deduction.line, deduction.finding),
            evidence=frozenset(self._board.cell(index) for index in known),
        )

    def _forced(self, line: int, finding: Finding) -> Mapping[C, int]:
        """Return the colour of each cell that a finding decides, in line order."""
        decided = newly_decided(finding.before, finding.after)
        colors = {}
        for color, cells in zip(self._frame.colors, finding.after, strict=True):
            for position in positions(cells & decided):
                colors[position] = color
        return FrozenByCell({self._cell(line, at): colors[at] for at in sorted(colors)})

    def _ruled_out(self, line: int, finding: Finding) -> Mapping[C, frozenset[int]]:
        """Return the colours that a finding takes from each cell that stays open, in line order."""
        still_open = undecided(finding.after)
        lost: defaultdict[int, set[int]] = defaultdict(set)
        for color, old, new in zip(self._frame.colors, finding.before, finding.after, strict=True):
            for position in positions(old & ~new & still_open):
                lost[position].add(color)
        return FrozenByCell({self._cell(line, at): frozenset(lost[at]) for at in sorted(lost)})

    def _anchors(
        self, line: int, finding: Finding
    ) -> tuple[tuple[tuple[C, ...], tuple[int, ...]], ...]:
        return tuple(
            (self._cells(line, block.cells), tuple(runs)) for block, runs in finding.anchors
        )

    def _rivals(self, line: int, finding: Finding) -> tuple[tuple[int, C, C], ...]:
        return tuple(
            (run, self._cell(line, start), self._cell(line, stop - 1))
            for run, start, stop in finding.rivals
        )

    def _evidence(self, line: int, finding: Finding) -> frozenset[C]:
        return frozenset(self._cells(line, evidence(self._grid, line, finding, self._deadline)))

    def _cell(self, line: int, position: int) -> C:
        return self._board.cell(self._frame.lines[line][position])

    def _cells(self, line: int, bit_set: int) -> tuple[C, ...]:
        indices = self._frame.lines[line]
        return tuple([self._board.cell(indices[position]) for position in positions(bit_set)])
