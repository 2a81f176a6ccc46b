"""A cached property for the objects that a search makes by the thousand.

That of `functools` takes a lock in Python 3.11, which all instances share. That of attrs adds a
`__getattr__`, which slows the reading of every other attribute.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

T = TypeVar("T")


class cached_property(Generic[T]):  # noqa: N801
    """A decorator that makes a method an attribute, which is computed when it is first read."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:  # as when `help` inspects the class
            return cast("T", self)
        value = self._compute(instance)
        # The instance's own attribute hides this descriptor from now on.
        setattr(instance, self._compute.__name__, value)
        return value
