"""Boards that logic alone clears.

Each *attempt* lays the mines at random, and then perturbs the layout during walk after walk, until
a walk is clean. An attempt *fails* if its budget of walks runs out first.

A level or a pattern is a *goal*, which only some clean layouts meet. An easy goal turns up by
chance. For a rarer one, an attempt goes on with a *climb*: it moves one mine at a time, and keeps
each move after which the board is still clean and no easier. The first climbs are short, and
later ones are longer.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import expect, whole_number
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import Seed, rng_from
from cluegrid._core.words import counted
from cluegrid.errors import BudgetExceededError, InvalidPuzzleError
from cluegrid.minesweeper._explain.patterns import PATTERNS
from cluegrid.minesweeper._explain.solve import Solve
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
# The search for a goal may try this many layouts, but on a large board it tries fewer.
_MOST_LAYOUTS = 25_000
_CELLS_TO_LAY = 4_000_000
_CLIMB_GROWTH = 1.5  # each attempt may make this many times the moves of the one before
_LONGEST_CLIMB = 1500  # in moves; by then a climb has no more to gain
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
    pattern: str | None = None,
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
        pattern: A pattern that the `steps` from `start` must include, for a drill: `"1-1"`,
            `"1-2"`, `"1-2-1"` or `"1-2-2-1"`. None asks for no pattern.
        seed: An integer or a `random.Random`. The same seed gives the same layout on every machine.
            None gives a new layout each time.
        rules: The rules of the game.
        timeout: The seconds after which to give up, or None for no limit.

    Returns:
        A game in which every cell is still hidden, including `start`.

    Raises:
        BudgetExceededError: The search found no board, and there may be none; or the time ran out.
        InvalidPuzzleError: `mines` is negative or no integer, the mines leave no cell free, `level`
            is not an integer from 1 to 5, `pattern` is unknown or is given with level 1, or the
            board breaks the rules of `Topology`.
        UnknownCellError: `start` is not on the board.
        ValueError: `timeout` is negative.
    """
    expect(rules, Rules, "rules")
    if level is not None:
        level = whole_number(level, "level", least=LOWEST_LEVEL, most=HIGHEST_LEVEL)
    if pattern is not None:
        _check_pattern(pattern, level)
    deadline = Deadline(timeout)
    board = numbering_of(topology)
    rng = rng_from(seed)
    start_index = board.index(start)
    mines = whole_number(mines, "mines")
    neighbors = _neighbor_table(board, deadline)
    search = _Search(board, neighbors, mines, start_index, level, pattern, rng, deadline)
    layout = search.find_layout()
    if layout is None:
        raise BudgetExceededError(_failure_message(mines, start, level, pattern))
    return Minefield._new_game(board, layout, rules)


def _check_pattern(pattern: str, level: int | None) -> None:
    if pattern not in PATTERNS:
        raise InvalidPuzzleError(f"pattern must be one of {', '.join(PATTERNS)}, not {pattern!r}")
    if level == LOWEST_LEVEL:
        raise InvalidPuzzleError(
            f"a board of level 1 needs only single numbers, so it has no {pattern} pattern"
        )


def _failure_message(mines: int, start: object, level: int | None, pattern: str | None) -> str:
    wanted = "board" if level is None else f"board of level {level}"
    features = counted(mines, "mine")
    if pattern is not None:
        features += f" and a {pattern} pattern"
    advice = "a larger board or fewer mines"
    if level is not None or pattern is not None:
        advice = "a larger board, another shape or another number of mines"
    return (
        f"found no {wanted} with {features} that logic alone clears from {start!r}; "
        f"there may be none, so try {advice}"
    )


@attrs.define
class _Search:
    """The search that one call of `no_guess` makes."""

    _board: Numbering[Any]
    _neighbors: NeighborTable
    _mines: int
    _start: int
    _level: int | None
    _pattern: str | None
    _rng: Random
    _deadline: Deadline

    def find_layout(self) -> bytes | None:
        """Return a layout that needs no guess and has the wanted level and pattern.

        The result is None if the attempts run out first.
        """
        opening = {self._start, *self._neighbors[self._start]}
        has_room_for_opening = self._mines <= self._board.size - len(opening)
        climbs = self._climb_lengths()
        failures = 0
        for attempt, climb_length in enumerate(climbs, start=1):
            # As a last resort, `start` may show a number other than 0.
            is_last_resort = attempt == len(climbs) or failures == _MOST_FAILURES - 1
            safe = opening if has_room_for_opening and not is_last_resort else {self._start}
            layout = bytearray(
                random_layout(self._board, self._mines, safe, self._rng, self._deadline)
            )
            perturber = Perturber(self._neighbors, layout, safe, self._rng, self._deadline)
            walk = self._perturb_until_clean(layout, perturber)
            if walk is None:
                if is_last_resort:
                    return None
                failures += 1
            elif self._climb(layout, perturber, walk, climb_length):
                return bytes(layout)
            else:
                failures = 0
        return None

    def _climb_lengths(self) -> list[int]:
        """Return, for each attempt that the budget allows, how many mine moves `_climb` may try."""
        layouts_left = min(_CELLS_TO_LAY // self._board.size, _MOST_LAYOUTS)
        lengths: list[int] = []
        while layouts_left > 0 or len(lengths) < _MOST_FAILURES:
            lengths.append(min(int(_CLIMB_GROWTH ** len(lengths)), _LONGEST_CLIMB))
            layouts_left -= 1 + lengths[-1]
        return lengths

    def _perturb_until_clean(self, layout: bytearray, perturber: Perturber) -> Walk | None:
        """Move mines in `layout` until logic alone clears it, and return the solve that shows so.

        The result is None if the allowed number of solves runs out first.
        """
        walks = _clamp(_CELLS_TO_WALK // self._board.size, _FEWEST_WALKS, _MOST_WALKS)
        for _ in range(walks):
            walk = self._new_walk(layout)
            if perturber.run(walk):
                return walk
        return None

    def _climb(self, layout: bytearray, perturber: Perturber, walk: Walk, moves: int) -> bool:
        """Move one mine at a time, and return whether `layout` got the wanted level and pattern.

        `walk` is the solve that cleared `layout`. Up to `moves` moves are tried in place, and each
        is undone if the board then needs a guess or is easier.
        """
        if self._meets_goal(layout, walk):
            return True
        for _ in range(moves):
            self._deadline.check()
            before = bytes(layout)
            perturber.move_any_mine()
            new_walk = self._new_walk(layout)
            is_clean = new_walk.advance()
            if is_clean and self._meets_goal(layout, new_walk):
                return True
            if is_clean and new_walk.hardness >= walk.hardness:
                walk = new_walk
            else:
                layout[:] = before
        return False

    def _meets_goal(self, layout: bytearray, clean_walk: Walk) -> bool:
        if isinstance(clean_walk, WalkToLevel) and clean_walk.level != self._level:
            return False
        if self._pattern is None:
            return True
        if clean_walk.hardness == 0:  # a quick way out: single numbers make no pattern
            return False
        field = Minefield._new_game(self._board, bytes(layout), Rules.CLASSIC)
        solve = Solve(field.reveal(self._board.cell(self._start)), self._deadline)
        return any(deduction.pattern == self._pattern for deduction in solve)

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
