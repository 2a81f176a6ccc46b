"""A dict that cannot change."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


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

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)


class FrozenByCell(FrozenMap[K, V]):
    """The same, with cells for keys. `ByCell` says why that is told apart."""
