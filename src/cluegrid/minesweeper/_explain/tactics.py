"""Deductions, and the tactics that read one number or two."""

from collections.abc import Sequence
from typing import NamedTuple

from cluegrid.minesweeper._model.step import LEVELS, LOWEST_LEVEL, Tactic
from cluegrid.minesweeper._solve.constraints import Constraint
from cluegrid.minesweeper._solve.position import pair_rule

NO_CELLS: frozenset[int] = frozenset()


class Deduction(NamedTuple):
    """Some cells that some numbers decide.

    Attributes:
        tactic: The kind of reasoning.
        safe: The cells that are proved safe.
        mines: The cells that are proved to be mines.
        numbers: The numbers that the proof reads. Of two numbers, the first is the one whose
            unshared cells are mines. Those of a longer pattern are in order along the pattern.
        pattern: The players' name for the shape of the numbers, if it has one.
    """

    tactic: Tactic
    safe: frozenset[int]
    mines: frozenset[int]
    numbers: Sequence[Constraint]
    pattern: str | None = None

    @property
    def cells(self) -> frozenset[int]:
        """All the cells that are decided."""
        return self.safe | self.mines

    @property
    def is_read_off_the_counter(self) -> bool:
        """Whether the count of mines that are left decides the cells, with no number's help."""
        return not self.numbers

    @property
    def level(self) -> int:
        """How hard this step is, from 1 for a single number to 5 for the count of mines left.

        A step that uses that count alone, as in "no mine is left", is level 1.
        """
        return LOWEST_LEVEL if self.is_read_off_the_counter else LEVELS[self.tactic]


def by_one_number(number: Constraint) -> Deduction | None:
    """Return what a number decides by itself, if it needs none of its cells or all of them."""
    if number.need == 0:
        return Deduction(Tactic.SATISFIED, number.cells, NO_CELLS, [number])
    if number.need == len(number.cells):
        return Deduction(Tactic.FULL, NO_CELLS, number.cells, [number])
    return None


def by_two_numbers(first: Constraint, second: Constraint) -> Deduction | None:
    """Return what comparing two numbers decides about the cells they do not share, or None."""
    direction = pair_rule(first.cells, second.cells, first.need - second.need)
    if direction == 0:
        return None
    more, fewer = (first, second) if direction == 1 else (second, first)
    safe = fewer.cells - more.cells
    mines = more.cells - fewer.cells
    tactic = Tactic.OVERLAP if safe and mines else Tactic.SUBSET
    return Deduction(tactic, safe, mines, [more, fewer])
