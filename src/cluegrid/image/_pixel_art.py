"""Finding the cells of pixel art that was enlarged or smudged, or of a screenshot of a grid.

Such an image changes only along evenly spaced lines, the same distance apart both ways, and is flat
between them. The lines may be rules of any colour, and some may be thicker than others.
"""

from itertools import pairwise
from math import gcd
from statistics import fmean

import numpy as np
from PIL import Image

from cluegrid.image._arrays import Pixels, difference, is_uniform, picked, runs

LARGEST_SPRITE = 40  # pixels a side; an image this small is never taken for an enlarged one
LARGEST_PIXEL_ART = 200  # cells a side

_SMALLEST_UNEVEN_CELL = 3  # pixels; smaller cells would fit any image by chance
_SMALLEST_RULED_CELL = 6  # pixels
_FEWEST_RULED_CELLS = 5  # on each side; fewer lines are evenly spaced by chance
_SLACK = 0.2  # the share of a cell by which a rule may be out of place
_RINGING = 10  # the levels by which neighbouring pixels of a flat area differ in a lossy file
_BLEMISH = 80  # the levels by which two pixels of a cell differ if something is drawn in it


def unscaled(pixels: Pixels) -> Pixels:
    """Return enlarged pixel art with one pixel for each of its blocks of colour.

    An image that was not enlarged, or is all one colour, comes back as it is.
    """
    height, width = pixels.shape[:2]
    across = _edges(pixels.swapaxes(0, 1))
    down = _edges(pixels)
    if not across and not down:
        return pixels
    scale = gcd(height, width, *across, *down)
    if max(height, width) > LARGEST_SPRITE:
        # Enlarged by a fraction, cells differ by a pixel, and each edge is within one of the grid.
        for columns in range(2, width // max(scale + 1, _SMALLEST_UNEVEN_CELL) + 1):
            rows = round(height * columns / width)
            if rows and _is_on_grid(across, width, columns) and _is_on_grid(down, height, rows):
                small = picked(pixels, (rows, columns))
                if np.array_equal(picked(small, pixels.shape), pixels):
                    return small
    return pixels[::scale, ::scale]


def _edges(pixels: Pixels) -> list[int]:
    """Return the indices of the rows that differ from the row before."""
    differs = np.any(pixels[1:] != pixels[:-1], axis=(1, 2))
    return [int(row) + 1 for row in np.flatnonzero(differs)]


def _is_on_grid(edges: list[int], length: int, cells: int) -> bool:
    return all(abs(round(edge * cells / length) * length / cells - edge) < 1 for edge in edges)


def screenshot_cells(pixels: Pixels) -> Pixels | None:
    """Return one pixel for each cell of a screenshot of a grid, or None if the image is no grid.

    The image is in RGB, without margins. A grid has 5 to 200 cells a side, which are about square,
    have nothing drawn in them, and are not all alike.
    """
    height, width = pixels.shape[:2]
    across = _quiet_spans(pixels.swapaxes(0, 1))
    down = _quiet_spans(pixels)
    # A rule takes up to two pixels from its cell.
    guesses = {len(span) for span in across + down if len(span) >= _SMALLEST_RULED_CELL - 2}
    for guess in sorted(guesses):
        column_cuts = _cuts(across, width, guess)
        row_cuts = _cuts(down, height, guess)
        columns = len(column_cuts) - 1
        rows = len(row_cuts) - 1
        if min(rows, columns) < _FEWEST_RULED_CELLS or max(rows, columns) > LARGEST_PIXEL_ART:
            continue
        squareness = (width / columns) / (height / rows)
        if abs(squareness - 1) < _SLACK:
            cells = _flat_cells(pixels, row_cuts, column_cuts)
            if cells is not None:
                return cells
    return None


def _quiet_spans(pixels: Pixels) -> list[range]:
    """Return the stretches of rows that hardly differ from the row before."""
    changes = np.maximum(difference(pixels[1:], pixels[:-1]), _RINGING) - _RINGING
    totals = np.insert(changes.sum(axis=1), 0, 0)
    # A rule changes a row far more than is usual, and by at least one level for each pixel.
    is_quiet = totals < 3 * np.median(totals) + pixels.shape[1]
    return [span for span in runs(is_quiet) if is_quiet[span.start]]


def _cuts(spans: list[range], length: int, guess: int) -> list[float]:
    """Return the positions that part `length` pixels into even cells, or [] if no such cells fit.

    `spans` are the stretches in which the image hardly changes, and `guess` is about the length of
    one inside a single cell. The result includes both ends.
    """
    # A shorter span is the inside of a thick rule.
    insides = [span for span in spans if len(span) >= guess * 0.6]
    rules = [(before.stop + after.start - 1) / 2 for before, after in pairwise(insides)]
    lines = [0, *rules, length]
    gaps = [end - start for start, end in pairwise(lines)]
    # Where neighbouring cells have one colour and no rule, a gap spans several cells.
    single_gaps = [gap for gap in gaps if gap < 1.5 * min(gaps)]
    pitch = fmean(single_gaps)
    if len(single_gaps) < 3 or not _SMALLEST_RULED_CELL <= pitch <= 2 * guess:
        return []
    cuts: list[float] = [0]
    for start, gap in zip(lines, gaps, strict=False):
        count = round(gap / pitch)
        if abs(gap / pitch - count) > _SLACK:
            return []
        cuts += [start + gap * nth / count for nth in range(1, count + 1)]
    return cuts


def _flat_cells(pixels: Pixels, row_cuts: list[float], column_cuts: list[float]) -> Pixels | None:
    """Return an image with the mean colour of the middle of each cell between the cuts.

    The result is None if something is drawn in a cell, or if all the cells look much the same.
    """
    rows = _middles(row_cuts)
    columns = _middles(column_cuts)
    cells = np.empty((len(rows), len(columns), 3), dtype=np.uint8)
    for row, column in np.ndindex(len(rows), len(columns)):
        middle = pixels[rows[row], columns[column]]
        if not is_uniform(middle, _BLEMISH):
            return None
        patch = Image.fromarray(middle)
        cells[row, column] = np.asarray(patch.reduce(patch.size))[0, 0]
    return None if is_uniform(cells, _BLEMISH) else cells


def _middles(cuts: list[float]) -> list[slice]:
    """Return a slice for the middle half between each two cuts, clear of a grid's lines."""
    middles = []
    for start, end in pairwise(cuts):
        rim = (end - start) / 4
        middles.append(slice(round(start + rim), round(end - rim)))
    return middles
