"""A deduction in words that a beginner can follow."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Generic, NamedTuple, Self

import attrs

from cluegrid._core.cells import C
from cluegrid._core.words import counted, join_with_and
from cluegrid.minesweeper._explain.chain import Chain
from cluegrid.minesweeper._explain.solve import Solve
from cluegrid.minesweeper._explain.tactics import Deduction
from cluegrid.minesweeper._model.step import Tactic
from cluegrid.minesweeper._model.view import FLAG, View
from cluegrid.minesweeper._solve.constraints import Constraint

# A sentence lists at most this many numbers or cells. With more, it names one and counts the rest.
_MOST_NUMBERS = 6
_MOST_CELLS = 8


class Words(NamedTuple):
    """What a game calls its mines and its flags."""

    mine: str
    mines: str
    a_mine: str
    flag: str

    @classmethod
    def of(cls, replacements: Mapping[str, str]) -> Self:
        """Return the stock words with a caller's replacements. An unknown key is a `ValueError`."""
        mine = replacements.get("mine", "mine")
        stock = {"mine": mine, "mines": f"{mine}s", "a mine": f"a {mine}", "flag": "flag"}
        unknown = replacements.keys() - stock.keys()
        if unknown:
            raise ValueError(f"words can replace only {list(stock)}, not {sorted(unknown)}")
        return cls(*(replacements.get(key, word) for key, word in stock.items()))

    def noun(self, count: int) -> str:
        """Return the word for `count` mines."""
        return self.mine if count == 1 else self.mines

    def counted(self, count: int) -> str:
        return f"{count} {self.noun(count)}"


