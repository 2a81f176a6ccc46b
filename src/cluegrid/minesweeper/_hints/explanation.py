"""A deduction in words that a beginner can follow."""

from collections.abc import Callable
from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.words import counted, listed
from cluegrid.minesweeper._counting.constraints import Constraint
from cluegrid.minesweeper._game.view import FLAG, View
from cluegrid.minesweeper._hints.deduction import Deduction

_MOST_NUMBERS = 6  # beyond these, a sentence counts instead of listing


@attrs.frozen
class Explainer(Generic[C]):
    """Words for one view, in which `flags` are proved right."""

    _view: View[C]
    _name: Callable[[C], str]
    _flags: frozenset[int]

    def sentence(self, deduction: Deduction) -> str:
        if deduction.uses_total:
            why = self._by_total(deduction)
        elif len(deduction.clues) == 1:
            why = self._by_one(*deduction.clues)
        elif len(deduction.clues) == 2:
            why = self._by_two(deduction.is_mine, *deduction.clues)
        else:
            why = self._by_group(deduction)
        verdict = "a mine" if deduction.is_mine else "safe"
        flagged = ", and its flag is wrong" if self._view._codes[deduction.cell] == FLAG else ""
        return f"{why[0].upper()}{why[1:]}, so {self._cell(deduction.cell)} is {verdict}{flagged}."

    def _cell(self, cell: int) -> str:
        return self._name(self._view._board.cell(cell))

    def _number(self, clue: Constraint) -> str:
        return f"the {self._view._at(clue.source)} at {self._cell(clue.source)}"

    def _needed(self, clue: Constraint) -> str:
        is_partly_met = clue.need != self._view._at(clue.source)
        return counted(clue.need, "more mine" if is_partly_met else "mine")

    def _by_one(self, clue: Constraint) -> str:
        shown = self._view._at(clue.source)
        if clue.need:
            room = counted(len(clue.cells), "cell")
            return f"{self._number(clue)} needs {self._needed(clue)} and has only {room} left"
        if shown == 0:
            return f"{self._number(clue)} touches no mine"
        mines = "flagged mine" if shown == 1 else f"{shown} flagged mines"
        return f"{self._number(clue)} already touches its {mines}"

    def _by_two(self, is_mine: bool, own: Constraint, other: Constraint) -> str:
        if is_mine:
            rest = counted(len(own.cells - other.cells), "other cell")
            return (
                f"{self._number(own)} needs {self._needed(own)}, can get at most {other.need} "
                f"from the cells that it shares with {self._number(other)}, and has only {rest}"
            )
        bound = "" if other.cells <= own.cells else "at least "
        return (
            f"{self._number(other)} must have {bound}{counted(own.need, 'mine')} in the cells that "
            f"it shares with {self._number(own)}, which needs no more than that"
        )

    def _by_group(self, deduction: Deduction) -> str:
        clues = sorted(deduction.clues, key=lambda clue: clue.source)
        numbers = listed(list(map(self._number, clues)))
        if len(clues) > _MOST_NUMBERS:
            numbers = f"a group of {len(clues)} numbers around it"
        return f"{self._supposing(deduction)}, there would be no way to satisfy {numbers} at once"

    def _by_total(self, deduction: Deduction) -> str:
        left = self._view.mines - len(self._flags)
        mines = counted(left, "mine")
        if not left:
            return "no mine is left"
        if any(deduction.cell in clue.cells for clue in deduction.clues):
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
        return f"if {self._cell(deduction.cell)} were {'safe' if deduction.is_mine else 'a mine'}"
