"""A whole solve, as a good player would make it: always the easiest step that there is.

After a step, only the numbers around the cells that it decided are looked at again.
"""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from typing import Any, TypeAlias

from cluegrid._core.deadline import Deadline
from cluegrid.minesweeper._explain.groups import by_group, by_mine_count
from cluegrid.minesweeper._explain.patterns import with_pattern
from cluegrid.minesweeper._explain.tactics import Deduction, by_one_number, by_two_numbers
from cluegrid.minesweeper._model.step import Tactic
from cluegrid.minesweeper._model.view import MINE, ZERO, View
from cluegrid.minesweeper._play.game import Minefield, view_of
from cluegrid.minesweeper._play.layout import count_mines
from cluegrid.minesweeper._solve.constraints import Constraint, ConstraintSystem

_NUMBERS_PER_CHECK = 32  # of the deadline, while each number is compared with those near it

_Preference: TypeAlias = tuple[bool, bool, int, list[int]]


class Solve:
    """What a player knows so far. Iterating over it yields the deductions. Flags are ignored.

    Given a game, the solve opens each safe cell and reads its number. Given a view, it cannot.

    Attributes:
        shown: The number on each open cell.
        known: The cells that are decided but not open, each with True for a mine.
        unknown: The undecided cells.
        numbers: What each number still needs, if it touches any undecided cell.
        mines_left: The number of mines among the undecided cells.
    """

    def __init__(self, position: View[Any] | Minefield[Any], deadline: Deadline) -> None:
        view = view_of(position)
        codes = list(view._codes)
        self._field = position if isinstance(position, Minefield) else None
        self._deadline = deadline
        self.neighbors = view._board.neighbors
        self.shown = {cell: code - ZERO for cell, code in enumerate(codes) if code >= ZERO}
        self.known = {cell: True for cell, code in enumerate(codes) if code == MINE}
        self.unknown = set(range(len(codes))) - self.shown.keys() - self.known.keys()
        self.mines_left = view.mines - len(self.known)
        self.numbers: dict[int, Constraint] = {}
        # These two heaps hold what one number and two numbers decide, the best first. An entry
        # that a later step has made stale is dropped when it comes to the top.
        self._singles: list[tuple[bool, int]] = []  # whether it finds mines, and the number's cell
        self._pairs: list[tuple[_Preference, Deduction]] = []
        self._unpaired: set[int] = set()  # the numbers that have changed since they were compared
        self._update_numbers(self.shown)

    def __iter__(self) -> Iterator[Deduction]:
        while not self._is_finished():
            self._deadline.check()
            deduction = self._by_one_number() or self._by_two_numbers() or self._by_many_numbers()
            if deduction is None:
                return
            yield deduction
            self.learn(deduction.safe, deduction.mines)

    def _is_finished(self) -> bool:
        if self._field is None:
            return not self.unknown
        return self.mines_left == len(self.unknown)  # every safe cell is open, so the game is won

    def learn(self, safe: frozenset[int], mines: frozenset[int]) -> None:
        """Record that some undecided cells are safe, and that some are mines.

        If the solve has a game and not just a view, the safe cells are also opened.
        """
        self.unknown -= safe | mines
        self.known.update(dict.fromkeys(mines, True))
        self.mines_left -= len(mines)
        if self._field is None:
            self.known.update(dict.fromkeys(safe, False))
            opened = []
        else:
            opened = self._open(safe, self._field)
        around: set[int] = set()
        for cell in (*safe, *mines, *opened):
            around.update(self.neighbors(cell))
        self._update_numbers(set(opened) | (around & self.numbers.keys()))

    def _open(self, cells: Iterable[int], field: Minefield[Any]) -> list[int]:
        """Record the numbers on some safe cells, and return every cell opened, with any cascade."""
        opened = list(cells)
        for cell in opened:  # the list grows during the loop
            self._deadline.check()
            neighbors = self.neighbors(cell)
            self.shown[cell] = count_mines(field._layout, neighbors)
            if self.shown[cell] == 0 and field.rules.cascade:
                reached = self.unknown.intersection(neighbors)
                self.unknown -= reached
                opened += reached
        return opened

    def _update_numbers(self, sources: Iterable[int]) -> None:
        """Recompute the undecided neighbours and the missing mines of the numbers on `sources`."""
        for source in self._deadline.watching(sources):
            neighbors = self.neighbors(source)
            cells = frozenset(self.unknown.intersection(neighbors))
            if not cells:
                self.numbers.pop(source, None)
                continue
            known_mines = [cell for cell in neighbors if self.known.get(cell)]
            need = self.shown[source] - len(known_mines)
            self.numbers[source] = Constraint(cells, need, source)
            self._unpaired.add(source)
            if need in (0, len(cells)):
                heappush(self._singles, (need > 0, source))

    def _by_one_number(self) -> Deduction | None:
        while self._singles:
            _, source = self._singles[0]
            if source in self.numbers:
                return by_one_number(self.numbers[source])
            heappop(self._singles)
        return None

    def _by_two_numbers(self) -> Deduction | None:
        changed = self._unpaired & self.numbers.keys()
        for source in self._deadline.watching(changed, every=_NUMBERS_PER_CHECK):
            self._compare_with_nearby(self.numbers[source])
        self._unpaired.clear()
        while self._pairs:
            _, pair = self._pairs[0]
            if all(self.numbers.get(number.source) == number for number in pair.numbers):
                return with_pattern(pair, self.numbers, self.neighbors)
            heappop(self._pairs)
        return None

    def _compare_with_nearby(self, number: Constraint) -> None:
        nearby: set[int] = set()
        for cell in number.cells:
            nearby.update(self.neighbors(cell))
        for source in nearby & self.numbers.keys():
            pair = by_two_numbers(number, self.numbers[source])
            if pair is not None:
                heappush(self._pairs, (_preference(pair), pair))

    def _by_many_numbers(self) -> Deduction | None:
        numbers = [self.numbers[source] for source in sorted(self.numbers)]
        system = ConstraintSystem(frozenset(self.unknown), frozenset(), numbers, self.mines_left)
        return by_group(numbers, self._deadline) or by_mine_count(system, self._deadline)


def _preference(pair: Deduction) -> _Preference:
    """Return a key that sorts the easier tactic first, and then a pair that finds a safe cell."""
    is_harder = pair.tactic is Tactic.OVERLAP
    first_cell = min(pair.safe or pair.mines)
    return is_harder, not pair.safe, first_cell, [number.source for number in pair.numbers]
