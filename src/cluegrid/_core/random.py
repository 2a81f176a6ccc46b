"""Seeded draws that come out the same on every machine and every Python.

They use only `Random.random()`, the one method whose sequence Python promises to keep.
"""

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
