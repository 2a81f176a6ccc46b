"""Boards that logic alone clears."""

from collections.abc import Sequence
from typing import Any

from cluegrid._core.cells import C
from cluegrid._core.checks import whole_number
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import Seed, rng_from
from cluegrid._core.words import counted
from cluegrid.errors import BudgetExceededError, InvalidPuzzleError
from cluegrid.minesweeper._generate.perturb import Perturber
from cluegrid.minesweeper._generate.walk import Around, Walk, WalkToLevel
from cluegrid.minesweeper._model.rules import Rules
from cluegrid.minesweeper._model.step import LEVELS
from cluegrid.minesweeper._play.game import Minefield, random_layout
from cluegrid.topology import Topology
from cluegrid.topology._internal import Numbering, numbering_of

# The budget is a count, so that a seed has the same outcome on every machine.
_FRESH_LAYOUTS = 8
_CELLS_LAID, _MOST_LAYOUTS = 300_000, 5000  # for a level, which only some layouts turn out to have
_CELLS_WALKED = 120_000  # on each
_FEWEST_WALKS, _MOST_WALKS = 30, 300

_CELLS_REMEMBERED = 2**15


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
    """Lay a board that can be cleared from `start` without a guess. Nothing is revealed yet.

    With a `level` from 1 to 5, that is the level which `review` finds once `start` is revealed.
    Without one, every step follows from one number, two numbers, or the last mine being found.
    `start` shows a 0 unless no such board turns up.

    >>> from cluegrid import Rectangle
    >>> board = Rectangle(width=9, height=9)
    >>> field = no_guess(board, mines=10, start=(4, 4), seed=1)
    >>> field.reveal((4, 4)).view[4, 4]
    0

    Raises:
        BudgetExceededError: No board was found, and there may be none; or `timeout` seconds passed.
        InvalidPuzzleError: The mines leave no cell free, or there is no such level.
        UnknownCellError: `start` is not on the board.
    """
    if level is not None and (level not in LEVELS.values() or isinstance(level, bool | float)):
        raise InvalidPuzzleError(f"level must be an integer from 1 to 5, not {level!r}")
    deadline, board, rng = Deadline(timeout), numbering_of(topology), rng_from(seed)
    first, mines = board.index(start), whole_number(mines, "mines")
    around = _neighbors(board, deadline)
    walks = min(max(_CELLS_WALKED // board.size, _FEWEST_WALKS), _MOST_WALKS)
    opening, layouts = {first, *around[first]}, _FRESH_LAYOUTS
    if level is not None:
        layouts = min(max(_CELLS_LAID // board.size, _FRESH_LAYOUTS), _MOST_LAYOUTS)
    failures = 0
    for attempt in range(layouts):
        is_last = attempt == layouts - 1 or failures == _FRESH_LAYOUTS - 1
        spared = opening if mines <= board.size - len(opening) and not is_last else {first}
        layout = bytearray(random_layout(board, mines, map(board.cell, spared), rng, deadline))
        perturber = Perturber(around, layout, spared, rng, deadline)
        tried = (
            WalkToLevel(around, layout, first, level, deadline)
            if level
            else Walk(around, layout, first)
            for _ in range(walks)
        )
        clean = next(filter(perturber.walks_through, tried), None)
        if clean and (not isinstance(clean, WalkToLevel) or clean.level == level):
            return Minefield._untouched(board, bytes(layout), rules)
        if is_last and not clean:
            break
        failures = 0 if clean else failures + 1
    wanted = f"of level {level} " if level else ""
    raise BudgetExceededError(
        f"found no board {wanted}with {counted(mines, 'mine')} that logic alone clears from "
        f"{start!r}; try another seed, or a larger board, as there may be none"
    )


def _neighbors(board: Numbering[Any], deadline: Deadline) -> Around:
    board.check_neighbors(deadline)
    if board.size > _CELLS_REMEMBERED:
        return _NeighborsOnDemand(board, deadline)
    return {cell: board.neighbors(cell) for cell in range(board.size)}


class _NeighborsOnDemand(dict[int, Sequence[int]]):
    """For a large board. Any long step comes to new cells there, so this reads the clock."""

    def __init__(self, board: Numbering[Any], deadline: Deadline) -> None:
        self._board, self._deadline = board, deadline

    def __missing__(self, cell: int) -> Sequence[int]:
        self._deadline.check()
        if len(self) >= _CELLS_REMEMBERED:
            self.clear()
        return self.setdefault(cell, self._board.neighbors(cell))
