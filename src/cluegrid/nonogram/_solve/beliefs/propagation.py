"""Belief propagation, round after round, with *reinforcement* to choose one solution among many.

Where a puzzle has few solutions, beliefs converge on them. Where it has a great many, they converge
on an average of them all, which is no solution. So once they stop moving, each round adds a share
of every cell's belief to that cell's own bias, and the beliefs that lead pull the rest along. If
that ends in no solution, the biases are dropped, and all begins again at half the pace.
"""

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._solve.beliefs.messages import Messages
from cluegrid.nonogram._solve.lines.grid import Grid

# The share of a belief that an update keeps. With less, beliefs swing; with more, they crawl.
_DAMPING = 0.15
# The least chance that any colour keeps, so that no belief becomes infinite.
_PROBABILITY_FLOOR = 1e-6
_MOST_STARTS = 50_000  # a line with more sends no message, as its turn would hold up a deadline


class Beliefs:
    """What the lines of a propagated grid believe of its open cells."""

    def __init__(self, grid: Grid, deadline: Deadline) -> None:
        self._messages = Messages(grid, _MOST_STARTS, deadline)
        self._reinforcement = Reinforcement(self._messages)

    def iterate(self, rounds: int, deadline: Deadline) -> None:
        """Update every line's messages so many more times.

        The outcome is the mean of the later rounds, so that a cell which swings counts as unsure.
        """
        earlier = rounds // 2
        for done in range(1, rounds + 1):
            moved = self._messages.pass_round(_DAMPING, _PROBABILITY_FLOOR, deadline)
            self._reinforcement.after_round(moved)
            if done > earlier:
                self._messages.average(done - earlier)

    def guess(self, cell: int) -> tuple[int, float]:
        """Return an open cell's likeliest colour, and its log-odds against the next likeliest."""
        return self._messages.guess(cell)


_FIRST_PHASE = 36  # rounds: the longest wait for beliefs to converge, and then to reinforce them
_CONVERGED = 0.003  # how far a chance may still move in a round, on average
_RATE = 1.8  # divided by the phase, the share of a belief that is added to its bias each round
_LARGEST_BIAS = 7  # in log-odds, which one line can still overrule


class Reinforcement:
    """Decides after each round whether the biases wait, grow, or are dropped."""

    def __init__(self, messages: Messages) -> None:
        self._messages = messages
        self._phase = self._rounds_left = _FIRST_PHASE
        self._is_reinforcing = False

    def after_round(self, moved: float) -> None:
        self._rounds_left -= 1
        if not self._is_reinforcing:
            if moved <= _CONVERGED or not self._rounds_left:
                self._is_reinforcing, self._rounds_left = True, self._phase
        elif self._rounds_left:
            self._messages.reinforce(rate=_RATE / self._phase, most=_LARGEST_BIAS)
        else:
            self._messages.reinforce(rate=0, most=0)
            self._phase *= 2
            self._is_reinforcing, self._rounds_left = False, self._phase
