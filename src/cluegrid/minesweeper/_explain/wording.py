"""A deduction in words that a beginner can follow."""

from collections.abc import Callable, Collection, Mapping
from typing import Generic, NamedTuple, Self

import attrs

from cluegrid._core.cells import C
from cluegrid._core.words import counted, join_with_and
from cluegrid.minesweeper._explain.solve import Solve
from cluegrid.minesweeper._explain.tactics import Deduction
from cluegrid.minesweeper._model.step import Tactic
from cluegrid.minesweeper._model.view import FLAG, View
from cluegrid.minesweeper._solve.constraints import Constraint

# Beyond these, a sentence counts instead of listing.
_MOST_NUMBERS = 6
_MOST_CELLS = 8


class Words(NamedTuple):
    """What a game calls its mines and its flags."""

    mine: str
    mines: str
    a_mine: str
    flag: str

    @classmethod
    def of(cls, own: Mapping[str, str]) -> Self:
        mine = own.get("mine", "mine")
        usual = {"mine": mine, "mines": f"{mine}s", "a mine": f"a {mine}", "flag": "flag"}
        if unknown := own.keys() - usual.keys():
            raise ValueError(f"words can replace only {list(usual)}, not {sorted(unknown)}")
        return cls(*(own.get(word, stock) for word, stock in usual.items()))

    def counted(self, count: int, adjective: str = "") -> str:
        return f"{count} {adjective}{self.mine if count == 1 else self.mines}"


@attrs.frozen
class Explainer(Generic[C]):
    """Words for the next deduction of a solve."""

    _view: View[C]
    _solve: Solve
    _name: Callable[[C], str]
    _words: Words

    def reason(self, found: Deduction, pattern: str | None) -> str:
        match found.tactic:
            case Tactic.SATISFIED | Tactic.FULL:
                why = self._by_one(*found.numbers)
            case Tactic.SUBSET | Tactic.OVERLAP:
                why = self._by_two(found)
            case Tactic.GROUP:
                numbers = self._numbers(found)
                why = (
                    f"{self._supposing(found)}, there would be no way to satisfy {numbers} at once"
                )
            case Tactic.MINE_COUNT:
                why = self._by_count(found)
        return f"In this {pattern} pattern, {why}." if pattern else f"{why[0].upper()}{why[1:]}."

    def conclusion(self, found: Deduction) -> str:
        words = self._words
        kinds = (found.safe, "safe", "safe"), (found.mines, words.a_mine, words.mines)
        parts = [
            f"{self._cells(cells)} {f'are {many}' if len(cells) > 1 else f'is {one}'}"
            for cells, one, many in kinds
            if cells
        ]
        wrong = [cell for cell in sorted(found.safe) if self._view._codes[cell] == FLAG]
        flags = "".join(
            f" The {words.flag} on {self._cell(at)} is wrong." for at in wrong[:_MOST_CELLS]
        )
        return f"So {', and '.join(parts)}.{flags}"

    def _cell(self, cell: int) -> str:
        return self._name(self._view._board.cell(cell))

    def _cells(self, cells: Collection[int]) -> str:
        names = list(map(self._cell, sorted(cells)[:_MOST_CELLS]))
        if len(cells) > _MOST_CELLS:
            return f"{names[0]} and {len(cells) - 1} more cells"
        # A name such as "row 1, column 2" has a comma of its own.
        return (
            " and ".join(names)
            if ", " in names[0] and ")" not in names[0]
            else join_with_and(names)
        )

    def _number(self, number: Constraint) -> str:
        return f"the {self._solve.shown[number.source]} at {self._cell(number.source)}"

    def _numbers(self, found: Deduction) -> str:
        numbers = sorted(found.numbers, key=lambda number: number.source)
        if len(numbers) > _MOST_NUMBERS:
            return f"{self._number(numbers[0])} and {len(numbers) - 1} more numbers"
        return join_with_and(list(map(self._number, numbers)))

    def _needed(self, number: Constraint) -> str:
        is_partly_met = number.need != self._solve.shown[number.source]
        return self._words.counted(number.need, "more " if is_partly_met else "")

    def _by_one(self, number: Constraint) -> str:
        shown = self._solve.shown[number.source]
        if number.need:
            room = counted(shown, "cell")
            mines = self._words.mines if shown > 1 else self._words.a_mine
            return f"{self._number(number)} has only {room} that can be {mines}"
        if not shown:
            return f"{self._number(number)} touches no {self._words.mine}"
        mines = self._words.counted(shown).removeprefix("1 ")
        return f"{self._number(number)} already touches its {mines}"

    def _by_two(self, found: Deduction) -> str:
        more, less = found.numbers
        if not found.mines:
            return (
                f"{self._number(more)} needs {self._needed(more)} in cells that "
                f"{self._number(less)} touches too, and that is all that the latter needs"
            )
        both = ", so it takes all that the latter needs" if found.safe else ""
        return (
            f"{self._number(more)} needs {self._needed(more)}, can get at most {less.need} from "
            f"the cells that it shares with {self._number(less)}, and has only "
            f"{counted(len(found.mines), 'other cell')}{both}"
        )

    def _by_count(self, found: Deduction) -> str:
        left = self._words.counted(self._solve.mines_left)
        if not found.numbers:
            return (
                f"every cell is needed for the {left} left"
                if found.mines
                else f"no {self._words.mine} is left"
            )
        numbers = self._numbers(found)
        if any(number.cells & (found.safe | found.mines) for number in found.numbers):
            return f"{self._supposing(found)}, the {left} left could not satisfy {numbers}"
        if found.safe:
            return f"it takes the {left} left to satisfy {numbers}"
        return f"too few of the {left} left fit around {numbers}, so they need every other cell"

    def _supposing(self, found: Deduction) -> str:
        (cell,) = found.safe | found.mines
        return f"if {self._cell(cell)} were {'safe' if found.mines else self._words.a_mine}"
