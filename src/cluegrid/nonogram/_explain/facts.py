"""From a deduction, in positions and dense colours, to a `Step` about the puzzle's own cells."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, Generic

from cluegrid._core.cells import C, FrozenByCell
from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.evidence import evidence, narrowed
from cluegrid.nonogram._explain.solve import Deduction
from cluegrid.nonogram._explain.tactics.contradiction import Refutation
from cluegrid.nonogram._explain.tactics.one_line import Finding
from cluegrid.nonogram._explain.wording import worded
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.step import Step, Tactic
from cluegrid.nonogram._solve.lines.bits import positions
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import undecided


class Facts(Generic[C]):
    """Makes the steps of one solve."""

    def __init__(self, puzzle: Puzzle[C], grid: Grid, deadline: Deadline) -> None:
        self._puzzle, self._board, self._frame = puzzle, puzzle._board, grid.frame
        self._grid, self._deadline = grid, deadline

    def step(self, deduction: Deduction) -> Step[C]:
        line, finding, refutation = deduction
        if refutation:
            facts = self._of_contradiction(line, finding, refutation)
        elif finding.tactic is Tactic.SEARCH:  # all else follows from the marks that it began with
            marked = (cell for cell, color in enumerate(self._frame.marks) if color >= 0)
            known = (*marked, *(cell for cell, _ in self._frame.givens))
            facts = {"line": None, "evidence": frozenset(map(self._board.cell, known))}
        else:
            facts = {"line": self._board.line(line), **self._spoken_of(line, finding)}
            facts["evidence"] = frozenset(self._cells(line, self._read(line, finding)))
        step = Step(finding.tactic, **self._changes(line, finding), **facts)
        return worded(
            step, self._puzzle, self._puzzle.clues[refutation.broken if refutation else line]
        )

    def correction(self, wrong: Mapping[int, int]) -> Step[C]:
        marks = FrozenByCell({self._board.cell(at): frozenset([own]) for at, own in wrong.items()})
        step = Step(Tactic.CORRECTION, None, FrozenByCell({}), marks, room=tuple(marks))
        return worded(step, self._puzzle, clue=())

    def premises(self, step: Step[C], earlier: Sequence[Deduction]) -> tuple[Step[C], ...]:
        """Walk back, and keep each deduction that narrowed a cell which a kept one reads."""
        kept, read = list[Step[C]](), set(step.evidence)
        for deduction in reversed(earlier):
            if not read.isdisjoint(self._cells(deduction.line, deduction.finding.changed)):
                kept.append(self.step(deduction))
                read |= kept[-1].evidence
        return tuple(reversed(kept))

    def _of_contradiction(self, line: int, finding: Finding, chain: Refutation) -> dict[str, Any]:
        cell, color = self._board.cell(chain.supposed.cell), chain.supposed.color
        because = tuple(self.step(Deduction(*link)) for link in chain.links)
        read = set(self._cells(chain.broken, self._read(chain.broken, chain.fault)))
        read = read.union([cell], *(link.evidence for link in because))
        # The rest of what the chain reads holds only under the supposition.
        real = {
            each
            for place, options in {**chain.real, line: finding.before}.items()
            for each in self._cells(place, narrowed(options, len(self._frame.lines[place])))
        }
        return self._spoken_of(chain.broken, chain.fault) | {
            "line": None,
            "chain": because,
            "evidence": frozenset(read & real),
            "supposed": FrozenByCell({cell: self._frame.colors[color]}),
            "breaks": self._board.line(chain.broken),
        }

    def _spoken_of(self, line: int, finding: Finding) -> dict[str, Any]:
        anchors = ((self._cells(line, block.cells), tuple(runs)) for block, runs in finding.anchors)
        room = self._cells(line, finding.room)
        return {"runs": tuple(finding.runs), "room": room, "anchors": tuple(anchors)}

    def _read(self, line: int, finding: Finding) -> int:
        return evidence(self._grid, line, finding, self._deadline)

    def _cells(self, line: int, mask: int) -> tuple[C, ...]:
        indices = map(self._frame.lines[line].__getitem__, positions(mask))
        return tuple(map(self._board.cell, indices))

    def _changes(self, line: int, finding: Finding) -> dict[str, Any]:
        """Return the cells that are now decided, and the colours that the open ones have lost."""
        indices, still_open = self._frame.lines[line], undecided(finding.after)
        decided = undecided(finding.before) & ~still_open
        forced: dict[int, int] = {}
        lost: defaultdict[int, set[int]] = defaultdict(set)
        for color, old, new in zip(self._frame.colors, finding.before, finding.after, strict=True):
            forced |= dict.fromkeys(positions(new & decided), color)
            for position in positions(old & ~new & still_open):
                lost[position].add(color)
        cell = self._board.cell
        return {
            "forced": FrozenByCell({cell(indices[at]): forced[at] for at in sorted(forced)}),
            "ruled_out": FrozenByCell(
                {cell(indices[at]): frozenset(lost[at]) for at in sorted(lost)}
            ),
        }
