"""The players' tactics for one line, as the guides to nonograms teach them.

Each takes a reading of a line that can be solved, and yields what it finds: the runs and the room
that it speaks of, and the colours that the line's cells have left. `Step` says what those are for
each tactic. To add one, name it in `Tactic`, list it in `TACTICS`, and give it words and points.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, pairwise
from typing import NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._explain.tactics.reading import Anchor, Reading, readings
from cluegrid.nonogram._model.clue import EMPTY, Clue, room_needed
from cluegrid.nonogram._model.step import Tactic
from cluegrid.nonogram._solve.lines.bits import lowest, span, stretches
from cluegrid.nonogram._solve.lines.line import Options

MOST_ANCHORS = 2  # a reason with more is harder to follow than trying the placements


class Claim(NamedTuple):
    """What a tactic says of a line."""

    options: Options
    runs: Sequence[int]
    room: int
    anchor: Anchor | None = None  # beside those of the reading


class Finding(NamedTuple):
    """A claim that narrows a line, with all that it rests on."""

    tactic: Tactic
    before: Options
    after: Options
    runs: Sequence[int] = ()
    room: int = 0
    anchors: Sequence[Anchor] = ()

    @property
    def changed(self) -> int:
        return reduce(int.__or__, map(int.__xor__, self.before, self.after))


def findings(tactic: Tactic, reading: Reading) -> Iterator[Finding]:
    for after, runs, room, anchor in TACTICS[tactic](reading):
        if after != reading.options:
            anchors = (*reading.anchors, anchor) if anchor else reading.anchors
            yield Finding(tactic, reading.options, after, runs, room, anchors)


def by_placements(reading: Reading, solved: Options) -> Finding:
    """The last resort, which finds all that the line has to tell."""
    runs, room = range(len(reading.clue)), span(0, reading.length)
    return Finding(Tactic.PLACEMENTS, reading.options, solved, runs, room)


def all_findings(plain: Reading, solved: Options, deadline: Deadline) -> Iterator[Finding]:
    """Yield what there is to find in a line, from the easiest."""
    for anchors in range(MOST_ANCHORS + 1):
        for reading in readings(plain, anchors, deadline):
            deadline.check()
            yield from chain.from_iterable(findings(tactic, reading) for tactic in TACTICS)
    yield by_placements(plain, solved)


def fault(clue: Clue, length: int, options: Options, deadline: Deadline) -> Finding:
    """Find why a line is broken: a block that no run covers, or a run that has no room."""
    plain = Reading(clue, length, options, options).uncounted()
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


def _painted(options: Options, mask: int, color: int) -> Options:
    return [each if other == color else each & ~mask for other, each in enumerate(options)]


def _wiped(options: Options, mask: int, colors: Iterable[int | None]) -> Options:
    """Take some colours from cells. None stands for every ink."""
    if None in (colors := set(colors)):
        return _painted(options, mask, EMPTY)
    return [each & ~mask if color in colors else each for color, each in enumerate(options)]


def _empty_line(reading: Reading) -> Iterator[Claim]:
    if not reading.clue:
        yield Claim(_painted(reading.options, reading.open_cells, EMPTY), (), 0)


def _full_line(reading: Reading) -> Iterator[Claim]:
    clue, options = reading.clue, reading.options
    paintable = span(0, reading.length) & (reading.open_cells | ~options[EMPTY])
    start, stop = lowest(paintable), paintable.bit_length()
    if clue and room_needed(clue) == stop - start:
        gaps = span(start, stop)
        for run, (_, color) in enumerate(clue):
            options = _painted(options, span(*reading.reach(run)), color)
            gaps &= ~span(*reading.reach(run))
        yield Claim(_painted(options, gaps, EMPTY), range(len(clue)), span(start, stop))


def _finished_line(reading: Reading) -> Iterator[Claim]:
    clue, options, open_cells = reading.clue, reading.options, reading.open_cells
    inks = range(EMPTY + 1, len(options))
    asked = [0] * len(options)
    for length, color in clue:
        asked[color] += length
    done = [ink for ink in inks if reading.known(ink).bit_count() == asked[ink]]
    if len(done) == len(inks):
        groups = [done]
    else:  # the colours that the clue lacks, and those whose runs are all there
        left = [ink for ink in done if options[ink] & open_cells]
        groups = [[ink for ink in left if not asked[ink]], [ink for ink in left if asked[ink]]]
    for colors in groups:
        runs = [place for place, run in enumerate(clue) if run.color in colors]
        yield Claim(_wiped(options, open_cells, colors), runs, sum(map(reading.known, colors)))


def _cap(reading: Reading) -> Iterator[Claim]:
    clue, options = reading.clue, reading.options
    filled = ~reading.open_cells & ~options[EMPTY] & span(0, reading.length)
    if not (filled << 1 | filled >> 1) & reading.wipeable:
        return
    for block in reading.blocks:
        before, after = (1 << block.start) >> 1, 1 << block.stop
        if not (before | after) & reading.wipeable:
            continue
        runs = list(reading.covering(block))
        if any(clue[run].length > block.length for run in runs):
            continue
        # A run of another colour may touch it, unless its neighbours in the clue have its own.
        gaps = sum(
            side
            for side, step in ((before, -1), (after, 1))
            if all(
                clue[at + step].color == block.color for at in runs if 0 <= at + step < len(clue)
            )
        )
        yield Claim(_painted(options, gaps, EMPTY), runs, block.cells)
        yield Claim(_wiped(options, before | after, [block.color]), runs, block.cells)


def _overlap(reading: Reading) -> Iterator[Claim]:
    for run, (length, color) in enumerate(reading.clue if reading.fillable else ()):
        start, stop = reading.reach(run)
        core = span(stop - length, start + length)
        # A run that is stuck to a block at one of its ends is plainer as glue.
        is_glued = stop - start == length and (1 << start | 1 << (stop - 1)) & ~reading.open_cells
        if core & reading.fillable and not is_glued:
            yield Claim(_painted(reading.options, core, color), [run], span(start, stop))


def _by_color(reading: Reading) -> Iterator[tuple[int | None, Sequence[int]]]:
    """Yield all the runs, and then in a colour puzzle, those of each colour."""
    if reading.wipeable:
        yield None, range(len(reading.clue))
    if reading.wipeable and len(reading.options) > 2:
        for color in sorted({run.color for run in reading.clue}):
            yield color, [place for place, run in enumerate(reading.clue) if run.color == color]


def _small_gap(reading: Reading) -> Iterator[Claim]:
    clue, options = reading.clue, reading.options
    for color, runs in _by_color(reading):
        room = options[color] if color else reading.open_cells | ~options[EMPTY]
        for start, stop in stretches(room & span(0, reading.length)):
            if (gap := span(start, stop)) & ~reading.wipeable:
                continue
            near = [run for run in runs if span(*reading.reach(run)) & gap]
            if all(clue[run].length > stop - start for run in runs):
                yield Claim(_wiped(options, gap, [color]), runs, gap)
            elif near and all(clue[run].length > stop - start for run in near):
                yield Claim(_wiped(options, gap, [color]), near, gap)


def _join(reading: Reading) -> Iterator[Claim]:
    for left, right in pairwise(reading.blocks):
        between = span(left.stop, right.start)
        if between and not between & ~reading.fillable & reading.open_cells:
            runs = list(reading.covering(left))
            if len(runs) == 1 and runs == list(reading.covering(right)):
                joined = _painted(reading.options, between, left.color)
                yield Claim(joined, runs, span(left.start, right.stop))


def _split(reading: Reading) -> Iterator[Claim]:
    for left, right in pairwise(reading.blocks):
        between = span(left.stop, right.start)
        if between.bit_count() == 1 and between & reading.wipeable and left.color == right.color:
            runs = reading.covering(left).keys() & reading.covering(right).keys()
            if all(reading.clue[run].length < right.stop - left.start for run in runs):
                parted = _wiped(reading.options, between, [left.color])
                yield Claim(parted, (), span(left.start, right.stop))


def _glue(reading: Reading) -> Iterator[Claim]:
    for block in reading.blocks if reading.fillable else ():
        if not span(block.start - 1, block.stop + 1) & reading.fillable:
            continue
        runs = reading.covering(block)
        shortest = min(reading.clue[run].length for run in runs)
        start = min(map(lowest, runs.values()))
        stop = max(at.bit_length() - 1 + reading.clue[run].length for run, at in runs.items())
        covered = span(block.stop, start + shortest) | span(stop - shortest, block.start)
        glued = _painted(reading.options, covered, block.color)
        yield Claim(glued, list(runs), span(start, stop), Anchor(block, list(runs)))


def _out_of_reach(reading: Reading) -> Iterator[Claim]:
    for color, runs in _by_color(reading):
        for before, after in pairwise([None, *runs, None] if runs else ()):
            start = 0 if before is None else reading.reach(before)[1]
            stop = reading.length if after is None else reading.reach(after)[0]
            if (gap := span(start, stop)) & reading.wipeable:
                beside = [run for run in (before, after) if run is not None]
                yield Claim(_wiped(reading.options, gap, [color]), beside, gap)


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
