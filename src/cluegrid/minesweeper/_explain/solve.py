"""A whole solve, as a good player would make it: always the easiest step that there is.

Only the numbers around a cell that has just been decided are looked at again.
"""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from typing import Any

from cluegrid._core.deadline import Deadline
from cluegrid.minesweeper._explain.tactics import Deduction, by_count, by_group, by_one, by_two
from cluegrid.minesweeper._model.view import MINE, ZERO, View
from cluegrid.minesweeper._play.game import Minefield, view_of
from cluegrid.minesweeper._solve.constraints import Constraint, ConstraintSystem


class Solve:
    """What a player knows so far. Flags count for nothing.

    Given a game, the solve opens each safe cell and reads its number. Given a view, it cannot.

    Attributes:
        shown: The number on each open cell.
        known: Whether each cell that is decided but not open is a mine.
        unknown: The other cells.
        numbers: What each number still needs of the unknown cells, if it touches any.
        mines_left: Among the unknown cells.
    """

    def __init__(self, position: View[Any] | Minefield[Any], deadline: Deadline) -> None:
        self._field = position if isinstance(position, Minefield) else None
        view = view_of(position)
        self.neighbors, self._deadline = view._board.neighbors, deadline
        codes = list(view._codes)
        self.shown = {cell: code - ZERO for cell, code in enumerate(codes) if code >= ZERO}
        self.known = {cell: True for cell, code in enumerate(codes) if code == MINE}
        self.unknown = set(range(len(codes))) - self.shown.keys() - self.known.keys()
        self.mines_left = view.mines - len(self.known)
        self.numbers: dict[int, Constraint] = {}
        self._singles: list[tuple[bool, int]] = []  # a heap, with the satisfied numbers first
        self._pairs: list[tuple[Any, Deduction]] = []  # a heap too
        self._unpaired: set[int] = set()
        self._read(self.shown)

    def __iter__(self) -> Iterator[Deduction]:
        while self.unknown and not (self._field and self.mines_left == len(self.unknown)):
            self._deadline.check()
            found = self._by_one() or self._by_two() or self._by_many()
            if found is None:
                return
            yield found
            self.learn(found.safe, found.mines)

    def learn(self, safe: Iterable[int], mines: frozenset[int]) -> None:
        opened = self._opened(safe) if self._field else []
        decided = {
            **dict.fromkeys(() if self._field else safe, False),
            **dict.fromkeys(mines, True),
        }
        self.known |= decided
        self.unknown.difference_update(decided)
        self.mines_left -= len(mines)
        around = {at for cell in (*opened, *decided) for at in self.neighbors(cell)}
        self._read({*opened, *(around & self.numbers.keys())})

    def _opened(self, cells: Iterable[int]) -> list[int]:
        assert self._field is not None
        layout, opened = self._field._layout, list(cells)
        self.unknown.difference_update(opened)
        for cell in opened:  # which grows, by the cascade
            self._deadline.check()
            around = self.neighbors(cell)
            self.shown[cell] = count = sum(map(layout.__getitem__, around))
            if not count and self._field.rules.cascade:
                opened += (reached := self.unknown.intersection(around))
                self.unknown -= reached
        return opened

    def _read(self, cells: Iterable[int]) -> None:
        """Work out anew what some numbers need."""
        for cell in self._deadline.watching(cells):
            around = self.neighbors(cell)
            if left := frozenset(self.unknown.intersection(around)):
                need = self.shown[cell] - sum(self.known.get(at, False) for at in around)
                self.numbers[cell] = Constraint(left, need, cell)
                self._unpaired.add(cell)
                if need in (0, len(left)):
                    heappush(self._singles, (need > 0, cell))
            else:
                self.numbers.pop(cell, None)

    def _by_one(self) -> Deduction | None:
        while self._singles and self._singles[0][1] not in self.numbers:
            heappop(self._singles)
        return by_one(self.numbers[self._singles[0][1]]) if self._singles else None

    def _by_two(self) -> Deduction | None:
        numbers, pairs = self.numbers, self._pairs
        for source in self._deadline.watching(self._unpaired & numbers.keys(), every=32):
            nearby = {at for cell in numbers[source].cells for at in self.neighbors(cell)}
            for other in nearby & numbers.keys():
                if found := by_two(numbers[source], numbers[other]):
                    heappush(pairs, (found.order, found))
        self._unpaired.clear()
        while pairs and any(numbers.get(at.source) != at for at in pairs[0][1].numbers):
            heappop(pairs)
        return pairs[0][1] if pairs else None

    def _by_many(self) -> Deduction | None:
        constraints = [self.numbers[source] for source in sorted(self.numbers)]
        return by_group(constraints, self._deadline) or by_count(
            ConstraintSystem(frozenset(self.unknown), frozenset(), constraints, self.mines_left),
            self._deadline,
        )
