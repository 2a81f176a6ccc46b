"""The types of a cell, and of a place in a drawing."""

from collections.abc import Hashable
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
