"""A player who never guesses, on a layout that may change during the game.

A layout and a first cell go in. What comes out is whether logic clears the board, and if not, the
numbers at which it stalled. Only the numbers whose surroundings changed are tried again.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import filterfalse
from typing import TypeAlias

from cluegrid._core.deadline import Deadline
from cluegrid.errors import BudgetExceededError
from cluegrid.minesweeper._explain.tactics import decided
from cluegrid.minesweeper._solve.constraints import Constraint, ConstraintSystem
from cluegrid.minesweeper._solve.odds import Odds
from cluegrid.minesweeper._solve.position import Position, deciding_pairs, pair_rule

Around: TypeAlias = Mapping[int, Sequence[int]]  # the neighbours of each cell


class Walk:
    """Clears what one number, two numbers, or the end of the mines proves.

    The walk can see the layout, but only to count: a number *needs* the mines among its unknown
    neighbours, which is just what a player works out from the number and the flags.

    Attributes:
        known: The cells that are revealed or proved to be mines, in the order of their proof.
        frontier: The unknown neighbours of each revealed cell that has any, oldest first.
    """

    def __init__(self, around: Around, layout: bytearray, start: int) -> None:
        self._around = around
        self._layout = layout
        self.known: dict[int, None] = {}
        self.frontier: dict[int, set[int]] = {}
        self._needs = [0] * len(layout)
        self._mines_left = layout.count(1)
        # The numbers that have changed since they were last tried alone, and in pairs.
        self._for_one: list[int] = []
        self._for_two: dict[int, None] = {}
        self._learn([start])

    def finish(self) -> bool:
        """Go on until the board is clear, or until nothing more follows. True means clear."""
        while self._mines_left:
            if self._for_one:
                self._try_alone(self._for_one.pop())
            elif self._for_two:
                self._try_pairs(self._for_two.popitem()[0])
            else:
                return self._mines_left == len(self._layout) - len(self.known)
        return True

    def unknown(self) -> list[int]:
        return list(filterfalse(self.known.__contains__, range(len(self._layout))))

    def need(self, number: int) -> int:
        return self._needs[number]

    def toggle(self, cell: int) -> None:
        """Put a mine on an unknown cell, or take it off."""
        change = -1 if self._layout[cell] else 1
        self._layout[cell] += change
        self._mines_left += change
        for number in self._around[cell]:
            if number in self.frontier:
                self._needs[number] += change
                self._for_one.append(number)

    def _learn(self, cells: Iterable[int]) -> None:
        frontier, needs, layout, known = self.frontier, self._needs, self._layout, self.known
        for cell in cells:
            known[cell] = None
            is_mine, around = layout[cell], self._around[cell]
            for number in around:
                if number in frontier:
                    left = frontier[number]
                    left.remove(cell)
                    if left:
                        needs[number] -= is_mine
                        self._for_one.append(number)
                    else:
                        del frontier[number]
            if is_mine:
                self._mines_left -= 1
            elif left := set(around).difference(known):
                frontier[cell] = left
                needs[cell] = sum(map(layout.__getitem__, left))
                self._for_one.append(cell)

    def _try_alone(self, number: int) -> None:
        if cells := self.frontier.get(number):
            if self._needs[number] in (0, len(cells)):
                self._learn(sorted(cells))
            else:
                self._for_two[number] = None

    def _try_pairs(self, number: int) -> None:
        cells = self.frontier.get(number)
        if cells is None:
            return
        nearby = set[int]().union(*(self._around[cell] for cell in cells))
        for other in sorted(self.frontier.keys() & nearby):
            theirs, surplus = self.frontier[other], self._needs[number] - self._needs[other]
            if pair_rule(cells, theirs, surplus):
                self._for_two[number] = None
                self._learn(sorted(cells ^ theirs))
                return


class WalkToLevel(Walk):
    """A walk with the tactics of one level, which takes the easiest first, as `steps` does.

    Attributes:
        level: That of its hardest step so far.
    """

    def __init__(
        self, around: Around, layout: bytearray, start: int, most: int, deadline: Deadline
    ) -> None:
        super().__init__(around, layout, start)
        self.level, self._most, self._deadline = 1, most, deadline

    def finish(self) -> bool:
        while self._mines_left < len(self._layout) - len(self.known):
            if self._for_one:
                self._try_alone(self._for_one.pop())
                continue
            for level, cells in zip(range(2, self._most + 1), self._harder(), strict=False):
                if cells:
                    self.level = max(self.level, level)
                    self._learn(sorted(cells))
                    break
            else:
                return False
        return True

    def _harder(self) -> Iterator[Set[int]]:
        """Yield the cells that each level from 2 decides."""
        self._deadline.check()
        numbers = [Constraint(frozenset(at), self.need(own)) for own, at in self.frontier.items()]
        pairs = [(more.cells, less.cells) for more, less in deciding_pairs(numbers)]
        yield {cell for one, two in pairs if one < two or two < one for cell in one ^ two}
        yield {cell for one, two in pairs for cell in one ^ two}
        try:
            yield dict(decided(numbers, self._deadline)).keys()
            hidden = frozenset(self.unknown())
            system = ConstraintSystem(hidden, frozenset(), numbers, self._mines_left)
            odds = Odds(Position.of(system, self._deadline))
            yield odds.safe | odds.mines
        except BudgetExceededError:  # too wide to count, which is no place for a player either
            self._deadline.check()
