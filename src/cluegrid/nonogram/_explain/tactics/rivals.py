"""Why the runs that would spoil a reason cannot lie in its room.

A block is complete unless a longer run can cover it, and a gap is empty unless a short enough run
can get there. Such a run is a *rival*. A rival is ruled out in one of three ways: it ends too
early, it starts too late, or it is a *misfit*, which can slide past the room but has no place among
the marks there.
"""

from collections.abc import Sequence
from typing import NamedTuple


class Rival(NamedTuple):
    """A run, by its place in the clue, that lies within the positions from `start` up to `stop`."""

    run: int
    start: int
    stop: int


class Grounds(NamedTuple):
    """The least that a reason must say of its rivals.

    Runs keep their order, so on each side of the room the nearest rival speaks for the others.

    Attributes:
        before: The last rival that ends too early, if there is any.
        after: The first rival that starts too late, if there is any.
        misfits: The remaining rivals.
    """

    before: Rival | None
    after: Rival | None
    misfits: Sequence[Rival]


def grounds_against(rivals: Sequence[Rival], start: int, stop: int) -> Grounds:
    """Group runs by why they cannot cover all the positions from `start` up to `stop`.

    Return the last that ends too early or None, the first that starts too late or None, and those
    that do neither.
    """
    early = []
    late = []
    misfits = []
    for rival in rivals:
        if rival.stop < stop:
            early.append(rival)
        elif rival.start > start:
            late.append(rival)
        else:
            misfits.append(rival)
    return Grounds(max(early, default=None), min(late, default=None), misfits)
