"""Boards that logic alone clears.

Each *attempt* lays the mines at random, and then perturbs the layout during walk after walk, until
a walk is clean. An attempt *fails* if its budget of walks runs out first.
"""

from collections.abc import Sequence, Set
from random import Random
from typing import Any

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import whole_number
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import Seed, rng_from
from cluegrid._core.words import counted
from cluegrid.errors import BudgetExceededError
from cluegrid.minesweeper._generate.perturb import Perturber
from cluegrid.minesweeper._generate.walk import NeighborTable, Walk, WalkToLevel
from cluegrid.minesweeper._model.rules import Rules
from cluegrid.minesweeper._model.step import HIGHEST_LEVEL, LOWEST_LEVEL
from cluegrid.minesweeper._play.game import Minefield
from cluegrid.minesweeper._play.layout import random_layout
from cluegrid.topology import Topology
from cluegrid.topology._internal import Numbering, numbering_of

# Each budget is a count and not a time, so that a seed has the same outcome on every machine.
_MOST_FAILURES = 8  # attempts that may fail in a row
# Only some layouts turn out to have a given level, so a level gets more attempts. They may lay
# this many cells in all.
_CELLS_TO_LAY = 300_000
_MOST_ATTEMPTS = 5000
# The walks of one attempt may cover this many cells in all.
_CELLS_TO_WALK = 120_000
_FEWEST_WALKS = 30
_MOST_WALKS = 300

_MOST_CELLS_CACHED = 2**15  # in a table of neighbours


def no_guess(
    topology: Topology[C],
    *,
    mines: int,
    start: C,
    level: int | None = None,
    seed: Seed = None,
    rules: Rules = Rules.CLASSIC,
    timeout: float | None = None,
) -> Minefield[C]:
    """Generate a game that can be cleared without a guess, if the player reveals `start` first.

    `start` shows a 0, unless the search finds no such board.

    >>> from cluegrid import Rectangle
    >>> board = Rectangle(width=9, height=9)
    >>> field = no_guess(board, mines=10, start=(4, 4), seed=1)
    >>> field.reveal((4, 4)).view[4, 4]
    0

    Args:
        topology: The board.
        mines: The number of mines.
        start: The cell that the player is to reveal first.
        level: The level, from 1 to 5, that `review` is to find once `start` is revealed. With None,
            every step follows from one number or from two, until the hidden cells that remain are
            all safe or all mines.
        seed: An integer or a `random.Random`. The same seed gives the same layout on every machine.
            None gives a new layout each time.
        rules: The rules of the game.
        timeout: The seconds after which to give up, or None for no limit.

    Returns:
        A game in which every cell is still hidden, including `start`.

    Raises:
        BudgetExceededError: The search found no board, and there may be none; or the time ran out.
        InvalidPuzzleError: `mines` is negative or no integer, the mines leave no cell free, `level`
            is not an integer from 1 to 5, or the board breaks the rules of `Topology`.
        UnknownCellError: `start` is not on the board.
        ValueError: `timeout` is negative.
    """
    if level is not None:
        level = whole_number(level, "level", least=LOWEST_LEVEL, most=HIGHEST_LEVEL)
    deadline = Deadline(timeout)
    board = numbering_of(topology)
    rng = rng_from(seed)
    start_index = board.index(start)
    mines = whole_number(mines, "mines")
    neighbors = _neighbor_table(board, deadline)
    layout = _Search(board, neighbors, mines, start_index, level, rng, deadline).find_layout()
    if layout is None:
        wanted = "board" if level is None else f"board of level {level}"
        raise BudgetExceededError(
            f"found no {wanted} with {counted(mines, 'mine')} that logic alone clears from "
            f"{start!r}; try another seed, or a larger board, as there may be none"
        )
    return Minefield._new_game(board, layout, rules)


@attrs.define
class _Search:
    """The search that one call of `no_guess` makes."""

    _board: Numbering[Any]
    _neighbors: NeighborTable
    _mines: int
    _start: int
    _level: int | None
    _rng: Random
    _deadline: Deadline

    def find_layout(self) -> bytes | None:
        """Return a layout that logic alone clears, or None if the budget runs out."""
        opening = {self._start, *self._neighbors[self._start]}
        has_room_for_opening = self._mines <= self._board.size - len(opening)
        attempts = self._attempt_budget()
        failures = 0
        for attempt in range(attempts):
            # As a last resort, `start` may show a number other than 0.
            is_last_resort = attempt == attempts - 1 or failures == _MOST_FAILURES - 1
            safe = opening if has_room_for_opening and not is_last_resort else {self._start}
            layout = bytearray(
                random_layout(self._board, self._mines, safe, self._rng, self._deadline)
            )
            walk = self._perturb_until_clean(layout, safe)
            if walk is None:
                if is_last_resort:
                    return None
                failures += 1
            elif isinstance(walk, WalkToLevel) and walk.level != self._level:
                failures = 0  # logic clears this layout, but it is too easy
            else:
                return bytes(layout)
        return None

    def _attempt_budget(self) -> int:
        if self._level is None:
            return _MOST_FAILURES
        return _clamp(_CELLS_TO_LAY // self._board.size, _MOST_FAILURES, _MOST_ATTEMPTS)

    def _perturb_until_clean(self, layout: bytearray, safe: Set[int]) -> Walk | None:
        """Change `layout` in place, and return the first clean walk, or None if there is none."""
        perturber = Perturber(self._neighbors, layout, safe, self._rng, self._deadline)
        walks = _clamp(_CELLS_TO_WALK // self._board.size, _FEWEST_WALKS, _MOST_WALKS)
        for _ in range(walks):
            walk = self._new_walk(layout)
            if perturber.run(walk):
                return walk
        return None

    def _new_walk(self, layout: bytearray) -> Walk:
        if self._level is None:
            return Walk(self._neighbors, layout, self._start)
        return WalkToLevel(self._neighbors, layout, self._start, self._level, self._deadline)


def _clamp(value: int, least: int, most: int) -> int:
    return min(max(value, least), most)


def _neighbor_table(board: Numbering[Any], deadline: Deadline) -> NeighborTable:
    board.check_neighbors(deadline)
    if board.size > _MOST_CELLS_CACHED:
        return _NeighborsOnDemand(board, deadline)
    return {cell: board.neighbors(cell) for cell in range(board.size)}


class _NeighborsOnDemand(dict[int, Sequence[int]]):
    """A bounded cache of neighbours, for a large board.

    On such a board, any long loop soon asks for a cell that is not cached. So this is also a good
    place to check the deadline.
    """

    def __init__(self, board: Numbering[Any], deadline: Deadline) -> None:
        self._board = board
        self._deadline = deadline

    def __missing__(self, cell: int) -> Sequence[int]:
        self._deadline.check()
        if len(self) >= _MOST_CELLS_CACHED:
            self.clear()
        neighbors = self._board.neighbors(cell)
        self[cell] = neighbors
        return neighbors
