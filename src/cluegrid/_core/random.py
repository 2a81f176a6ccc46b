"""Seeded draws that come out the same on every machine and every Python.

They use only `Random.random()`, the one method whose sequence Python promises to keep.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, compress
from operator import index
from random import Random
from typing import SupportsIndex, TypeAlias

from cluegrid._core.deadline import Deadline

Seed: TypeAlias = int | Random | None


def generator(seed: Seed) -> Random:
    if isinstance(seed, Random):
        return seed
    return Random(index(seed) if isinstance(seed, SupportsIndex) else seed)  # NumPy's ints too


def below(limit: int, rng: Random) -> int:
    return int(rng.random() * limit)


def scatter(count: int, places: int, rng: Random, deadline: Deadline | None = None) -> bytearray:
    """Return `places` bytes of which `count` are 1, every choice equally likely.

    This is Floyd's sampling: one draw for each 1, however crowded the places get.
    """
    taken = bytearray(places)
    lasts = range(places - count, places)
    for last in deadline.watching(lasts) if deadline else lasts:
        drawn = below(last + 1, rng)
        taken[last if taken[drawn] else drawn] = 1
    return taken


def weighted(weights: Sequence[int], rng: Random) -> int:
    """Return a place, in proportion to its weight. The weights may be too large for a float."""
    totals = list(accumulate(weights))
    return bisect_right(totals, totals[-1] * below(2**53, rng) >> 53)


def chosen(count: int, cells: Iterable[int], rng: Random) -> Iterator[int]:
    """Yield so many of some cells, every choice equally likely."""
    ordered = sorted(cells)
    return compress(ordered, scatter(count, len(ordered), rng))
