"""The types of a cell, and of a place in a drawing."""

from collections.abc import Hashable
from typing import TypeAlias, TypeVar

C = TypeVar("C", bound=Hashable)  # a cell of any board

Pair: TypeAlias = tuple[int, int]  # a cell of a built-in grid, such as (row, column)
Point: TypeAlias = tuple[float, float]  # (x, y), with y downward
