"""Belief propagation, round after round, with *reinforcement* to choose one solution among many.

Where a puzzle has few solutions, the beliefs converge on them. Where it has a great many, they
converge on an average of them all, which is no solution. So the rounds alternate between two
*phases*:

1. The beliefs run freely until they stop changing.
2. Each round adds a share of every belief to its cell's bias, so that the strongest beliefs pull
   the rest along.

If the search still asks for more rounds, the second phase led to no solution. The biases are then
dropped, and both phases start again, twice as long and with half the share.
"""

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._solve.beliefs.messages import Messages
from cluegrid.nonogram._solve.lines.grid import Grid

# The share of a belief that an update keeps. With less, beliefs oscillate; with more, they crawl.
_DAMPING = 0.15
# The least chance that any colour keeps, so that no belief becomes infinite.
_LEAST_CHANCE = 1e-6
# A line with more possible starts sends no messages, since its turn would hold up a deadline.
_MOST_STARTS = 50_000

# The length of the first two phases, in rounds. The free phase may end sooner.
_FIRST_PHASE_LENGTH = 36
# The beliefs have converged when a round changes a chance by no more than this, on average.
_CONVERGED_CHANGE = 0.003
# The share of a belief that a whole phase adds to its bias, in equal parts for each round.
_RATE_PER_PHASE = 1.8
# The limit of a bias, in log-odds. One line can still overrule a bias of this size.
_LARGEST_BIAS = 7


class Beliefs:
    """The likeliest colours of a propagated grid's open cells, which improve with each round."""

    def __init__(self, grid: Grid, deadline: Deadline) -> None:
        self._messages = Messages(grid, _MOST_STARTS, deadline)
        self._reinforcement = _Reinforcement(self._messages)

    def iterate(self, rounds: int, deadline: Deadline) -> None:
        """Run `rounds` more rounds of belief propagation, in each of which every line has a turn.

        The guesses then come from each belief's mean over the later half of these rounds, so that a
        cell whose belief oscillates counts as unsure.
        """
        first_half = rounds // 2
        for rounds_done in range(1, rounds + 1):
            mean_change = self._messages.run_round(_DAMPING, _LEAST_CHANCE, deadline)
            self._reinforcement.after_round(mean_change)
            if rounds_done > first_half:
                self._messages.update_means(rounds_done - first_half)

    def guess(self, cell: int) -> tuple[int, float]:
        """Return an undecided cell's likeliest colour, as the solver numbers it, and a confidence.

        The confidence is the log-odds of the likeliest colour against the next likeliest.
        """
        return self._messages.guess(cell)


class _Reinforcement:
    """The schedule of the phases: after each round, the biases stay, grow or are dropped."""

    def __init__(self, messages: Messages) -> None:
        self._messages = messages
        self._phase_length = _FIRST_PHASE_LENGTH
        self._start_phase(is_reinforcing=False)

    def after_round(self, mean_change: float) -> None:
        self._rounds_left -= 1
        if not self._is_reinforcing:
            if mean_change <= _CONVERGED_CHANGE or self._rounds_left == 0:
                self._start_phase(is_reinforcing=True)
        elif self._rounds_left > 0:
            rate = _RATE_PER_PHASE / self._phase_length
            self._messages.reinforce(rate=rate, largest_bias=_LARGEST_BIAS)
        else:
            self._messages.reinforce(rate=0, largest_bias=0)  # A limit of 0 drops every bias.
            self._phase_length *= 2
            self._start_phase(is_reinforcing=False)

    def _start_phase(self, *, is_reinforcing: bool) -> None:
        self._is_reinforcing = is_reinforcing
        self._rounds_left = self._phase_length
