"""The types of a cell, of a place in a drawing, and of the mappings that values hold."""

from collections.abc import Hashable, ItemsView, Iterator, Mapping, ValuesView
from typing import TypeAlias, TypeVar

C = TypeVar("C", bound=Hashable)  # a cell of any board
# The same, in a named constructor. pyright does not infer a class's own variable from the arguments
# of a method that is called on the bare class.
D = TypeVar("D", bound=Hashable)
V = TypeVar("V")

Pair: TypeAlias = tuple[int, int]  # a cell of a built-in grid, such as (row, column)
Point: TypeAlias = tuple[float, float]  # (x, y), with y downward


class ByCell(dict[C, V]):
    """A dict with cells for keys. `formats.to_data` could not tell from text keys, or from none."""


K = TypeVar("K")


class FrozenMap(Mapping[K, V]):
    """A read-only copy of a mapping. Unlike `MappingProxyType`, it hashes and pickles."""

    def __init__(self, source: Mapping[K, V]) -> None:
        self._items = dict(source)

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def items(self) -> ItemsView[K, V]:
        return self._items.items()

    def values(self) -> ValuesView[V]:
        return self._items.values()

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)


class FrozenByCell(FrozenMap[K, V]):
    """The same, with cells for keys. `ByCell` says why that is told apart."""
