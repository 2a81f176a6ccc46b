"""Minesweeper as a Gymnasium environment with an action mask, and a random agent that plays it."""

from contextlib import suppress
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from cluegrid import IllegalMoveError, Minefield, Rectangle, Status
from cluegrid.minesweeper import Action, Move, first_reveal, statistics

Array = NDArray[np.int8]
Info = dict[str, Any]

# In the array of a view, a cell holds its number from 0 to 8, or else one of these codes.
HIDDEN = -1
FLAG = -2
MINE = -3


class Minesweeper(gymnasium.Env[Array, np.int64]):
    """An environment in which an action is an index into the list `moves`.

    The reward is the share of the board's 3BV that a move clears, so the rewards of a won game add
    up to 1. The first reveal is safe. An agent could flag and unflag for ever, so a game is
    truncated after `max_steps`, which by default is three steps for each cell.
    """

    def __init__(
        self, width: int = 9, height: int = 9, mines: int = 10, max_steps: int | None = None
    ) -> None:
        board = Rectangle(width=width, height=height)
        self.field = Minefield.random(board, mines=mines)
        self.moves = [Move(action, cell) for action in Action for cell in board.cells()]
        self.action_space = spaces.Discrete(len(self.moves))
        self.observation_space = spaces.Box(low=MINE, high=8, shape=(height, width), dtype=np.int8)
        self.max_steps = max_steps or 3 * width * height
        self._steps = 0

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        board = self.field.topology
        mines = self.field.view.mines
        self.field = Minefield.random(board, mines=mines, seed=self._next_seed())
        self._steps = 0
        return self._observe()

    def step(self, action: np.int64) -> tuple[Array, float, bool, bool, Info]:
        move = self.moves[action]
        before = statistics(self.field)
        with suppress(IllegalMoveError):  # an agent that ignores the mask wastes its turn
            if move.action is Action.REVEAL and not self.field.revealed:
                self.field = first_reveal(self.field, move.cell, seed=self._next_seed())
            else:
                self.field = self.field.play(move)
        after = statistics(self.field)
        self._steps += 1

        reward = (after.three_bv_done - before.three_bv_done) / after.three_bv
        terminated = self.field.status is not Status.PLAYING
        truncated = not terminated and self._steps >= self.max_steps
        observation, info = self._observe()
        return observation, reward, terminated, truncated, info

    def _next_seed(self) -> int:
        return int(self.np_random.integers(2**63))

    def _observe(self) -> tuple[Array, Info]:
        """Return the board as an array, and a mask with a 1 for each legal move."""
        cells = np.asarray(self.field.view, np.int8)
        # These are the moves of `Minefield.legal_moves`, computed for all cells at once.
        hidden = cells == HIDDEN
        flagged = cells == FLAG
        can_chord = count_around(flagged) == cells
        # The order is that of `Action`: reveal, flag, unflag and chord.
        mask = np.concatenate([hidden, hidden, flagged, can_chord], axis=None)
        if self.field.status is not Status.PLAYING:
            mask[:] = False
        return cells, {"action_mask": mask.astype(np.int8)}


def count_around(flagged: NDArray[np.bool_]) -> Array:
    """Count the flags in the 3x3 square around each cell."""
    height, width = flagged.shape
    padded = np.zeros((height + 2, width + 2), np.int8)
    padded[1:-1, 1:-1] = flagged
    # Add up each cell with those above and below it, and then with the sums on its left and right.
    vertical_sums = padded[:-2] + padded[1:-1] + padded[2:]
    counts: Array = vertical_sums[:, :-2] + vertical_sums[:, 1:-1] + vertical_sums[:, 2:]
    return counts


def play_at_random(env: Minesweeper, seed: int) -> float:
    """Play one game with random legal moves, and return the total reward."""
    _, info = env.reset(seed=seed)
    total_reward = 0.0
    while True:
        action = env.action_space.sample(info["action_mask"])
        _, reward, terminated, truncated, info = env.step(action)
        total_reward += reward
        if terminated or truncated:
            return total_reward


def main(games: int = 100) -> None:
    env = Minesweeper()
    env.action_space.seed(0)
    rewards = [play_at_random(env, seed) for seed in range(games)]
    print(f"A random agent clears {sum(rewards) / games:.0%} of a board's 3BV.")


if __name__ == "__main__":
    main()
