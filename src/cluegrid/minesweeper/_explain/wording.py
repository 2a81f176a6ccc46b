"""A deduction in words that a beginner can follow."""

from collections.abc import Callable, Mapping
from typing import Generic, NamedTuple, Self, cast

import attrs

from cluegrid._core.cells import C
from cluegrid._core.words import counted, listed
from cluegrid.minesweeper._explain.tactics import Deduction
from cluegrid.minesweeper._model.view import FLAG, View
from cluegrid.minesweeper._solve.constraints import Constraint

_MOST_NUMBERS = 6  # beyond these, a sentence counts instead of listing


class Words(NamedTuple):
    """What a game calls its mines and its flags."""

    mine: str
    mines: str
    a_mine: str
    flag: str
    flagged: str

    @classmethod
    def of(cls, own: Mapping[str, str]) -> Self:
        mine = own.get("mine", "mine")
        usual = {"mine": mine, "mines": f"{mine}s", "a mine": f"a {mine}"}
        usual |= {"flag": "flag", "flagged": "flagged"}
        if unknown := own.keys() - usual.keys():
            raise ValueError(f"words can replace only {list(usual)}, not {sorted(unknown)}")
        return cls(*(own.get(word, stock) for word, stock in usual.items()))

    def counted(self, count: int, adjective: str = "") -> str:
        return f"{count} {adjective}{self.mine if count == 1 else self.mines}"


@attrs.frozen
class Explainer(Generic[C]):
    """Words for one view, in which `flags` are proved right."""

    _view: View[C]
    _name: Callable[[C], str]
    _words: Words
    _flags: frozenset[int]

    def sentence(self, deduction: Deduction) -> str:
        if deduction.uses_total:
            why = self._by_total(deduction)
        elif len(deduction.constraints) == 1:
            why = self._by_one(*deduction.constraints)
        elif len(deduction.constraints) == 2:
            why = self._by_two(deduction.is_mine, *deduction.constraints)
        else:
            why = self._by_group(deduction)
        verdict = self._words.a_mine if deduction.is_mine else "safe"
        is_flagged = self._view._codes[deduction.cell] == FLAG
        flagged = f", and its {self._words.flag} is wrong" if is_flagged else ""
        return f"{why[0].upper()}{why[1:]}, so {self._cell(deduction.cell)} is {verdict}{flagged}."

    def _cell(self, cell: int) -> str:
        return self._name(self._view._board.cell(cell))

    def _number(self, constraint: Constraint) -> str:
        return f"the {self._view._at(constraint.source)} at {self._cell(constraint.source)}"

    def _needed(self, constraint: Constraint) -> str:
        is_partly_met = constraint.need != self._view._at(constraint.source)
        return self._words.counted(constraint.need, "more " if is_partly_met else "")

    def _by_one(self, constraint: Constraint) -> str:
        shown = cast("int", self._view._at(constraint.source))
        if constraint.need:
            room = counted(len(constraint.cells), "cell")
            needed = self._needed(constraint)
            return f"{self._number(constraint)} needs {needed} and has only {room} left"
        if shown == 0:
            return f"{self._number(constraint)} touches no {self._words.mine}"
        mines = self._words.counted(shown, f"{self._words.flagged} ").removeprefix("1 ")
        return f"{self._number(constraint)} already touches its {mines}"

    def _by_two(self, is_mine: bool, own: Constraint, other: Constraint) -> str:
        if is_mine:
            rest = counted(len(own.cells - other.cells), "other cell")
            return (
                f"{self._number(own)} needs {self._needed(own)}, can get at most {other.need} "
                f"from the cells that it shares with {self._number(other)}, and has only {rest}"
            )
        bound = "" if other.cells <= own.cells else "at least "
        return (
            f"{self._number(other)} must have {bound}{self._words.counted(own.need)} in the "
            f"cells that it shares with {self._number(own)}, which needs no more than that"
        )

    def _by_group(self, deduction: Deduction) -> str:
        constraints = sorted(deduction.constraints, key=lambda constraint: constraint.source)
        numbers = listed(list(map(self._number, constraints)))
        if len(constraints) > _MOST_NUMBERS:
            numbers = f"a group of {len(constraints)} numbers around it"
        return f"{self._supposing(deduction)}, there would be no way to satisfy {numbers} at once"

    def _by_total(self, deduction: Deduction) -> str:
        left = self._view.mines - len(self._flags)
        mines = self._words.counted(left)
        if not left:
            return f"no {self._words.mine} is left"
        if any(deduction.cell in constraint.cells for constraint in deduction.constraints):
            return (
                f"{self._supposing(deduction)}, the numbers could not be satisfied with exactly "
                f"the {mines} left"
            )
        if deduction.is_mine:
            return f"the {mines} left can only fit if every cell that touches no number holds one"
        return (
            f"the numbers need the {mines} left, and none remains for a cell that touches no number"
        )

    def _supposing(self, deduction: Deduction) -> str:
        opposite = "safe" if deduction.is_mine else self._words.a_mine
        return f"if {self._cell(deduction.cell)} were {opposite}"
