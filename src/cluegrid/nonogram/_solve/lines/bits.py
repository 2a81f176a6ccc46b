"""Sets of positions in a line, as ints: bit p stands for position p.

Cell p lies between the boundaries p and p + 1, so a line of n cells has boundaries 0 to n.
"""

from collections.abc import Iterator, Sequence


def positions(mask: int) -> Sequence[int]:
    """Return the set bits, lowest first.

    Adding the lowest bit to an unbroken stretch of ones clears them all.
    """
    lowest = mask & -mask
    if mask and not mask & (mask + lowest):
        return range(lowest.bit_length() - 1, mask.bit_length())
    found = []
    while mask:
        highest = mask.bit_length() - 1
        found.append(highest)
        mask ^= 1 << highest
    found.reverse()
    return found


def lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def span(start: int, stop: int) -> int:
    """Return the positions from `start` up to but not including `stop`. None lies below 0."""
    return (1 << stop) - (1 << start if start > 0 else 1) if stop > start and stop > 0 else 0


def stretches(mask: int) -> Iterator[tuple[int, int]]:
    """Yield the start and the stop of each unbroken stretch of set bits, lowest first."""
    return zip(positions(mask & ~(mask << 1)), positions((mask << 1) & ~mask), strict=True)


def slide_up(boundaries: int, passable: int) -> int:
    """Return `boundaries` and all that they reach by crossing `passable` cells upward.

    Adding a bit inside a stretch of ones carries it to the boundary just past the stretch, and
    flips every bit on the way.
    """
    return boundaries | (((boundaries & passable) + passable) ^ passable)


def slide_down(boundaries: int, passable: int) -> int:
    """Return `boundaries` and all that they reach by crossing `passable` cells downward.

    Carries only run upward, so this doubles its stride instead. Bit p of `passable` always says
    that the `stride` cells from p on can all be crossed.
    """
    passable &= ((1 << boundaries.bit_length()) - 1) >> 1  # nothing reaches the cells above
    everything = boundaries | passable
    if not (passable << 1) & ~everything:  # as mostly, every stretch has a boundary at its top
        return everything
    stride = 1
    while reached := (boundaries >> stride) & passable:
        boundaries |= reached
        passable &= passable >> stride
        stride *= 2
    return boundaries


def fitting(cells: int, length: int) -> int:
    """Return where a stretch of `length` can start, if it must lie within `cells`.

    Bit p of `cells` always says that a stretch of `checked` fits at p.
    """
    checked = 1
    while checked * 2 < length:
        cells &= cells >> checked
        checked *= 2
    return cells & (cells >> (length - checked))


def covered(starts: int, length: int) -> int:
    """Return the cells under the stretches of `length` that begin at `starts`.

    `starts` always holds the first `painted` cells of every stretch.
    """
    painted = 1
    while painted * 2 < length:
        starts |= starts << painted
        painted *= 2
    return starts | (starts << (length - painted))
