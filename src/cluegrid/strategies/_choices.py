"""What the strategies of both games draw: some cells of a board, and a game's status.

Cells are drawn as *dabs* of a brush. A dab gives one colour to a few consecutive cells, from a row
and a column onward. An index would name another cell each time Hypothesis shrinks the board, but a
row and a column stay the same cell, so the board can shrink around the pattern that fails a test.
"""

from collections.abc import Sequence
from math import isqrt
from typing import Any

from hypothesis import strategies as st

from cluegrid._core.checks import expect
from cluegrid._core.status import Status
from cluegrid.topology import Rectangle
from cluegrid.topology._internal import Numbering

_MOST_DABS = 64  # Hypothesis limits the number of draws, so a larger board gets longer dabs
_SPARE_DABS = 3  # so that even the smallest share of a small board can have some cells
# The last row or column of the default boards. A dab may start this far out on a board of any size,
# so that its row and column stay valid draws while the board shrinks.
_LAST_DEFAULT_LINE = 8


@st.composite
def paint(
    draw: st.DrawFn, board: Numbering[Any], *, colors: int = 1, share: float = 1.0
) -> dict[int, int]:
    """Draw some cells of a board, as a dict from index to colour. The dict shrinks to empty.

    Args:
        draw: Hypothesis's function that draws from a strategy.
        board: The board to paint on.
        colors: The highest colour. The lowest colour is 1.
        share: A number from 0 to 1. With a smaller share, fewer cells tend to be painted.
    """
    topology = board.topology
    width = topology.width if isinstance(topology, Rectangle) else isqrt(board.size)
    last_row = (board.size - 1) // width
    longest_dab = 1 + board.size // _MOST_DABS
    dabs = st.tuples(
        st.integers(0, max(last_row, _LAST_DEFAULT_LINE)),
        st.integers(0, max(width - 1, _LAST_DEFAULT_LINE)),
        st.integers(1, longest_dab),
        st.integers(1, colors),
    )
    most_dabs = int(share * min(board.size, _MOST_DABS))
    # Hypothesis favours short lists, so a drawn minimum is what makes dense boards likely too.
    fewest_dabs = draw(st.integers(0, most_dabs))
    drawn_dabs = draw(st.lists(dabs, min_size=fewest_dabs, max_size=most_dabs + _SPARE_DABS))

    painted = {}
    for row, column, length, color in drawn_dabs:
        # A dab off the board wraps around, so a pattern in the far corner survives shrinking.
        start = row * width + column % width
        for index in range(start, start + length):
            painted[index % board.size] = color
    return painted


def statuses_for(
    status: Status | str | None, possible: Sequence[Status], *, fresh: bool
) -> st.SearchStrategy[Status]:
    """Check the options `status` and `fresh`, and return a strategy for the statuses they allow.

    `possible` lists the statuses that this kind of game can have, and None allows any of them. A
    `fresh` game has had no move, so it is being played. Any other wish raises `ValueError`.
    """
    expect(fresh, bool, "fresh")
    expect(status, (Status, str), "status", optional=True)
    if status is None:
        return st.just(Status.PLAYING) if fresh else st.sampled_from(possible)
    try:
        wanted = Status(status)
    except ValueError:
        raise ValueError(f"status must be {', '.join(possible)} or None, not {status!r}") from None
    if wanted not in possible:
        raise ValueError(f"this game is never {wanted}")
    if fresh and wanted is not Status.PLAYING:
        raise ValueError(f"a fresh game is still being played, so it cannot be {wanted}")
    return st.just(wanted)
