"""From what the tactics find in a line, to steps about a puzzle's own cells and colours."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Generic

from cluegrid._core.cells import C, FrozenByCell
from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.tactics.one_line import Claim, Finding, findings, given
from cluegrid.nonogram._explain.tactics.reading import Reading, readings
from cluegrid.nonogram._explain.wording import Words, cells
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._model.step import Step, Tactic
from cluegrid.nonogram._solve.lines.bits import positions
from cluegrid.nonogram._solve.lines.frame import Frame
from cluegrid.nonogram._solve.lines.line import Fit, Options, count_placements, undecided

MOST_PREMISES = 2  # a sentence with more is harder to follow than trying the placements
_MOST_PLACEMENTS = 20  # more are not worth counting aloud


class Narrator(Generic[C]):
    """Finds and words what follows in a line, given the colours that its cells may have."""

    def __init__(self, puzzle: Puzzle[C], frame: Frame, deadline: Deadline) -> None:
        self.board, self.frame, self._deadline = puzzle._board, frame, deadline
        self.words = Words(frame.colors, in_color=frame.colors[-1] > 1)

    def fit(self, line: int, options: Options) -> Fit | None:
        return self.frame.fit(self.frame.clues[line], len(self.frame.lines[line]), tuple(options))

    def findings(self, line: int, options: Options, premises: int) -> Iterator[Finding]:
        """Yield what the tactics find with so many premises. The line must be solvable."""
        for reading in readings(self._reading(line, options).counted(), premises, self._deadline):
            self._deadline.check()
            yield from findings(reading, self.words)

    def placements(self, line: int, found: Fit) -> Finding:
        count = count_placements(self.frame.clues[line], found)
        if count == 1:
            reason = "just one way to lay the clue agrees with the marks"
        else:
            ways = f"all {count} ways" if 2 < count <= _MOST_PLACEMENTS else "all ways"
            reason = f"{'both ways' if count == 2 else ways} to lay the clue over the marks agree"
        return Finding(Tactic.PLACEMENTS, Claim(reason, found.options))

    def fault(self, line: int, options: Options) -> str:
        """Say why no placement fits a line."""
        plain = self._reading(line, options)
        deeper = (readings(plain.counted(), n, self._deadline) for n in range(MOST_PREMISES + 1))
        for reading in chain([plain], chain.from_iterable(deeper)):
            self._deadline.check()
            if fault := self._visible_fault(reading, is_counted=reading is not plain):
                return given(reading, self.words, fault)
        return "no way to lay the clue agrees with the marks"

    def _visible_fault(self, reading: Reading, *, is_counted: bool) -> str | None:
        for block in reading.blocks:
            if block.length > max((n for n, c in reading.clue if c == block.color), default=0):
                any_run = self.words.any_run(block.color)
                return f"no {any_run} is long enough to cover {cells(block.cells)}"
        if not all(reading.starts):
            if is_counted and not reading.premises:
                return "counted off from its ends, the blocks do not match the runs"
            return f"there is no room for {self.words.run(reading, reading.starts.index(0))}"
        for block in reading.blocks:
            if not reading.covering(block):
                return f"no run can cover {cells(block.cells)}"
        return None

    def line_step(self, line: int, before: Options, finding: Finding) -> Step[C]:
        reason, after, by_elimination = finding.claim
        outcome = self.words.outcome(before, after, by_elimination=by_elimination)
        sentence = f"In {self.board.lines[line]}, {reason}. So {outcome}."
        forced, ruled_out = self._changes(line, before, after)
        return Step(finding.tactic, self.board.line(line), forced, ruled_out, (), sentence)

    def cell_step(
        self,
        tactic: Tactic,
        line: int,
        before: Options,
        after: Options,
        reason: str,
        because: Sequence[Step[C]] = (),
    ) -> Step[C]:
        """Make a step that changes one cell of a line, for a reason that lies beyond the line."""
        outcome = self.words.outcome(before, after)
        sentence = f"{reason} So in {self.board.lines[line]}, {outcome}."
        return Step(tactic, None, *self._changes(line, before, after), tuple(because), sentence)

    def _reading(self, line: int, options: Options) -> Reading:
        return Reading.of(self.frame.clues[line], len(self.frame.lines[line]), options)

    def _changes(
        self, line: int, before: Options, after: Options
    ) -> tuple[Mapping[C, int], Mapping[C, frozenset[int]]]:
        """Return the cells that are now decided, and the colours that the open ones have lost."""
        indices, still_open = self.frame.lines[line], undecided(after)
        decided = undecided(before) & ~still_open
        forced: dict[int, int] = {}
        lost: defaultdict[int, set[int]] = defaultdict(set)
        for color, old, new in zip(self.frame.colors, before, after, strict=True):
            forced |= dict.fromkeys(positions(new & decided), color)
            for position in positions(old & ~new & still_open):
                lost[position].add(color)
        cell = self.board.cell
        return (
            FrozenByCell({cell(indices[at]): forced[at] for at in sorted(forced)}),
            FrozenByCell({cell(indices[at]): frozenset(lost[at]) for at in sorted(lost)}),
        )
