"""Making a picture ambiguous without a solver.

A *switch* is two small sets of cells, its *halves*, that give the same clues when either half is
filled alone. The two diagonals of a 2x2 square are a switch. A picture is ambiguous if it has one
half filled, and no clue would change if the other half were filled instead.

Cells are known here by their indices.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, islice, pairwise
from typing import Any, NamedTuple, TypeAlias

from cluegrid.nonogram._internal import EMPTY, Clue, clue_of
from cluegrid.topology._internal import Numbering

_Lines: TypeAlias = tuple[tuple[int, ...], ...]  # the cells of each line of a board
_Spot: TypeAlias = tuple[int, int]  # a line's place among the lines, and a position in that line
_ClueKey: TypeAlias = tuple[tuple[int, bool], ...]

# A square grid needs halves of two cells, and a hexagonal grid needs halves of three.
_LARGEST_HALF = 4
_LARGEST_PATCH = 24  # the most cells among which a switch is looked for
_INK = 1


class Switch(NamedTuple):
    """Two different sets of cells that have the same clues."""

    first: frozenset[int]
    second: frozenset[int]

    @property
    def cells(self) -> frozenset[int]:
        return self.first | self.second


def find_switch(board: Numbering[Any]) -> Switch | None:
    """Return two small sets of cells that give the same clues when either is filled alone.

    They are sought near the middle of the board. Return None if none are found there.
    """
    lines = tuple(tuple(line.cells) for line in board.lines)
    return _first_switch(lines)


def with_switch(board: Numbering[Any], colors: Mapping[int, int], switch: Switch) -> dict[int, int]:
    """Return a picture, as colours by cell index, that is like `colors` but has ambiguous clues.

    The cells of `switch.first` are filled, and those of `switch.second` emptied. Any line whose
    clue would tell the two sets apart then loses its other cells.
    """
    switch_cells = switch.cells
    around = {index: color for index, color in colors.items() if index not in switch_cells}
    while True:
        with_first = around | dict.fromkeys(switch.first, _INK)
        with_second = around | dict.fromkeys(switch.second, _INK)
        line = _line_that_differs(board, with_first, with_second)
        if line is None:
            return with_first
        for index in line:
            around.pop(index, None)


def _line_that_differs(
    board: Numbering[Any], first: Mapping[int, int], second: Mapping[int, int]
) -> Sequence[int] | None:
    """Return the cells of the first line whose clue differs between two pictures, if any does.

    Each picture is the colour of its filled cells, by index.
    """
    for line in board.lines:
        if _clue(first, line.cells) != _clue(second, line.cells):
            return line.cells
    return None


def _clue(colors: Mapping[int, int], line: Sequence[int]) -> Clue:
    return clue_of(colors.get(index, EMPTY) for index in line)


@lru_cache(maxsize=256)
def _first_switch(lines: _Lines) -> Switch | None:
    """Return two different sets of cells that give the same clues when either is filled alone.

    `lines` holds the cell indices of each line of the board. Only sets of up to `_LARGEST_HALF`
    cells are tried, among `_LARGEST_PATCH` cells around the middle. The first match is returned, or
    None if there is none.
    """
    # A cell that is a whole line is given away by that line's clue.
    lone_cells = {line[0] for line in lines if len(line) == 1}
    candidates = (cell for cell in _cells_from_the_middle(lines) if cell not in lone_cells)
    patch = list(islice(candidates, _LARGEST_PATCH))
    spots = {cell: _spots_of(cell, lines) for cell in patch}
    sets_by_clues: dict[_ClueKey, frozenset[int]] = {}
    for cells in _small_sets(patch):
        clues = _clue_key([spot for cell in cells for spot in spots[cell]])
        if clues in sets_by_clues:
            return Switch(sets_by_clues[clues], cells)
        sets_by_clues[clues] = cells
    return None


def _spots_of(cell: int, lines: _Lines) -> list[_Spot]:
    return [(place, line.index(cell)) for place, line in enumerate(lines) if cell in line]


def _clue_key(filled: Sequence[_Spot]) -> _ClueKey:
    """Return a value that is equal for two sets of filled cells exactly if their clues are equal.

    `filled` has a `(line, position in that line)` for each line through each cell. For each such
    pair in order, the key holds the line, and whether the cell extends a run.
    """
    return tuple((place, (place, position - 1) in filled) for place, position in sorted(filled))


def _small_sets(patch: Sequence[int]) -> Iterator[frozenset[int]]:
    """Yield each set of 1 to `_LARGEST_HALF` cells of `patch`.

    All the sets within the first n cells come before any set that uses a later cell.
    """
    for count, newest in enumerate(patch):
        earlier_cells = patch[:count]
        for size in range(_LARGEST_HALF):
            for others in combinations(earlier_cells, size):
                yield frozenset([*others, newest])


def _cells_from_the_middle(lines: _Lines) -> Iterator[int]:
    """Yield every cell, breadth first along the lines, from the middle of the longest line."""
    beside: dict[int, list[int]] = {cell: [] for line in lines for cell in line}
    for line in lines:
        for cell, next_cell in pairwise(line):
            beside[cell].append(next_cell)
            beside[next_cell].append(cell)
    longest = max(lines, key=len)
    middle = longest[len(longest) // 2]
    visited = set()
    # The lines may fall into parts that do not meet, so every cell gets a turn as the start.
    for start in [middle, *beside]:
        queue = deque([start])
        while queue:
            cell = queue.popleft()
            if cell not in visited:
                visited.add(cell)
                yield cell
                queue.extend(beside[cell])
