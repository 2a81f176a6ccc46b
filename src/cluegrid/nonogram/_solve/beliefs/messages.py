"""Passing messages between the lines and their cells.

A cell's *belief* in a colour is a number in log-odds. It is the sum of a *message* from each line
through the cell, and of the cell's own *bias*, which is 0 until `propagation` reinforces it.

In a *round*, each line takes one turn:

1. The line subtracts its own last messages from its cells' beliefs. What is left is *incoming*: the
   opinion of the crossing lines, and the bias.
2. The line weighs its placements by the incoming beliefs, which gives each cell its chances.
3. Each belief moves to the log-odds of its chance, but keeps a share of its old value, which is the
   *damping*. The line's new message is the new belief minus the incoming belief.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import log
from operator import sub

from cluegrid._core.deadline import Deadline
from cluegrid._kernel import twinned
from cluegrid.nonogram._solve.beliefs.marginals import LineMarginals, Planes
from cluegrid.nonogram._solve.lines.grid import Grid


@twinned
class Messages:
    """The beliefs of a propagated grid's cells, and the messages and biases that make them up.

    A line whose runs have more than `most_starts` possible starts sends no messages.
    """

    def __init__(self, grid: Grid, most_starts: int, deadline: Deadline) -> None:
        frame = grid.frame
        self._grid = grid
        # These three tables are indexed by colour and then by cell. The row of EMPTY stays 0.
        self._beliefs = [[0.0] * frame.size for _ in frame.colors]
        self._biases = [[0.0] * frame.size for _ in frame.colors]
        self._mean_beliefs = [[0.0] * frame.size for _ in frame.colors]
        self._open_cells = grid.open_cells(deadline)
        self._factors: list[_Factor] = []
        for line, line_fit in grid.open_lines():
            deadline.check()
            if line_fit.count_starts() <= most_starts:
                cells = frame.lines[line]
                marginals = LineMarginals(frame.clues[line], len(cells), line_fit)
                self._factors.append(_Factor(marginals, cells, self._beliefs))

    def run_round(self, damping: float, least_chance: float, deadline: Deadline) -> float:
        """Let each line update its cells' beliefs, and return how much they changed.

        The result is the mean change in a cell's chance of being empty. `damping` is the share of
        its old value that a belief keeps. `least_chance` is added to every chance, so that no
        belief becomes infinite.
        """
        mean_change = 0.0
        for factor in self._factors:
            deadline.check()
            # A line whose weights are beyond the range of a float keeps its last messages.
            with suppress(ArithmeticError):
                mean_change += factor.update(damping, least_chance) / len(self._factors)
        return mean_change

    def reinforce(self, rate: float, largest_bias: float) -> None:
        """Add `rate` times each belief to its bias, which stays within `largest_bias` of 0.

        A bias is the part of a cell's belief that comes from no line, so the belief moves with it.
        """
        for beliefs, biases in zip(self._beliefs[1:], self._biases[1:], strict=True):
            for cell in self._open_cells:
                old_bias = biases[cell]
                new_bias = max(-largest_bias, min(largest_bias, old_bias + rate * beliefs[cell]))
                biases[cell] = new_bias
                beliefs[cell] = beliefs[cell] + new_bias - old_bias

    def update_means(self, rounds: int) -> None:
        """Add the present beliefs to their running means, which then cover `rounds` rounds."""
        for means, beliefs in zip(self._mean_beliefs[1:], self._beliefs[1:], strict=True):
            for cell in self._open_cells:
                means[cell] += (beliefs[cell] - means[cell]) / rounds

    def guess(self, cell: int) -> tuple[int, float]:
        """Return an undecided cell's likeliest colour, and its lead in log-odds over the next.

        Both come from the beliefs as `update_means` has averaged them over the rounds.
        """
        colors = self._grid.colors_of(cell)
        ranking = sorted([(self._mean_beliefs[color][cell], color) for color in colors])
        best_belief, best_color = ranking[-1]
        second_belief, _ = ranking[-2]
        return best_color, best_belief - second_belief


class _Factor:
    """One line, and the messages that the line last sent to its open cells."""

    def __init__(
        self, marginals: LineMarginals, cells: Sequence[int], beliefs: list[list[float]]
    ) -> None:
        self._marginals = marginals
        self._open_cells = [cells[position] for position in marginals.open_positions]
        # For each colour of the clue, the beliefs of the whole board, which all factors share.
        self._beliefs = [beliefs[color] for color in marginals.colors]
        self._messages: Planes = [[0.0] * len(self._open_cells) for _ in marginals.colors]
        self._empty_chances = [0.0] * len(self._open_cells)

    def update(self, damping: float, least_chance: float) -> float:
        """Update the beliefs of the line's undecided cells from its clue.

        Return how far a cell's chance of being empty changed, on average. `damping` is the share of
        its old value that a belief keeps, and `least_chance` is added to every chance.
        """
        incoming = self._incoming_beliefs()
        chances = self._marginals.chances(incoming)

        # `map(sub, ...)` subtracts two lists faster than a comprehension does.
        empty_chances = [1 + least_chance] * len(self._open_cells)
        for plane in chances:
            empty_chances = list(map(sub, empty_chances, plane))
        changes = map(sub, empty_chances, self._empty_chances)
        mean_change = sum(map(abs, changes)) / len(empty_chances)
        self._empty_chances = empty_chances

        self._messages = []
        for beliefs, incoming_plane, plane in zip(self._beliefs, incoming, chances, strict=True):
            messages = []
            cells = zip(self._open_cells, incoming_plane, plane, empty_chances, strict=True)
            for cell, incoming_belief, chance, empty_chance in cells:
                undamped = log((chance + least_chance) / empty_chance)
                belief = undamped + damping * (beliefs[cell] - undamped)
                beliefs[cell] = belief
                messages.append(belief - incoming_belief)
            self._messages.append(messages)
        return mean_change

    def _incoming_beliefs(self) -> Planes:
        """Return, by colour, the log-odds of the line's undecided cells, less this line's share."""
        incoming = []
        for beliefs, messages in zip(self._beliefs, self._messages, strict=True):
            pairs = zip(self._open_cells, messages, strict=True)
            incoming.append([beliefs[cell] - message for cell, message in pairs])
        return incoming
