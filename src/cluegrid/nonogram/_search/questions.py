"""Many questions about one puzzle's solutions."""

from collections.abc import Iterable
from contextlib import closing

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._logic.frame import Frame
from cluegrid.nonogram._logic.grid import Coloring, Grid


class Questions:
    """Temporary."""

    def __init__(self, frame: Frame, deadline: Deadline) -> None:
        from cluegrid.nonogram._sat.search import SatSearch

        grid = Grid.blank(frame)
        self._search = SatSearch(grid, 1) if grid.propagate(deadline) else None

    def solution(self, assumed: Iterable[tuple[int, int]], deadline: Deadline) -> Coloring | None:
        if self._search is None:
            return None
        with closing(self._search.colorings(deadline, assumed)) as found:
            return next(found, None)
