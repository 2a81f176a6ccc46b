"""A player who never guesses, on a layout that may change during the game.

A *walk* starts from a layout and a first cell. It finds whether logic clears the board, and if not,
the numbers at which logic stalls. A number is tried again only after its surroundings have changed.

In this module, a *number* is the index of a revealed cell. A cell is *known* once it is revealed or
proved to be a mine.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import TypeAlias

from cluegrid._core.deadline import Deadline
from cluegrid.errors import BudgetExceededError
from cluegrid.minesweeper._explain.groups import certain_cells
from cluegrid.minesweeper._model.step import LOWEST_LEVEL
from cluegrid.minesweeper._play.layout import count_mines
from cluegrid.minesweeper._solve.constraints import Constraint, ConstraintSystem
from cluegrid.minesweeper._solve.odds import Odds
from cluegrid.minesweeper._solve.position import Position, deciding_pairs, pair_rule

NeighborTable: TypeAlias = Mapping[int, Sequence[int]]  # the neighbours of each cell


class Walk:
    """Clears the cells that follow from one number, from two numbers, or from the last mine.

    The walk reads the layout, but only to count: a number *needs* the mines among its unknown
    neighbours, which is just what a player works out from the number and the flags.

    Attributes:
        known: The known cells, in the order in which they became known. The dict is an ordered set.
        frontier: The unknown neighbours of each number that has any, with the oldest number first.
        hardness: How much the walk has needed beyond single numbers. Each such step adds to it.
    """

    def __init__(self, neighbors: NeighborTable, layout: bytearray, start: int) -> None:
        self._neighbors = neighbors
        self._layout = layout
        self.known: dict[int, None] = {}
        self.frontier: dict[int, set[int]] = {}
        self.hardness = 0
        self._needs = [0] * len(layout)
        self._mines_left = layout.count(1)  # among the unknown cells
        # These two stacks hold the numbers that have changed since they were last tried.
        self._to_try_alone: list[int] = []
        self._to_try_in_pairs: dict[int, None] = {}
        self._learn([start])

    def advance(self) -> bool:
        """Decide cells until logic is stuck, and return whether the board is cleared."""
        while self._mines_left:
            if self._to_try_alone:
                self._try_alone(self._to_try_alone.pop())
            elif self._to_try_in_pairs:
                number, _ = self._to_try_in_pairs.popitem()
                self._try_in_pairs(number)
            else:
                return self._are_only_mines_left()
        return True

    def unknown_cells(self) -> list[int]:
        known = self.known
        return [cell for cell in range(len(self._layout)) if cell not in known]

    def need(self, number: int) -> int:
        """Return how many mines lie among the unknown neighbours of the revealed cell `number`."""
        return self._needs[number]

    def toggle(self, cell: int) -> None:
        """Put a mine on an unknown cell, or take its mine off."""
        change = -1 if self._layout[cell] else 1
        self._layout[cell] += change
        self._mines_left += change
        for neighbor in self._neighbors[cell]:
            if neighbor in self.frontier:
                self._needs[neighbor] += change
                self._to_try_alone.append(neighbor)

    def _are_only_mines_left(self) -> bool:
        return self._mines_left == len(self._layout) - len(self.known)

    def _learn(self, cells: Iterable[int]) -> None:
        """Make some unknown cells known: reveal each safe cell, and count each mine as found."""
        frontier = self.frontier  # a local name is faster in this innermost loop
        for cell in cells:
            self.known[cell] = None
            is_mine = self._layout[cell]
            neighbors = self._neighbors[cell]
            for number in neighbors:
                if number not in frontier:
                    continue
                unknown = frontier[number]
                unknown.remove(cell)
                if unknown:
                    if is_mine:
                        self._needs[number] -= 1
                    self._to_try_alone.append(number)
                else:
                    del frontier[number]
            if is_mine:
                self._mines_left -= 1
                continue
            unknown = set(neighbors).difference(self.known)
            if unknown:
                frontier[cell] = unknown
                self._needs[cell] = count_mines(self._layout, unknown)
                self._to_try_alone.append(cell)

    def _try_alone(self, number: int) -> None:
        cells = self.frontier.get(number)
        if cells is None:
            return
        need = self._needs[number]
        if need == 0 or need == len(cells):
            self._learn(sorted(cells))
        else:
            self._to_try_in_pairs[number] = None

    def _try_in_pairs(self, number: int) -> None:
        cells = self.frontier.get(number)
        if cells is None:
            return
        nearby: set[int] = set()
        for cell in cells:
            nearby.update(self._neighbors[cell])
        for other in sorted(self.frontier.keys() & nearby):
            other_cells = self.frontier[other]
            surplus = self._needs[number] - self._needs[other]
            if pair_rule(cells, other_cells, surplus):
                self._to_try_in_pairs[number] = None  # another partner may decide more
                self.hardness += 1
                unshared = cells ^ other_cells
                self._learn(sorted(unshared))
                return


class WalkToLevel(Walk):
    """A walk with the tactics up to a given level. It takes the easiest step, as `steps` does.

    Attributes:
        level: The level of the walk's hardest step so far.
    """

    def __init__(
        self,
        neighbors: NeighborTable,
        layout: bytearray,
        start: int,
        highest_level: int,
        deadline: Deadline,
    ) -> None:
        super().__init__(neighbors, layout, start)
        self.level = LOWEST_LEVEL
        self._harder_levels = range(LOWEST_LEVEL + 1, highest_level + 1)
        self._deadline = deadline

    def advance(self) -> bool:
        # Once no mine is left, every other cell is safe, which is as easy as reading one number.
        while self._mines_left and not self._are_only_mines_left():
            if self._to_try_alone:
                self._try_alone(self._to_try_alone.pop())
            elif not self._take_harder_step():
                return False
        return True

    def _take_harder_step(self) -> bool:
        """Decide cells by the easiest allowed level above 1, and return whether any level could."""
        # `zip` stops at the highest level that is allowed, so no harder tactic is ever computed.
        for level, cells in zip(self._harder_levels, self._cells_by_level(), strict=False):
            if cells:
                self.level = max(self.level, level)
                self.hardness += level
                self._learn(sorted(cells))
                return True
        return False

    def _cells_by_level(self) -> Iterator[Set[int]]:
        """Yield the cells that the tactics of levels 2, 3, 4 and 5 decide, lazily.

        It stops early if counting the layouts would take too much memory.
        """
        self._deadline.check()
        constraints = [
            Constraint(frozenset(cells), self.need(number))
            for number, cells in self.frontier.items()
        ]
        pairs = [(more.cells, fewer.cells) for more, fewer in deciding_pairs(constraints)]
        subsets = [(first, second) for first, second in pairs if first < second or second < first]
        yield _unshared_cells(subsets)
        yield _unshared_cells(pairs)
        try:
            yield certain_cells(constraints, self._deadline).keys()
            yield self._decided_by_mine_count(constraints)
        except BudgetExceededError:
            # A position that is too wide to count is too hard for a player, so the walk stalls.
            # But if the error came from the deadline, this raises it again.
            self._deadline.check()

    def _decided_by_mine_count(self, constraints: list[Constraint]) -> frozenset[int]:
        system = ConstraintSystem(
            hidden=frozenset(self.unknown_cells()),
            flagged=frozenset(),
            constraints=constraints,
            mines=self._mines_left,
        )
        odds = Odds(Position.from_system(system, self._deadline))
        return odds.safe | odds.mines


def _unshared_cells(pairs: Iterable[tuple[frozenset[int], frozenset[int]]]) -> set[int]:
    """Return the cells that are in just one set of some pair."""
    cells: set[int] = set()
    for first, second in pairs:
        cells |= first ^ second
    return cells
