"""The four answers to "does this puzzle have exactly one solution?"."""

from typing import Generic, TypeAlias, final

import attrs

from cluegrid._core.cells import C
from cluegrid.nonogram._model.picture import Picture


@final
@attrs.frozen
class Unique(Generic[C]):
    """The puzzle has this solution and no other.

    Attributes:
        solution: The only picture that fits the clues.
    """

    solution: Picture[C]


@final
@attrs.frozen
class Ambiguous(Generic[C]):
    """The puzzle has these two different solutions, and perhaps more.

    Attributes:
        first: One solution.
        second: Another.
    """

    first: Picture[C]
    second: Picture[C]

    @property
    def differences(self) -> frozenset[C]:
        """The cells in which the two solutions differ."""
        return frozenset(cell for cell, color in self.first.items() if self.second[cell] != color)


@final
@attrs.frozen
class Unsolvable:
    """The puzzle has no solution."""


@final
@attrs.frozen
class Undecided(Generic[C]):
    """Time ran out before there was a proof.

    Attributes:
        found: A solution, if one turned up in time.
    """

    found: Picture[C] | None = None


Verdict: TypeAlias = Unique[C] | Ambiguous[C] | Unsolvable | Undecided[C]
"""What `check` returns."""
