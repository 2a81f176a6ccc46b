"""An immutable array whose changed copies share nearly all their memory with it.

It is a 32-way trie of tuples over leaves of 512 values, so a write copies one leaf and a few
short tuples. A leaf is `bytes` exactly when all its values fit; equal arrays have equal tries.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, Self, TypeAlias

import attrs

_LEAF_BITS = 9
_LEAF_SIZE = 1 << _LEAF_BITS
_BRANCH_BITS = 5
_BRANCH_SIZE = 1 << _BRANCH_BITS

# A leaf at height 0, and a tuple of nodes above it.
_Node: TypeAlias = Sequence[Any]


@attrs.frozen(repr=False)
class PersistentArray:
    """A fixed number of integers. Callers keep their indices in range."""

    _root: _Node
    _height: int

    @classmethod
    def of(cls, values: Sequence[int]) -> Self:
        level = [_leaf(part) for part in _split(values, _LEAF_SIZE)]
        height = 0
        while len(level) > 1:
            level = [tuple(part) for part in _split(level, _BRANCH_SIZE)]
            height += 1
        return cls(level[0], height)

    def __getitem__(self, index: int) -> int:
        node, height = self._root, self._height
        while height:
            node = node[(index >> _shift(height)) % _BRANCH_SIZE]
            height -= 1
        value: int = node[index % _LEAF_SIZE]
        return value

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self._leaves())

    def packed(self) -> bytes | None:
        """Return all the values at once, if each fits in a byte."""
        try:
            return b"".join(self._leaves())
        except TypeError:  # a leaf is a tuple
            return None

    def _leaves(self) -> Iterable[Any]:
        nodes: Iterable[Any] = (self._root,)
        for _ in range(self._height):
            nodes = chain.from_iterable(nodes)
        return nodes

    def updated(self, writes: Mapping[int, int]) -> Self:
        """Return a copy with new values at some indices, rebuilding each leaf once."""
        by_leaf: defaultdict[int, list[int]] = defaultdict(list)
        for index in writes:
            by_leaf[index >> _LEAF_BITS].append(index)
        root = self._root
        for indices in by_leaf.values():
            root = _written(root, self._height, indices, writes)
        return type(self)(root, self._height)

    def differences(self, other: Self) -> Iterator[int]:
        """Yield the indices at which an equally long array differs, skipping what they share."""
        return _differences(self._root, other._root, self._height, 0)


def _split(items: _Node, size: int) -> Iterator[_Node]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _leaf(values: Sequence[int]) -> _Node:
    try:
        return bytes(values)
    except ValueError:  # such as a count on a dense graph
        return tuple(values)


def _shift(height: int) -> int:
    """Return log2 of the number of values under each child of a branch at this height."""
    return _LEAF_BITS + _BRANCH_BITS * (height - 1)


def _written(node: _Node, height: int, indices: list[int], writes: Mapping[int, int]) -> _Node:
    """Copy the path to the one leaf that holds all of `indices`."""
    copy = list(node)
    if height == 0:
        for index in indices:
            copy[index % _LEAF_SIZE] = writes[index]
        return _leaf(copy)
    slot = (indices[0] >> _shift(height)) % _BRANCH_SIZE
    copy[slot] = _written(node[slot], height - 1, indices, writes)
    return tuple(copy)


def _differences(ours: _Node, theirs: _Node, height: int, offset: int) -> Iterator[int]:
    for slot, (one, other) in enumerate(zip(ours, theirs, strict=True)):
        if one is other or one == other:
            continue
        if height == 0:
            yield offset + slot
        else:
            yield from _differences(one, other, height - 1, offset + (slot << _shift(height)))
