"""How often a bot of your own wins a beginner's game, compared with the library's `best_move`."""

import math
from collections.abc import Callable

from cluegrid import Minefield, Rectangle, Status, minesweeper

Cell = tuple[int, int]
# A bot picks the cell to reveal. It gets only a view, which hides the mines, so it cannot cheat.
Bot = Callable[[minesweeper.View[Cell]], Cell]

BOARD = Rectangle(width=9, height=9)
FIRST_CELL = (0, 0)


def safest_cell(view: minesweeper.View[Cell]) -> Cell:
    """Pick the cell that is least likely to be a mine."""
    odds = minesweeper.probabilities(view)
    return min(odds, key=lambda cell: odds[cell])


def wins(bot: Bot, seed: int) -> bool:
    """Play one game with a safe first cell, and return whether the bot won."""
    field = Minefield.random(BOARD, mines=10, seed=seed, safe=[FIRST_CELL])
    field = field.reveal(FIRST_CELL)
    while field.status is Status.PLAYING:
        field = field.reveal(bot(field.view))
    return field.status is Status.WON


def main(games: int = 200) -> None:
    for bot in (safest_cell, minesweeper.best_move):
        results = [wins(bot, seed) for seed in range(games)]
        rate = results.count(True) / games
        standard_error = math.sqrt(rate * (1 - rate) / games)
        margin = 1.96 * standard_error  # for a 95% confidence interval
        print(f"{bot.__name__} wins {rate:.0%} of {games} games, give or take {margin:.0%}")


if __name__ == "__main__":
    main()
