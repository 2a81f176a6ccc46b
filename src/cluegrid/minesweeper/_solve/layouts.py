"""The layouts that explain a view: all of them in turn, or one at random."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._model.view import MINE, View
from cluegrid.minesweeper._solve.constraints import Constraint, impossible, system_of
from cluegrid.minesweeper._solve.odds import Odds
from cluegrid.minesweeper._solve.position import Position


def solutions(view: View[C], *, timeout: float | None = None) -> Iterator[frozenset[C]]:
    """Yield the mines of every layout that explains a view, lazily. Flags count for nothing.

    >>> sorted(map(sorted, solutions(View.from_rows([".1."], mines=1))))
    [[(0, 0)], [(0, 2)]]

    Raises:
        BudgetExceededError: The position is too wide to count, or the search has taken `timeout`
            seconds in all. The time that you spend between two layouts does not count.
    """
    deadline = Deadline(timeout)
    return deadline.pausing(_solutions(view, deadline))


def _solutions(view: View[C], deadline: Deadline) -> Iterator[frozenset[C]]:
    try:
        position = Position.seen_in(view, deadline)
        Odds(position)
    except InvalidPuzzleError:
        return
    certain = position.mines.union(_exploded(view))
    for mines in position.layouts():
        deadline.check()
        yield frozenset(map(view._board.cell, certain | mines))


def drawn_layout(
    view: View[C], safe: Iterable[C], mined: Iterable[C], rng: Random, deadline: Deadline
) -> bytes:
    """Draw uniformly from the layouts that explain a view, and that have these cells so."""
    system, board, exploded = system_of(view), view._board, _exploded(view)
    wanted = []
    for cells, need in (safe, 0), (mined, 1):
        for index in map(board.index, cells):
            if index in system.hidden:
                wanted.append(Constraint(frozenset([index]), need))
            elif (index in exploded) != need:
                raise impossible()
    odds = Odds(Position.of(system._replace(constraints=system.constraints + wanted), deadline))
    layout = bytearray(board.size)
    for index in (*exploded, *odds.drawn(rng)):
        layout[index] = 1
    return bytes(layout)


def _exploded(view: View[Any]) -> list[int]:
    return [index for index, code in enumerate(view._codes) if code == MINE]
