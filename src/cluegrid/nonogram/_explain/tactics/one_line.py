"""The players' tactics for one line, as the guides to nonograms teach them.

Each takes a reading of a line that can be solved, and yields what it finds: the reason in words,
and the colours that the line's cells have left. `findings` tries them from the easiest.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cluegrid.nonogram._explain.tactics.reading import Anchor, Reading
from cluegrid.nonogram._explain.wording import Words, cells
from cluegrid.nonogram._model.clue import EMPTY, room_needed
from cluegrid.nonogram._model.step import Tactic
from cluegrid.nonogram._solve.lines.bits import lowest, span, stretches
from cluegrid.nonogram._solve.lines.line import Options


class Claim(NamedTuple):
    """What a tactic says of a line."""

    reason: str
    options: Options
    by_elimination: bool = False  # it only rules colours out, though that may leave a cell just one


class Finding(NamedTuple):
    """A claim whose reason includes the premises that it rests on."""

    tactic: Tactic
    claim: Claim


def findings(reading: Reading, words: Words) -> Iterator[Finding]:
    for tactic, apply in _TACTICS.items():
        for claim in apply(reading, words):
            if claim.options != reading.options:
                yield Finding(tactic, claim._replace(reason=given(reading, words, claim.reason)))


def given(reading: Reading, words: Words, reason: str) -> str:
    """Put a reading's premises before a reason."""
    return ". Then ".join([*(words.premise(reading, each) for each in reading.premises), reason])


def _painted(options: Options, mask: int, color: int) -> Options:
    return [each if other == color else each & ~mask for other, each in enumerate(options)]


def _wiped(reading: Reading, reason: str, mask: int, colors: Iterable[int] | None) -> Claim:
    """Claim that cells have none of some colours, or with None, that they are empty."""
    if colors is None or len(reading.options) == 2:
        return Claim(reason, _painted(reading.options, mask, EMPTY))
    options = list(reading.options)
    for color in colors:
        options[color] &= ~mask
    return Claim(reason, options, by_elimination=True)


def _empty_line(reading: Reading, words: Words) -> Iterator[Claim]:
    if not reading.clue:
        yield _wiped(reading, "the clue has no runs", reading.open_cells, None)


def _full_line(reading: Reading, words: Words) -> Iterator[Claim]:
    clue, options = reading.clue, reading.options
    paintable = span(0, reading.length) & (reading.open_cells | ~options[EMPTY])
    start, stop = lowest(paintable), paintable.bit_length()
    if clue and room_needed(clue) == stop - start:
        gaps = span(start, stop)
        for run, (_, color) in enumerate(clue):
            options = _painted(options, span(*reading.reach(run)), color)
            gaps &= ~span(*reading.reach(run))
        runs = "the runs and the gaps between them need" if gaps else "the runs need"
        runs = runs if len(clue) > 1 else f"{words.run(reading, 0)} needs"
        room = "the whole line" if stop - start == reading.length else "all the room that is left"
        yield Claim(f"{runs} {room}", _painted(options, gaps, EMPTY))


def _finished_line(reading: Reading, words: Words) -> Iterator[Claim]:
    missing = [0] * len(reading.options)
    for length, color in reading.clue:
        missing[color] += length
    for block in reading.blocks:
        missing[block.color] -= block.length
    if not any(missing):
        yield _wiped(reading, "every run is there", reading.open_cells, None)
    elif done := [
        color
        for color, mask in enumerate(reading.options)
        if color != EMPTY and not missing[color] and mask & reading.open_cells
    ]:
        if any(run.color in done for run in reading.clue):
            reason = f"no run of {words.colors(done)} is left to place"
        else:
            reason = f"the clue has no run of {words.colors(done)}"
        yield _wiped(reading, reason, reading.open_cells, done)


def _cap(reading: Reading, words: Words) -> Iterator[Claim]:
    clue = reading.clue
    for block in reading.blocks:
        before, after = (1 << block.start) >> 1, 1 << block.stop
        if not (before | after) & reading.open_cells:
            continue
        runs = list(reading.covering(block))
        if any(clue[run].length > block.length for run in runs):
            continue
        if any(run.color == block.color and run.length > block.length for run in clue):
            reason = f"{words.anchor(reading, Anchor(block, runs))}, and that run is complete"
        else:
            any_run = words.any_run(block.color)
            reason = f"no {any_run} is longer than the {block.length} on {cells(block.cells)}"
        # A run of another colour may touch it.
        gaps = sum(
            side
            for side, step in ((before, -1), (after, 1))
            if all(
                clue[at + step].color == block.color for at in runs if 0 <= at + step < len(clue)
            )
        )
        if gaps & reading.open_cells and len(reading.options) > 2:
            alone = f"no run of another colour can touch it at {cells(gaps & reading.open_cells)}"
            yield _wiped(reading, f"{reason}, and {alone}", gaps, None)
        yield _wiped(reading, reason, before | after, [block.color])


