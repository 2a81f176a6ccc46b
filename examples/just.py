"""A just game of minesweeper: a forced guess never loses, and a needless one always does."""

from contextlib import suppress
from random import Random

from cluegrid import InvalidPuzzleError, Minefield, Rectangle, Status
from cluegrid.minesweeper import best_move, probabilities

Cell = tuple[int, int]


def reveal(field: Minefield[Cell], cell: Cell, rng: Random) -> Minefield[Cell]:
    """Lay the mines anew, so that they give the player what the move deserves."""
    is_forced = all(probabilities(field.view).values())
    safe, mined = ([cell], []) if is_forced else ([], [cell])
    with suppress(InvalidPuzzleError):  # the cell is certain, so it stays as it is
        field = Minefield.from_view(field.view, safe=safe, mined=mined, seed=rng, rules=field.rules)
    return field.reveal(cell)


def main() -> None:
    rng, board = Random(1), Rectangle(width=9, height=9)
    for name in "careful", "careless":
        wins = 0
        for _ in range(10):
            field = Minefield.random(board, mines=20, seed=rng)
            while field.status is Status.PLAYING:
                odds = probabilities(field.view)
                guesses = [cell for cell, chance in odds.items() if 0 < chance < 1]
                cell = guesses[0] if name == "careless" and guesses else best_move(field.view)
                field = reveal(field, cell, rng)
            wins += field.status is Status.WON
        print(f"A {name} player wins {wins} games of 10.")


if __name__ == "__main__":
    main()
