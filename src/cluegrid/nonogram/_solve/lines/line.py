"""Line solving: what all placements of a clue have in common, without listing them.

A line's *options* are the colours that each of its cells may still have. To *fit* a clue is to keep
just the options that some placement uses. The method is the usual dynamic programme: a forward
sweep finds where each run can start given the runs before it, and a backward sweep keeps the starts
that leave room for the runs after it. Each step handles all positions at once, as the bits of an
int.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from cluegrid.nonogram._model.clue import EMPTY, Clue
from cluegrid.nonogram._solve.lines.bits import covered, fitting, positions, slide_down, slide_up

# For each colour, from EMPTY up, the set of a line's cells that may still have that colour.
Options: TypeAlias = Sequence[int]


class Fit(NamedTuple):
    """The starts and the options that at least one placement of a clue uses.

    Attributes:
        starts: For each run, the set of positions at which the run can start.
        options: For each colour, the set of cells that can have the colour.
    """

    starts: list[int]
    options: list[int]

    def count_starts(self) -> int:
        """Count the possible starts of all the runs together."""
        return sum(map(int.bit_count, self.starts))


def fit(clue: Clue, length: int, options: Options) -> Fit | None:
    """Return the run starts and the cell colours that some placement of a clue uses.

    `options` has, for each colour, the bit set of the cells that may have it. The result is None if
    no placement agrees with `options`.

    This is the solver's inner loop. For speed, both sweeps are in one function, and a run of one
    cell skips the calls to `fitting` and `covered`.
    """
    may_be_empty = options[EMPTY]

    # Sweep forward. `reach` holds each boundary such that the cells before it can hold exactly the
    # runs so far. `passable` holds the cells that can lie in the gap after those runs.
    reach = slide_up(1, may_be_empty)  # The set 1 holds just the boundary 0.
    swept_runs = []
    previous_color = EMPTY
    for run_length, color in clue:
        needs_gap = color == previous_color
        passable = reach & may_be_empty
        starts = options[color] if run_length == 1 else fitting(options[color], run_length)
        starts &= (passable << 1) if needs_gap else reach
        swept_runs.append((run_length, color, needs_gap, starts, passable))
        reach = slide_up(starts << run_length, may_be_empty)
        previous_color = color
    if not reach >> length:  # The end of the line is out of reach.
        return None

    # Sweep backward. `ends` holds the boundaries at which a run can end and leave room for the runs
    # after it. `gaps` gathers the cells that some placement leaves empty.
    passable = reach & may_be_empty
    ends = slide_down(1 << length, passable)
    gaps = passable & (ends >> 1)
    kept_starts = []
    kept_options = [0] * len(options)
    for run_length, color, needs_gap, starts, passable in reversed(swept_runs):
        starts &= ends >> run_length
        kept_starts.append(starts)
        kept_options[color] |= starts if run_length == 1 else covered(starts, run_length)
        ends = slide_down(starts, passable)
        gap = passable & (ends >> 1)
        gaps |= gap
        if needs_gap:
            ends = gap  # The previous run must end just before an empty cell.
    kept_starts.reverse()
    kept_options[EMPTY] = gaps
    return Fit(kept_starts, kept_options)


def fit_around(clue: Clue, length: int, known: Mapping[int, int]) -> Fit | None:
    """Return the run starts and the cell colours of the placements that agree with `known`.

    `known` maps positions in the line to colours. The result is None if no placement agrees.
    """
    highest_color = max((run.color for run in clue), default=EMPTY)
    all_cells = (1 << length) - 1
    known_cells = sum(1 << position for position in known)
    options = [all_cells & ~known_cells] * (highest_color + 1)
    for position, color in known.items():
        # A cell of any higher colour is left with no option, so the clue does not fit.
        if color <= highest_color:
            options[color] |= 1 << position
    return fit(clue, length, options)


def undecided(options: Options) -> int:
    """Return the bit set of a line's cells that may still have more than one colour."""
    seen_once = 0
    seen_twice = 0
    for cells in options:
        seen_twice |= seen_once & cells
        seen_once |= cells
    return seen_twice


def count_placements(clue: Clue, line_fit: Fit) -> int:
    """Count a clue's placements without listing them. `line_fit` is what `fit` returned for it."""
    may_be_empty = line_fit.options[EMPTY]
    # The ways to lay the runs so far, by the boundary at which the last of them ends.
    ways_by_end = {0: 1}
    previous_color = EMPTY
    for (run_length, color), starts in zip(clue, line_fit.starts, strict=True):
        may_touch = color != previous_color
        ways_by_start = dict.fromkeys(positions(starts), 0)
        ways_after_gap = 0  # The ways that end before `position`, with only empty cells since.
        for position in range(min(ways_by_end), starts.bit_length()):
            ways_ending_here = ways_by_end.get(position, 0)
            if position in ways_by_start:
                ways_by_start[position] = ways_after_gap
                if may_touch:
                    ways_by_start[position] += ways_ending_here
            if (may_be_empty >> position) & 1:
                ways_after_gap += ways_ending_here
            else:
                ways_after_gap = 0
        ways_by_end = {start + run_length: ways for start, ways in ways_by_start.items()}
        previous_color = color
    return sum(ways_by_end.values())
