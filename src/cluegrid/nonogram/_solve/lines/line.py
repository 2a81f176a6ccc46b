"""Line solving: what all placements of a clue have in common, without listing them.

A clue and the colours that each cell may have go in. Out come just the colours that some placement
uses. It is the usual dynamic programme: a forward sweep finds where each run can start given the
runs before it, and a backward sweep keeps the starts that leave room for the runs after it. Each
step handles all positions at once, as the bits of an int.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from cluegrid.nonogram._model.clue import EMPTY, Clue
from cluegrid.nonogram._solve.lines.bits import covered, fitting, positions, slide_down, slide_up

# For each colour, from EMPTY up, the cells of a line that may still have it.
Options: TypeAlias = Sequence[int]


class Fit(NamedTuple):
    """Exactly what some placement of a clue uses, and nothing else."""

    starts: list[int]  # for each run, where it can start
    options: list[int]

    def count_starts(self) -> int:
        return sum(map(int.bit_count, self.starts))


def fit(clue: Clue, length: int, options: Options) -> Fit | None:
    """Fit a clue into a line, or return None if no placement agrees with `options`."""
    empty = options[EMPTY]

    # Forward: `reach` holds the boundaries before which the runs so far can be laid.
    reach = slide_up(1, empty)
    sweep = []
    before = EMPTY
    for run_length, color in clue:
        needs_gap = color == before
        passable = reach & empty
        room = options[color] if run_length == 1 else fitting(options[color], run_length)
        starts = room & (passable << 1 if needs_gap else reach)
        sweep.append((passable, starts, run_length, color, needs_gap))
        reach = slide_up(starts << run_length, empty)
        before = color
    if not reach >> length:
        return None

    # Backward: `ends` holds the boundaries at which a run can end and leave room for the rest.
    ends = slide_down(1 << length, reach & empty)
    gaps = reach & empty & (ends >> 1)
    kept_starts, kept = [], [0] * len(options)
    for passable, starts, run_length, color, needs_gap in reversed(sweep):
        starts &= ends >> run_length
        kept_starts.append(starts)
        kept[color] |= starts if run_length == 1 else covered(starts, run_length)
        rest = slide_down(starts, passable)
        gap = passable & (rest >> 1)
        gaps |= gap
        ends = gap if needs_gap else rest
    kept_starts.reverse()
    kept[EMPTY] = gaps
    return Fit(kept_starts, kept)


def fit_around(clue: Clue, length: int, known: Mapping[int, int]) -> Fit | None:
    """Fit a clue into a line where some positions have a known colour and the rest are open."""
    highest = max((run.color for run in clue), default=EMPTY)
    open_cells = (1 << length) - 1 - sum(1 << position for position in known)
    options = [open_cells] * (highest + 1)
    for position, color in known.items():
        if color <= highest:
            options[color] |= 1 << position
    return fit(clue, length, options)


def undecided(options: Options) -> int:
    """Return the cells that still have more than one colour open."""
    once = twice = 0
    for cells in options:
        twice |= once & cells
        once |= cells
    return twice


def count_placements(clue: Clue, found: Fit) -> int:
    empty = found.options[EMPTY]
    ways_to_end = {0: 1}  # by the boundary at which the latest run ends
    before = EMPTY
    for (run_length, color), starts in zip(clue, found.starts, strict=True):
        ways_to_start = dict.fromkeys(positions(starts), 0)
        after_a_gap = 0
        for position in range(min(ways_to_end), starts.bit_length()):
            touching = ways_to_end.get(position, 0)
            if position in ways_to_start:
                ways_to_start[position] = after_a_gap + (touching if color != before else 0)
            after_a_gap = after_a_gap + touching if empty >> position & 1 else 0
        ways_to_end = {start + run_length: ways for start, ways in ways_to_start.items()}
        before = color
    return sum(ways_to_end.values())
