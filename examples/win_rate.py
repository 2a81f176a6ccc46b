"""How often a bot of your own wins a beginner's game, beside the library's."""

import math
from collections.abc import Callable

from cluegrid import Minefield, Rectangle, Status, minesweeper

Cell = tuple[int, int]
Bot = Callable[[minesweeper.View[Cell]], Cell]


def safest_cell(view: minesweeper.View[Cell]) -> Cell:
    """A bot gets a view, which holds no mines, so it cannot cheat."""
    odds = minesweeper.probabilities(view)
    return min(odds, key=odds.__getitem__)


def wins(bot: Bot, seed: int) -> bool:
    field = Minefield.random(Rectangle(width=9, height=9), mines=10, seed=seed, safe=[(0, 0)])
    field = field.reveal((0, 0))
    while field.status is Status.PLAYING:
        field = field.reveal(bot(field.view))
    return field.status is Status.WON


def main(games: int = 200) -> None:
    for bot in (safest_cell, minesweeper.best_move):
        rate = sum(wins(bot, seed) for seed in range(games)) / games
        margin = 1.96 * math.sqrt(rate * (1 - rate) / games)
        print(f"{bot.__name__} wins {rate:.0%} of {games} games, give or take {margin:.0%}")


if __name__ == "__main__":
    main()
