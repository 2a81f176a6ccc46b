"""Reading the clue off a finished line. Solutions are checked with this, so no solver uses it."""

from collections.abc import Sequence

from cluegrid.nonogram._kernel import twinned
from cluegrid.nonogram._model.clue import Clue, clue_of


@twinned
def clue_along(colors: Sequence[int], cells: Sequence[int]) -> Clue:
    """Return the clue of the line through `cells`, in a picture with these colours by index."""
    return clue_of(map(colors.__getitem__, cells))
