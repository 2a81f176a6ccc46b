"""Undo and redo, for snapshots of any kind."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic, Self, TypeAlias, TypeVar

import attrs

from cluegrid.errors import IllegalMoveError

__all__ = ["History"]

T = TypeVar("T")

# A linked list of (top, rest), so that histories share it and every step takes constant time.
_Stack: TypeAlias = "tuple[T, _Stack[T]] | None"


@attrs.frozen(init=False, eq=False, repr=False, getstate_setstate=False)
class History(Generic[T]):
    """An immutable record of a game's snapshots, for undo and redo. One snapshot is current.

    `len()` and iteration cover the snapshots from the first to the current one, and leave out those
    that were undone. A history is never empty.

    >>> history = History("start").push("middle").push("end")
    >>> history.undo().current
    'middle'
    >>> history.undo().redo() == history
    True
    >>> list(history.undo())
    ['start', 'middle']

    Args:
        snapshot: The first snapshot, which starts as the current one. It may be any value.

    Attributes:
        current: The snapshot to show and to play on.
    """

    current: T
    _past: "_Stack[T]"
    _future: "_Stack[T]"
    _length: int

    def __init__(self, snapshot: T) -> None:
        self.__attrs_init__(snapshot, None, None, 1)

    @property
    def can_undo(self) -> bool:
        """Whether there is an earlier snapshot."""
        return self._past is not None

    @property
    def can_redo(self) -> bool:
        """Whether there is a snapshot that was undone."""
        return self._future is not None

    def push(self, snapshot: T) -> Self:
        """Add a snapshot after the current one.

        Args:
            snapshot: The snapshot to add.

        Returns:
            A new history in which `snapshot` is current, and there is nothing to redo.
        """
        past = (self.current, self._past)
        return self._from_parts(snapshot, past, None, self._length + 1)

    def undo(self) -> Self:
        """Go back by one snapshot.

        Returns:
            A new history in which the previous snapshot is current.

        Raises:
            IllegalMoveError: There is nothing to undo.
        """
        if self._past is None:
            raise IllegalMoveError("there is nothing to undo")
        earlier, past = self._past
        future = (self.current, self._future)
        return self._from_parts(earlier, past, future, self._length - 1)

    def redo(self) -> Self:
        """Go forward by one snapshot, which reverses the last `undo`.

        Returns:
            A new history in which the snapshot that was undone last is current.

        Raises:
            IllegalMoveError: There is nothing to redo.
        """
        if self._future is None:
            raise IllegalMoveError("there is nothing to redo")
        later, future = self._future
        past = (self.current, self._past)
        return self._from_parts(later, past, future, self._length + 1)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        """Yield the snapshots from the first to the current one."""
        return reversed(_flattened((self.current, self._past)))

    @classmethod
    def _from_parts(cls, current: T, past: "_Stack[T]", future: "_Stack[T]", length: int) -> Self:
        history = cls.__new__(cls)
        history.__attrs_init__(current, past, future, length)
        return history

    # Comparing, hashing and pickling use flat tuples: a long linked list would overflow the stack.

    def __getstate__(self) -> tuple[T, tuple[T, ...], tuple[T, ...]]:
        return self.current, _flattened(self._past), _flattened(self._future)

    def __setstate__(self, state: tuple[T, tuple[T, ...], tuple[T, ...]]) -> None:
        current, past, future = state
        self.__attrs_init__(current, _stacked(past), _stacked(future), len(past) + 1)

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, History):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __repr__(self) -> str:
        current, past, future = self.__getstate__()
        return f"<History at {current!r}: {len(past)} to undo, {len(future)} to redo>"


def _flattened(stack: "_Stack[T]") -> tuple[T, ...]:
    """Return the items of a stack, from the top down."""
    items = []
    while stack is not None:
        item, stack = stack
        items.append(item)
    return tuple(items)


def _stacked(items: Sequence[T]) -> "_Stack[T]":
    """Return a stack with the first item on top."""
    stack: _Stack[T] = None
    for item in reversed(items):
        stack = (item, stack)
    return stack
