"""The safe first click: the mines are laid only once the player has chosen a cell."""

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.random import Seed
from cluegrid._core.status import Status
from cluegrid.minesweeper._generate import generate
from cluegrid.minesweeper._model.rules import Rules
from cluegrid.minesweeper._play.game import Minefield


def first_reveal(
    field: Minefield[C],
    cell: C,
    *,
    no_guess: bool = False,
    level: int | None = None,
    seed: Seed = None,
    rules: Rules | None = None,
    timeout: float | None = None,
) -> Minefield[C]:
    """Lay the mines anew around a player's first click, and reveal that cell. Flags stay.

    The cell is always safe, and it shows a 0 if the mines leave room for that.

    >>> from cluegrid import Rectangle
    >>> field = Minefield.random(Rectangle(width=9, height=9), mines=30)
    >>> first_reveal(field, (4, 4)).view[4, 4]
    0

    Args:
        field: A game in which nothing is revealed.
        cell: The click.
        no_guess: Lay a board that logic alone clears, as the function `no_guess` does.
        level: Lay such a board of this level, from 1 to 5.
        seed: Makes the layout repeatable.
        rules: The rules from here on, if they change. Flags should not win a game whose mines
            are yet to be laid, so this is the moment to turn `win_by_flags` on.
        timeout: The seconds to look for a board that needs no guess.

    Raises:
        IllegalMoveError: A cell has been revealed, or `cell` is flagged.
        BudgetExceededError: No board was found that needs no guess.
        UnknownCellError: `cell` is not on the board.
    """
    expect(field, Minefield, "field")
    expect(rules, Rules, "rules", optional=True)
    field._check_unopened("make the first reveal")
    board, mines = field.view._board, field.view.mines
    opening = [cell, *map(board.cell, board.neighbors(field._hidden(cell, "reveal")))]
    if no_guess or level is not None:
        fair = generate.no_guess(
            field.topology, mines=mines, start=cell, level=level, seed=seed, timeout=timeout
        )
        laid = field._relaid(fair._layout)
    else:
        has_room = mines <= board.size - len(opening)
        laid = field.reshuffled(safe=opening if has_room else [cell], seed=seed)
    laid = attrs.evolve(laid, rules=rules or field.rules)
    # Under `win_by_flags`, the mines may have come to lie under the player's flags.
    return laid.reveal(cell) if laid.status is Status.PLAYING else laid