@attrs.frozen
class Explainer(Generic[C]):
    """Writes the sentences for the next deduction of a solve."""

    _view: View[C]
    _solve: Solve
    _name: Callable[[C], str]
    _words: Words

    def reason(self, deduction: Deduction) -> str:
        """Return why a deduction holds, without saying what it decides."""
        match deduction.tactic:
            case Tactic.SATISFIED:
                clauses = [self._satisfied(*deduction.numbers)]
            case Tactic.FULL:
                clauses = [self._full(*deduction.numbers)]
            case Tactic.SUBSET | Tactic.OVERLAP:
                clauses = [*self._pattern(deduction), *self._comparison(deduction.numbers)]
            case Tactic.GROUP:
                numbers = self._numbers(deduction.numbers)
                clauses = [f"{self._if_not(deduction)}, {numbers} could not all be satisfied"]
            case Tactic.MINE_COUNT:
                clauses = self._mine_count(deduction)
        return _sentences(clauses)

    def chain_reason(self, chain: Chain) -> str:
        """Return sentences that suppose a cell's value, and follow it to a number that fails."""
        state = self._words.a_mine if chain.is_mine else "safe"
        clauses = [f"suppose that {self._cell(chain.cell)} is {state}"]
        for link in chain.links:
            clauses.append(f"then {self._numbers(link.numbers)} {self._outcome_of_link(link)}")
        clauses.append(f"but then {self._fault(chain.broken)}")
        return _sentences(clauses)

    def conclusion(self, deduction: Deduction) -> str:
        """Return the sentence that says what a deduction decides."""
        parts = []
        if deduction.safe:
            verb = "is" if len(deduction.safe) == 1 else "are"
            parts.append(f"{self._cells(deduction.safe)} {verb} safe")
        if deduction.mines:
            verb = "is" if len(deduction.mines) == 1 else "are"
            parts.append(f"{self._cells(deduction.mines)} {verb} {self._mines(deduction.mines)}")
        return f"So {', and '.join(parts)}."

    def wrong_flags(self, deduction: Deduction) -> str:
        """Return a sentence, after a space, for each flag on a cell that is proved safe.

        Only the first `_MOST_CELLS` such flags get a sentence.
        """
        flagged = [cell for cell in sorted(deduction.safe) if self._view._codes[cell] == FLAG]
        names = [self._cell(cell) for cell in flagged[:_MOST_CELLS]]
        return "".join(f" The {self._words.flag} on {name} is wrong." for name in names)

    # The reason for each tactic, as clauses.

    def _satisfied(self, number: Constraint) -> str:
        shown = self._shown(number)
        if shown == 0:
            return f"{self._number(number)} touches no {self._words.mine}"
        mines = self._words.mine if shown == 1 else self._words.counted(shown)
        return f"{self._number(number)} already touches its {mines}"

    def _full(self, number: Constraint) -> str:
        shown = self._shown(number)
        mines = self._words.a_mine if shown == 1 else self._words.mines
        return f"{self._number(number)} has only {counted(shown, 'cell')} that can be {mines}"

    def _pattern(self, deduction: Deduction) -> list[str]:
        """Return clauses that name a deduction's pattern, such as 1-2-1, or none if it has none.

        If some of its numbers touch known mines, a second clause says what they count as without
        them.
        """
        if deduction.pattern is None:
            return []
        numbers = sorted(deduction.numbers, key=lambda number: number.source)
        reduced = [number for number in numbers if number.need != self._shown(number)]
        if len(numbers) == 2:  # the comparison that follows names both numbers
            clauses = [f"this is a {deduction.pattern} pattern"]
            names = [self._number(number) for number in reduced]
        else:
            clauses = [f"{self._numbers(numbers)} form a {deduction.pattern} pattern"]
            names = [self._short_name(number, numbers) for number in reduced]
        if reduced:
            pairs = zip(names, reduced, strict=True)
            counts = join_with_and([f"{name} counts as {number.need}" for name, number in pairs])
            known_mines = sum(self._shown(number) - number.need for number in reduced)
            if len(reduced) == 1:
                clauses.append(f"less its known {self._words.noun(known_mines)}, {counts}")
            else:
                clauses.append(f"less their known {self._words.mines}, {counts}")
        return clauses

    def _comparison(self, numbers: Sequence[Constraint]) -> list[str]:
        """Return clauses that compare two numbers, or the three or four of a 1-2-1 or 1-2-2-1."""
        words = self._words
        if len(numbers) == 3:
            return [
                f"the middle number needs {words.counted(2)} in 3 cells",
                f"each outer number touches 2 of those cells, and allows only 1 {words.mine} there",
            ]
        if len(numbers) == 4:
            return [
                f"each inner number needs {words.counted(2)} in 3 cells",
                "the outer number beside it touches 2 of those cells, and allows only 1 "
                f"{words.mine} there",
            ]
        more, fewer = numbers
        if more.cells < fewer.cells:
            return [
                self._needs_among(more),
                f"{self._number(fewer)} touches those cells too, and needs no other {words.mine}",
            ]
        other_cells = len(more.cells - fewer.cells)
        if fewer.cells < more.cells:
            return [
                self._needs_among(fewer),
                f"{self._number(more)} touches those cells too, but needs {other_cells} more, "
                f"and has only {counted(other_cells, 'other cell')}",
            ]
        shared = more.cells & fewer.cells
        return [
            f"{self._number(more)} needs {self._need(more)}, but {self._number(fewer)} allows only "
            f"{fewer.need} in the {len(shared)} cells that they share",
            f"{self._short_name(more, numbers)} has only {counted(other_cells, 'other cell')}, so "
            f"it does need {words.counted(fewer.need)} in the shared cells",
            f"that satisfies {self._short_name(fewer, numbers)}",
        ]

    def _needs_among(self, number: Constraint) -> str:
        cells = self._cells(number.cells)
        return f"{self._number(number)} needs exactly {self._need(number)} among {cells}"

    def _mine_count(self, deduction: Deduction) -> list[str]:
        words = self._words
        count = self._solve.mines_left
        if count == 0:
            return [f"no {words.mine} is left"]
        left = f"{words.counted(count)} {'is' if count == 1 else 'are'} left"
        if deduction.is_read_off_the_counter:
            return [f"{left}, and only {counted(count, 'cell')} can hold {words.a_mine}"]
        numbers = self._numbers(deduction.numbers)
        if any(number.cells & deduction.cells for number in deduction.numbers):
            return [left, f"{self._if_not(deduction)}, that count could not satisfy {numbers}"]
        if deduction.safe:
            them = "it" if count == 1 else "all of them"
            verb = "needs" if len(deduction.numbers) == 1 else "need"
            return [f"only {left}, and {numbers} {verb} {them}"]
        most = count - len(deduction.mines)
        other_cells = counted(len(deduction.mines), "other cell")
        verb = "is" if len(deduction.mines) == 1 else "are"
        return [
            f"{left}, and at most {most} can lie around {numbers}",
            f"there {verb} only {other_cells}",
        ]

    def _if_not(self, deduction: Deduction) -> str:
        """Return a clause such as "if (0, 1) were safe", which denies a deduction's one cell."""
        (cell,) = deduction.cells
        opposite = "safe" if deduction.mines else self._words.a_mine
        return f"if {self._cell(cell)} were {opposite}"

    def _outcome_of_link(self, link: Deduction) -> str:
        """Return what one deduction under a supposition decides, as in "makes (0, 1) safe"."""
        parts = []
        if link.safe:
            parts.append(f"{self._cells(link.safe)} safe")
        if link.mines:
            parts.append(f"{self._cells(link.mines)} {self._mines(link.mines)}")
        verb = "makes" if len(link.numbers) == 1 else "together make"
        return f"{verb} {', and '.join(parts)}"

    def _fault(self, broken: Constraint) -> str:
        """Say why a number cannot be satisfied."""
        mines = self._shown(broken) - broken.need
        if broken.need < 0:
            return f"{self._number(broken)} touches {self._words.counted(mines)}, which is too many"
        room = mines + len(broken.cells)
        if room == 0:
            return f"{self._number(broken)} has no cell left for {self._words.a_mine}"
        return f"{self._number(broken)} has room for only {self._words.counted(room)}"

    # The names of cells and numbers.

    def _cell(self, cell: int) -> str:
        return self._name(self._view._board.cell(cell))

    def _cells(self, cells: Collection[int]) -> str:
        names = [self._cell(cell) for cell in sorted(cells)[:_MOST_CELLS]]
        if len(cells) > _MOST_CELLS:
            return f"{names[0]} and {len(cells) - 1} more cells"
        return _join(names)

    def _mines(self, cells: Collection[int]) -> str:
        return self._words.a_mine if len(cells) == 1 else self._words.mines

    def _shown(self, number: Constraint) -> int:
        return self._solve.shown[number.source]

    def _number(self, number: Constraint) -> str:
        return f"the {self._shown(number)} at {self._cell(number.source)}"

    def _short_name(self, number: Constraint, named: Sequence[Constraint]) -> str:
        """Name a number again, by its digit alone unless another of `named` has the same digit."""
        digits = [self._shown(other) for other in named]
        if digits.count(self._shown(number)) > 1:
            return self._number(number)
        return f"the {self._shown(number)}"

    def _numbers(self, numbers: Sequence[Constraint]) -> str:
        in_order = sorted(numbers, key=lambda number: number.source)
        if len(in_order) > _MOST_NUMBERS:
            return f"{self._number(in_order[0])} and {len(in_order) - 1} more numbers"
        return join_with_and([self._number(number) for number in in_order])

    def _need(self, number: Constraint) -> str:
        """Return what a number needs, as in "2 mines", or "1 more mine" if it has some."""
        if number.need == self._shown(number):
            return self._words.counted(number.need)
        return f"{number.need} more {self._words.noun(number.need)}"


def _sentences(clauses: Sequence[str]) -> str:
    """Make a sentence of each clause. Only the first letter changes, to keep the cells' names."""
    return " ".join(f"{clause[0].upper()}{clause[1:]}." for clause in clauses)


def _join(names: Sequence[str]) -> str:
    """Join cells' names as in "a, b and c", or with "and" alone if they have their own commas.

    The first name decides: "row 1, column 2" has such a comma, but "(1, 2)" does not.
    """
    has_a_bare_comma = ", " in names[0] and ")" not in names[0]
    return " and ".join(names) if has_a_bare_comma else join_with_and(names)
