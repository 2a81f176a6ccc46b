"""Seeded draws that come out the same on every machine and every Python.

They use only `Random.random()`, the one method whose sequence Python promises to keep.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, compress
from random import Random
from typing import TypeAlias

from cluegrid._core.checks import as_integer
from cluegrid._core.deadline import NEVER, Deadline

Seed: TypeAlias = int | Random | None

_RANDOM_BITS = 53  # in each result of `Random.random()`


def rng_from(seed: Seed) -> Random:
    """Return a `Random` as it is, or a new one: seeded by an integer, or unseeded for None."""
    if isinstance(seed, Random):
        return seed
    if seed is None:
        return Random()
    number = as_integer(seed)
    if number is None:
        raise TypeError(f"seed must be an integer, a random.Random or None, not {seed!r}")
    return Random(number)


def draw_below(limit: int, rng: Random) -> int:
    """Return a random integer from 0 to `limit - 1`."""
    return int(rng.random() * limit)


def scatter(count: int, places: int, rng: Random, deadline: Deadline = NEVER) -> bytearray:
    """Return `places` bytes of which `count` are 1, every choice equally likely.

    This is Floyd's sampling: one draw for each 1, however crowded the places get.
    """
    taken = bytearray(places)
    for last in deadline.watching(range(places - count, places)):
        drawn = draw_below(last + 1, rng)
        if taken[drawn]:
            drawn = last
        taken[drawn] = 1
    return taken


def draw_weighted(weights: Sequence[int], rng: Random) -> int:
    """Return a random index into `weights`, each with a chance in proportion to its weight."""
    totals = list(accumulate(weights))
    # The weights may be too large for a float, so the draw is scaled in integers.
    bits = draw_below(2**_RANDOM_BITS, rng)
    return bisect_right(totals, (totals[-1] * bits) >> _RANDOM_BITS)


def draw_sample(count: int, cells: Iterable[int], rng: Random) -> Iterator[int]:
    """Yield `count` of the cells in ascending order, every choice equally likely."""
    ordered = sorted(cells)
    return compress(ordered, scatter(count, len(ordered), rng))
