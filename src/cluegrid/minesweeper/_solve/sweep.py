"""Counting the layouts of a group of constraints, a box at a time, without listing them.

Cells in the same constraints are interchangeable, so they are counted as one *box*. The order of
the boxes decides how much work the count takes, as an elimination order does in variable
elimination. The greedy choice here is to finish the constraint that begins the fewest others.

A *state* is what every constraint still needs, packed into one int with a bit field for each
constraint. Partial layouts that reach the same state can be finished in the same ways, so they are
counted together. A layout is complete when its state is 0.

A *tally* counts layouts by their number of mines. It is a polynomial packed into one int, with a
bit field for each coefficient. So `+` adds two tallies, a left shift gives each layout more mines,
and `*` joins each layout of one tally to each layout of another.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from math import comb
from operator import or_
from random import Random
from typing import NamedTuple, TypeAlias

from cluegrid._core.deadline import Deadline
from cluegrid._core.random import draw_sample, draw_weighted
from cluegrid._kernel import twinned
from cluegrid.errors import BudgetExceededError
from cluegrid.minesweeper._solve.constraints import Constraint, constraints_by_cell

# Beyond either limit, a position is too wide to count.
MOST_STATES = 1_000_000  # about 200 MB
MOST_BITS = 2_000_000_000  # in all the tallies that are kept at once: 250 MB

_COMPLETE = 0  # the state in which no constraint needs any more mines


def too_wide_error() -> BudgetExceededError:
    return BudgetExceededError("the position is too wide to count")


class Count(NamedTuple):
    """The counted layouts of some constraints.

    Attributes:
        fewest: The fewest mines in any layout.
        by_mines: At index `i`, the number of layouts with `fewest + i` mines. The list is empty if
            there is no layout.
        boxes: For each box, its cells and a list like `by_mines`. At index `i`, that list has the
            mines in the box, summed over the layouts with `fewest + i` mines.
        states: The number of states that the count took.
    """

    fewest: int
    by_mines: list[int]
    boxes: list[tuple[list[int], list[int]]]
    states: int


def count_layouts(constraints: Sequence[Constraint], deadline: Deadline) -> Count:
    """Count the layouts of some constraints' cells, by their number of mines.

    Raise `BudgetExceededError` if that would take too much memory, or if the deadline passes.
    """
    fields = count_in_machine_words(constraints, _most_states(constraints), deadline)
    if fields is None:
        return Sweep(constraints, deadline).count()
    return Count(*fields)  # the kernel returns a plain tuple


@twinned
def count_in_machine_words(
    constraints: Sequence[Constraint], most_states: int, deadline: Deadline
) -> Count | None:
    """Return None, which leaves the count to `Sweep`.

    The kernel's twin returns what `Sweep.count` would, unless a state or a count outgrows 64 bits.
    It also returns None if the count takes more than `most_states` states.
    """
    return None


def _bits_per_need(constraints: Sequence[Constraint]) -> int:
    """Return the number of bits that can hold the mines that any one constraint needs."""
    return max([constraint.need for constraint in constraints]).bit_length()


def _most_states(constraints: Sequence[Constraint]) -> int:
    # A state has a field for every constraint, so in a long group each state is large.
    bits_per_state = 1 + _bits_per_need(constraints) * len(constraints)
    return min(MOST_STATES, MOST_BITS // bits_per_state)


_Key: TypeAlias = tuple[int, ...]  # the indices of the constraints that a box's cells are in


class Box(NamedTuple):
    """Some cells, and the indices of the constraints that they are all in."""

    cells: list[int]
    constraints: _Key


def boxes_of(constraints: Sequence[Constraint], deadline: Deadline) -> list[Box]:
    """Group the cells into boxes, each of the cells that are in exactly the same constraints.

    The order of the boxes keeps few constraints half counted at any time.
    """
    cells_by_key = defaultdict(list)
    for cell, indices in sorted(constraints_by_cell(constraints).items()):
        cells_by_key[tuple(indices)].append(cell)
    # For each constraint, the keys of its boxes that have no place in the order yet.
    waiting: list[list[_Key]] = [[] for _ in constraints]
    for key in cells_by_key:
        for index in key:
            waiting[index].append(key)
    begun: set[int] = set()  # the constraints that are half counted

    def cost_to_finish(index: int) -> tuple[int, int, int]:
        deadline.check()
        newly_begun = set().union(*waiting[index]) - begun
        return len(newly_begun), len(waiting[index]), index

    boxes: list[Box] = []
    for start in reversed(range(len(constraints))):
        begun = {start} if waiting[start] else set()
        while begun:
            cheapest = min(begun, key=cost_to_finish)
            for key in waiting[cheapest].copy():
                deadline.check()
                boxes.append(Box(cells_by_key[key], key))
                begun.update(key)
                for index in key:
                    waiting[index].remove(key)
                    if not waiting[index]:
                        begun.remove(index)
    return boxes


# One way to fill a box: the number of mines, the ways to place them, and what they subtract from
# the state. This is a plain tuple, because the inner loops unpack a named tuple more slowly.
_Choice: TypeAlias = tuple[int, int, int]


class _Choices(dict[int, list[_Choice]]):
    """The ways to fill one box, for each state: look them up as `choices[state & choices.mask]`.

    The mask keeps only the fields of the box's own constraints, so many states share an entry. An
    entry is computed on first use.
    """

    def __init__(self, box: Box, cells_left: list[int], bits_per_need: int) -> None:
        """Prepare the ways to put mines on `box`, a set of cells that share their constraints.

        `cells_left` has, for each constraint, the number of its cells in later boxes.
        """
        self._size = len(box.cells)
        self._need_mask = (1 << bits_per_need) - 1
        self._shifts_and_cells_left = [
            (index * bits_per_need, cells_left[index]) for index in box.constraints
        ]
        # A mine in this box subtracts 1 from the field of each of the box's constraints.
        self._one_mine = sum(1 << (index * bits_per_need) for index in box.constraints)
        self.mask = self._one_mine * self._need_mask

    def __missing__(self, masked_state: int) -> list[_Choice]:
        fewest = 0
        most = self._size
        # These comparisons are faster than calls of `min` and `max`.
        for shift, cells_left in self._shifts_and_cells_left:
            need = (masked_state >> shift) & self._need_mask
            if need < most:
                most = need
            if need - cells_left > fewest:
                fewest = need - cells_left
        choices = [
            (mines, comb(self._size, mines), mines * self._one_mine)
            for mines in range(fewest, most + 1)
        ]
        self[masked_state] = choices
        return choices


class _Layer(NamedTuple):
    """A tally for each state between two boxes. Each tally's first field is for `fewest` mines."""

    fewest: int
    tallies: dict[int, int]