def _overlap(reading: Reading, words: Words) -> Iterator[Claim]:
    for run, (length, color) in enumerate(reading.clue):
        start, stop = reading.reach(run)
        core = span(stop - length, start + length)
        # A run that is stuck to a block at one of its ends is plainer as glue.
        is_glued = stop - start == length and (1 << start | 1 << (stop - 1)) & ~reading.open_cells
        if core & reading.open_cells and not is_glued:
            name, room = words.run(reading, run), cells(span(start, stop))
            if stop - start == length:
                reason = f"{name} has room only on {room}"
            else:
                reason = f"{name} can slide only within {room}"
            yield Claim(reason, _painted(reading.options, core, color))


def _by_color(reading: Reading) -> Iterator[tuple[int | None, Sequence[int]]]:
    """Yield all the runs, and then in a colour puzzle, those of each colour."""
    yield None, range(len(reading.clue))
    if len(reading.options) > 2:
        for color in sorted({run.color for run in reading.clue}):
            yield color, [place for place, run in enumerate(reading.clue) if run.color == color]


def _small_gap(reading: Reading, words: Words) -> Iterator[Claim]:
    clue, options = reading.clue, reading.options
    for color, runs in _by_color(reading):
        room = options[color] if color else reading.open_cells | ~options[EMPTY]
        for start, stop in stretches(room & span(0, reading.length)):
            gap = span(start, stop)
            if gap & ~reading.open_cells:
                continue
            near = [run for run in runs if span(*reading.reach(run)) & gap]
            if all(clue[run].length > stop - start for run in runs):
                reason = f"the gap at {cells(gap)} is too small for any {words.any_run(color)}"
            elif near and all(clue[run].length > stop - start for run in near):
                reason = (
                    f"the gap at {cells(gap)} is too small for {words.runs(reading, near)}, "
                    f"and no other {words.any_run(color)} can get there"
                )
            else:
                continue
            yield _wiped(reading, reason, gap, [color] if color else None)


def _join(reading: Reading, words: Words) -> Iterator[Claim]:
    for left, right in pairwise(reading.blocks):
        between = span(left.stop, right.start)
        if between & reading.open_cells:
            runs = list(reading.covering(left))
            if len(runs) == 1 and runs == list(reading.covering(right)):
                name = words.run(reading, runs[0])
                blocks = f"the blocks on {cells(left.cells)} and on {cells(right.cells)}"
                yield Claim(
                    f"{blocks} can each belong only to {name}",
                    _painted(reading.options, between, left.color),
                )


def _split(reading: Reading, words: Words) -> Iterator[Claim]:
    for left, right in pairwise(reading.blocks):
        between, joined = span(left.stop, right.start), right.stop - left.start
        if between.bit_count() == 1 and between & reading.open_cells and left.color == right.color:
            runs = reading.covering(left).keys() & reading.covering(right).keys()
            if all(reading.clue[run].length < joined for run in runs):
                reason = (
                    f"joining {cells(left.cells)} to {cells(right.cells)} would make a block of "
                    f"{joined}, and no {words.any_run(left.color)} that long can lie there"
                )
                yield _wiped(reading, reason, between, [left.color])


def _glue(reading: Reading, words: Words) -> Iterator[Claim]:
    for block in reading.blocks:
        if not span(block.start - 1, block.stop + 1) & reading.open_cells:
            continue
        runs = reading.covering(block)
        shortest = min(reading.clue[run].length for run in runs)
        start = min(map(lowest, runs.values()))
        stop = max(
            starts.bit_length() - 1 + reading.clue[run].length for run, starts in runs.items()
        )
        onward = span(block.stop, start + shortest) & reading.open_cells
        backward = span(stop - shortest, block.start) & reading.open_cells
        if onward or backward:
            limits = [f"start before cell {start + 1}"] if onward else []
            limits += [f"end after cell {stop}"] if backward else []
            which = "it" if len(runs) == 1 else f"that run, at least {shortest} long,"
            anchor = words.anchor(reading, Anchor(block, list(runs)))
            reason = f"{anchor}, and {which} cannot {' or '.join(limits)}"
            yield Claim(reason, _painted(reading.options, onward | backward, block.color))


def _out_of_reach(reading: Reading, words: Words) -> Iterator[Claim]:
    for color, runs in _by_color(reading):
        for before, after in pairwise([None, *runs, None]):
            start = 0 if before is None else reading.reach(before)[1]
            stop = reading.length if after is None else reading.reach(after)[0]
            if runs and span(start, stop) & reading.open_cells:
                limits = []
                if before is not None:
                    limits.append(f"{words.run(reading, before)} cannot end after cell {start}")
                if after is not None:
                    limits.append(
                        f"{words.run(reading, after)} cannot start before cell {stop + 1}"
                    )
                if len(limits) == 1 and len(runs) > 1:
                    side = "before" if before is None else "after"
                    limits.append(f"no {words.any_run(color)} comes {side} it")
                reason = ", and ".join(limits)
                yield _wiped(reading, reason, span(start, stop), [color] if color else None)


_TACTICS: dict[Tactic, Callable[[Reading, Words], Iterator[Claim]]] = {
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
