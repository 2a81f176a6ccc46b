"""Making a picture ambiguous without a solver.

A *switch* is two small sets of cells that have the same clues, like the diagonals of a square.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, islice, pairwise
from typing import Any, TypeAlias

from cluegrid.nonogram._internal import EMPTY, Clue, clue_of
from cluegrid.topology._internal import Numbering

Switch: TypeAlias = tuple[frozenset[int], frozenset[int]]
Lines: TypeAlias = tuple[tuple[int, ...], ...]

# A square grid needs sets of two cells, and a hexagonal one of three.
_LARGEST_SET = 4
_LARGEST_PATCH = 24


def find_switch(board: Numbering[Any]) -> Switch | None:
    return _first_switch(tuple(tuple(line.cells) for line in board.lines))


def planted(board: Numbering[Any], colors: Mapping[int, int], switch: Switch) -> dict[int, int]:
    """Paint one half of a switch, and wipe the lines that would tell it from the other half."""
    kept = {index: colors[index] for index in colors.keys() - switch[0] - switch[1]}
    while True:
        one, other = (kept | dict.fromkeys(half, 1) for half in switch)
        telling = [
            line.cells for line in board.lines if _clue(one, line.cells) != _clue(other, line.cells)
        ]
        if not telling:
            return one
        for index in telling[0]:
            kept.pop(index, None)


def _clue(colors: Mapping[int, int], line: Sequence[int]) -> Clue:
    return clue_of(colors.get(index, EMPTY) for index in line)


@lru_cache(maxsize=256)
def _first_switch(lines: Lines) -> Switch | None:
    """Try the small sets of a growing patch, until two have the same clues."""
    alone = {line[0] for line in lines if len(line) == 1}  # their clues give them away
    patch = list(islice((cell for cell in _outward(lines) if cell not in alone), _LARGEST_PATCH))
    spots = {
        cell: [(index, line.index(cell)) for index, line in enumerate(lines) if cell in line]
        for cell in patch
    }
    seen: dict[tuple[tuple[int, bool], ...], frozenset[int]] = {}
    for cells in _small_sets(patch):
        filled = sorted(spot for cell in cells for spot in spots[cell])
        # The clues, in another form: for each filled spot, its line and whether it extends a run.
        clues = tuple((line, (line, place - 1) in filled) for line, place in filled)
        if seen.setdefault(clues, cells) != cells:
            return seen[clues], cells
    return None


def _small_sets(patch: Sequence[int]) -> Iterator[frozenset[int]]:
    for place, newest in enumerate(patch):
        for size in range(_LARGEST_SET):
            for older in combinations(patch[:place], size):
                yield frozenset((*older, newest))


def _outward(lines: Lines) -> Iterator[int]:
    """Yield every cell, in order of its steps along lines from the middle of the longest."""
    beside: dict[int, list[int]] = {cell: [] for line in lines for cell in line}
    for line in lines:
        for one, other in pairwise(line):
            beside[one].append(other)
            beside[other].append(one)
    longest = max(lines, key=len)
    for start in (longest[len(longest) // 2], *beside):  # the lines may fall into several parts
        queue = [start]
        for cell in queue:
            if cell in beside:
                yield cell
                queue += beside.pop(cell)
