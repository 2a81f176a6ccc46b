"""The types of a cell, of a point in a drawing, and of the mappings that values hold."""

from collections.abc import Hashable, ItemsView, Iterator, Mapping, ValuesView
from typing import TypeAlias, TypeVar

# The type of a board's cells.
C = TypeVar("C", bound=Hashable)
# The type of the cells in a class method that makes a value. pyright does not infer the class's
# own `C` from the arguments of a method that is called on the bare class.
D = TypeVar("D", bound=Hashable)
# The type of a move's cell. pyright takes `Move("flag", (0, 1))` for a move on a tuple of the
# literals 0 and 1. Covariance lets that pass as a move on `tuple[int, int]`, and is sound because a
# move is frozen.
C_co = TypeVar("C_co", bound=Hashable, covariant=True)

K = TypeVar("K")
V = TypeVar("V")

Pair: TypeAlias = tuple[int, int]  # a cell of a built-in grid, such as (row, column)
Point: TypeAlias = tuple[float, float]  # (x, y), with y downward


class ByCell(dict[C, V]):
    """A dict whose keys are cells.

    `formats.to_data` writes such a dict as a list of pairs. It needs the class to recognise one,
    since cells may be strings, and an empty dict has no keys to go by.
    """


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
    """A `FrozenMap` whose keys are cells. It is a class of its own for the reason `ByCell` is."""
