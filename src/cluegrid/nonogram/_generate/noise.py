"""The random pictures from which `generate` starts: plain noise, or a sprite.

A *sprite* is noise that reads as a figure. It is mirrored, its ink gathers toward the middle of the
board, and its colours come in patches.
"""

from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import compress, cycle
from math import fsum
from random import Random
from typing import Any

from cluegrid._core.cells import C
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import scatter
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram._generate.mirrors import Mirror, centers_of
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.palette import as_palette
from cluegrid.nonogram._model.picture import Picture
from cluegrid.topology._internal import Numbering

_CELLS_PER_SORT = 50_000  # the most that are sorted between two checks of the clock
_PULL_TO_MIDDLE = 0.25  # how much a cell's place counts in a sprite, against its random draw
_OWN_WEIGHT = 5  # in a blur, a cell's own draw counts as much as this many neighbours' draws


def noise(
    board: Numbering[C], filled_count: int, colors: int, rng: Random, deadline: Deadline
) -> Picture[C]:
    """Return a random picture with this many filled cells, whose colours have equal shares."""
    cell_colors = list(scatter(filled_count, board.size, rng, deadline))
    filled = list(compress(deadline.watching(range(board.size)), cell_colors))
    # The draws shuffle the filled cells. One colour needs no shuffle, but skipping the draws would
    # change the puzzle that each seed gives.
    draws = [rng.random() for _ in deadline.watching(filled)]
    if colors > 1:
        inks_in_turn = cycle(range(1, colors + 1))
        for place in _argsort(draws, deadline):
            cell_colors[filled[place]] = next(inks_in_turn)
    return Picture(board, tuple(cell_colors), as_palette(None, min(colors, filled_count)))


def sprite(
    board: Numbering[C],
    mirror: Mirror,
    filled_count: int,
    colors: int,
    rng: Random,
    deadline: Deadline,
) -> Picture[C]:
    """Return a random symmetric figure with `filled_count` filled cells, or one more.

    `mirror` maps each cell to its image. The filled cells gather toward the middle, and the colours
    come in patches. Raise `InvalidPuzzleError` if one half has too few cells to show every colour.
    """
    half = [cell for cell in deadline.watching(range(board.size)) if cell <= mirror[cell]]
    luck = _blurred_draws(board, mirror, rng, deadline)
    remoteness = _remoteness(board, deadline)
    ranks = [luck[cell] + _PULL_TO_MIDDLE * remoteness[cell] for cell in deadline.watching(half)]
    filled = []  # in one half
    cells_left = filled_count
    for place in _argsort(ranks, deadline):
        if cells_left <= 0:
            break
        cell = half[place]
        filled.append(cell)
        cells_left -= 1 if mirror[cell] == cell else 2
    if colors > max(len(filled), 1):
        raise InvalidPuzzleError(f"{filled_count} mirrored cells cannot show {colors} colours")

    shades = _blurred_draws(board, mirror, rng, deadline)
    by_shade = _argsort([shades[cell] for cell in deadline.watching(filled)], deadline)
    cell_colors = [EMPTY] * board.size
    for rank, place in enumerate(by_shade):
        cell = filled[place]
        color = 1 + rank * colors // len(filled)
        cell_colors[cell] = color
        cell_colors[mirror[cell]] = color
    return Picture(board, tuple(cell_colors), as_palette(None, min(colors, filled_count)))


def _blurred_draws(
    board: Numbering[Any], mirror: Mirror, rng: Random, deadline: Deadline
) -> list[float]:
    """Return a random number from 0 to 1 for each cell, blended with those of its neighbours.

    A cell and its image in `mirror` get the same number.
    """
    draws = [rng.random() for _ in deadline.watching(range(board.size))]
    blurred = []
    for cell in deadline.watching(range(board.size)):
        around = [draws[min(other, mirror[other])] for other in board.neighbors(cell)]
        own = draws[min(cell, mirror[cell])]
        blurred.append((_OWN_WEIGHT * own + fsum(around)) / (_OWN_WEIGHT + len(around)))
    return blurred


def _remoteness(board: Numbering[Any], deadline: Deadline) -> list[float]:
    """Return each cell's squared distance from the middle, where the board's sides are at 1."""
    centers = centers_of(board, range(board.size), deadline)
    remoteness = [0.0] * board.size
    for coordinates in zip(*centers.values(), strict=True):
        middle = (min(coordinates) + max(coordinates)) / 2
        reach = max(coordinates) - middle
        if reach > 0:
            for cell, coordinate in deadline.watching(enumerate(coordinates)):
                offset = (coordinate - middle) / reach
                remoteness[cell] += offset * offset
    return remoteness


def _argsort(values: Sequence[float], deadline: Deadline) -> Iterator[int]:
    """Yield the positions of the values, from the lowest value to the highest.

    The values are sorted in chunks and then merged, because one long sort could not be interrupted.
    """
    positions = range(len(values))
    value_at = values.__getitem__
    chunks = []
    for start in range(0, len(values), _CELLS_PER_SORT):
        deadline.check()
        chunks.append(sorted(positions[start : start + _CELLS_PER_SORT], key=value_at))
    return deadline.watching(merge(*chunks, key=value_at))
