"""The layouts that explain a view: all of them in turn, or one at random."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from cluegrid._core.deadline import Deadline
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._model.view import MINE, View
from cluegrid.minesweeper._solve.constraints import Constraint, no_layout_error, system_of
from cluegrid.minesweeper._solve.odds import Odds
from cluegrid.minesweeper._solve.position import Position


def all_layouts(view: View[Any], deadline: Deadline) -> Iterator[frozenset[int]]:
    """Yield the mines of each layout that explains a view. An impossible view yields nothing."""
    try:
        position = Position.from_view(view, deadline)
        Odds(position)  # counting proves that a layout exists, which `Position.layouts` requires
    except InvalidPuzzleError:
        return
    certain_mines = position.mines.union(_exploded_mines(view))
    for other_mines in position.layouts():
        deadline.check()
        yield certain_mines | other_mines


def draw_mines(
    view: View[Any], *, safe: Iterable[int], mined: Iterable[int], rng: Random, deadline: Deadline
) -> list[int]:
    """Return the mines of a layout that explains a view, avoids `safe` and includes `mined`.

    Every such layout is equally likely.

    Raises:
        InvalidPuzzleError: There is no such layout.
    """
    system = system_of(view)
    exploded = _exploded_mines(view)
    constraints = list(system.constraints)
    for cell in safe:
        if cell in system.hidden:
            constraints.append(Constraint(frozenset([cell]), need=0))
        elif cell in exploded:
            raise no_layout_error()
    for cell in mined:
        if cell in system.hidden:
            constraints.append(Constraint(frozenset([cell]), need=1))
        elif cell not in exploded:
            raise no_layout_error()
    position = Position.from_system(system._replace(constraints=constraints), deadline)
    return [*exploded, *Odds(position).draw_mines(rng)]


def _exploded_mines(view: View[Any]) -> list[int]:
    return [cell for cell, code in enumerate(view._codes) if code == MINE]
