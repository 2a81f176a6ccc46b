"""The four answers to "does this puzzle have exactly one solution?"."""

from typing import Generic, TypeAlias, final

import attrs

from cluegrid._core.cells import C
from cluegrid.nonogram._model.picture import Picture


@final
@attrs.frozen
class Unique(Generic[C]):
    """The verdict that a puzzle has exactly one solution.

    Attributes:
        solution: The only picture that fits the clues and the givens.
    """

    solution: Picture[C]


@final
@attrs.frozen
class Ambiguous(Generic[C]):
    """The verdict that a puzzle has at least two solutions.

    Attributes:
        first: One solution.
        second: A different solution.
    """

    first: Picture[C]
    second: Picture[C]

    @property
    def differences(self) -> frozenset[C]:
        """The cells in which `first` and `second` differ."""
        return frozenset(cell for cell, color in self.first.items() if self.second[cell] != color)


@final
@attrs.frozen
class Unsolvable:
    """The verdict that a puzzle has no solution."""


@final
@attrs.frozen
class Undecided(Generic[C]):
    """The verdict that the time ran out before the number of solutions was proved.

    Attributes:
        found: A solution that was found in time, or None. The puzzle may have other solutions.
    """

    found: Picture[C] | None = None


Verdict: TypeAlias = Unique[C] | Ambiguous[C] | Unsolvable | Undecided[C]
"""The result of `check`: whether a puzzle has one solution, several or none, or is undecided."""


def solutions_in(verdict: Verdict[C]) -> list[Picture[C]]:
    """Return the solutions that a verdict holds: none, one or two."""
    match verdict:
        case Unique():
            return [verdict.solution]
        case Ambiguous():
            return [verdict.first, verdict.second]
        case Undecided() if verdict.found is not None:
            return [verdict.found]
    return []
