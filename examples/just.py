"""A just game of minesweeper: a forced guess never loses, and a needless guess always does."""

from collections.abc import Callable
from random import Random

from cluegrid import InvalidPuzzleError, Minefield, Rectangle, Status
from cluegrid.minesweeper import View, best_move, probabilities

Cell = tuple[int, int]
Player = Callable[[View[Cell]], Cell]


def reveal(field: Minefield[Cell], cell: Cell, rng: Random) -> Minefield[Cell]:
    """Move the hidden mines so that the player gets what the move deserves, and reveal the cell."""
    odds = probabilities(field.view)
    must_guess = all(chance > 0 for chance in odds.values())
    try:
        if must_guess:
            field = Minefield.from_view(field.view, safe=[cell], seed=rng, rules=field.rules)
        else:
            field = Minefield.from_view(field.view, mined=[cell], seed=rng, rules=field.rules)
    except InvalidPuzzleError:
        pass  # The numbers already decide this cell, so the mines stay where they are.
    return field.reveal(cell)


def careful(view: View[Cell]) -> Cell:
    """Guess only if no cell is certainly safe."""
    return best_move(view)


def careless(view: View[Cell]) -> Cell:
    """Guess whenever there is a cell in doubt."""
    for cell, chance in probabilities(view).items():
        if 0 < chance < 1:
            return cell
    return best_move(view)


def wins(player: Player, rng: Random) -> bool:
    """Play one game, and return whether the player won."""
    field = Minefield.random(Rectangle(width=9, height=9), mines=20, seed=rng)
    while field.status is Status.PLAYING:
        field = reveal(field, player(field.view), rng)
    return field.status is Status.WON


def main() -> None:
    rng = Random(1)
    for player in (careful, careless):
        results = [wins(player, rng) for _ in range(10)]
        print(f"A {player.__name__} player wins {results.count(True)} games of 10.")


if __name__ == "__main__":
    main()
