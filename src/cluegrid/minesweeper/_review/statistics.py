"""How much work a layout is, as the minesweeper community counts it.

An *opening* is a connected patch of zeros with the numbers around it, which one reveal clears.
Every other safe cell takes a reveal of its own. The number of all these reveals is the *3BV*,
Bechtel's Board Benchmark Value.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from cluegrid._core.checks import expect
from cluegrid._kernel import twinned
from cluegrid.minesweeper._model.view import ZERO
from cluegrid.minesweeper._play.game import Minefield
from cluegrid.topology._internal import Offsets


@attrs.frozen
class Statistics:
    """How many clicks a layout takes, and how far a game has come. `statistics` returns this.

    Attributes:
        three_bv: The 3BV, which is the fewest reveals that clear the board when zeros cascade.
        three_bv_done: The 3BV cleared so far. An opening counts once all its zeros show.
        openings: The number of openings. An opening is a connected patch of zeros.
    """

    three_bv: int
    three_bv_done: int
    openings: int


def statistics(field: Minefield[Any]) -> Statistics:
    """Count a game's 3BV and openings, whatever its rules.

    The result reveals something of where the mines are, so do not send it to a player.

    On rectangles the figures equal those of ms-toollib 1.5, except that ms-toollib may count an
    opening more than once if a wrong flag splits it.

    >>> from cluegrid import Rectangle
    >>> field = Minefield.from_mines(Rectangle(width=6, height=1), [(0, 1)])
    >>> statistics(field.reveal((0, 5)))
    Statistics(three_bv=2, three_bv_done=1, openings=1)

    Args:
        field: The game.

    Returns:
        The layout's 3BV and openings, and the 3BV that is cleared.
    """
    expect(field, Minefield, "field")
    view = field.view
    return Statistics(*count_three_bv(field._layout, view._codes.flat(), view._board.offsets))


@twinned
def count_three_bv(layout: bytes, codes: Sequence[int], offsets: Offsets) -> tuple[int, int, int]:
    """Return the 3BV, the part of it that the view's `codes` show cleared, and the openings.

    The 3BV is the fewest reveals that clear the board. The openings are counted as connected
    patches of zeros.
    """
    safe = {index for index, is_mine in enumerate(layout) if not is_mine}
    zeros = {index for index in safe if safe.issuperset(offsets.neighbors(index))}
    lone_numbers = safe - zeros
    for zero in zeros:
        lone_numbers.difference_update(offsets.neighbors(zero))
    openings = list(_patches(offsets, zeros))
    revealed = {index for index, code in enumerate(codes) if code >= ZERO}
    cleared_openings = [opening for opening in openings if revealed.issuperset(opening)]
    three_bv = len(openings) + len(lone_numbers)
    cleared = len(cleared_openings) + len(lone_numbers & revealed)
    return three_bv, cleared, len(openings)


def _patches(offsets: Offsets, cells: set[int]) -> Iterator[list[int]]:
    """Yield the connected parts of some cells, by flood fill."""
    unvisited = set(cells)
    while unvisited:
        patch = [unvisited.pop()]
        for index in patch:  # the patch grows during the loop
            reached = unvisited.intersection(offsets.neighbors(index))
            unvisited -= reached
            patch.extend(reached)
        yield patch
