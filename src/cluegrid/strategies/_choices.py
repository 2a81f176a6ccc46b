"""What the strategies of both games draw: cells that shrink with the board, and an ending."""

from math import isqrt
from typing import Any

from hypothesis import strategies as st

from cluegrid._core.checks import expect
from cluegrid._core.status import Status
from cluegrid.topology import Rectangle
from cluegrid.topology._internal import Numbering

_MOST_DABS = 64  # Hypothesis limits the draws, so a larger board gets a wider brush
_REACH = 8  # the last row or column of the default boards


@st.composite
def paint(
    draw: st.DrawFn, board: Numbering[Any], *, colors: int = 1, share: float = 1.0
) -> dict[int, int]:
    """Draw a colour from 1 for some cells, by index. They shrink to none.

    With a smaller `share`, there tend to be fewer.
    """
    # A row and a column stay the same cell while a rectangle shrinks, which an index would not.
    # Those that fall off wrap around, so a pattern in the far corner can come along.
    topology = board.topology
    width = topology.width if isinstance(topology, Rectangle) else isqrt(board.size)
    dab = st.tuples(
        st.integers(0, max((board.size - 1) // width, _REACH)),
        st.integers(0, max(width - 1, _REACH)),
        st.integers(1, 1 + board.size // _MOST_DABS),
        st.integers(1, colors),
    )
    most = int(share * min(board.size, _MOST_DABS))
    dabs = st.lists(dab, min_size=draw(st.integers(0, most)), max_size=most + 3)
    return {
        (row * width + column % width + step) % board.size: color
        for row, column, length, color in draw(dabs)
        for step in range(length)
    }


def statuses(status: Status | None, *possible: Status, fresh: bool) -> st.SearchStrategy[Status]:
    """Check the option. With None, any of those that the game can have is drawn."""
    expect(fresh, bool, "fresh")
    expect(status, Status, "status", optional=True)
    if status not in (None, *possible):
        raise ValueError(f"this game is never {status and status.value}")
    if fresh and status not in (None, Status.PLAYING):
        raise ValueError("a fresh game is still being played")
    return (
        st.sampled_from(possible)
        if status is None and not fresh
        else st.just(status or Status.PLAYING)
    )
