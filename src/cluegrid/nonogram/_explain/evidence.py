"""The known cells that a finding reads.

A tactic looks at the whole line, but needs little of it. So forget each stretch of known cells in
turn, and keep it only if line solving can no longer confirm the conclusion and all that the reason
says. What the reason names, such as a block, is always kept.
"""

from collections.abc import Iterator
from operator import and_

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.tactics.one_line import Finding
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.step import Tactic
from cluegrid.nonogram._solve.lines.bits import fitting, lowest, positions, span, stretches
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import Options, undecided


def narrowed(options: Options, length: int) -> int:
    """Return the cells of which anything is known: they have lost a colour."""
    anything = span(0, length)
    for cells in options:
        anything &= cells
    return span(0, length) & ~anything


def evidence(grid: Grid, line: int, finding: Finding, deadline: Deadline) -> int:
    """Return the cells that a finding reads. For a broken line, those that break it."""
    length = len(grid.frame.lines[line])
    before, named = finding.before, _named(finding, length)
    kept, open_cells = narrowed(before, length), undecided(before)
    barred, whole = [0] * len(grid.frame.clues[line]), span(0, length)
    for run, starts in _barred(grid, line, finding):
        barred[run] |= starts
    decided = finding.changed & ~undecided(finding.after)
    lost = [(old | decided) & ~new for old, new in zip(before, finding.after, strict=True)]

    def suffice(cells: int) -> bool:
        forgotten = whole & ~cells
        found = grid.fit(line, [each | forgotten for each in before])
        if found is None or finding.tactic is Tactic.CONTRADICTION:
            return found is None
        starts, left = found
        return not any(map(and_, left, lost)) and not any(map(and_, starts, barred))

    if suffice(named):
        return named
    # A colour that is only pencilled out is the hardest to see, so those go first.
    parts = [1 << position for position in positions(kept & open_cells)]
    for cells in (*before[EMPTY + 1 :], before[EMPTY]):
        parts += (span(*each) for each in stretches(cells & ~open_cells & ~named))
    for part in deadline.watching(parts, every=8):
        if not part & named and suffice(kept & ~part):
            kept &= ~part
    return kept


def _named(finding: Finding, length: int) -> int:
    tactic, before, _, _, room, anchors = finding
    named = 0
    for anchor in anchors:
        named |= anchor.block.cells
    match tactic:
        case Tactic.FULL_LINE:
            named |= span(0, length) & ~room
        case Tactic.SMALL_GAP:
            named |= (room << 1 | room >> 1) & ~room & span(0, length)
        case Tactic.FINISHED_LINE | Tactic.CAP | Tactic.JOIN | Tactic.SPLIT | Tactic.CONTRADICTION:
            named |= room & ~undecided(before)
    return named


def _barred(grid: Grid, line: int, finding: Finding) -> Iterator[tuple[int, int]]:
    """Yield each run of which the reason says that it cannot start somewhere, and where."""
    tactic, before, _, runs, room, anchors = finding
    clue, length = grid.frame.clues[line], len(grid.frame.lines[line])

    def over(cell: int, run: int) -> int:
        return span(cell - clue[run].length + 1, cell + 1)

    owned = [(block.start, owners) for block, owners in anchors]
    if tactic in (Tactic.CAP, Tactic.JOIN):
        owned += [(lowest(room), runs), (room.bit_length() - 1, runs)]
    for cell, owners in owned:
        color = clue[owners[0]].color
        others = (at for at, run in enumerate(clue) if run.color == color and at not in owners)
        yield from ((run, over(cell, run)) for run in others)
    for run in runs:
        outside = ~fitting(room, clue[run].length)
        if tactic is Tactic.OVERLAP:
            yield run, outside
        elif tactic is Tactic.GLUE:
            yield run, outside & over(anchors[-1].block.start, run)
        elif tactic is Tactic.OUT_OF_REACH and (found := grid.fit(line, before)):
            is_before = found[0][run] & span(0, lowest(room))
            yield run, span(lowest(room), length) if is_before else span(0, room.bit_length())
