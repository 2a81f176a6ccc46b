"""Line marginals: how likely each colour is in each cell of one line.

The log-odds of a line's open cells go in, and their chances come out. A placement weighs the
product of the odds of all that it paints. This is the forward-backward algorithm: as in line
solving, one sweep each way covers every placement without listing any.
"""

from bisect import bisect_right
from itertools import accumulate
from math import exp, inf, isfinite
from typing import NamedTuple, TypeAlias

from cluegrid.nonogram._model.clue import EMPTY, Clue
from cluegrid.nonogram._solve.lines.bits import positions
from cluegrid.nonogram._solve.lines.line import Fit, undecided

# For each colour of a line's clue, a number for each of its open cells.
Planes: TypeAlias = list[list[float]]

# The two sums that come before all starts: 0 for no way at all, and 1 for laying no runs.
_NO_WAY, _NO_RUNS = 0, 1
_LEAST_TOTAL = 1e-250  # below this, parts of it may have been rounded to nothing


class _Start(NamedTuple):
    """One position at which a run can start. The first three are indices of sums."""

    this: int  # its own
    earlier: int  # of the same run's start before it, which this one adds to
    leading: int  # of the last start of the run before that leaves room for this one
    first: int  # the first open cell that it paints, counted through all the planes
    stop: int  # the open cell after its last


class LineMarginals:
    """The starts that are left to the runs of one line, linked so that they weigh in one pass.

    Each start has a *sum*: the weight of all ways to lay the runs up to its own, such that this
    one starts there or earlier and leaves out no filled cell by being earlier.

    Attributes:
        open: The positions of the undecided cells.
        colors: The colours of the clue, in the order of the planes.
    """

    def __init__(self, clue: Clue, length: int, found: Fit) -> None:
        open_cells = undecided(found.options)
        self.open = positions(open_cells)
        self.colors = sorted({run.color for run in clue})
        self._to_paint = [
            sum(run.length for run in clue if run.color == color)
            - (found.options[color] & ~open_cells).bit_count()
            for color in self.colors
        ]

        open_before = _count_before(open_cells, length)
        filled_before = _count_before(~found.options[EMPTY], length)
        self._starts: list[_Start] = []
        ends, first_sum, before = [0], _NO_RUNS, EMPTY
        for (run_length, color), mask in zip(clue, found.starts, strict=True):
            plane = self.colors.index(color) * (len(self.open) + 1)
            starts, filled = positions(mask), None
            for this, start in enumerate(starts, first_sum + len(ends)):
                end = start + run_length
                earlier = this - 1 if filled_before[end] == filled else _NO_WAY
                leading = first_sum + bisect_right(ends, start - (color == before)) - 1
                painted = plane + open_before[start], plane + open_before[end]
                self._starts.append(_Start(this, earlier, leading, *painted))
                filled = filled_before[end]
            first_sum += len(ends)
            ends, before = [start + run_length for start in starts], color

    def chances(self, log_odds: Planes) -> Planes:
        """Return the share of the total weight that gives each open cell each colour.

        Raises:
            ArithmeticError: The weights are beyond the range of a float.
        """
        sum_before: list[float] = []
        for plane, count in zip(log_odds, self._to_paint, strict=True):
            # Every placement paints as many cells, so a common shift changes no share. This one
            # lets none weigh more than 1.
            shift = sum(sorted(plane)[-count:]) / count if count else 0
            sum_before += accumulate([belief - shift for belief in plane], initial=0.0)

        sums = [0.0, 1.0]
        for _, earlier, leading, first, stop in self._starts:
            sums.append(sums[earlier] + sums[leading] * exp(sum_before[stop] - sum_before[first]))

        worth = [0.0] * len(sums)  # the share of the total that one unit of each sum grows into
        worth[-1] = 1 / sums[-1]
        steps = [0.0] * len(sum_before)  # from one cell's chance to the next one's
        for this, earlier, leading, first, stop in reversed(self._starts):
            share = worth[this]
            worth[earlier] += share
            share *= exp(sum_before[stop] - sum_before[first])
            worth[leading] += share
            share *= sums[leading]
            steps[first] += share
            steps[stop] -= share
        if not (_LEAST_TOTAL < sums[-1] < inf and isfinite(sum(steps))):
            raise OverflowError("the placements of a line cannot be weighed")

        size = len(self.open)
        return [list(accumulate(steps[at : at + size])) for at in range(0, len(steps), size + 1)]


def _count_before(cells: int, length: int) -> list[int]:
    """Return, for each boundary, how many of `cells` lie before it."""
    return list(accumulate([cells >> position & 1 for position in range(length)], initial=0))
