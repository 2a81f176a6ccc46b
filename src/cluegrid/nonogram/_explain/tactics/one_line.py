"""The players' tactics for one line, as the guides to nonograms teach them.

Each tactic takes a reading of a line that can be solved, and yields *claims*: the options that the
line has left, and the runs and the room that the reason speaks of. The manual says what those are
for each tactic. A claim that changes the line is a *finding*. To *paint* a cell is to decide its
colour, and to *wipe* a colour is to rule that colour out.

To add a tactic, name it in `Tactic`, list it in `TACTICS`, restate it in the kernel, and give it
words and points.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.tactics.reading import FIRST_INK, Anchor, Reading, readings
from cluegrid.nonogram._explain.tactics.rivals import Rival
from cluegrid.nonogram._model.clue import EMPTY, Clue, room_needed
from cluegrid.nonogram._model.step import Tactic
from cluegrid.nonogram._solve.lines.bits import lowest, span, stretches
from cluegrid.nonogram._solve.lines.line import Options, undecided

MOST_ANCHORS = 2  # a reason with more anchors is harder to follow than trying the placements


class Claim(NamedTuple):
    """What a tactic says of a line. Runs and rivals are given by their places in the clue."""

    options: Options
    runs: Sequence[int]
    room: int
    anchor: Anchor | None = None  # in addition to the anchors of the reading
    rivals: Sequence[int] = ()
    wiped: Collection[int] = ()  # the inks that the reason rules out, unless the claim paints


class Finding(NamedTuple):
    """A claim that narrows a line from the options `before` to the options `after`."""

    tactic: Tactic
    before: Options
    after: Options
    runs: Sequence[int] = ()
    room: int = 0
    anchors: Sequence[Anchor] = ()
    rivals: Sequence[Rival] = ()
    wiped: Collection[int] = ()

    @property
    def changed(self) -> int:
        """The bit set of the cells that lose a colour."""
        cells = 0
        for old, new in zip(self.before, self.after, strict=True):
            cells |= old & ~new
        return cells

    def limited_to(self, cells: int) -> "Finding":
        """Return the finding with only what it concludes about some cells."""
        after = [new | (old & ~cells) for old, new in zip(self.before, self.after, strict=True)]
        return self._replace(after=after)


def newly_decided(before: Options, after: Options) -> int:
    """Return the bit set of the cells that are undecided in `before` and decided in `after`."""
    return undecided(before) & ~undecided(after)


def newly_filled(before: Options, after: Options) -> int:
    """Return the bit set of the cells that are undecided in `before` and filled in `after`."""
    return newly_decided(before, after) & ~after[EMPTY]


def findings(tactic: Tactic, reading: Reading) -> Iterator[Finding]:
    """Yield each deduction by one tactic that rules out a colour in the line of `reading`."""
    for after, runs, room, anchor, rival_runs, wiped in TACTICS[tactic](reading):
        if after != reading.options:
            anchors = (*reading.anchors, anchor) if anchor else reading.anchors
            rivals = [Rival(run, *reading.reach(run)) for run in rival_runs]
            yield Finding(tactic, reading.options, after, runs, room, anchors, rivals, wiped)


def by_placements(reading: Reading) -> Finding:
    """Return the deduction that line solving makes, by trying every way to lay the line's clue."""
    all_runs = range(len(reading.clue))
    whole_line = span(0, reading.length)
    return Finding(Tactic.PLACEMENTS, reading.options, reading.solved, all_runs, whole_line)


def all_findings(plain: Reading, deadline: Deadline) -> Iterator[Finding]:
    """Yield every tactic's deductions in the line of `plain`, from the easiest.

    The last one is always the result of line solving, even if that changes nothing.
    """
    for anchors in range(MOST_ANCHORS + 1):
        for reading in readings(plain, anchors, deadline):
            deadline.check()
            for tactic in TACTICS:
                yield from findings(tactic, reading)
    yield by_placements(plain)


def fault(clue: Clue, length: int, options: Options, deadline: Deadline) -> Finding:
    """Return why a clue does not fit: a block that no run covers, or a run that has no room.

    The result has the block's cells in `room`, or the run in `runs`. It has neither if no such
    simple reason is found.
    """
    plain = Reading(clue, length, options, options).without_counting_off()
    broken = Finding(Tactic.CONTRADICTION, options, options)
    for block in plain.blocks:
        if all(run.length < block.length for run in clue if run.color == block.color):
            return broken._replace(room=block.cells)
    for anchors in range(MOST_ANCHORS + 1):
        for reading in readings(plain, anchors, deadline):
            deadline.check()
            if not all(reading.starts):
                return broken._replace(runs=[reading.starts.index(0)], anchors=reading.anchors)
            for block in reading.blocks:
                if not reading.covering(block):
                    return broken._replace(room=block.cells, anchors=reading.anchors)
    return broken


