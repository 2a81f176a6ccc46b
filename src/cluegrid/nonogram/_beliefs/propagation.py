"""Belief propagation, round after round."""

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._beliefs.messages import Messages
from cluegrid.nonogram._beliefs.reinforcement import Reinforcement
from cluegrid.nonogram._logic.grid import Grid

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
