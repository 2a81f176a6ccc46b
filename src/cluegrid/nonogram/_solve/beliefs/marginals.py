"""Line marginals: how likely each colour is in each open cell of one line.

Each open cell comes with odds for each colour. The *weight* of a placement is the product of the
odds of the open cells that it paints. A cell's *chance* of a colour is the share of the total
weight that belongs to the placements which give the cell that colour.

The forward-backward algorithm finds the chances without listing any placement. It goes through the
possible starts of the runs, run by run and from left to right:

1. The forward sweep gives each start a *sum*: the weight of all ways to lay the runs up to the
   start's own run, with that run at this start or at an earlier one. An earlier start counts only
   if no filled cell lies between the run's end there and its end here, since that cell would stay
   unpainted. The last sum is the total weight.
2. The backward sweep gives each sum a *worth*: the share of the total weight that one unit of the
   sum grows into, once the later runs are laid. The worth yields the share of the placements that
   use the start, and that share is added to the chance of each cell that the run then paints.
"""

from bisect import bisect_right
from itertools import accumulate
from math import exp, inf, isfinite
from typing import NamedTuple, TypeAlias

from cluegrid.nonogram._model.clue import EMPTY, Clue
from cluegrid.nonogram._solve.lines.bits import positions
from cluegrid.nonogram._solve.lines.line import Fit, undecided

# A *plane* holds a number for each open cell of a line. Each colour of the clue has its own plane.
Planes: TypeAlias = list[list[float]]

# The indices of the two sums that come before the sums of the starts.
_NO_WAY = 0  # This sum is 0.
_NO_RUNS = 1  # This sum is 1, the weight of laying no runs.

_LEAST_TOTAL = 1e-250  # Parts of a smaller total may have been rounded to 0.


class _Start(NamedTuple):
    """One position at which a run can start.

    The cells are counted in *slots*: the planes laid end to end, with a spare slot after each.

    Attributes:
        own: The index of this start's sum.
        earlier: The index of the sum of the same run's previous start, which this start's sum
            includes. It is `_NO_WAY` if the previous start does not count, or if there is none.
        previous_run: The index of the sum of the previous run's last start that leaves room for
            this start. It is `_NO_RUNS` for the first run.
        first_slot: The slot of the first open cell that the run paints from this start.
        stop_slot: The slot after the last open cell that it paints.
    """

    own: int
    earlier: int
    previous_run: int
    first_slot: int
    stop_slot: int