def _painted(options: Options, cells: int, color: int) -> Options:
    """Return the options in which some cells have lost every colour but one."""
    painted = [allowed & ~cells for allowed in options]
    painted[color] = options[color]
    return painted


def _wiped(options: Options, cells: int, colors: Collection[int]) -> Options:
    """Return the options in which some cells have lost some colours."""
    wiped = list(options)
    for color in colors:
        wiped[color] &= ~cells
    return wiped


def _inks(reading: Reading) -> range:
    return range(FIRST_INK, len(reading.options))


def _runs_in(clue: Clue, colors: Collection[int]) -> list[int]:
    """Return the places of the runs that have one of some colours."""
    return [place for place, run in enumerate(clue) if run.color in colors]


def _runs_at_least(clue: Clue, length: int, color: int) -> list[int]:
    """Return the places of the runs of a colour that are at least `length` long."""
    return [place for place, run in enumerate(clue) if run.length >= length and run.color == color]


def _run_groups(reading: Reading) -> Iterator[tuple[Sequence[int], Sequence[int]]]:
    """Yield pairs of colours other than empty and the places of the clue's runs that have them.

    The first pair has all such colours. If there are several, a pair for each colour of the clue
    follows.
    """
    inks = _inks(reading)
    yield inks, range(len(reading.clue))
    if len(inks) > 1:
        for ink in sorted({run.color for run in reading.clue}):
            yield [ink], _runs_in(reading.clue, [ink])


def _empty_line(reading: Reading) -> Iterator[Claim]:
    if not reading.clue:
        yield Claim(_painted(reading.options, reading.open_cells, EMPTY), runs=(), room=0)


def _full_line(reading: Reading) -> Iterator[Claim]:
    clue = reading.clue
    not_crossed = reading.not_crossed()
    start, stop = lowest(not_crossed), not_crossed.bit_length()
    if not clue or room_needed(clue) != stop - start:
        return
    room = span(start, stop)
    options = reading.options
    gaps = room
    for place, run in enumerate(clue):
        cells = span(*reading.reach(place))
        options = _painted(options, cells, run.color)
        gaps &= ~cells
    yield Claim(_painted(options, gaps, EMPTY), range(len(clue)), room)


def _finished_line(reading: Reading) -> Iterator[Claim]:
    options = reading.options
    totals = [0] * len(options)  # how many cells of each colour the clue asks for
    for length, color in reading.clue:
        totals[color] += length
    inks = _inks(reading)
    finished = [ink for ink in inks if reading.known(ink).bit_count() == totals[ink]]
    if len(finished) == len(inks):
        groups = [finished]
    else:
        still_allowed = [ink for ink in finished if options[ink] & reading.open_cells]
        not_in_clue = [ink for ink in still_allowed if not totals[ink]]
        in_clue = [ink for ink in still_allowed if totals[ink]]
        groups = [not_in_clue, in_clue]
    for group in groups:
        filled = 0
        for ink in group:
            filled |= reading.known(ink)
        after = _wiped(options, reading.open_cells, group)
        yield Claim(after, _runs_in(reading.clue, group), filled, wiped=group)


def _cap(reading: Reading) -> Iterator[Claim]:
    clue = reading.clue
    options = reading.options
    filled = reading.not_crossed() & ~reading.open_cells
    if not (filled << 1 | filled >> 1) & reading.wipeable:
        return
    for block in reading.blocks:
        cell_before = (1 << block.start) >> 1
        cell_after = 1 << block.stop
        beside = cell_before | cell_after
        if not beside & reading.wipeable:
            continue
        runs = list(reading.covering(block))
        length = block.length
        if any(clue[run].length > length for run in runs):
            continue
        # A run of another colour may touch the block, so a cell beside it need not be empty.
        gaps = 0
        if not has_other_color_beside(clue, runs, side=-1):
            gaps |= cell_before
        if not has_other_color_beside(clue, runs, side=1):
            gaps |= cell_after
        longer = _runs_at_least(clue, length + 1, block.color)
        yield Claim(_painted(options, gaps, EMPTY), runs, block.cells, rivals=longer)
        if len(_inks(reading)) > 1:
            after = _wiped(options, beside, [block.color])
            yield Claim(after, runs, block.cells, rivals=longer, wiped=[block.color])


