"""Minesweeper as a Gymnasium environment with an action mask, and a random agent in it."""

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


class Minesweeper(gymnasium.Env[Array, np.int64]):
    """An action is a move's place in `moves`. The rewards of a won game add up to 1.

    The first reveal is safe. As flags can go up and down for ever, a game is truncated after
    `max_steps`, by default three for each cell.
    """

    def __init__(
        self, width: int = 9, height: int = 9, mines: int = 10, max_steps: int | None = None
    ) -> None:
        self.max_steps, self._steps = max_steps or 3 * width * height, 0
        board = Rectangle(width=width, height=height)
        self.field = Minefield.random(board, mines=mines)
        self.moves = [Move(action, cell) for action in Action for cell in board.cells()]
        self.action_space = spaces.Discrete(len(self.moves))
        self.observation_space = spaces.Box(-3, 8, (height, width), np.int8)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        board, mines = self.field.topology, self.field.view.mines
        self.field = Minefield.random(board, mines=mines, seed=self._seed())
        self._steps = 0
        return self._seen()

    def step(self, action: np.int64) -> tuple[Array, float, bool, bool, Info]:
        move, before = self.moves[action], statistics(self.field)
        with suppress(IllegalMoveError):  # an agent that ignores the mask wastes its turn
            if move.action is Action.REVEAL and not self.field.revealed:
                self.field = first_reveal(self.field, move.cell, seed=self._seed())
            else:
                self.field = self.field.play(move)
        self._steps += 1
        after, is_over = statistics(self.field), self.field.status is not Status.PLAYING
        reward = (after.three_bv_done - before.three_bv_done) / after.three_bv
        observation, info = self._seen()
        return observation, reward, is_over, not is_over and self._steps >= self.max_steps, info

    def _seed(self) -> int:
        return int(self.np_random.integers(2**63))

    def _seen(self) -> tuple[Array, Info]:
        """The mask is `legal_moves`, for all cells at once: reveal, flag, unflag and chord."""
        cells = np.asarray(self.field.view, np.int8)
        hidden, flagged = cells == -1, cells == -2
        padded = np.zeros([side + 2 for side in cells.shape], np.int8)
        padded[1:-1, 1:-1] = flagged
        columns = padded[:-2] + padded[1:-1] + padded[2:]
        flags_around = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:]
        mask = np.concatenate([hidden, hidden, flagged, flags_around == cells], axis=None)
        mask &= self.field.status is Status.PLAYING
        return cells, {"action_mask": mask.view(np.int8)}


def main(games: int = 100) -> None:
    env, total = Minesweeper(), 0.0
    env.action_space.seed(0)
    for seed in range(games):
        (_, info), is_over, is_cut = env.reset(seed=seed), False, False
        while not (is_over or is_cut):
            action = env.action_space.sample(info["action_mask"])
            _, reward, is_over, is_cut, info = env.step(action)
            total += reward
    print(f"A random agent clears {total / games:.0%} of a board's 3BV.")


if __name__ == "__main__":
    main()