_PartialLayout: TypeAlias = tuple[int, frozenset[int]]  # a state, and the mines that led to it


class Sweep:
    """The layouts of the cells in some constraints, ready to be counted, listed or drawn from.

    A forward pass finds the states that can be reached before each box. A backward pass then finds
    the *future* of each state: the tally of the ways to fill the remaining boxes.

    Raises:
        BudgetExceededError: There are too many states, or the deadline has passed.
    """

    def __init__(self, constraints: Sequence[Constraint], deadline: Deadline) -> None:
        self._deadline = deadline
        self._boxes = boxes_of(constraints, deadline)
        bits_per_need = _bits_per_need(constraints)
        self._start = 0
        for index, constraint in enumerate(constraints):
            self._start += constraint.need << (index * bits_per_need)
        # For each box: the ways to fill the box, and the states that can be reached before it.
        self._choices: list[_Choices] = []
        self._states: list[list[int]] = []
        self._layout_count = self._explore(constraints, bits_per_need)
        # No coefficient of a tally exceeds the number of layouts times the mines in one box.
        largest_box = max(len(box.cells) for box in self._boxes)
        self._coefficient_bits = (self._layout_count * largest_box).bit_length()
        # There is a layer of futures before each box, and one after the last box.
        self._futures = self._compute_futures() if self._layout_count else []

    def _explore(self, constraints: Sequence[Constraint], bits_per_need: int) -> int:
        """Return the number of layouts, and fill in `_choices` and `_states` on the way.

        Raise `BudgetExceededError` if there are too many states to keep.
        """
        states_allowed = _most_states(constraints)
        cells_left = [len(constraint.cells) for constraint in constraints]
        reached = {self._start: 1}  # the number of partial layouts that reach each state
        for box in self._boxes:
            self._deadline.check()
            for index in box.constraints:
                cells_left[index] -= len(box.cells)
            choices = _Choices(box, cells_left, bits_per_need)
            reached_next: dict[int, int] = defaultdict(int)
            for state, count in reached.items():
                for _, ways, decrease in choices[state & choices.mask]:
                    reached_next[state - decrease] += count * ways
                if len(reached_next) > states_allowed:
                    raise too_wide_error()
            states_allowed -= len(reached_next)
            self._choices.append(choices)
            self._states.append(list(reached))
            reached = reached_next
        return reached.get(_COMPLETE, 0)

    def _compute_futures(self) -> list[_Layer]:
        """Count the ways to finish a layout from each state, before each box and after the last.

        A box is a set of cells that share their constraints, and a state is what the constraints
        still need. A state that cannot be finished is left out. Raise `BudgetExceededError` if the
        counts would take too much memory.
        """
        bits = self._coefficient_bits
        futures = [_Layer(0, {_COMPLETE: 1})]
        bits_used = 0
        for choices, states in zip(reversed(self._choices), reversed(self._states), strict=True):
            self._deadline.check()
            fewest, later_tallies = futures[-1]
            tallies = {}
            for state in states:
                tally = 0
                for mines, ways, decrease in choices[state & choices.mask]:
                    tally += (later_tallies.get(state - decrease, 0) * ways) << (mines * bits)
                if tally:
                    tallies[state] = tally
                    bits_used += tally.bit_length()
                    if bits_used > MOST_BITS:
                        raise too_wide_error()
            futures.append(self._trimmed_layer(fewest, tallies))
        futures.reverse()
        return futures

    def _trimmed_layer(self, fewest: int, tallies: dict[int, int]) -> _Layer:
        """Return `tallies` as a layer, without the low mine counts that no layout has.

        `tallies` maps each state to its numbers of layouts with `fewest` mines, one more, and so
        on, packed into one int. Trimming saves space.
        """
        set_bits = reduce(or_, tallies.values())
        lowest_set_bit = (set_bits & -set_bits).bit_length() - 1
        zero_coefficients = lowest_set_bit // self._coefficient_bits
        if zero_coefficients:
            shift = zero_coefficients * self._coefficient_bits
            tallies = {state: tally >> shift for state, tally in tallies.items()}
        return _Layer(fewest + zero_coefficients, tallies)

    def count(self) -> Count:
        """Count the layouts by their number of mines, and the mines on interchangeable cells."""
        state_count = sum(map(len, self._states))
        if not self._layout_count:
            return Count(fewest=0, by_mines=[], boxes=[], states=state_count)
        bits = self._coefficient_bits
        fewest = self._futures[0].fewest
        all_layouts = self._futures[0].tallies[self._start]
        mask = (1 << bits) - 1
        shifts = range(0, all_layouts.bit_length(), bits)

        def coefficients(tally: int) -> list[int]:
            return [(tally >> shift) & mask for shift in shifts]

        boxes = []
        past = _Layer(0, {self._start: 1})  # the ways to reach each state
        for box, choices, future in zip(self._boxes, self._choices, self._futures[1:], strict=True):
            self._deadline.check()
            mines_in_box = 0  # a tally in which each layout counts once for each mine in the box
            next_tallies: dict[int, int] = defaultdict(int)
            for state, tally in past.tallies.items():
                for mines, ways, decrease in choices[state & choices.mask]:
                    ways_to_finish = future.tallies.get(state - decrease)
                    if ways_to_finish:
                        ways_so_far = (tally * ways) << (mines * bits)
                        next_tallies[state - decrease] += ways_so_far
                        if mines:
                            mines_in_box += ways_so_far * mines * ways_to_finish
            # The product starts at `past.fewest + future.fewest` mines, and must start at `fewest`.
            mines_in_box >>= (fewest - past.fewest - future.fewest) * bits
            boxes.append((box.cells, coefficients(mines_in_box)))
            past = self._trimmed_layer(past.fewest, next_tallies)
        return Count(fewest, coefficients(all_layouts), boxes, state_count)

    def layouts(self) -> Iterator[frozenset[int]]:
        """Yield the mines of each layout, lazily."""
        # The search is depth first. It has its own stack, as there may be thousands of boxes.
        stack = [self._fill_box(0, self._start, frozenset())]
        while stack:
            partial_layout = next(stack[-1], None)
            if partial_layout is None:
                stack.pop()
                continue
            state, mines = partial_layout
            boxes_filled = len(stack)
            if boxes_filled == len(self._boxes):
                yield mines
            else:
                stack.append(self._fill_box(boxes_filled, state, mines))

    def _fill_box(
        self, box_index: int, state: int, mines_so_far: frozenset[int]
    ) -> Iterator[_PartialLayout]:
        """Yield each way to add mines on one box of interchangeable cells, and still finish.

        `state` packs what the constraints still need. Each result is the next state and all the
        mines so far.
        """
        choices = self._choices[box_index]
        for mines, _, decrease in choices[state & choices.mask]:
            next_state = state - decrease
            if next_state in self._futures[box_index + 1].tallies:
                for cells in combinations(sorted(self._boxes[box_index].cells), mines):
                    yield next_state, mines_so_far.union(cells)

    def draw_mines(self, mine_count: int, rng: Random) -> Iterator[int]:
        """Yield the mines of one layout, drawn uniformly from those with `mine_count` mines."""
        state = self._start
        mines_left = mine_count
        for box, choices, future in zip(self._boxes, self._choices, self._futures[1:], strict=True):
            options = choices[state & choices.mask]
            weights = [
                ways * self._ways_to_finish(future, state - decrease, mines_left - mines)
                for mines, ways, decrease in options
            ]
            mines, _, decrease = options[draw_weighted(weights, rng)]
            state -= decrease
            mines_left -= mines
            yield from draw_sample(mines, box.cells, rng)

    def _ways_to_finish(self, future: _Layer, state: int, mine_count: int) -> int:
        """Return the number of ways to finish a layout with exactly `mine_count` more mines.

        `state` packs what the constraints still need, and `future` has the counts for the remaining
        cells.
        """
        if mine_count < future.fewest:
            return 0
        shift = (mine_count - future.fewest) * self._coefficient_bits
        mask = (1 << self._coefficient_bits) - 1
        return (future.tallies.get(state, 0) >> shift) & mask
