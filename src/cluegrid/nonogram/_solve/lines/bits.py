"""Sets of positions in a line, held as the bits of an int: bit p stands for position p.

A set holds either cells or *boundaries*. Cell p lies between the boundaries p and p + 1, so a line
of n cells has the boundaries 0 to n. A *stretch* is a series of cells with no break. *Up* is the
direction of the higher positions, which is toward the end of the line.
"""

from collections.abc import Iterator, Sequence


def contains(mask: int, position: int) -> bool:
    """Return whether a position is in a bit set."""
    return (mask >> position) & 1 == 1


def positions(mask: int) -> Sequence[int]:
    """Return the positions in a bit set, lowest first."""
    lowest_bit = mask & -mask
    # A single stretch needs no loop. Adding its lowest bit to it clears all its bits.
    if mask and not mask & (mask + lowest_bit):
        return range(lowest_bit.bit_length() - 1, mask.bit_length())
    found = []
    while mask:
        highest = mask.bit_length() - 1
        found.append(highest)
        mask ^= 1 << highest
    found.reverse()
    return found


def lowest(mask: int) -> int:
    """Return the lowest position in a bit set, or -1 if the set is empty."""
    return (mask & -mask).bit_length() - 1


def span(start: int, stop: int) -> int:
    """Return the bit set of the positions in `range(start, stop)` that are not negative."""
    if start < 0:
        start = 0
    if stop <= start:
        return 0
    return (1 << stop) - (1 << start)


def stretches(mask: int) -> Iterator[tuple[int, int]]:
    """Yield the start and the stop of each unbroken series of set bits, lowest first."""
    starts = mask & ~(mask << 1)
    stops = (mask << 1) & ~mask
    return zip(positions(starts), positions(stops), strict=True)


def slide_up(boundaries: int, passable: int) -> int:
    """Return `boundaries` and every boundary that they reach upward across `passable` cells.

    Both are bit sets, and cell p lies between the boundaries p and p + 1. The carry of an addition
    does the sliding. A bit that is added inside a stretch of ones is carried to the boundary just
    past the stretch, and flips every bit on its way.
    """
    return boundaries | (((boundaries & passable) + passable) ^ passable)


def slide_down(boundaries: int, passable: int) -> int:
    """Return `boundaries` and every boundary that they reach downward across `passable` cells.

    Both are bit sets, and cell p lies between the boundaries p and p + 1. A carry only runs upward,
    so this function slides by strides of 1, 2, 4 and so on instead.
    """
    passable &= ((1 << boundaries.bit_length()) - 1) >> 1  # No higher cell can be reached.
    everything = boundaries | passable
    # In the usual case, every passable stretch has one of the boundaries at its top.
    if not (passable << 1) & ~everything:
        return everything

    # In the loop, bit p of `passable` says that the `stride` cells from p on are all passable.
    stride = 1
    reached = (boundaries >> stride) & passable
    while reached:
        boundaries |= reached
        passable &= passable >> stride
        stride *= 2
        reached = (boundaries >> stride) & passable
    return boundaries


def fitting(cells: int, length: int) -> int:
    """Return the bit set of the positions at which `length` set bits in a row start in `cells`."""
    # In the loop, bit p of `cells` says that a stretch of `checked_length` fits at p.
    checked_length = 1
    while checked_length * 2 < length:
        cells &= cells >> checked_length
        checked_length *= 2
    return cells & (cells >> (length - checked_length))


def covered(starts: int, length: int) -> int:
    """Return the bit set of the cells that a run of `length` covers from any bit of `starts`."""
    # In the loop, `cells` holds the first `covered_length` cells of every stretch.
    cells = starts
    covered_length = 1
    while covered_length * 2 < length:
        cells |= cells << covered_length
        covered_length *= 2
    return cells | (cells << (length - covered_length))
