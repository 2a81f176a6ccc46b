"""The known cells that a finding relies on, which are its *evidence*.

A tactic looks at the whole line, but needs little of it. So each stretch of known cells is
forgotten in turn. A stretch is kept only if, without it, line solving cannot confirm both the
conclusion and everything that the reason says. The cells that the reason names, such as a block,
are always kept.
"""

from collections.abc import Iterator

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.tactics.one_line import Finding, newly_decided
from cluegrid.nonogram._explain.tactics.reading import FIRST_INK, lone_starts
from cluegrid.nonogram._explain.tactics.rivals import grounds_against
from cluegrid.nonogram._model.clue import EMPTY, Clue
from cluegrid.nonogram._model.step import Tactic
from cluegrid.nonogram._solve.lines.bits import fitting, lowest, positions, span, stretches
from cluegrid.nonogram._solve.lines.grid import Grid
from cluegrid.nonogram._solve.lines.line import Options, undecided

_STRETCHES_PER_CHECK = 8  # of the deadline
# The reasons of these tactics name the marks in their room.
_NAMING_THEIR_ROOM = (
    Tactic.FINISHED_LINE,
    Tactic.CAP,
    Tactic.JOIN,
    Tactic.SPLIT,
    Tactic.CONTRADICTION,
)


def narrowed_cells(options: Options, length: int) -> int:
    """Return the bit set of a line's cells that have lost at least one colour."""
    with_every_color = span(0, length)
    for cells in options:
        with_every_color &= cells
    return span(0, length) & ~with_every_color


def evidence(grid: Grid, line: int, finding: Finding, deadline: Deadline) -> int:
    """Return the bit set of a line's known cells that a deduction and its reason rely on.

    For a contradiction, those are the cells that keep the clue from fitting.
    """
    check = _Check(grid, line, finding)
    length = len(grid.frame.lines[line])
    named = _named_cells(finding, grid.frame.clues[line], length)
    if check.passes_with(named):
        return named
    kept = narrowed_cells(finding.before, length)
    parts = _parts_to_forget(finding.before, kept & ~named)
    for part in deadline.watching(parts, _STRETCHES_PER_CHECK):
        if check.passes_with(kept & ~part):
            kept &= ~part
    return kept


def _named_cells(finding: Finding, clue: Clue, length: int) -> int:
    """Return the bit set of the known cells that the explanation of a deduction points at."""
    named = 0
    for anchor in finding.anchors:
        named |= anchor.block.cells
    room = finding.room
    outside = span(0, length) & ~room
    if finding.tactic is Tactic.FULL_LINE:
        named |= outside
    elif finding.tactic is Tactic.SMALL_GAP:
        named |= (room << 1 | room >> 1) & outside
    elif finding.tactic in _NAMING_THEIR_ROOM:
        named |= room & ~undecided(finding.before)
    # A reason about only some of the clue's inks decides a cell that had already lost the others.
    if finding.wiped and any(run.color not in finding.wiped for run in clue):
        named |= newly_decided(finding.before, finding.after)
    return named


def _parts_to_forget(options: Options, cells: int) -> Iterator[int]:
    """Split the bit set `cells` into smaller bit sets, to try leaving each out of the evidence.

    Undecided cells come first, one by one. Then come the stretches of each colour, with empty last.
    """
    open_cells = undecided(options)
    # A colour that is only ruled out is the hardest to see, so such cells go first.
    for position in positions(cells & open_cells):
        yield 1 << position
    for allowed in (*options[FIRST_INK:], options[EMPTY]):
        for start, stop in stretches(allowed & cells & ~open_cells):
            yield span(start, stop)


