"""Random changes to a picture, each with how much it would smooth it."""

from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from cluegrid._core.random import below
from cluegrid.nonogram._kernel import twinned
from cluegrid.nonogram._logic.frame import Frame
from cluegrid.nonogram._model.clue import EMPTY

# A cell, its new colour, and the *smoothing*: how many edges between colours the change removes.
# Long runs are easy to place, so a smoother picture is easier to solve.
Proposal: TypeAlias = tuple[int, int, int]


@twinned
def proposals(
    frame: Frame, colors: list[int], cells: Sequence[int], count: int, rng: Random
) -> list[Proposal]:
    """Propose changes to up to `count` different cells, at random.

    A filled cell is emptied, and an empty one is filled like a cell beside it.
    """
    inks, found = len(frame.colors) - 1, []
    if len(cells) > count:
        cells = list({cells[below(len(cells), rng)]: None for _ in range(count)})
    for cell in cells:
        beside, own, color = frame.crossings.beside(cell, colors), colors[cell], EMPTY
        if own == EMPTY:
            choices = [each for each in beside if each != EMPTY]
            color = choices[below(len(choices), rng)] if choices else 1 + below(inks, rng)
        found.append((cell, color, beside.count(color) - beside.count(own)))
    return found
