"""The safe first click: the mines are laid only once the player has chosen a cell."""

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.random import Seed
from cluegrid._core.status import Status
from cluegrid.errors import IllegalMoveError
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
    """Make a player's first click safe: lay the mines again to avoid the cell, and reveal it.

    The cell shows a 0 if the mines leave room for that, unless a search for a board that needs no
    guess finds none with a 0 there. Flags stay where they are.

    >>> from cluegrid import Rectangle
    >>> field = Minefield.random(Rectangle(width=9, height=9), mines=30)
    >>> first_reveal(field, (4, 4)).view[4, 4]
    0

    Args:
        field: A game in which no cell has been revealed.
        cell: The cell that the player clicked.
        no_guess: Whether logic alone must clear the board, as with the function `no_guess`.
        level: The level that the board must have, from 1 to 5, or None for any. Giving a level
            implies `no_guess`.
        seed: An integer or a `random.Random`, which makes the layout repeatable. None gives a new
            layout each time.
        rules: The rules from this move on, or None to keep the game's rules. Flags should not win a
            game whose mines are yet to be laid, so this is the moment to turn `win_by_flags` on.
        timeout: The seconds to look for a board that needs no guess, or None for no limit. It is
            used only with `no_guess` or a `level`.

    Returns:
        The game with its new layout, and with `cell` revealed. If the new mines happen to lie under
        the player's flags and that wins, the game is won with `cell` still hidden.

    Raises:
        IllegalMoveError: The game is over, a cell has been revealed, or `cell` is flagged. Or the
            game has more flags than `rules` allow.
        InvalidPuzzleError: `level` is not an integer from 1 to 5.
        BudgetExceededError: No board was found that needs no guess, or the time ran out.
        UnknownCellError: `cell` is not on the board.
        ValueError: `timeout` is used, and is negative.
    """
    expect(field, Minefield, "field")
    expect(rules, Rules, "rules", optional=True)
    field._check_nothing_revealed("make the first reveal")
    index = field._index_of_hidden(cell, "reveal")
    board = field.view._board
    mines = field.view.mines
    if rules is not None and rules.limit_flags and field._flags > mines:
        raise IllegalMoveError("cannot make the first reveal: the new rules allow fewer flags")
    if no_guess or level is not None:
        generated = generate.no_guess(
            field.topology, mines=mines, start=cell, level=level, seed=seed, timeout=timeout
        )
        field = field._with_layout(generated._layout)
    else:
        opening = [cell, *map(board.cell, board.neighbors(index))]
        has_room_for_opening = mines <= board.size - len(opening)
        field = field.reshuffled(safe=opening if has_room_for_opening else [cell], seed=seed)
    if rules is not None:
        field = attrs.evolve(field, rules=rules)
    if field.status is Status.WON:  # the new mines lie exactly under the player's flags
        return field
    return field.reveal(cell)