def has_other_color_beside(clue: Clue, runs: Sequence[int], side: int) -> bool:
    """Return whether any of `runs` has a run of another colour next to it in the clue.

    `side` is -1 for the run before, and 1 for the run after.
    """
    for run in runs:
        neighbor = run + side
        if 0 <= neighbor < len(clue) and clue[neighbor].color != clue[run].color:
            return True
    return False


def _overlap(reading: Reading) -> Iterator[Claim]:
    if not reading.fillable:
        return
    for run, (length, color) in enumerate(reading.clue):
        start, stop = reading.reach(run)
        core = span(stop - length, start + length)
        if not core & reading.fillable:
            continue
        # A run that is stuck to a block at one of its ends is easier to see as glue.
        ends = 1 << start | 1 << (stop - 1)
        is_glued = stop - start == length and ends & ~reading.open_cells
        if not is_glued:
            yield Claim(_painted(reading.options, core, color), [run], span(start, stop))


def _small_gap(reading: Reading) -> Iterator[Claim]:
    if not reading.wipeable:
        return
    clue = reading.clue
    for inks, runs in _run_groups(reading):
        allowed = 0
        for ink in inks:
            allowed |= reading.options[ink]
        for start, stop in stretches(allowed):
            gap = span(start, stop)
            if gap & ~reading.wipeable:
                continue
            too_long = [run for run in runs if clue[run].length > stop - start]
            short = [run for run in runs if clue[run].length <= stop - start]
            if short:
                near = [run for run in runs if span(*reading.reach(run)) & gap]
                # A gap that no run is near is out of reach, whatever its size.
                if not near or any(run in short for run in near):
                    continue
            yield Claim(_wiped(reading.options, gap, inks), too_long, gap, rivals=short, wiped=inks)


def _join(reading: Reading) -> Iterator[Claim]:
    for left, right in pairwise(reading.blocks):
        between = span(left.stop, right.start)
        may_be_empty = reading.open_cells & ~reading.fillable
        if not between or between & may_be_empty:
            continue
        runs = list(reading.covering(left))
        if len(runs) == 1 and runs == list(reading.covering(right)):
            joined = _painted(reading.options, between, left.color)
            yield Claim(joined, runs, span(left.start, right.stop))


def _split(reading: Reading) -> Iterator[Claim]:
    for left, right in pairwise(reading.blocks):
        if right.start != left.stop + 1 or left.color != right.color:
            continue
        between = 1 << left.stop
        if not between & reading.wipeable:
            continue
        long_enough = _runs_at_least(reading.clue, right.stop - left.start, left.color)
        covering_both = reading.covering(left).keys() & reading.covering(right).keys()
        if covering_both.isdisjoint(long_enough):
            parted = _wiped(reading.options, between, [left.color])
            yield Claim(
                parted, (), span(left.start, right.stop), rivals=long_enough, wiped=[left.color]
            )


def _glue(reading: Reading) -> Iterator[Claim]:
    if not reading.fillable:
        return
    clue = reading.clue
    for block in reading.blocks:
        if not span(block.start - 1, block.stop + 1) & reading.fillable:
            continue
        covering = reading.covering(block)
        runs = list(covering)
        shortest = min(clue[run].length for run in runs)
        # Whichever run covers the block, it lies from `start` up to `stop`.
        start = min(lowest(covering[run]) for run in runs)
        stop = max(covering[run].bit_length() - 1 + clue[run].length for run in runs)
        covered = span(block.stop, start + shortest) | span(stop - shortest, block.start)
        glued = _painted(reading.options, covered, block.color)
        yield Claim(glued, runs, span(start, stop), Anchor(block, runs))


def _out_of_reach(reading: Reading) -> Iterator[Claim]:
    if not reading.wipeable or not reading.clue:
        return
    for inks, runs in _run_groups(reading):
        # None stands for an end of the line.
        for before, after in pairwise([None, *runs, None]):
            start = 0 if before is None else reading.reach(before)[1]
            stop = reading.length if after is None else reading.reach(after)[0]
            gap = span(start, stop)
            if gap & reading.wipeable:
                beside = [run for run in (before, after) if run is not None]
                yield Claim(_wiped(reading.options, gap, inks), beside, gap, wiped=inks)


# From the easiest to see.
TACTICS: dict[Tactic, Callable[[Reading], Iterator[Claim]]] = {
    Tactic.EMPTY_LINE: _empty_line,
    Tactic.FULL_LINE: _full_line,
    Tactic.FINISHED_LINE: _finished_line,
    Tactic.CAP: _cap,
    Tactic.OVERLAP: _overlap,
    Tactic.SMALL_GAP: _small_gap,
    Tactic.JOIN: _join,
    Tactic.SPLIT: _split,
    Tactic.GLUE: _glue,
    Tactic.OUT_OF_REACH: _out_of_reach,
}