class LineMarginals:
    """The possible starts of one line's runs, linked so that two sweeps compute the chances.

    Attributes:
        open_positions: The positions of the open cells, in the order that they have in a plane.
        colors: The colours of the clue, in the order of the planes.
    """

    def __init__(self, clue: Clue, length: int, line_fit: Fit) -> None:
        open_cells = undecided(line_fit.options)
        self.open_positions = positions(open_cells)
        self.colors = sorted({run.color for run in clue})
        # For each plane, how many of the open cells every placement paints in the plane's colour.
        self._painted_counts = []
        for color in self.colors:
            in_clue = sum(run.length for run in clue if run.color == color)
            decided = (line_fit.options[color] & ~open_cells).bit_count()
            self._painted_counts.append(in_clue - decided)
        self._starts = self._link_starts(clue, length, line_fit)

    def _link_starts(self, clue: Clue, length: int, line_fit: Fit) -> list[_Start]:
        """List every possible start of every run, with the indices that weighing it will need.

        Each has the index of its own sum in `_sweep_forward`, and of two earlier sums that it
        builds on: those of the same run's previous start, and of the previous run's last start that
        leaves room. It also has the range of the undecided cells that the run paints from there.
        """
        open_before = _count_before(undecided(line_fit.options), length)
        filled_before = _count_before(~line_fit.options[EMPTY], length)
        linked = []
        # The beginning of the line stands in for a run before the first.
        previous_ends = [0]
        previous_first_sum = _NO_RUNS
        previous_color = EMPTY
        for (run_length, color), start_set in zip(clue, line_fit.starts, strict=True):
            plane_slot = self.colors.index(color) * (len(self.open_positions) + 1)
            gap = 1 if color == previous_color else 0
            starts = positions(start_set)
            first_sum = previous_first_sum + len(previous_ends)
            filled_before_last_end = None
            for own, start in enumerate(starts, first_sum):
                end = start + run_length
                earlier = own - 1 if filled_before[end] == filled_before_last_end else _NO_WAY
                previous_run = previous_first_sum + bisect_right(previous_ends, start - gap) - 1
                first_slot = plane_slot + open_before[start]
                stop_slot = plane_slot + open_before[end]
                linked.append(_Start(own, earlier, previous_run, first_slot, stop_slot))
                filled_before_last_end = filled_before[end]
            previous_ends = [start + run_length for start in starts]
            previous_first_sum = first_sum
            previous_color = color
        return linked

    def chances(self, log_odds: Planes) -> Planes:
        """Compute each undecided cell's chance of each colour, given the clue and prior log-odds.

        `log_odds` and the result have a list for each of `colors`, in the order of
        `open_positions`.

        Raises:
            ArithmeticError: The weights are beyond the range of a float.
        """
        log_odds_before = self._running_totals(log_odds)
        sums = self._sweep_forward(log_odds_before)
        differences = self._sweep_backward(log_odds_before, sums)
        if not (_LEAST_TOTAL < sums[-1] < inf and isfinite(sum(differences))):
            raise OverflowError("the placements of a line cannot be weighed")

        open_count = len(self.open_positions)
        plane_slots = range(0, len(differences), open_count + 1)
        return [list(accumulate(differences[slot : slot + open_count])) for slot in plane_slots]

    def _running_totals(self, log_odds: Planes) -> list[float]:
        """Return the running totals of each colour's log-odds, each from 0, joined in one list.

        Every placement paints equally many cells in a colour, so subtracting one number from all
        that colour's log-odds changes no chance. A number is subtracted such that no placement
        weighs more than 1, which keeps the weights within the range of a float.
        """
        totals: list[float] = []
        for plane, painted_count in zip(log_odds, self._painted_counts, strict=True):
            shift = _mean_of_largest(plane, painted_count)
            totals += accumulate([belief - shift for belief in plane], initial=0.0)
        return totals

    def _sweep_forward(self, log_odds_before: list[float]) -> list[float]:
        """Return 0, 1, and for each start the weight of all ways to lay the runs up to it.

        The last of these sums is the weight of all placements. `log_odds_before` comes from
        `_running_totals`.
        """
        sums = [0.0, 1.0]
        for _, earlier, previous_run, first_slot, stop_slot in self._starts:
            run_weight = exp(log_odds_before[stop_slot] - log_odds_before[first_slot])
            sums.append(sums[earlier] + sums[previous_run] * run_weight)
        return sums

    def _sweep_backward(self, log_odds_before: list[float], sums: list[float]) -> list[float]:
        """Return each cell's chance of a colour minus that of the undecided cell before it.

        The list is laid out like `log_odds_before`, and `sums` comes from `_sweep_forward`. In this
        form, two additions give a share to all the cells that a run paints.
        """
        worths = [0.0] * len(sums)
        worths[-1] = 1 / sums[-1]
        differences = [0.0] * len(log_odds_before)
        for own, earlier, previous_run, first_slot, stop_slot in reversed(self._starts):
            worth = worths[own]
            weighted_worth = worth * exp(log_odds_before[stop_slot] - log_odds_before[first_slot])
            worths[earlier] += worth
            worths[previous_run] += weighted_worth
            share = weighted_worth * sums[previous_run]
            differences[first_slot] += share
            differences[stop_slot] -= share
        return differences


def _count_before(cells: int, length: int) -> list[int]:
    """Return, for each position from 0 to `length`, how many set bits of `cells` lie below it."""
    bits = [(cells >> position) & 1 for position in range(length)]
    return list(accumulate(bits, initial=0))


def _mean_of_largest(numbers: list[float], count: int) -> float:
    """Return the mean of the `count` largest numbers, or 0 if `count` is 0."""
    if count == 0:
        return 0
    return sum(sorted(numbers)[-count:]) / count
