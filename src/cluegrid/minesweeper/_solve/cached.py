"""A cached property for the objects that a search makes by the thousand.

In Python 3.11, `functools.cached_property` holds one lock for all instances, so one thread's long
count would make every other thread wait.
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
