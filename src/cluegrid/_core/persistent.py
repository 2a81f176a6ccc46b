"""An immutable array whose changed copies share nearly all their memory with it.

It is a 32-way trie of tuples over leaves of 512 values, so a write copies one leaf and a few
short tuples. A leaf is `bytes` if each of its values fits in a byte, and a tuple otherwise. So two
arrays with equal values have equal tries, and compare as such.
"""

from collections.abc import Iterable, Iterator, Mapping, MutableSequence, Sequence
from itertools import chain
from typing import Any, Self, TypeAlias

import attrs

_LEAF_BITS = 9  # the kernel has the same constant
_LEAF_SIZE = 1 << _LEAF_BITS
_BRANCH_BITS = 5
_BRANCH_SIZE = 1 << _BRANCH_BITS

# A node at height 0 is a leaf. Any higher one is a tuple of nodes.
_Node: TypeAlias = Sequence[Any]


@attrs.frozen(repr=False)
class PersistentArray:
    """A fixed number of integers. Indices are not checked, so callers must keep them in range."""

    _root: _Node
    _height: int

    @classmethod
    def of(cls, values: Sequence[int]) -> Self:
        """Return an array of these values, of which there must be at least one."""
        level = [_leaf(part) for part in _split(values, _LEAF_SIZE)]
        height = 0
        while len(level) > 1:
            level = [tuple(part) for part in _split(level, _BRANCH_SIZE)]
            height += 1
        return cls(level[0], height)

    def __getitem__(self, index: int) -> int:
        value: int = self.leaf_at(index)[index % _LEAF_SIZE]
        return value

    def leaf_at(self, index: int) -> _Node:
        """Return the block of up to 512 values (a leaf of the tree) that holds an index."""
        node = self._root
        height = self._height
        while height:
            node = node[(index >> _shift(height)) % _BRANCH_SIZE]
            height -= 1
        return node

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self._leaves())

    def flat(self) -> Sequence[int]:
        """Return all the values at once: as `bytes`, if each fits in one."""
        try:
            return b"".join(self._leaves())
        except TypeError:  # a leaf is a tuple
            return list(self)

    def _leaves(self) -> Iterable[Any]:
        nodes: Iterable[Any] = (self._root,)
        for _ in range(self._height):
            nodes = chain.from_iterable(nodes)
        return nodes

    def updated(self, writes: Mapping[int, int]) -> "PersistentArray":
        """Return a copy with new values at some indices."""
        draft = Draft(self)
        for index, value in writes.items():
            draft[index] = value
        return draft.done()

    def with_leaves(self, leaves: Mapping[int, _Node]) -> Self:
        """Return a copy with some leaves replaced. `leaves` is keyed by each one's first index."""
        root = self._root
        for first, leaf in leaves.items():
            root = _written(root, self._height, first, _leaf(leaf))
        return type(self)(root, self._height)

    def differences(self, other: Self) -> Iterator[int]:
        """Yield the indices at which an equally long array differs. Shared nodes are skipped."""
        return _differences(self._root, other._root, self._height, 0)


class Draft:
    """The next version of an array, while it is written. Each leaf is copied at most once."""

    def __init__(self, array: PersistentArray) -> None:
        self.before = array
        self._copies: dict[int, MutableSequence[int]] = {}

    def __setitem__(self, index: int, value: int) -> None:
        offset = index % _LEAF_SIZE
        first = index - offset
        leaf = self._copies.get(first) or self.leaf_at(index)
        try:
            leaf[offset] = value
        except ValueError:  # the value is too large for a byte
            wide_leaf = list(leaf)
            wide_leaf[offset] = value
            self._copies[first] = wide_leaf

    def leaf_at(self, index: int) -> MutableSequence[int]:
        """Return the writable copy of the block of up to 512 values that holds an index."""
        first = index - index % _LEAF_SIZE
        if first not in self._copies:
            leaf = self.before.leaf_at(index)
            self._copies[first] = bytearray(leaf) if isinstance(leaf, bytes) else list(leaf)
        return self._copies[first]

    def done(self) -> PersistentArray:
        """Return the array with all the writes."""
        return self.before.with_leaves(self._copies)


def _split(items: _Node, size: int) -> Iterator[_Node]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _leaf(values: Sequence[int]) -> _Node:
    try:
        return bytes(values)
    except ValueError:  # a value is too large for a byte, such as a count on a dense graph
        return tuple(values)


def _shift(height: int) -> int:
    """Return log2 of the number of values under each child of a branch at this height."""
    return _LEAF_BITS + _BRANCH_BITS * (height - 1)


def _written(node: _Node, height: int, index: int, leaf: _Node) -> _Node:
    """Return `node` with the leaf at `index` replaced. Nodes that do not change are shared."""
    if height == 0:
        return node if node == leaf else leaf
    slot = (index >> _shift(height)) % _BRANCH_SIZE
    child = _written(node[slot], height - 1, index, leaf)
    if child is node[slot]:
        return node
    return (*node[:slot], child, *node[slot + 1 :])


def _differences(ours: _Node, theirs: _Node, height: int, offset: int) -> Iterator[int]:
    for slot, (one, other) in enumerate(zip(ours, theirs, strict=True)):
        if one is other or one == other:
            continue
        if height == 0:
            yield offset + slot
        else:
            yield from _differences(one, other, height - 1, offset + (slot << _shift(height)))
