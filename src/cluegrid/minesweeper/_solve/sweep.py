"""Counting the layouts of a group of constraints, a box at a time, without listing them.

Cells in the same constraints are interchangeable, so they are counted as one *box*. The order of
the boxes decides how much work that is, as an elimination order does in variable elimination. The
greedy choice here is to finish the constraint that begins fewest others.

A *state* is what every constraint still needs, packed into one int with a field for each. Layouts
that reach the same state have the same future, so they are counted together.

A *tally* counts layouts by their number of mines. It is a polynomial packed into one int, with a
field for each coefficient: adding two is `+`, one more mine is a shift, and joining two is `*`.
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
from cluegrid.minesweeper._solve.constraints import Constraint, by_cell


class Box(NamedTuple):
    """Some cells, and the indices of the constraints that they are all in."""

    cells: list[int]
    constraints: tuple[int, ...]


def boxes_of(constraints: Sequence[Constraint], deadline: Deadline) -> list[Box]:
    """Return the boxes in an order that keeps few constraints half counted at any time."""
    cells_by_key = defaultdict(list)
    for cell, indices in sorted(by_cell(constraints).items()):
        cells_by_key[tuple(indices)].append(cell)
    waiting: list[list[tuple[int, ...]]] = [[] for _ in constraints]
    for key in cells_by_key:
        for index in key:
            waiting[index].append(key)

    def cost(index: int) -> tuple[int, int, int]:
        deadline.check()
        newly_open = set().union(*waiting[index]) - begun
        return len(newly_open), len(waiting[index]), index

    boxes: list[Box] = []
    begun: set[int] = set()
    for start in reversed(range(len(constraints))):
        begun = {start} if waiting[start] else set()
        while begun:
            for key in tuple(waiting[min(begun, key=cost)]):
                deadline.check()
                boxes.append(Box(cells_by_key[key], key))
                begun.update(key)
                for index in key:
                    waiting[index].remove(key)
                    if not waiting[index]:
                        begun.remove(index)
    return boxes


MOST_STATES = 1_000_000  # some 200 MB
MOST_BITS = 2_000_000_000  # in the tallies kept at once: 250 MB


def too_wide() -> BudgetExceededError:
    return BudgetExceededError("the position is too wide to count")


class Count(NamedTuple):
    """The layouts of some constraints. In each list, place `i` is for `fewest + i` mines."""

    fewest: int
    by_mines: list[int]  # empty if there is no layout
    boxes: list[tuple[list[int], list[int]]]  # the cells, and their mines summed over the layouts
    states: int  # how many it took


def counted(constraints: Sequence[Constraint], deadline: Deadline) -> Count:
    """Count the layouts, or raise `BudgetExceededError`."""
    count = in_machine_words(constraints, _most_states(constraints), deadline)
    return Sweep(constraints, deadline).count() if count is None else Count(*count)


@twinned
def in_machine_words(
    constraints: Sequence[Constraint], most_states: int, deadline: Deadline
) -> Count | None:
    """The kernel does what `Sweep.count` does, unless a state or a count outgrows 64 bits."""
    return None


def _field_width(constraints: Sequence[Constraint]) -> int:
    return max([constraint.need for constraint in constraints]).bit_length()


def _most_states(constraints: Sequence[Constraint]) -> int:
    # A state has a field for every constraint, so in a long group it is large itself.
    return min(MOST_STATES, MOST_BITS // (1 + _field_width(constraints) * len(constraints)))


class _Step(dict[int, list[tuple[int, int, int]]]):
    """Filling one box. It maps the fields of the box's constraints to the choices that they allow.

    A choice is how many mines, the ways to place them, and what that takes off the state.
    """

    def __init__(self, box: Box, room: list[int], width: int) -> None:
        self._size = len(box.cells)
        self._field = (1 << width) - 1
        self._shifts_and_room = [(index * width, room[index]) for index in box.constraints]
        self._one_mine = sum(1 << index * width for index in box.constraints)
        self.fields = self._one_mine * self._field

    def __missing__(self, needs: int) -> list[tuple[int, int, int]]:
        fewest, most = 0, self._size
        for shift, room in self._shifts_and_room:
            need = needs >> shift & self._field
            if need < most:
                most = need
            if need - room > fewest:
                fewest = need - room
        choices = self[needs] = [
            (mines, comb(self._size, mines), mines * self._one_mine)
            for mines in range(fewest, most + 1)
        ]
        return choices


class _Layer(NamedTuple):
    """A tally for each state, all counted from `fewest` mines."""

    fewest: int
    tallies: dict[int, int]


_Laid: TypeAlias = tuple[int, frozenset[int]]  # a state, and the mines that led to it


class Sweep:
    """The layouts of the cells in some constraints.

    Raises:
        BudgetExceededError: There are too many states, or the deadline has passed.
    """

    def __init__(self, constraints: Sequence[Constraint], deadline: Deadline) -> None:
        self._boxes, self._deadline = boxes_of(constraints, deadline), deadline
        width, most_states = _field_width(constraints), _most_states(constraints)
        room = [len(constraint.cells) for constraint in constraints]
        self._start = sum(
            constraint.need << index * width for index, constraint in enumerate(constraints)
        )
        self._steps: list[_Step] = []
        self._states: list[list[int]] = []
        reached = {self._start: 1}
        for box in self._boxes:
            deadline.check()
            for index in box.constraints:
                room[index] -= len(box.cells)
            step, following = _Step(box, room, width), defaultdict[int, int](int)
            for state, count in reached.items():
                for _, ways, taken in step[state & step.fields]:
                    following[state - taken] += count * ways
                if len(following) > most_states:
                    raise too_wide()
            most_states -= len(following)
            self._steps.append(step)
            self._states.append(list(reached))
            reached = following
        self._layouts = reached.get(0, 0)
        # No coefficient exceeds the layouts times the mines in one box.
        self._width = (self._layouts * max(len(box.cells) for box in self._boxes)).bit_length()
        self._futures = self._ways_to_finish() if self._layouts else []

    def count(self) -> Count:
        states = sum(map(len, self._states))
        if not self._layouts:
            return Count(0, [], [], states)
        fewest, whole = self._futures[0].fewest, self._futures[0].tallies[self._start]
        field, shifts = (1 << self._width) - 1, range(0, whole.bit_length(), self._width)
        boxes, past = [], _Layer(0, {self._start: 1})
        for box, step, future in zip(self._boxes, self._steps, self._futures[1:], strict=True):
            self._deadline.check()
            in_box, following = 0, defaultdict[int, int](int)
            for state, tally in past.tallies.items():
                for mines, ways, taken in step[state & step.fields]:
                    if rest := future.tallies.get(state - taken):
                        so_far = tally * ways << mines * self._width
                        following[state - taken] += so_far
                        if mines:
                            in_box += so_far * mines * rest
            in_box >>= (fewest - past.fewest - future.fewest) * self._width
            boxes.append((box.cells, [in_box >> shift & field for shift in shifts]))
            past = self._trimmed(past.fewest, following)
        return Count(fewest, [whole >> shift & field for shift in shifts], boxes, states)

    def listed(self) -> Iterator[frozenset[int]]:
        """Yield the mines of every layout, lazily."""

        def choices(depth: int, state: int, laid: frozenset[int]) -> Iterator[_Laid]:
            step = self._steps[depth]
            for mines, _, taken in step[state & step.fields]:
                if state - taken in self._futures[depth + 1].tallies:
                    for cells in combinations(sorted(self._boxes[depth].cells), mines):
                        yield state - taken, laid.union(cells)

        stack = [choices(0, self._start, frozenset())]
        while stack:
            if (choice := next(stack[-1], None)) is None:
                stack.pop()
            elif len(stack) == len(self._boxes):
                yield choice[1]
            else:
                stack.append(choices(len(stack), *choice))

    def drawn(self, mines: int, rng: Random) -> Iterator[int]:
        """Yield the mines of one of the layouts with so many, each of those equally likely."""
        state, field = self._start, (1 << self._width) - 1
        for box, step, (fewest, tallies) in zip(
            self._boxes, self._steps, self._futures[1:], strict=True
        ):
            choices = [each for each in step[state & step.fields] if mines - each[0] >= fewest]
            weights = [
                ways
                * (tallies.get(state - taken, 0) >> (mines - here - fewest) * self._width & field)
                for here, ways, taken in choices
            ]
            here, _, taken = choices[draw_weighted(weights, rng)]
            state, mines = state - taken, mines - here
            yield from draw_sample(here, box.cells, rng)

    def _ways_to_finish(self) -> list[_Layer]:
        """Before each box and after the last: the ways to finish, from each state that has any."""
        futures, bits = [_Layer(0, {0: 1})], 0
        for step, states in zip(reversed(self._steps), reversed(self._states), strict=True):
            self._deadline.check()
            (fewest, later), tallies = futures[-1], {}
            for state in states:
                tally = 0
                for mines, ways, taken in step[state & step.fields]:
                    tally += later.get(state - taken, 0) * ways << mines * self._width
                if tally:
                    tallies[state] = tally
                    bits += tally.bit_length()
                    if bits > MOST_BITS:
                        raise too_wide()
            futures.append(self._trimmed(fewest, tallies))
        return futures[::-1]

    def _trimmed(self, fewest: int, tallies: dict[int, int]) -> _Layer:
        """Drop the low coefficients that are 0 in every tally, which keeps the ints short."""
        used = reduce(or_, tallies.values())
        unused = ((used & -used).bit_length() - 1) // self._width
        if unused:
            tallies = {state: tally >> unused * self._width for state, tally in tallies.items()}
        return _Layer(fewest + unused, tallies)
