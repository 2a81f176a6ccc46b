"""Undo and redo, for snapshots of any kind."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, Self, TypeAlias, TypeVar

import attrs

from cluegrid.errors import IllegalMoveError

__all__ = ["History"]

T = TypeVar("T")

# A linked list, so that histories share it and every step costs the same.
_Stack: TypeAlias = "tuple[T, _Stack[T]] | None"


@attrs.frozen(init=False, eq=False, repr=False, getstate_setstate=False)
class History(Generic[T]):
    """An immutable line of snapshots, one of which is current.

    Its length and its iteration run from the first snapshot to the current one, so it is never
    empty. What was undone does not count.

    >>> history = History("start").push("middle").push("end")
    >>> history.undo().current
    'middle'
    >>> history.undo().redo() == history
    True
    >>> list(history.undo())
    ['start', 'middle']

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
        """Make `snapshot` current, and forget whatever was undone."""
        return self._at(snapshot, (self.current, self._past), None, self._length + 1)

    def undo(self) -> Self:
        """Step back.

        Raises:
            IllegalMoveError: There is nothing to undo.
        """
        if self._past is None:
            raise IllegalMoveError("there is nothing to undo")
        earlier, past = self._past
        return self._at(earlier, past, (self.current, self._future), self._length - 1)

    def redo(self) -> Self:
        """Step forward again.

        Raises:
            IllegalMoveError: There is nothing to redo.
        """
        if self._future is None:
            raise IllegalMoveError("there is nothing to redo")
        later, future = self._future
        return self._at(later, (self.current, self._past), future, self._length + 1)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        """Yield the snapshots from the first to the current one."""
        return reversed(_flattened((self.current, self._past)))

    @classmethod
    def _at(cls, current: T, past: "_Stack[T]", future: "_Stack[T]", length: int) -> Self:
        history = cls.__new__(cls)
        history.__attrs_init__(current, past, future, length)
        return history

    # Comparing, hashing and pickling use flat tuples: a long linked list would overflow the stack.

    def __getstate__(self) -> tuple[T, tuple[T, ...], tuple[T, ...]]:
        return self.current, _flattened(self._past), _flattened(self._future)

    def __setstate__(self, state: tuple[T, tuple[T, ...], tuple[T, ...]]) -> None:
        current, past, future = state
        self.__attrs_init__(
            current, _stacked(reversed(past)), _stacked(reversed(future)), len(past) + 1
        )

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
    items = []
    while stack is not None:
        item, stack = stack
        items.append(item)
    return tuple(items)


def _stacked(items: Iterable[T]) -> "_Stack[T]":
    stack: _Stack[T] = None
    for item in items:
        stack = (item, stack)
    return stack