class _Check:
    """Tests whether a part of what was known bears out a finding's reason and its conclusion."""

    def __init__(self, grid: Grid, line: int, finding: Finding) -> None:
        self._grid = grid
        self._line = line
        self._finding = finding
        self._clue = grid.frame.clues[line]
        self._length = len(grid.frame.lines[line])

        # For each colour, the cells that must lose it. A cell that is decided loses all others.
        decided = finding.changed & ~undecided(finding.after)
        self._losses = [
            (old | decided) & ~new for old, new in zip(finding.before, finding.after, strict=True)
        ]
        # For each run, the starts that the reason rules out.
        self._barred = [0] * len(self._clue)
        # For each misfit, the starts that the marks must rule out with no help from other runs.
        self._barred_alone: dict[int, int] = {}
        self._bar_other_owners()
        self._bar_beyond_room()
        self._bar_rivals()

    def passes_with(self, cells: int) -> bool:
        """Return whether the deduction and its reason hold if only the bit set `cells` is known.

        If the clue does not fit those cells, the result is True. A contradiction holds only then.
        """
        forgotten = span(0, self._length) & ~cells
        options = [allowed | forgotten for allowed in self._finding.before]
        fit = self._grid.fit(self._line, options)
        if fit is None:
            return True
        if self._finding.tactic is Tactic.CONTRADICTION:
            return False
        starts, solved = fit
        if any(left & lost for left, lost in zip(solved, self._losses, strict=True)):
            return False
        if any(left & barred for left, barred in zip(starts, self._barred, strict=True)):
            return False
        if not self._barred_alone:
            return True
        starts = lone_starts(self._clue, options)
        return not any(starts[run] & barred for run, barred in self._barred_alone.items())

    def _bar_other_owners(self) -> None:
        """Where the reason says which runs can cover a cell, record that no other run may."""
        finding = self._finding
        owned_cells = [(anchor.block.start, anchor.runs) for anchor in finding.anchors]
        if finding.tactic in (Tactic.CAP, Tactic.JOIN):
            owned_cells.append((lowest(finding.room), finding.runs))
            owned_cells.append((finding.room.bit_length() - 1, finding.runs))
        for cell, owners in owned_cells:
            color = self._clue[owners[0]].color
            for place, run in enumerate(self._clue):
                if run.color == color and place not in owners:
                    self._barred[place] |= self._starts_covering(place, cell, cell + 1)

    def _bar_beyond_room(self) -> None:
        """Record the starts that the reason rules out for the runs that it names.

        The reason speaks of one stretch of cells. In an overlap, the run may not leave it. In a
        glue, a run that covers the glued block may not leave it. If the stretch is out of reach,
        the run on each side of it must stay on its side. Other tactics record nothing.
        """
        finding = self._finding
        room = finding.room
        if finding.tactic is Tactic.OVERLAP:
            (run,) = finding.runs
            self._barred[run] |= ~fitting(room, self._clue[run].length)
        elif finding.tactic is Tactic.GLUE:
            cell = finding.anchors[-1].block.start
            for run in finding.runs:
                outside = ~fitting(room, self._clue[run].length)
                self._barred[run] |= outside & self._starts_covering(run, cell, cell + 1)
        elif finding.tactic is Tactic.OUT_OF_REACH:
            # There is a run on each side of the room, except at an end of the line.
            start, stop = lowest(room), room.bit_length()
            if start > 0:
                self._bar_past(finding.runs[0], start)
            if stop < self._length:
                self._bar_before(finding.runs[-1], stop)

    def _bar_rivals(self) -> None:
        room = self._finding.room
        start, stop = lowest(room), room.bit_length()
        before, after, misfits = grounds_against(self._finding.rivals, start, stop)
        if before:
            self._bar_past(before.run, before.stop)
        if after:
            self._bar_before(after.run, after.start)
        for misfit in misfits:
            self._barred_alone[misfit.run] = self._starts_covering(misfit.run, start, stop)

    def _bar_before(self, run: int, start: int) -> None:
        """Record that the evidence must keep a run from starting before `start`."""
        self._barred[run] |= span(0, start)

    def _bar_past(self, run: int, stop: int) -> None:
        """Record that the evidence must keep a run from reaching the cells from `stop` on."""
        self._barred[run] |= span(stop - self._clue[run].length + 1, self._length)

    def _starts_covering(self, run: int, start: int, stop: int) -> int:
        """Return the bit set of the starts at which a run covers all of `range(start, stop)`."""
        return span(stop - self._clue[run].length, start + 1)
